import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { valueAt } from '../../src/layers/raster.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { selectRows } from '../../src/project/data-tables.ts'
import { readFaults } from '../../src/project/faults.ts'
import { readBoundary, readMapLayer, readTerrain } from '../../src/project/map-layers.ts'
import { readSections } from '../../src/project/sections.ts'
import { worded } from '../data/site.ts'
import { gdal, gdalTransform, gdalValues, madeBy } from '../support/gdal.ts'
import { lithoscope, scratchFile, scratchProject } from '../support/scratch.ts'
import { asciiGrid, converted, HOLES, imported, PARCELS, ring, siteWith, textFile, X, Y, type Files } from './site.ts'

const IN_UTM = ['-s_srs', 'EPSG:27700', '-t_srs', 'EPSG:32630']
const zipped = (files: Files) => [
  { name: 'a.zip', bytes: zipSync(Object.fromEntries(files.map(({ name, bytes }) => [`gis/${name}`, bytes]))) },
]

test.each([
  ['GeoPackage', () => converted('parcels.gpkg', PARCELS, ...IN_UTM)],
  ['Shapefile in Latin-1', () => converted('parcels.shp', PARCELS, ...IN_UTM)],
  ['Shapefile in Windows-1250', () => converted('parcels.shp', PARCELS, ...IN_UTM, '-lco', 'ENCODING=CP1250')],
  [
    'Shapefile in UTF-8 with only its table',
    () => converted('parcels.shp', PARCELS, '-lco', 'ENCODING=UTF-8').filter(({ name }) => /shp|dbf/.test(name)),
  ],
  ['FlatGeobuf', () => converted('parcels.fgb', PARCELS, ...IN_UTM)],
  ['zipped Shapefile', () => zipped(converted('parcels.shp', PARCELS, ...IN_UTM))],
  [
    'GeoJSON',
    () => converted('parcels.geojson', PARCELS, '-s_srs', 'EPSG:27700', '-t_srs', 'EPSG:4326', '-lco', 'RFC7946=YES'),
  ],
  ['GeoJSON in a grid that it does not name', () => converted('parcels.geojson', PARCELS)],
])('polygons arrive in place from a %s', async (_kind, files) => {
  const { shapes, columns } = (await imported(files())).layer('parcels')
  const corners = (row: number) =>
    pathsOf(shapes!, row).map((path) =>
      path.map(([x, y]) => [Math.round(x - X) + 0, Math.round(y - Y) + 0].join()).sort(),
    )
  expect(corners(0)).toEqual([
    ['0,0', '0,100', '100,0', '100,100'],
    ['10,10', '10,30', '30,10', '30,30'],
  ])
  expect(corners(1)).toEqual([['500,0', '500,50', '550,0', '550,50']])
  expect(columns.map(({ values }) => [...values])).toEqual([
    ['Café', 'Café'],
    [12.5, 12.5],
  ])
})

test('the command line finds the rest of a Shapefile', async () => {
  const { path } = await siteWith({})
  const shapefile = scratchFile('parcels.shp')
  gdal('ogr2ogr', [shapefile, scratchFile('in.csv', PARCELS), '-select', 'name'])
  expect(JSON.parse(lithoscope('import', path, shapefile, '--json').stdout).layers).toMatchObject([
    { kind: 'polygons', count: 2 },
  ])
})

test('one layer of a CAD drawing becomes the boundary, and all of it can be undone', async () => {
  const drawing = `WKT,Layer\n"LINESTRING${ring(X, Y, 100)}",SITE\n"LINESTRING${ring(X, Y, 9)}",SHED\n"POINT(${X} ${Y})",PEG\n`
  const { call, open, report, layer } = await imported(converted('plan.dxf', drawing))
  expect(report.layers.map(({ name }) => name)).toEqual(['plan lines', 'plan points'])
  expect(layer('plan points').shapes!.vertices[2]).toBeNaN()
  await expect(call('use-layer', { name: 'plan points', as: 'boundary' })).rejects.toThrow(/cannot be used as/)
  await call('use-layer', { name: 'plan lines', as: 'boundary', where: { layer: 'SITE' } })
  await call('remove-layer', { name: 'plan lines' })
  expect(open(readBoundary)).toEqual([
    [
      [X + 100, Y],
      [X + 100, Y + 100],
      [X, Y + 100],
      [X, Y],
    ],
  ])
  for (let step = 0; step < 3; step++) await call('undo', {})
  expect(await call('map-layers', {})).toEqual({ layers: [], hasBoundary: false })
})

