import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readModelInputs } from '../../src/views/model/inputs.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { GroundModel } from '../../src/model/ground-model.ts'
import { readModel } from '../../src/project/model-runs.ts'

const file = (name, text) => ({ name, bytes: Buffer.from(text) })
const square = (west, east) => [
  [
    [west, 0],
    [east, 0],
    [east, 100],
    [west, 100],
    [west, 0],
  ].map(([x, y]) => [400000 + x, 300000 + y]),
]
const map = (...areas) =>
  file(
    'map.geojson',
    JSON.stringify({
      type: 'FeatureCollection',
      crs: { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::27700' } },
      features: areas.map(([stratum, coordinates]) => ({
        type: 'Feature',
        properties: { stratum },
        geometry: { type: 'Polygon', coordinates },
      })),
    }),
  )

/** Clay over Rock, whose top is at 40 in A and 30 in B. C ends in Clay at 45. */
async function drilledSite() {
  const site = await scratchProject()
  await site.call('set-crs', { crs: 'EPSG:27700' })
  const collars = file('collars.csv', 'hole_id,x,y,z\nA,400010,300050,50\nB,400190,300050,50\nC,400100,300090,50')
  const logs = file(
    'logs.csv',
    'hole_id,from,to,stratum\nA,0,10,Clay\nA,10,30,Rock\nB,0,20,Clay\nB,20,30,Rock\nC,0,5,Clay',
  )
  await site.call('import', { files: [collars, logs] })
  return {
    ...site,
    pieces: async () => (await site.call('list-interpretation', {})).pieces,
    obeyed: () => site.open((project) => readModelInputs(project).interpretation),
  }
}

test.each([
  [
    'X,Y,Z,azimuth,dip,polarity,formation\n400050,300020,44,135,20,1,rock',
    { z: 44, dip: 20, dipDirection: 135, stratum: 'Rock' },
  ],
  ['x,y,z,dip,dip_direction\n400050,300020,44,20,135', { z: 44, dip: 20, dipDirection: 135, stratum: null }],
  ['Station,Easting,Northing,Strike,Dip\nS1,400010,300050,300,20', { z: 50, dip: 20, dipDirection: 30 }],
])('dips import with no options: %s', async (text, dip) => {
  const site = await drilledSite()
  await site.call('import', { files: [file('field.csv', text)] })
  await site.call('import', { files: [file('field.csv', text)] })
  expect(site.obeyed().dips).toMatchObject([dip])
})

test('a dip from core is placed down its hole', async () => {
  const site = await drilledSite()
  await site.call('import', { files: [file('core.csv', 'hole_id,depth,dip,dip_direction\nA,12,35,270')], as: 'dips' })
  expect(site.obeyed().dips).toMatchObject([{ x: 400010, y: 300050, z: 38, dip: 35, dipDirection: 270, tolerance: 5 }])
})

test.each([
  [
    { files: [file('d.csv', 'x,y,z,dip,dip_direction\n400050,300020,44,20,0\n400060,300020,44,95,0')] },
    'd.csv, line 3: a dip is from 0° to 90°, not 95°',
  ],
  [
    { files: [file('c.csv', 'x,y,z,top_of\n400050,300020,44,Granite')], as: 'controls' },
    'no log or top has the stratum "Granite"',
  ],
  [
    { files: [map(['Clay', square(0, 120)], ['Rock', square(100, 200)])], use: 'outcrops' },
    'outcrop of Rock overlaps that of Clay',
  ],
  [
    { files: [map(['Clay', [square(0, 120)[0].map((_, at, ring) => ring[[0, 2, 1, 3, 4][at]])]])], use: 'outcrops' },
    'crosses itself',
  ],
])('bad interpretation is refused, and changes nothing: %#', async (input, message) => {
  const site = await drilledSite()
  const before = readFileSync(site.path)
  await expect(site.call('import', input)).rejects.toThrow(message)
  expect(readFileSync(site.path).equals(before)).toBe(true)
})

test('what contradicts a log is flagged with the hole, and what merely differs far from it is not', async () => {
  const site = await drilledSite()
  const control = (points, lies) => site.call('interpret', { kind: 'control', stratum: 'Rock', points, lies })
  expect((await control([400011, 300050, 46])).flags[0].text).toContain(
    'hole A, which has younger ground than Rock down to 40',
  )
  await control([400060, 300050, 46])
  await control([400012, 300050, 46], 'below')
  await control([400100, 300000, 49, 400100, 300200, 49])
  await control([400100, 300090, 20])
  await control([400190, 300050, 20], 'below')
  await site.call('import', { files: [map(['Clay', square(0, 150)], ['Rock', square(150, 200)])], use: 'outcrops' })
  await site.call('import', { files: [map(['Rock', square(0, 150)])], use: 'limits' })
  expect((await site.pieces()).map(({ contradicts }) => contradicts.join())).toEqual([
    'A',
    '',
    '',
    'C',
    '',
    'B',
    '',
    'B',
    'B',
  ])
})

test('a piece can be switched off, follows a rename, and each change is one step of undo', async () => {
  const site = await drilledSite()
  const { pieces } = await site.call('interpret', {
    kind: 'control',
    stratum: 'Rock',
    points: [400060, 300050, 36],
    note: 'Trial pit',
  })
  await site.call('merge-labels', { kind: 'stratum', labels: ['Rock'], into: 'Granite' })
  await site.call('change-interpretation', { pieces, switch: 'off' })
  expect(site.obeyed().controls).toEqual([])
  await site.call('undo', {})
  expect(site.obeyed().controls).toEqual([
    { x: 400060, y: 300050, z: 36, stratum: 'Granite', lies: 'at', tolerance: 1 },
  ])
  await site.call('delete-interpretation', { pieces })
  await site.call('undo', {})
  expect(await site.pieces()).toMatchObject([{ note: 'Trial pit', enabled: true }])
})

test.each([
  ['controls', 'csv', {}],
  ['controls', 'gpkg', { use: 'controls' }],
  ['control-lines', 'dxf', { use: 'controls' }],
  ['dips', 'csv', {}],
  ['dips', 'geojson', { use: 'dips' }],
  ['mapped-contacts', 'fgb', { use: 'contacts' }],
  ['outcrops', 'gpkg', { use: 'outcrops' }],
  ['limits', 'dxf', { use: 'limits' }],
])('%s come back from .%s as they left', async (layer, extension, options) => {
  const [site, other] = [await drilledSite(), await drilledSite()]
  const kind = /control|dip|contact|outcrop|limit/.exec(layer)![0]
  const ring = square(0, 150)[0].slice(1).flat()
  const points = { control: [400050, 300020, 36, 400080, 300030, 33], dip: [400050, 300020, 36] }[kind] ?? ring
  const details = extension === 'dxf' ? {} : { note: 'Seen in a cutting', tolerance: 3, lies: 'below' }
  await site.call('interpret', { kind, stratum: 'Rock', points, dip: 12, dipDirection: 200, ...details })
  const path = scratchFile(`out.${extension}`)
  await site.call('export', { layer, file: path })
  await other.call('import', { files: [{ name: `out.${extension}`, bytes: readFileSync(path) }], ...options })
  const said = async ({ pieces }) =>
    (await pieces()).map(({ source: _source, paths, ...piece }) => ({
      ...piece,
      points: paths
        .flat()
        .map((point) => point.map(Math.round))
        .sort(),
    }))
  expect(await said(other)).toEqual(await said(site))
})

test('a guide surface gives the top its shape between the holes, which keep their levels', async () => {
  const site = await drilledSite()
  const row = Array.from({ length: 21 }, (_, at) => 100 - 8 * Math.exp(-(((at - 10) / 3) ** 2))).join(' ')
  const grid = ['ncols 21', 'nrows 11', 'xllcorner 399995', 'yllcorner 299995', 'cellsize 10', ...Array(11).fill(row)]
  const topsAt = async (...eastings) => {
    await site.call('model', { validate: false, cell: [20, 20, 5] }, 1)
    const model = new GroundModel(site.open(readModel))
    return eastings.map((x) => model.beds(x, 300050).at(-1)!.top)
  }
  const [plain] = await topsAt(400100)
  await site.call('import', { files: [file('seismic.asc', grid.join('\n'))], use: 'guide', stratum: 'Rock' })
  const [guided, atHole] = await topsAt(400100, 400010)
  expect(guided).toBeLessThan(plain - 5)
  expect(atHole).toBeCloseTo(40, 1)
})

test('a piece whose stratum has left the logs is flagged, and steers nothing', async () => {
  const site = await drilledSite()
  await site.call('edit', {
    table: 'intervals',
    add: true,
    set: { hole_id: 'B', from: '30', to: '35', stratum: 'Slate' },
  })
  await site.call('interpret', { kind: 'control', stratum: 'Slate', points: [400060, 300050, 10] })
  await site.call('edit', { table: 'intervals', where: { stratum: 'Slate' }, delete: true })
  expect((await site.pieces())[0].flag.text).toContain('No log or top has Slate')
  await site.call('model', { validate: false, cell: [20, 20, 5] }, 1)
  expect(new GroundModel(site.open(readModel)).beds(400060, 300050).at(-1)!.top).toBeGreaterThan(30)
})

test('a formation top counts as a log does', async () => {
  const site = await scratchProject()
  const collars = file('collars.csv', 'hole_id,x,y,z\nA,0,0,50\nB,200,0,50')
  await site.call('import', {
    files: [collars, file('tops.csv', 'hole_id,horizon,depth\nA,Coal,10\nA,Sand,20\nB,Coal,12\nB,Sand,25')],
  })
  const flagsAt = async (level) =>
    (await site.call('interpret', { kind: 'control', stratum: 'Sand', points: [2, 0, level] })).flags
  expect(await flagsAt(31)).toEqual([])
  expect(await flagsAt(20)).toMatchObject([{ code: 'contradicts-log', values: { holes: ['A'] } }])
})
