import { readFileSync } from 'node:fs'
import { mean, range, sum } from 'd3-array'
import { describe, expect, test } from 'vitest'
import { FaultSurface } from '../../src/faults/fault-surface.ts'
import { varyFault } from '../../src/faults/vary-fault.ts'
import type { Point2, Point3 } from '../../src/geometry/points.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { withOwnThrows, withoutPlaces } from '../../src/model/faults.ts'
import { inputsOfHoles } from '../../src/model/inputs.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { drawnFaults } from '../support/faults.ts'
import { scratchProject } from '../support/scratch.ts'
import { angleBetween, drilledSite, type Geology, type TrueFault } from './drilled.ts'

const NORMAL: TrueFault = { through: [300, 300], dip: 60, dipDirection: 90, throw: 15 }
const THRUST: TrueFault = { through: [300, 300], dip: 32, dipDirection: 250, throw: -18 }
const northward: Point2[] = [
  [300, 0],
  [300, 600],
]

async function searched(geology: Geology, change?: (records: ReturnType<typeof drilledSite>['records']) => void) {
  const [truth, site] = [drilledSite(geology), await scratchProject()]
  change?.(truth.records)
  site.open((project) => project.edit('drill', () => insertRecords(project, truth.records)))
  const summary = await site.call('faults', {}, 1)
  const review = () => site.call('traces', {})
  const layer = async (name: string, horizon?: string) =>
    (await site.call('layer', { layer: name, horizon })) as Required<FeatureLayer>
  return { ...site, ...truth, summary, review, layer, faults: async () => (await review()).faults }
}

const column = ({ columns }: FeatureLayer, name: string) => [...columns.find((each) => each.name === name)!.values]

describe.each([
  ['normal', NORMAL, 'gap'],
  ['reverse', THRUST, 'overlap'],
] as const)('a %s fault', (sense, truth, kind) => {
  test('is one proposal, and keeps its dip and its throw when accepted', async () => {
    const site = await searched({ seed: 1, faults: [truth] })
    const { traces } = await site.review()
    expect(traces.length).toBeGreaterThan(3)
    expect(new Set(traces.map(({ link }) => link)).size).toBe(1)
    await site.call('accept', { traces: [traces[0].number] })
    const { faults, traces: after } = await site.review()
    expect(new Set(after.map(({ status }) => status))).toEqual(new Set(['accepted']))
    expect(faults).toMatchObject([{ sense, dipSource: 'fitted', proposedStratum: 'A' }])
    expect(angleBetween(faults[0], truth)).toBeLessThan(3)
    for (const trace of traces) {
      expect(Math.abs(trace.throw - Math.abs(truth.throw))).toBeLessThan(1)
      expect(
        Math.abs(faults[0].throws.find(({ horizon }) => horizon === trace.horizon)!.throw - trace.throw),
      ).toBeLessThan(2 * trace.uncertainty)
    }

    const heave = Math.abs(truth.throw) / Math.tan((truth.dip * Math.PI) / 180)
    const across = ([x, y, z]: Point3) => {
      const bearing = (truth.dipDirection * Math.PI) / 180
      return (
        (x - 300) * Math.sin(bearing) + (y - 300) * Math.cos(bearing) - (50 - z) / Math.tan((truth.dip * Math.PI) / 180)
      )
    }
    const polygons = await site.layer('fault-polygons', 'Top of C')
    expect([column(polygons, 'kind'), column(polygons, 'heave')]).toEqual([[kind], [expect.closeTo(heave, -0.5)]])
    const surface = await site.layer('fault-surfaces')
    const corners = [
      ...pathsOf(polygons.shapes, 0)[0],
      ...range(surface.count).flatMap((row) => pathsOf(surface.shapes, row)[0]),
    ]
    expect(Math.max(...corners.map((corner) => Math.abs(across(corner))))).toBeLessThan(6)
  })
})

test('the model repeats the strata under a thrust, and the section draws it at its dip', async () => {
  const site = await searched({ seed: 2, holes: 90, faults: [{ ...THRUST, dipDirection: 270 }] })
  await site.call('accept', { all: true })
  await site.call('model', { validate: false, cell: [30, 30, 6] }, 1)
  await site.call('add-section', { name: 'A', line: [0, 300, 600, 300] })
  const [{ path, drop }] = (await site.call('section', { section: 'A' })).faults
  const [top, foot] = [path[0], path.at(-1)!]
  expect((Math.atan2(top[1] - foot[1], top[0] - foot[0]) * 180) / Math.PI).toBeCloseTo(32, -0.5)
  expect(drop).toBeCloseTo(18, -0.5)
  const points = range(260, 340, 8).flatMap((x) => range(20, 85, 4).map((z) => [x, 300, z]))
  const file = site.path.replace('.litho', '.csv')
  await site.call('predict', { points: { name: 'p.csv', bytes: Buffer.from(['x,y,z', ...points].join('\n')) }, file })
  const [header, ...rows] = readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(','))
  expect(
    mean(points, ([x, y, z], at) => Number(rows[at][header.indexOf('stratum')] === site.columnAt(x, y).stratumAt(z))),
  ).toBeGreaterThan(0.92)
})

