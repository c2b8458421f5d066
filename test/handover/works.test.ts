import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLandXml } from '../../src/formats/maps/landxml.ts'
import { cutColumns } from '../../src/model/works/footprint.ts'
import { scratchFile } from '../support/scratch.ts'
import { fileOf, ODD, onSite, planeSite, rough, X, Y } from './site.ts'

const site = await planeSite()
const BOX = onSite(60, 60, 100, 60, 100, 90, 60, 90)

async function volumesOf(works: object) {
  await site.call('add-works', { name: 'Trial', ...works })
  const found = await site.call('quantities', { works: 'Trial' }, 1)
  return { ...found, of: (name: string) => found.units.find((unit) => unit.name === name)! }
}

/** A pit with a floor of `area` and `perimeter`, whose corners are cones. */
const pitVolume = (area: number, perimeter: number, depth: number, batter: number) =>
  area * depth + (perimeter * batter * depth ** 2) / 2 + (Math.PI * batter ** 2 * depth ** 3) / 3

test('a pit of any shape, turn and batter has its true volume', () => {
  const pit = fc.tuple(
    fc.integer({ min: 4, max: 200 }),
    fc.integer({ min: 4, max: 60 }),
    fc.nat(179),
    fc.integer({ min: 1, max: 15 }),
    fc.constantFrom(0, 0.5, 1, 3),
  )
  fc.assert(
    fc.property(pit, ([long, wide, degrees, depth, batter]) => {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
      const outline = [
        [0, 0],
        [long, 0],
        [long, wide],
        [0, wide],
      ].map(([x, y]) => [X + x * cos - y * sin, Y + x * sin + y * cos])
      const columns = cutColumns(
        { kind: 'excavation', outline, floor: -depth, batter },
        { groundAt: () => 0, verticalScale: 1 },
      )
      const volume = columns.reduce((sum, { area, low }) => sum - area * low, 0)
      expect(volume / pitVolume(long * wide, 2 * (long + wide), depth, batter)).toBeCloseTo(1, 2)
    }),
    { numRuns: 12 },
  )
})

test('an excavation’s units have their true volumes, with ranges, and agree with a battered plot', async () => {
  const found = await volumesOf({ outline: BOX, floor: 42, batter: 1.5 })
  expect(found.total / pitVolume(1200, 140, 8, 1.5)).toBeCloseTo(1, 2)
  expect(found.of(ODD).volume / pitVolume(1200, 140, 5, 1.5)).toBeCloseTo(1, 2)
  for (const { low, median, high, draws } of found.units) {
    expect([low, median, high]).toEqual([low, median, high].toSorted((a, b) => a - b))
    expect(draws).toHaveLength(200)
  }
  const { strata } = await site.call('volumes', { polygon: BOX, levels: [42, 47], batter: 1.5 }, 1)
  expect(strata.find(({ stratum }) => stratum === ODD)!.volume / found.of(ODD).volume).toBeCloseTo(1, 2)
})

test('a tunnel passes from rock into sand where rockhead falls below it', async () => {
  const found = await volumesOf({ line: onSite(0, 100, 200, 100), levels: [38], diameter: 2, start: 1000 })
  expect(found.total / (200 * Math.PI)).toBeCloseTo(1, 2)
  expect(found.of('Rock').volume / found.total).toBeCloseTo(0.5, 1)
  const rock = found.units.indexOf(found.of('Rock'))
  const chanceAt = (chainage: number) => found.chainages.find((row) => row.chainage === chainage)!.chances[rock]
  expect([1000, 1100, 1200].map(chanceAt)).toEqual([1, 1, 0])
  expect((await site.call('sections', {})).sections.map(({ name }) => name)).toEqual(['Trial'])
  await site.call('delete-works', { works: 'Trial' })
  expect((await site.call('sections', {})).sections).toEqual([])
})

test('a road’s cutting ends where it meets the ground', async () => {
  const { total } = await volumesOf({ line: onSite(20, 20, 180, 140), levels: [46, 54], width: 10, batter: 2 })
  expect(total / (10 * 4 * 50 + (2 * 16 * 100) / 3)).toBeCloseTo(1, 2)
})