test('points become picks, once however often they are used', async () => {
  const points = `WKT,horizon,elevation\n"POINT(${X} ${Y})",Coal,-12.5\n"POINT(${X + 9} ${Y})",Coal,\n`
  const { call, open } = await imported(converted('tops.gpkg', points, '-a_srs', 'EPSG:27700'), { use: 'picks' })
  expect((await call('use-layer', { name: 'tops', as: 'picks', verticalUnits: 'ft' })).notes[0].text).toMatch(
    /passed over 1 with no elevation/,
  )
  expect(open((project) => selectRows(project, 'picks'))).toMatchObject([{ horizon: 'Coal', x: X, y: Y, z: -3.81 }])
})

test('terrain tiles join, the right way up, but a grid that contradicts the collars is only a backdrop', async () => {
  const { open, report, call } = await imported([
    HOLES,
    textFile('west.asc', asciiGrid(X, '10 11\n30 31')),
    textFile('east.asc', asciiGrid(X + 200, '12 -9999\n32 33')),
    textFile('rockhead.asc', asciiGrid(X, '6 7\n26 27')),
  ])
  expect([...open(readTerrain)!.values]).toEqual([30, 31, 32, 33, 10, 11, 12, NaN])
  expect(report.notes.map(({ text }) => text).join()).toMatch(/rockhead is only a backdrop/)
  await call('use-layer', { name: 'east', as: 'backdrop' })
  expect(open(readTerrain)!.grid.size).toEqual([2, 2])
})

/** A strip of 1 m cells under both holes, whose every other column is a metre higher. */
function furrowed(name: string, west: number, columns: number) {
  const row = Array.from({ length: columns }, (_, column) => 20 + (column % 2)).join(' ')
  return textFile(
    name,
    `ncols ${columns}\nnrows 2\nxllcorner ${west}\nyllcorner ${Y + 49}\ncellsize 1\n${row}\n${row}\n`,
  )
}

test('a long strip of terrain keeps every cell, and only its picture is coarser', async () => {
  const site = await imported([furrowed('dtm.asc', X, 9000), furrowed('dtm2.asc', X + 9000, 100)], { use: 'terrain' })
  const terrain = site.open(readTerrain)!
  expect([0, 1, 8998, 9001].map((column) => valueAt(terrain, X + column + 0.5, Y + 49.5))).toEqual([20, 21, 20, 21])
  expect(await site.call('layer', { layer: 'terrain', name: 'dtm' })).toMatchObject({ grid: { size: [4096, 1] } })
})

test('a far tile does not coarsen the terrain under the holes', async () => {
  const far = textFile('far.asc', asciiGrid(X + 20_000, '1 1\n1 1').replace(String(Y), String(Y + 20_000)))
  const site = await imported([furrowed('dtm.asc', X, 200), far], { use: 'terrain' })
  await site.call('import', { files: [HOLES] })
  const terrain = site.open(readTerrain)!
  expect([50, 51].map((column) => valueAt(terrain, X + column + 0.5, Y + 49.5))).toEqual([20, 21])
})

