// Models from formation tops and picks, and the defaults for awkward sites.
import { readFileSync } from 'node:fs'
import { range } from 'd3-array'
import { expect, test } from 'vitest'
import type { BoreholeRecords, HorizonPick } from '../../src/boreholes/records.ts'
import type { RasterLayer } from '../../src/layers/layer.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { drilled, logThrough, scattered } from './drilling.ts'

async function siteOf(records: Partial<BoreholeRecords & { picks: HorizonPick[] }>) {
  const site = await scratchProject()
  site.open((project) => project.write(() => insertRecords(project, records)))
  async function levels(of: string, x: number, y: number) {
    const file = scratchFile('levels.csv')
    await site.call('levels', { points: { name: 'points.csv', bytes: Buffer.from(`x,y\n${x},${y}`) }, file, of }, 1)
    const [names, values] = readFileSync(file, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','))
    return Object.fromEntries(names.map((name, at) => [name, values[at] === '' ? NaN : Number(values[at])]))
  }
  return { ...site, levels, model: (validate = false) => site.call('model', { trees: 10, validate }, 1) }
}

const dome = (x: number, y: number) => -((x - 250) ** 2 + (y - 250) ** 2) / 4000
const rockAt20 = () =>
  logThrough(
    100,
    [
      ['Till', 80],
      ['Rock', 0],
    ],
    30,
  )

test('tops alone give a model, in which an unpicked top is unknown and not absent', async () => {
  const places = scattered(60, 500)
  const horizons = { Sand: 60, Coal: 40, Lime: 10 }
  const picks = places.flatMap(([x, y], hole) =>
    Object.entries(horizons)
      .filter(([horizon]) => horizon === 'Sand' || (horizon === 'Coal' ? hole % 2 : hole % 5 === 0))
      .map(([horizon, level]) => ({ horizon, x, y, z: level + dome(x, y), holeId: `H${hole}` })),
  )
  const site = await siteOf({ ...drilled(places, () => []), picks })
  const { method, scores } = await site.model(true)
  expect([method, scores[0][0]]).toEqual(['surfaces', 'Error of contacts'])
  expect((await site.call('order', {})).strata.map(({ stratum }) => stratum)).toEqual([
    'Above Sand',
    'Sand',
    'Coal',
    'Lime',
  ])
  const coal = await site.levels('Coal', places[0][0], places[0][1])
  expect([coal.thickness, coal.top, coal.present]).toEqual([
    expect.closeTo(30, 0),
    expect.closeTo(40 + dome(places[0][0], places[0][1]), 0),
    1,
  ])
  const { validation } = await site.call('validate', {}, 1)
  expect(validation!.allContacts.mean).toBeLessThan(validation!.allContacts.inverseDistance! / 2)
  await site.call('set-group', { name: 'Deep', members: ['Coal', 'Lime'] })
  const { caption } = (await site.call('layer', { layer: 'top', of: 'Deep' }, 1)) as RasterLayer
  expect(caption?.facts?.[0][1]).toMatch(/on average in 30 holes/)
})

test('picks with no holes give a model, in the order of their levels', async () => {
  const picks = [
    ['Lower', 0],
    ['Upper', 25],
  ].flatMap(([horizon, level], at) =>
    scattered(30, 500, at + 1).map(([x, y]) => ({
      horizon: String(horizon),
      x,
      y,
      z: Number(level) + x / 5,
      holeId: null,
    })),
  )
  const site = await siteOf({ picks })
  await site.model()
  expect(await site.levels('Upper', 250, 250)).toMatchObject({
    top: expect.closeTo(75, 0),
    thickness: expect.closeTo(25, 0),
  })
})

test('logs of lithology alone take their strata from the tops', async () => {
  const places = scattered(12, 200)
  const records = drilled(places, () => [
    [6, null, 'Clay'],
    [20, null, 'Sand'],
  ])
  const site = await siteOf({
    ...records,
    picks: places.map(([x, y], hole) => ({ horizon: 'Crag', x, y, z: 90, holeId: `H${hole}` })),
  })
  await site.model()
  const { intervals } = await site.call('virtual-borehole', { at: [100, 100], depth: 15 })
  expect(intervals.map(({ to, stratum, lithology }) => [Math.round(to), stratum, lithology])).toEqual([
    [6, 'Above Crag', 'Clay'],
    [10, 'Above Crag', 'Sand'],
    [15, 'Crag', 'Sand'],
  ])
})