function dxfOf(faces: number[][][]) {
  const corner = ([x, y, z]: number[], at: number) => `${10 + at}\n${X + x}\n${20 + at}\n${Y + y}\n${30 + at}\n${z}\n`
  const entities = faces.map((face) => `0\n3DFACE\n8\nPIT\n${[...face, face[2]].slice(0, 4).map(corner).join('')}`)
  return [fileOf('design.dxf', `0\nSECTION\n2\nENTITIES\n${entities.join('')}0\nENDSEC\n0\nEOF\n`)]
}

const ring = (inset: number, z: number) => [
  [50 + inset, 50 + inset, z],
  [110 - inset, 50 + inset, z],
  [110 - inset, 110 - inset, z],
  [50 + inset, 110 - inset, z],
]
const walls = (upper: number[][], lower: number[][]) =>
  upper.map((corner, at) => [corner, upper[(at + 1) % 4], lower[(at + 1) % 4], lower[at]])
const FRUSTUM = (6 / 3) * (60 ** 2 + 60 * 40 + 40 ** 2)

test('a design comes from DXF, LandXML or a grid', async () => {
  const bowl = [...walls(ring(0, 50), ring(10, 44)), ring(10, 44)]
  expect((await volumesOf({ files: dxfOf(bowl) })).total / FRUSTUM).toBeCloseTo(1, 2)
  const cavern = [ring(0, 36), ...walls(ring(0, 36), ring(10, 30)), ring(10, 30)]
  expect((await volumesOf({ files: dxfOf(cavern) })).of('Rock').volume / FRUSTUM).toBeCloseTo(1, 2)

  const points = bowl
    .flat()
    .map(([x, y, z], at) => `<P id="${at + 1}">${[Y + y, X + x, z].map((value) => value / 0.3048).join(' ')}</P>`)
  const faces = bowl.map((_, at) => `<F>${[1, 2, 3, 4].map((corner) => 4 * at + corner).join(' ')}</F>`)
  const xml = `<LandXML><Units><Imperial linearUnit="foot"/></Units><Surfaces><Surface name="Pit"><Definition surfType="TIN"><Pnts>${points.join('')}</Pnts><Faces>${faces.join('')}</Faces></Definition></Surface></Surfaces></LandXML>`
  expect((await volumesOf({ files: [fileOf('pit.xml', xml)] })).total / FRUSTUM).toBeCloseTo(1, 2)

  const grid = `ncols 41\nnrows 41\nxllcorner ${X + 49.5}\nyllcorner ${Y + 49.5}\ncellsize 1\n${'45.5 '.repeat(41 * 41)}`
  expect((await volumesOf({ files: [fileOf('floor.asc', grid)] })).total / (1600 * 4.5)).toBeCloseTo(1, 2)
  expect((await site.call('map-layers', {})).layers).toEqual([])
})

test('a LandXML alignment follows its curves, in plan and in profile', () => {
  const xml = `<LandXML><Alignments><Alignment name="A" staStart="500"><CoordGeom>
    <Line><Start>0 0</Start><End>0 100</End></Line>
    <Spiral rot="ccw" length="60" radiusStart="INF" radiusEnd="200"><Start>0 100</Start><PI>0 140.05</PI><End>2.995 159.865</End></Spiral>
    <Curve rot="ccw"><Start>2.995 159.865</Start><Center>200.749 129.978</Center><End>200.749 329.978</End></Curve>
    </CoordGeom><Profile><ProfAlign><PVI>500 10</PVI><ParaCurve length="100">600 14</ParaCurve><PVI>900 2</PVI></ProfAlign></Profile></Alignment></Alignments></LandXML>`
  const [{ start, line }] = readLandXml('road.xml', xml).alignments
  expect(start).toBe(500)
  expect(line.find(([x]) => x === 100)).toEqual([100, 0, expect.closeTo(13, 2)])
  for (const [x, y] of line.filter(([east]) => east > 100 && east < 159))
    expect(y).toBeCloseTo((x - 100) ** 3 / (6 * 200 * 60), 1)
  for (const [x, y] of line.filter(([east]) => east > 160))
    expect(Math.hypot(x - 129.978, y - 200.749)).toBeCloseTo(200, 0)
  expect(line.at(-1)![2]).toBeCloseTo(2, 6)
})

