import { readFileSync } from 'node:fs'
import Sqlite from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { pathsOf, pointShapes } from '../../src/layers/shapes.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { gdal, gdalFeatures, gdalTransform, gdalValues } from '../support/gdal.ts'
import { scratchFile } from '../support/scratch.ts'
import { CLASSES, LABELS, SHAPES, siteWith, SURFACE, X, Y } from './site.ts'

const site = await siteWith({ ...SHAPES, surface: SURFACE, classes: CLASSES })
const CENTRES = [0, 1, 2, 3, 4].map((cell) => [X + 50 + 100 * (cell % 3), Y + 50 + 100 * Math.floor(cell / 3)])

/** Whatever the nesting, the order and the repeats. */
function cornersOf(coordinates: unknown[]) {
  const numbers = coordinates.flat(3) as number[]
  const corners = numbers.flatMap((x, at) =>
    at % 3 ? [] : [x, numbers[at + 1], numbers[at + 2]].map(Math.round).join(' '),
  )
  return [...new Set(corners)].sort()
}

function codeOf(path: string) {
  return [...gdal('ogrinfo', ['-so', '-al', path]).matchAll(/^ {4}ID\["EPSG",(\d+)/gm)][0]?.[1]
}

describe.each(['points', 'lines', 'polygons'] as const)('%s', (name) => {
  const expected = [0, 1, 2].map((row) => cornersOf(pathsOf(SHAPES[name].shapes, row)))

  test.each(['gpkg', 'shp', 'fgb', 'geojson', 'kml'])(
    'come back from .%s in place, with their attributes',
    async (extension) => {
      const path = await site.exported(name, extension)
      const features = gdalFeatures(path, '-t_srs', 'EPSG:27700', ...(extension === 'gpkg' ? ['shapes'] : []))
      expect(features.map(({ geometry }) => cornersOf(geometry.coordinates))).toEqual(expected)
      expect(
        features.map(({ properties }) => [properties.label, properties.throw ?? null, properties.fault ?? null]),
      ).toEqual([
        [LABELS[0], -1.25, 1],
        [LABELS[1], 3e-9, null],
        [LABELS[2], null, 0],
      ])
      if (name === 'polygons') expect(features[0].geometry.coordinates).toHaveLength(2)
    },
  )

  test('come back from CSV, where no text is a formula', async () => {
    const features = gdalFeatures(await site.exported(name, 'csv'))
    expect(features.map(({ geometry }) => cornersOf(geometry.coordinates))).toEqual(expected)
    expect(features.map(({ properties }) => properties.label)).toEqual(["'=1+1", LABELS[1], '007'])
    expect(features[0].properties.throw).toBe('-1.25')
  })

  test('come back from DXF on layers by class, with their labels', async () => {
    const features = gdalFeatures(await site.exported(name, 'dxf'), '--config', 'DXF_INCLUDE_RAW_CODE_VALUES', 'TRUE')
    const onLayer = (layer: string) => features.filter(({ properties }) => properties.Layer === layer)
    expect(cornersOf(onLayer('shapes_Fault').map(({ geometry }) => geometry.coordinates))).toEqual(expected[0])
    expect(onLayer('shapes').map(({ geometry }) => cornersOf(geometry.coordinates))).toEqual(expected.slice(1))
    expect(onLayer('shapes_labels').map(({ properties }) => properties.Text)).toEqual([
      '=1+1',
      '<b>\\U+0141ód\\U+017A & "co"</b>',
      '007',
    ])
    expect(JSON.stringify(features[0].properties)).toMatch(/throw.*-1\.25/)
  })
})

test.each(['gpkg', 'shp', 'fgb', 'geojson'])('.%s names the CRS that was asked for', async (extension) => {
  const path = await site.exported('points', extension, 'EPSG:25830')
  const [expected] = gdalTransform('EPSG:27700', 'EPSG:25830', [[X, Y]])
  const [x, y] = gdalFeatures(path, ...(extension === 'gpkg' ? ['shapes'] : []))[0].geometry.coordinates as number[]
  expect(codeOf(path)).toBe('25830')
  expect(Math.hypot(x - expected[0], y - expected[1])).toBeLessThan(5)
})

test.each(['EPSG:7405', 'EPSG:27700+5701'])('%s keeps its heights in GeoPackage and GeoTIFF', async (crs) => {
  const own = await siteWith({ ...SHAPES, surface: SURFACE }, crs)
  for (const path of [
    await own.exported('points', 'gpkg'),
    await own.exported('surface', 'gpkg'),
    await own.exported('surface', 'tif'),
    await site.exported('points', 'gpkg', crs),
  ]) {
    expect(gdal('gdalsrsinfo', ['-o', 'wkt2', path])).toMatch(/British National Grid[^]*VERTCRS\["ODN height/)
  }
})

test('a CSV in another CRS moves the columns that hold the shape', async () => {
  const [, first] = readFileSync(await site.exported('surface', 'csv', '4326'), 'utf8').split('\n')
  const [expected] = gdalTransform('EPSG:27700', 'EPSG:4326', [CENTRES[0]])
  expect(first.split(',').map(Number)).toEqual([...expected.map((value) => expect.closeTo(value, 5)), 1.5])
})

test('KML holds no markup that a viewer would run', async () => {
  const text = readFileSync(await site.exported('points', 'kml'), 'utf8')
  const shown = [...text.matchAll(/<(name|description)>(.*?)<\/\1>/g)].map((match) => match[2])
  expect(shown.join()).toContain('Łódź')
  expect(shown.join()).not.toMatch(/(<|&#60;)b(>|&#62;)/)
})

test('a local grid is written as it stands, but never as degrees', async () => {
  const local = await siteWith(SHAPES, 'local')
  await expect(local.exported('points', 'geojson')).rejects.toMatchObject({
    note: { code: 'local-grid', fixes: [{ command: 'set-crs' }] },
  })
  await expect(local.exported('points', 'gpkg', '4326')).rejects.toThrow(/local grid/)
  const path = await local.exported('points', 'shp')
  expect(codeOf(path)).toBeUndefined()
  expect(gdalFeatures(path)[0].geometry.coordinates).toEqual([X, Y, 5])
})

test('elevations in feet are metres in GeoJSON, and a missing one is not invented', async () => {
  const feet = await siteWith({
    points: {
      ...SHAPES.points,
      shapes: pointShapes([
        [X, Y, 100],
        [X, Y],
        [NaN, NaN],
      ]),
    },
  })
  await feet.call('set-crs', { verticalUnits: 'ft' })
  const levels = async (extension: string) =>
    gdalFeatures(await feet.exported('points', extension)).map(({ geometry }) => geometry && geometry.coordinates[2])
  expect(await levels('geojson')).toEqual([30.48, undefined, null])
  expect(await levels('shp')).toEqual([undefined, undefined, null])
})

test('a CSV gives its z in the vertical unit of the CRS that is asked for', async () => {
  const feet = await siteWith({})
  await feet.call('set-crs', { verticalUnits: 'ft' })
  feet.open((project) =>
    insertRecords(project, {
      collars: [{ holeId: 'A', x: X, y: Y, z: 100, ground: null }],
      intervals: [{ holeId: 'A', from: 0, to: 10, stratum: 'Till', lithology: null }],
    }),
  )
  await feet.call('model', { cell: [10, 10, 10], validate: false }, 1)
  const firstRow = async (layer: string, crs?: string) => {
    const file = scratchFile('out.csv')
    await feet.call('export', { layer, file, crs })
    const [names, cells] = readFileSync(file, 'utf8')
      .split('\n')
      .map((line) => line.split(','))
    return Object.fromEntries(names.map((name, at) => [name, Number(cells[at])]))
  }
  expect(await firstRow('collars')).toMatchObject({ z: 100 })
  expect(await firstRow('collars', 'EPSG:7405')).toMatchObject({ z: 30.48 })
  expect(await firstRow('voxels')).toMatchObject({ z: 95, dz: 10 })
  expect(await firstRow('voxels', 'EPSG:7405')).toMatchObject({ z: 28.956, dz: 3.048 })
})

test('a GeoTIFF is the right way up, with no-data that no level can be taken for', async () => {
  const path = await site.exported('surface', 'tif')
  const info = JSON.parse(gdal('gdalinfo', ['-json', '-stats', path]))
  expect(info).toMatchObject({ geoTransform: [X, 100, 0, Y + 200, 0, -100], stac: { 'proj:epsg': 27700 } })
  expect(info.bands[0]).toMatchObject({ type: 'Float32', minimum: -9999, maximum: 5, unit: 'm' })
  expect(gdalValues(path, CENTRES)).toEqual([1.5, 2, -9999, 4, 5])
  const moved = await site.exported('surface', 'tif', '25830')
  expect(gdalValues(moved, CENTRES, ['-l_srs', 'EPSG:27700'])).toEqual([1.5, 2, -9999, 4, 5])
})

test('a large GeoTIFF has every strip in its place, whether or not that is mostly blank', async () => {
  const valueOf = (column: number, row: number) => (row < 200 && column > 100 ? NaN : column + 1000 * row)
  const values = new Float32Array(401 * 499).map((_, cell) => valueOf(cell % 401, Math.floor(cell / 401)))
  const large = await siteWith({
    large: { ...SURFACE, grid: { origin: [X, Y], cell: [2, 3], size: [401, 499] }, values },
  })
  const cells = [0, 170, 172, 199, 334, 336, 498].flatMap((row) => [0, 100, 400].map((column) => [column, row]))
  const known = cells.filter(([column, row]) => !Number.isNaN(valueOf(column, row)))
  const path = await large.exported('large', 'tif')
  expect(
    gdalValues(
      path,
      known.map(([column, row]) => [X + 2 * column + 1, Y + 3 * row + 1]),
    ),
  ).toEqual(known.map(([column, row]) => valueOf(column, row)))
  const [band] = JSON.parse(gdal('gdalinfo', ['-json', '-stats', path])).bands
  expect(Number(band.metadata[''].STATISTICS_VALID_PERCENT)).toBeCloseTo(100 - (100 * 200 * 300) / values.length, 1)
})

test('classes are integers with a colour table', async () => {
  const path = await site.exported('classes', 'tif')
  const [band] = JSON.parse(gdal('gdalinfo', ['-json', path])).bands
  expect(band).toMatchObject({ type: 'Byte', noDataValue: 255, metadata: { '': { CLASS_1: '<Sand>' } } })
  expect(band.colorTable.entries.slice(0, 2)).toEqual([
    [16, 32, 48, 255],
    [240, 224, 208, 255],
  ])
  expect(gdalValues(path, CENTRES)).toEqual([0, 0, 1, 1, 1])
})

test('a surface becomes upward faces in OBJ and DXF', async () => {
  const lines = readFileSync(await site.exported('surface', 'obj'), 'utf8').split('\n')
  const numbers = (tag: string) =>
    lines.filter((line) => line.startsWith(tag)).map((line) => line.split(' ').slice(1).map(Number))
  const faces = numbers('f ').map((face) => face.map((corner) => numbers('v ')[corner - 1]))
  expect(numbers('v ')).toHaveLength(5)
  expect(faces.map(([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]))).toEqual([
    1e4, 1e4, 1e4,
  ])
  const drawn = gdalFeatures(await site.exported('surface', 'dxf'))
  expect(drawn.map(({ geometry }) => cornersOf(geometry.coordinates))).toEqual(faces.map(cornersOf))
})

test('the whole project is one GeoPackage with a default style for every layer', async () => {
  const file = scratchFile('all.gpkg')
  const { layers } = await site.call('export-project', { file })
  expect(layers.toSorted()).toEqual(['classes', 'lines', 'points', 'polygons', 'surface'])
  expect(gdalValues(`GPKG:${file}:surface`, CENTRES)).toEqual([1.5, 2, -9999, 4, 5])
  const styles = gdalFeatures(file, 'layer_styles').map(({ properties }) => properties)
  expect(styles.map((style) => [style.f_table_name, style.useAsDefault])).toEqual(layers.map((name) => [name, true]))
  expect(styles.at(-1)!.styleQML).toMatch(/categorizedSymbol" attr="fault".*208,32,32,255.*fieldName="label"/)
})

test.each([1, 51, 52, 6000])('the spatial index of %i points is sound, and finds what a scan finds', async (count) => {
  const random = new Random(count)
  const points = Array.from({ length: count }, (): [number, number] => [
    X + random.between(0, 1000),
    Y + random.between(0, 1000),
  ])
  const many = await siteWith({ many: { kind: 'features', count, columns: [], shapes: pointShapes(points) } })
  const path = await many.exported('many', 'gpkg')
  const db = new Sqlite(path, { readonly: true })
  expect(db.prepare("SELECT rtreecheck('rtree_shapes_geom')").pluck().get()).toBe('ok')
  db.close()
  const found = gdalFeatures(path, 'shapes', '-spat', ...[X, Y, X + 300, Y + 1000].map(String))
  expect(found).toHaveLength(points.filter(([x]) => x <= X + 300).length)
})

test('synthetic data says so in every format', async () => {
  const made = await siteWith({ ...SHAPES, surface: SURFACE }, 'EPSG:27700', true)
  for (const extension of ['gpkg', 'shp', 'geojson', 'fgb', 'kml', 'csv', 'dxf', 'obj', 'vtu', 'tif']) {
    const path = await made.exported(extension === 'tif' ? 'surface' : 'polygons', extension)
    const text = readFileSync(path.replace(/shp$/, 'dbf'), 'latin1')
    expect(text, extension).toMatch(extension === 'vtu' ? Buffer.from('Synthetic').join(' ') : /synthetic/i)
  }
})

test('a format that cannot hold a layer is refused, with those that can', async () => {
  await expect(site.exported('points', 'tif')).rejects.toThrow(/\.gpkg, \.shp/)
  await expect(site.exported('points', 'kml', '27700')).rejects.toThrow(/always in WGS 84/)
})

test('lettering in DXF has its own height and angle, and no points', async () => {
  const sizes = ['text_height', 'text_angle'].map((name) => ({
    name,
    type: 'real' as const,
    values: Float64Array.of(30, 2, 2),
  }))
  const lettered = await siteWith({ words: { ...SHAPES.points, columns: [...SHAPES.points.columns, ...sizes] } })
  const path = await lettered.exported('words', 'dxf')
  expect(gdalFeatures(path).map(({ properties }) => properties.Layer)).toEqual(Array(3).fill('shapes_labels'))
  expect(gdal('ogrinfo', ['-al', path])).toMatch(/t:"=1\+1",.*a:30,s:30g/)
})