test('a GeoTIFF in another CRS and in feet is brought to the project', async () => {
  const [[west, south]] = gdalTransform('EPSG:27700', 'EPSG:32630', [[X - 200, Y - 200]])
  const slope = Array.from({ length: 40 }, (_, row) =>
    Array.from({ length: 40 }, (_, column) => 10 * column + 40 - row).join(' '),
  )
  const source = scratchFile(
    'dem.asc',
    `ncols 40\nnrows 40\nxllcorner ${west}\nyllcorner ${south}\ncellsize 10\n${slope.join('\n')}`,
  )
  const files = madeBy('gdal_translate', 'dem.tif', (path) => ['-a_srs', 'EPSG:32630', '-ot', 'Int16', source, path])
  const { open } = await imported(files, { verticalUnits: 'ft' })
  const [[x, y]] = gdalTransform('EPSG:32630', 'EPSG:27700', [[west + 105, south + 305]])
  expect(valueAt(open(readTerrain)!, x, y)).toBeCloseTo(131 * 0.3048, 1)
})

test.each([
  ['map.mbtiles', ['-expand', 'rgb', '-outsize', 400, 400]],
  ['map.tif', ['-expand', 'rgb']],
  [
    'map.tif',
    '-expand rgb -outsize 600 600 -co COMPRESS=JPEG -co PHOTOMETRIC=YCBCR -co TILED=YES -co BIGTIFF=YES'.split(' '),
  ],
  ['map.tif', '-expand rgb -outsize 600 600 -co COMPRESS=JPEG -co ENDIANNESS=BIG'.split(' ')],
  ['map.tif', []],
])('%s becomes a picture in the CRS of the project', async (name, options) => {
  const band = `<ColorInterp>Palette</ColorInterp><ColorTable><Entry c1="200" c2="0" c3="0"/><Entry c1="0" c2="0" c3="90"/></ColorTable>
    <SimpleSource><SourceFilename>${scratchFile('a.asc', asciiGrid(X, '1 0\n0 0'))}</SourceFilename></SimpleSource>`
  const source = scratchFile(
    'a.vrt',
    `<VRTDataset rasterXSize="2" rasterYSize="2"><SRS>EPSG:27700</SRS>
    <GeoTransform>${X},100,0,${Y + 200},0,-100</GeoTransform><VRTRasterBand dataType="Byte" band="1">${band}</VRTRasterBand></VRTDataset>`,
  )
  const { call } = await imported(madeBy('gdal_translate', name, (path) => [...options, source, path]))
  const file = scratchFile('out.tif')
  await call('export', { layer: 'backdrop', file })
  expect(
    gdalValues(file, [
      [X + 94, Y + 106],
      [X + 106, Y + 106],
      [X + 94, Y + 94],
    ]),
  ).toEqual([0, 0, 90, 255, 200, 0, 0, 255, 200, 0, 0, 255].map((level) => expect.closeTo(level, -1)))
})

test('an empty project takes a CRS from its first file, and a local grid never takes degrees', async () => {
  const degrees = converted(
    'parcels.geojson',
    PARCELS,
    '-s_srs',
    'EPSG:27700',
    '-t_srs',
    'EPSG:4326',
    '-lco',
    'RFC7946=YES',
  )
  expect((await (await imported(degrees, {}, 'local')).call('site', {})).crs?.code).toBe('EPSG:32630')
  const local = await imported([HOLES], {}, 'local')
  await expect(local.call('import', { files: degrees }).catch(worded)).rejects.toThrow(/local grid.*set-crs/)
  const unlabelled = converted('a.shp', PARCELS, '-s_srs', 'EPSG:27700', '-t_srs', 'EPSG:4326').filter(
    ({ name }) => !name.endsWith('prj'),
  )
  await expect(imported(unlabelled)).rejects.toThrow(/look like degrees/)
})

test('a file that refers to another is never followed, whatever its name', async () => {
  const other = scratchFile('other.asc', asciiGrid(X, '1 2\n3 4'))
  const reference = scratchFile('a.vrt')
  gdal('gdal_translate', ['-of', 'VRT', other, reference])
  for (const name of ['a.tif', 'a.asc', 'a.gpkg', 'a.geojson', 'a.mbtiles']) {
    await expect(imported([{ name, bytes: readFileSync(reference) }])).rejects.toThrow(
      `${name} cannot be imported: it is damaged`,
    )
  }
})