test('bad works are refused with their cause, and change nothing', async () => {
  await site.call('add-works', { name: 'Trial', outline: BOX, floor: 45 })
  const causeOf = (works: object) => site.call('add-works', { name: 'Trial', ...works }).catch(({ note }) => note.code)
  const bowTie = onSite(60, 60, 100, 90, 100, 60, 60, 90)
  expect(await causeOf({ outline: bowTie, floor: 45 })).toBe('crossed-outline')
  expect(await causeOf({ outline: BOX })).toBe('works-incomplete')
  expect(await causeOf({ outline: [0, 0, 10, 0, 10, 10], floor: 45 })).toBe('outside-model')
  expect(await causeOf({ files: dxfOf(walls(ring(0, 50), ring(10, 44))) })).toBe('open-mesh')
  expect(
    await causeOf({ files: dxfOf([ring(0, 36), ...walls(ring(0, 36), ring(10, 30)).slice(1), ring(10, 30)]) }),
  ).toBe('open-mesh')
  expect(await causeOf({ files: [fileOf('cut.xml', '<LandXML><Surfaces>')] })).toBe('bad-landxml')
  expect((await site.call('works', {})).works).toMatchObject([{ about: expect.stringContaining('level of 45') }])
  await expect(site.call('volumes', { polygon: bowTie })).rejects.toThrow('crosses itself at 452080 E 320075 N')

  await expect(volumesOf({ outline: onSite(150, 0, 500, 0, 500, 50), floor: 45 })).rejects.toThrow(
    /lies \d+% outside the model/,
  )
  await expect(volumesOf({ outline: BOX, floor: 5 })).rejects.toThrow("below the model's base")
  await expect(volumesOf({ outline: BOX, floor: 55 })).rejects.toThrow('wholly above the ground')
})

test('holes are aimed at the part of the works where the quantity is in doubt', async () => {
  const uneven = await planeSite(rough)
  await uneven.call('add-works', { name: 'Drive', line: onSite(0, 75, 200, 75), levels: [25, 48], diameter: 3 })
  const aim = await uneven.call('drill-next', { works: 'Drive', of: 'Rock', holes: 2 }, 1)
  // The drive leaves the rock about 105 along.
  expect(Math.abs(aim.sites[0].x - X - 105)).toBeLessThan(20)
  expect(aim.sites[0].range).toBeLessThan(0.7 * (aim.quantity.high - aim.quantity.low))
  const file = scratchFile('holes.csv')
  await uneven.call('export', { layer: 'aimed-holes', works: 'Drive', of: 'Rock', file }, 1)
  expect(readFileSync(file, 'utf8')).toMatch(/^rank,x,y,ground,depth,narrows_by,range_after\n1,/)
})

test('sections show the works, and those of a road carry its chainages and levels', async () => {
  await site.call('add-works', {
    name: 'Road',
    line: onSite(20, 100, 180, 100),
    levels: [46],
    width: 10,
    batter: 2,
    start: 1010,
  })
  const { works, axis } = await site.call('section', { section: 'Road' })
  expect(axis).toEqual({ name: 'Chainage', start: 1010 })
  const levels = works
    .find(({ name }) => name === 'Road')!
    .rings.flat()
    .map(([, level]) => Math.round(level))
  expect(new Set(levels)).toEqual(new Set([46, 50]))
  const request = { works: 'Road', file: scratchFile('across.svg'), spacing: 50 }
  const { files, scale } = await site.call('print-cross-sections', request)
  expect(scale).toBe('1:400 along, 1:400 vertical')
  const sheets = files.map((file) => readFileSync(file, 'utf8'))
  expect(sheets.map((sheet) => sheet.match(/(?<=>Chainage )\d+/g))).toEqual([['1050', '1100'], ['1150']])
  // The formation, then the side 5 m beyond its edge.
  for (const level of ['46.00', '48.50']) expect(sheets[0]).toContain(`>${level}<`)
  await expect(site.call('print-cross-sections', { ...request, spacing: 0.01 })).rejects.toThrow('from 1 to 200')
})