test('a pick joins the horizon that the logs give, and a marker among them moves nothing', async () => {
  const places = scattered(22, 400)
  const picks = [
    { horizon: 'Top of Rock', x: 600, y: 600, z: 70, holeId: null },
    ...places.map(([x, y]) => ({ horizon: 'Seam', x: x + 5, y, z: 75, holeId: null })),
  ]
  const site = await siteOf({ ...drilled(places, rockAt20), picks })
  expect((await site.model()).notes).toContainEqual(expect.objectContaining({ code: 'markers' }))
  expect((await site.levels('Rock', 600, 600)).top).toBe(70)
  expect((await site.levels('Top of Rock', places[3][0], places[3][1])).top).toBe(80)
  expect((await site.levels('Seam', 200, 200)).top).toBeCloseTo(75, 1)
})

test('an excluded pick is left out of the model', async () => {
  const places = scattered(20, 400)
  const site = await siteOf(
    drilled(places, (_x, _y, hole) =>
      hole === 4
        ? logThrough(
            100,
            [
              ['Till', 98],
              ['Rock', 0],
            ],
            30,
          )
        : rockAt20(),
    ),
  )
  await site.call('exclude-pick', { hole: 'H4', horizon: 'Top of Rock' })
  await site.model()
  expect((await site.levels('Rock', places[4][0], places[4][1])).top).toBeCloseTo(80, 0)
})

test.each([
  ['one hole', [[0, 0]]],
  [
    'three holes',
    [
      [0, 0],
      [90, 10],
      [40, 70],
    ],
  ],
  ['holes on a line', range(12).map((hole) => [50 * hole, 0])],
  [
    'two holes on one spot',
    [
      [0, 0],
      [0, 0],
      [50, 50],
    ],
  ],
])('%s give an answer near them, and a wide range far off', async (_name, places) => {
  const site = await siteOf(
    drilled(places, (x) =>
      logThrough(
        100,
        [
          ['Till', 80 + Math.sin(x)],
          ['Rock', 0],
        ],
        30,
      ),
    ),
  )
  await site.model(true)
  const [near, far] = [await site.levels('Rock', 3, 3), await site.levels('Rock', 9000, -9000)]
  expect(near).toMatchObject({ top: expect.closeTo(80, -0.4), extrapolated: 0 })
  expect(far.extrapolated).toBe(1)
  expect(far.top_high - far.top_low).toBeGreaterThan(near.top_high - near.top_low)
})

test('two clusters 20 km apart are modelled as finely as one, and the ground between is left out', async () => {
  const [one, two] = [scattered(30, 400), scattered(30, 400, 2).map(([x, y]) => [x + 16_000, y + 12_000])]
  const { cells, extrapolatedCells, grid } = await (await siteOf(drilled([...one, ...two], rockAt20))).model()
  expect(grid.cell[0]).toBeLessThanOrEqual(20)
  expect(extrapolatedCells / cells).toBeLessThan(0.3)
})

test('surfaces are refused for logs of lithology alone, which default to neighbours', async () => {
  const site = await siteOf(
    drilled(scattered(5, 100), () => [
      [6, null, 'Clay'],
      [9, null, 'Sand'],
    ]),
  )
  await expect(site.call('model', { method: 'surfaces' }, 1)).rejects.toMatchObject({ note: { code: 'no-strata' } })
  expect((await site.call('runs', {})).runs).toEqual([])
  expect((await site.model()).method).toBe('neighbours')
})

test('a model validated later has its scores, and the same seed gives the same ranges on any number of threads', async () => {
  const site = await siteOf(
    drilled(scattered(25, 300), (x, y) =>
      logThrough(
        100,
        [
          ['Till', 90 + 3 * Math.sin(x / 30 + y / 50)],
          ['Rock', 0],
        ],
        30,
      ),
    ),
  )
  await site.model()
  const alone = await site.call('volumes', { levels: [85, 95] }, 1)
  await site.call('validate', {}, 1)
  expect(JSON.stringify((await site.call('runs', {})).runs[0].summary)).toContain('Error of contacts')
  await site.call('model', { trees: 10 }, 2)
  expect((await site.call('volumes', { levels: [85, 95] }, 2)).strata).toEqual(alone.strata)
})