test.each(['a.gpkg', 'a.geojson', 'a.shp', 'a.dxf', 'a.tif'])(
  'half of %s is refused, and nothing is kept',
  async (name) => {
    const rows = name === 'a.dxf' ? `WKT,Layer\n${`"LINESTRING${ring(X, Y, 9)}",A\n`.repeat(200)}` : PARCELS
    const whole =
      name === 'a.tif'
        ? madeBy('gdal_translate', name, (path) => [
            '-outsize',
            99,
            99,
            scratchFile('a.asc', asciiGrid(X, '1 2\n3 4')),
            path,
          ])
        : converted(name, rows)
    const files = whole.map((file) =>
      file.name === name ? { name, bytes: file.bytes.subarray(0, file.bytes.length >> 1) } : file,
    )
    const { call } = await siteWith({})
    await expect(call('import', { files })).rejects.toThrow(`${name} cannot be imported`)
    expect((await call('map-layers', {})).layers).toEqual([])
  },
)

test('a zip that unpacks past the limit, and a grid of too many cells, are refused at once', async () => {
  const bytes = Buffer.from(zipSync({ 'a.tif': randomBytes(2e6) }))
  bytes.writeUInt32LE(2e9, bytes.lastIndexOf('PK\x01\x02') + 24)
  await expect(imported([{ name: 'a.zip', bytes }])).rejects.toThrow(/limit of 1024 MB/)
  const vast = madeBy('gdal_create', 'a.tif', (path) => [
    '-outsize',
    4e4,
    4e4,
    '-a_ullr',
    X,
    Y + 1,
    X + 1,
    Y,
    '-co',
    'SPARSE_OK=YES',
    '-co',
    'TILED=YES',
    path,
  ])
  await expect(imported(vast)).rejects.toThrow(/limit of 1,000,000,000 cells/)
})

test.each([
  ['sections', readSections],
  ['faults', readFaults],
] as const)('lines become named %s, once', async (use, read) => {
  const lines = converted('lines.gpkg', `WKT,name\n"LINESTRING(${X} ${Y},${X + 90} ${Y})",North\n`)
  const { call, open } = await imported(lines, { use })
  await call('use-layer', { name: 'lines', as: use })
  expect(open<object[]>(read)).toMatchObject([
    {
      name: 'North',
      line: [
        [X, Y],
        [X + 90, Y],
      ],
    },
  ])
})

test('--axes and --units move shapes that state no CRS, and are refused for a raster', async () => {
  const point = converted('peg.shp', 'WKT,name\nPOINT(2000 1000),a\n')
  const site = await scratchProject()
  await site.call('set-crs', { units: 'm' })
  await site.call('import', { files: point, axes: 'north-east', units: 'ft' })
  const { shapes } = site.open((project) => readMapLayer(project, 'peg')) as FeatureLayer
  expect([...shapes!.vertices.subarray(0, 2)]).toEqual([304.8, 609.6])
  const grid = textFile('dtm.asc', asciiGrid(X, '1 2\n3 4'))
  await expect(site.call('import', { files: [grid], axes: 'north-east' })).rejects.toThrow(
    'an axis order or a unit cannot',
  )
})

test('a band that says that it is in centimetres is converted', async () => {
  const source = scratchFile('dem.asc', asciiGrid(X, '2150 2150\n2150 2150'))
  const cells = `<SimpleSource><SourceFilename>${source}</SourceFilename></SimpleSource>`
  const band = `<VRTRasterBand dataType="Float32" band="1"><UnitType>cm</UnitType>${cells}</VRTRasterBand>`
  const vrt = `<VRTDataset rasterXSize="2" rasterYSize="2"><GeoTransform>${X},100,0,${Y + 200},0,-100</GeoTransform>${band}</VRTDataset>`
  const files = madeBy('gdal_translate', 'dem.tif', (path) => [scratchFile('dem.vrt', vrt), path])
  const site = await imported(files, { use: 'terrain' })
  expect([...site.open(readTerrain)!.values]).toEqual([21.5, 21.5, 21.5, 21.5])
})