test('faults that cross are two, each with its own dip', async () => {
  const truths = [NORMAL, { ...NORMAL, dip: 70, dipDirection: 190, throw: 10 }]
  const site = await searched({ seed: 3, holes: 180, faults: truths })
  await site.call('accept', { all: true })
  const faults = await site.faults()
  expect(faults).toHaveLength(2)
  for (const truth of truths) expect(Math.min(...faults.map((fault) => angleBetween(fault, truth)))).toBeLessThan(4)
})

test.each<[string, Geology]>([
  ['a weathered hillside', { seed: 4, isMantle: true, hills: 40 }],
  ['a buried channel', { seed: 5, channelDepth: 25 }],
  ['folds under soil', { seed: 6, folds: 30 }],
  ['a road over folds', { seed: 7, holes: 40, isRoad: true, folds: 10 }],
])('%s gives no fault', async (_, geology) => {
  const site = await searched(geology)
  const { traces } = await site.review()
  expect(traces.filter(({ reading, confidence }) => reading === 'fault' || confidence > 0.35)).toEqual([])
  if (!geology.channelDepth) expect(sum(site.summary.horizons, ({ flagged }) => flagged)).toBeLessThan(10)
})

test('a wrong collar level is no fault', async () => {
  const site = await searched({ seed: 8 }, ({ collars }) => collars.slice(0, 3).forEach((collar) => (collar.z! += 12)))
  expect((await site.review()).traces).toEqual([])
})

test.each([false, true])(
  'a fault across a line of holes is found, with its strike unknown (exactly in line: %s)',
  async (isExact) => {
    const site = await searched(
      { seed: 9, holes: 45, isRoad: true, faults: [{ ...NORMAL, dip: 80, dipDirection: 60, throw: 8 }] },
      ({ collars }) => {
        for (const collar of isExact ? collars : []) collar.y = 150 + (collar.x = Math.round(8 * collar.x) / 8) / 2
      },
    )
    const { traces, notes } = await site.review()
    expect(notes.map(({ code }) => code)).toContain('holes-in-line')
    expect(traces).toMatchObject([
      { reading: 'fault', throw: expect.closeTo(8, -0.6), shape: { errors: { strike: 30 } } },
    ])
    expect(Math.abs(mean(traces[0].line, ([x]) => x)! - 300)).toBeLessThan(30)
    await site.call('accept', { all: true })
    expect(await site.faults()).toMatchObject([{ throw: expect.closeTo(8, -0.6) }])
    await site.call('export-project', { file: site.path.replace('.litho', '.gpkg') })
  },
)

test('a drawn fault takes a dip from the user, from the logs or from marks', async () => {
  const site = await searched({ seed: 10, faults: [NORMAL] })
  await site.call('draw-fault', { name: 'F', line: northward.flat() })
  const now = async () => (await site.faults())[0]
  expect(await now()).toMatchObject({ dip: 90, dipSource: 'assumed' })
  await site.call('change-fault', { fault: 'F', dip: '60', dipDirection: 100, level: 50 })
  expect(await now()).toMatchObject({
    dip: 60,
    dipDirection: 90,
    dipSource: 'user',
    sense: 'normal',
    throw: expect.closeTo(15, -0.3),
  })
  await expect(site.call('change-fault', { fault: 'F', dipDirection: 2 })).rejects.toThrow('runs along F')
  await expect(site.call('change-fault', { fault: 'F', dip: 'steep' })).rejects.toThrow('A dip is a number')
  await site.call('undo', {})
  await site.call('change-fault', { fault: 'F', dip: 'proposed' })
  expect(angleBetween(await now(), NORMAL)).toBeLessThan(3)

  const flat = await searched({ seed: 11, holes: 60 })
  const holes = flat.records.collars.filter(({ x }) => x > 290 && x < 345).sort((a, b) => a.x - b.x)
  await flat.call('draw-fault', { name: 'F', line: northward.flat() })
  expect(await flat.faults()).toMatchObject([{ throw: null }])
  await flat.call('change-fault', { fault: 'F', level: 70 })
  for (const { holeId: hole, x, z } of [holes[0], holes[holes.length >> 1], holes.at(-1)!])
    await flat.call('mark-fault', { fault: 'F', hole, depth: z! - (70 - (x - 300)) })
  expect(angleBetween((await flat.faults())[0], { dip: 45, dipDirection: 90 })).toBeLessThan(3)
  const far = flat.records.collars.find(({ x }) => x < 60)!.holeId
  await expect(flat.call('mark-fault', { fault: 'F', hole: far, depth: 30 })).rejects.toThrow('No surface along F')
  await flat.call('mark-fault', { fault: 'F', hole: holes[0].holeId })
  expect((await flat.faults())[0].marks).toHaveLength(2)
})

describe('the movement of a fault', () => {
  const inputsOf = (geology: Geology) => inputsOfHoles(drilledSite(geology).site.holes)
  const dipping = { line: northward, level: 50, dip: 60, side: 1 as const }

  test('is nil in the cover, dies at tips and carries on where the holes end', () => {
    const inputs = inputsOf({ seed: 12, holes: 250, faults: [{ ...NORMAL, halfLength: 170 }] })
    const [short] = FaultSurface.of(
      drawnFaults(
        [
          {
            ...dipping,
            line: [
              [300, 130],
              [300, 470],
            ],
          },
        ],
        inputs,
      ),
    )
    expect([130, 470, 520].map((y) => short.movementAt(310, y, 'C') + 0)).toEqual([0, 0, 0])
    expect(short.movementAt(310, 300, 'C')).toBeCloseTo(-15, -0.8)
    expect(short.movementAt(310, 300, 'A')).toBe(0)
    expect(short.levelAt(310, 300)).toBeCloseTo(50 - 10 * Math.sqrt(3))
    const [long] = FaultSurface.of(drawnFaults([dipping], inputsOf({ seed: 12, faults: [NORMAL] })))
    expect(long.movementAt(310, 640, 'C')).toBeCloseTo(-15, -0.5)
  })

  test('stops at a fault that it ends against', () => {
    const [, branch] = FaultSurface.of(
      drawnFaults(
        [
          dipping,
          {
            line: [
              [300, 300],
              [600, 300],
            ],
            givenThrows: new Map([['Top of C', 5]]),
          },
        ],
        inputsOf({ seed: 13, faults: [NORMAL] }),
      ),
    )
    expect(branch.fault.endsAgainst).toEqual([{ id: 1, isOnRight: true }])
    expect(
      [
        [320, 50],
        [280, 50],
        [320, 0],
      ].map(([x, z]) => branch.isInHangingWall(x, 280, z)),
    ).toEqual([true, false, false])
    expect(branch.movementAt(305, 295, 'C')).toBeCloseTo(-5, 0)
  })

  test('varies in realisations by its errors, and leaves every contact on its side', () => {
    const [fault] = drawnFaults(
      [{ ...dipping, errors: { place: 4, strike: 0, dip: 5 } }],
      inputsOf({ seed: 14, faults: [NORMAL] }),
    )
    const contacts: Point3[] = [
      [312, 200, 50],
      [288, 400, 50],
    ]
    const fitted = FaultSurface.of([fault])
    const varied = varyFault(fitted[0], 60, 1, contacts).flatMap((variation) =>
      FaultSurface.varied(fitted, [variation]),
    )
    expect(varied.every((each) => each.isInHangingWall(...contacts[0]) && !each.isInHangingWall(...contacts[1]))).toBe(
      true,
    )
    const spreadOf = (valueOf: (each: FaultSurface) => number) =>
      Math.sqrt(mean(varied, (each) => (valueOf(each) - mean(varied, valueOf)!) ** 2)!)
    expect(spreadOf((each) => each.offsetOf(300, 300, 50))).toBeCloseTo(4, -0.4)
    expect(spreadOf((each) => each.variation.dip)).toBeCloseTo(5, -0.5)
    expect(spreadOf((each) => each.movementAt(330, 300, 'C'))).toBeGreaterThan(0.1)
  })

  test('is measured in a fold without the holes that are left out', () => {
    const bare = inputsOf({ seed: 15, faults: [NORMAL] })
    const inputs = { ...bare, faults: drawnFaults([dipping], bare) }
    const throwOf = ({ faults: [{ throws }] }: typeof inputs) => throws.find(({ stratum }) => stratum === 'C')!
    const east = new Set(inputs.holes.filter(({ path }) => path.collar[0] > 260).map(({ id }) => id))
    expect(throwOf(inputs)).toMatchObject({ source: 'measured', throw: expect.closeTo(15, -0.3) })
    expect(throwOf(withOwnThrows(withoutPlaces(inputs, east)))).toMatchObject({ source: 'assumed', throw: 0 })
  })
})
