import { max, mean, pairs, range, sum } from 'd3-array'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { positionAt } from '../../src/boreholes/path.ts'
import { Random } from '../../src/common/random.ts'
import { exampleSite } from '../../src/example/site.ts'
import { mainUnits } from '../../src/model/answers/map-units.ts'
import { chanceAbove, measure } from '../../src/model/answers/measures.ts'
import { GroundModel } from '../../src/model/ground-model.ts'
import { stratigraphicOrder } from '../../src/model/order.ts'
import type { SurfaceStages } from '../../src/model/surfaces/method.ts'
import { inputsOf, type Layers } from '../answers/sites.ts'
import { drilled, logThrough, scattered, stratumAt, surfacesOf, topOf } from './drilling.ts'

const layers = (...beds: [number, string][]): Layers => beds.map(([to, stratum]) => [to, stratum, null])

test('whatever the logs say, the model and its realisations show each of them, and no bed overlaps another', () => {
  const bed = fc.tuple(fc.integer({ min: 1, max: 80 }), fc.constantFrom('A', 'B', 'C', 'D'))
  fc.assert(
    fc.property(
      fc.array(fc.array(bed, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 12 }),
      fc.nat(99),
      (logs, seed) => {
        const places = scattered(logs.length, 2000, seed).map(([x, y], hole) => [x + hole / 2, y])
        const inputs = inputsOf(
          drilled(places, (_x, _y, hole) =>
            logs[hole].reduce<Layers>(
              (log, [length, stratum]) => [...log, [(log.at(-1)?.[0] ?? 0) + length / 10, stratum, null]],
              [],
            ),
          ),
        )
        const model = surfacesOf(inputs)
        for (const {
          path: {
            collar: [x, y, z],
          },
          intervals,
        } of inputs.holes) {
          for (const beds of [model.beds(x, y), model.beds(x, y, { realisation: 1 + seed })]) {
            for (const { from, to, stratum } of intervals) {
              for (const depth of [from + 0.02, to - 0.02])
                expect(beds.find(({ base }) => base < z - depth)?.stratum).toBe(stratum)
            }
          }
          for (const [upper, lower] of pairs(model.beds(x + 31, y - 17))) expect(lower.top).toBeCloseTo(upper.base, 6)
        }
      },
    ),
    { numRuns: 200 },
  )
})

test.each([28, 45])('plane beds that dip at %i° under soil come out within half a metre', (dip) => {
  const base = (bed: number, x: number) => 330 - 30 * bed - x * Math.tan((dip * Math.PI) / 180)
  const bases = (x: number): [string, number][] => [
    ['Soil', 98],
    ...range(30).map((bed): [string, number] => [`Bed ${bed}`, base(bed, x)]),
  ]
  const model = surfacesOf(inputsOf(drilled(scattered(60, 400), (x) => logThrough(100, bases(x), 70))))
  const errors = scattered(100, 300, 2).flatMap(([x, y]) =>
    model
      .beds(x + 50, y + 50)
      .filter(({ base: level }) => level < 95 && level > 40)
      .map((bed) => Math.abs(bed.base - base(Number(bed.stratum!.slice(4)), x + 50))),
  )
  expect(errors.length).toBeGreaterThan(100)
  expect(max(errors)).toBeLessThan(0.5)
})

test('rockhead runs on between holes, and lies below a hole that stopped short of it', () => {
  const places = [...range(16).map((hole) => [100 * (hole % 4), 100 * (hole >> 2)]), [150, 150]]
  const model = surfacesOf(
    inputsOf(
      drilled(places, (x, _y, hole) =>
        hole === 16 ? layers([60, 'Till']) : layers([20 + x / 100, 'Till'], [26, 'Rock']),
      ),
    ),
  )
  expect(topOf(model, 'Rock', 50, 0)).toBeCloseTo(79.5, -0.6)
  expect(topOf(model, 'Rock', 150, 150)).toBeLessThanOrEqual(40)
  expect(topOf(model, 'Rock', 152, 150)).toBeLessThan(42)
  expect(max(model.realisations(150, 150), (beds) => beds[0].base)).toBeLessThanOrEqual(40 + 1e-6)
})

test('an inclined hole gives its contacts where it meets them', () => {
  const records = drilled(scattered(12, 300), () => layers([10, 'Till'], [30, 'Rock']))
  records.collars.push({ holeId: 'Raking', x: 500, y: 0, z: 100, ground: null })
  records.surveys.push({ holeId: 'Raking', depth: 0, azimuth: 90, dip: 30 })
  records.intervals.push(
    { holeId: 'Raking', from: 0, to: 36, stratum: 'Till', lithology: null },
    { holeId: 'Raking', from: 36, to: 50, stratum: 'Rock', lithology: null },
  )
  const inputs = inputsOf(records)
  const [x, y] = positionAt(inputs.holes.at(-1)!.path, 36)
  expect(topOf(surfacesOf(inputs), 'Rock', x, y)).toBeCloseTo(82, 2)
})

test('a stratum pinches out smoothly, and stays out of the ground that lacks it', () => {
  const model = surfacesOf(
    inputsOf(
      drilled(scattered(70, 500), (x) =>
        logThrough(
          100,
          [
            ['Clay', 95],
            ['Peat', 95 - (250 - x) / 50],
            ['Gravel', 0],
          ],
          20,
        ),
      ),
    ),
  )
  const thickness = range(50, 480, 2).map((x) => topOf(model, 'Peat', x, 250) - topOf(model, 'Gravel', x, 250))
  expect(thickness[0]).toBeCloseTo(4, 0)
  expect(thickness.slice(125)).toEqual(thickness.slice(125).map(() => 0))
  expect(max(pairs(thickness, (a, b) => Math.abs(a - b)))).toBeLessThan(0.15)
})

test('a pocket that barren holes surround does not come back beyond them', () => {
  const places = [
    [500, 500],
    ...range(6).map((at) => [500 + 15 * Math.cos(at), 500 + 15 * Math.sin(at)]),
    ...scattered(12, 1000),
  ]
  const model = surfacesOf(
    inputsOf(
      drilled(places, (_x, _y, hole) =>
        hole ? layers([5, 'Clay'], [20, 'Rock']) : layers([3, 'Clay'], [5, 'Peat'], [20, 'Rock']),
      ),
    ),
  )
  const thickness = (east: number) => topOf(model, 'Peat', 500 + east, 500) - topOf(model, 'Rock', 500 + east, 500)
  expect(thickness(0)).toBeCloseTo(2)
  expect(max(range(15, 200, 5), thickness)).toBe(0)
})

test('relations are proposed from the data, and the user has the last word', () => {
  const ground = (x: number, y: number) => 100 + 6 * Math.sin(x / 37) * Math.cos(y / 29)
  const fold = (x: number, y: number) => 15 * Math.sin(x / 70 + y / 200)
  const bases = (x: number, y: number): [string, number][] => [
    ['Soil', ground(x, y) - 1],
    ['Till', 82 + 4 * Math.sin(y / 110)],
    ['Shale', 55 + fold(x, y)],
    ['Coal', 50 + fold(x, y)],
    ['Grit', 35 + fold(x, y)],
    ['Chalk', -99],
  ]
  const inputs = inputsOf(drilled(scattered(90, 500), (x, y) => logThrough(ground(x, y), bases(x, y), 95), ground))
  const relationsOf = ({ model }: GroundModel) =>
    (model.stages as SurfaceStages).pile.surfaces.map(({ relation }) => relation)
  expect(relationsOf(surfacesOf(inputs))).toEqual([
    'follows-ground',
    'erosional',
    'conformable',
    'conformable',
    'conformable',
  ])
  const hung = surfacesOf({ ...inputs, order: [{ stratum: 'Till', intrusion: false, relation: 'follows-ground' }] })
  expect(topOf(hung, hung.strata[2], 250, 250, 110) - topOf(hung, hung.strata[2], 250, 250, 100)).toBeCloseTo(10)
})

test('rockhead under flat ground is not said to follow it, and an absent stratum has no chance of lying above a level', () => {
  const bases = (x: number, y: number): [string, number][] => [
    ['Fill', 98],
    ['Peat', 98 - (150 - x) / 50],
    ['Clay', 70 + 9 * Math.sin(x / 31 + y / 47)],
    ['Rock', 0],
  ]
  const model = surfacesOf(inputsOf(drilled(scattered(50, 500), (x, y) => logThrough(100, bases(x, y), 50))))
  expect((model.model.stages as SurfaceStages).pile.surfaces[2].relation).toBe('erosional')
  const chanceAt = (x: number) =>
    chanceAbove(
      measure(
        model,
        x,
        250,
        mainUnits(model.model.classes).filter(({ name }) => name === 'Peat'),
      )[0],
      90,
    )
  expect(chanceAt(50)).toBeGreaterThan(0.9)
  expect(chanceAt(400)).toBeLessThan(0.1)
})

describe('bodies', () => {
  test('a sheet that crosses the strata is an intrusion, and one smooth body between the holes', () => {
    const logAt = (x: number): Layers => {
      const [top, base] = [5 + x / 8, 9 + x / 8]
      const cuts = [...new Set([top, base, 20, 40, 70])].sort((a, b) => a - b)
      return cuts.map((to) => [
        to,
        to > top && to <= base ? 'Dolerite' : to <= 20 ? 'Shale' : to <= 40 ? 'Grit' : 'Chalk',
        null,
      ])
    }
    const model = surfacesOf(inputsOf(drilled(scattered(50, 400), logAt)))
    expect(model.strata).toEqual(['Shale', 'Grit', 'Chalk'])
    for (const x of range(60, 340, 7))
      expect([-3.5, 0, 3.5].map((rise) => stratumAt(model, x, 200, 93 - x / 8 + rise) === 'Dolerite')).toEqual([
        false,
        true,
        false,
      ])
  })

  test('strata that alternate are beds, and the repeat is a lens that closes', () => {
    const inputs = inputsOf(
      drilled(scattered(30, 400), (_x, _y, hole) =>
        hole % 3
          ? layers([5, 'Marine'], [20, 'Alluvium'])
          : layers([5, 'Marine'], [9, 'Alluvium'], [10, 'Marine'], [20, 'Alluvium']),
      ),
    )
    expect(stratigraphicOrder(inputs.holes, [])).toEqual(
      ['Marine', 'Alluvium'].map((stratum) => ({ stratum, intrusion: false })),
    )
    const [model, [x, y]] = [surfacesOf(inputs), inputs.holes[0].path.collar]
    expect([0, 3, 3000].map((east) => stratumAt(model, x + east, y, 90.5))).toEqual(['Marine', 'Marine', 'Alluvium'])
  })
})

test('the 90% ranges hold the true tops between the holes, and are nothing at a hole', () => {
  const site = exampleSite({ holes: 120, seed: 5 })
  const inputs = inputsOf(site.records)
  const [model, random] = [surfacesOf(inputs), new Random(1)]
  const units = mainUnits(model.model.classes)
  const checks = range(300).flatMap(() => {
    const [x, y] = site.origin.map((corner, axis) => corner + random.next() * site.extent[axis])
    const beds = site.bedsAt(x, y)
    return measure(model, x, y, units).flatMap(({ top: [low, , high] }, at) => {
      const truth = beds.find(({ stratum }) => stratum === units[at].name)?.top
      return truth === undefined ? [] : { held: Number(low <= truth && truth <= high), width: high - low }
    })
  })
  expect(mean(checks, ({ held }) => held)).toBeGreaterThan(0.85)
  expect(mean(checks, ({ width }) => width)).toBeLessThan(7)
  const { path, intervals } = inputs.holes[0]
  const [{ top }] = measure(
    model,
    path.collar[0],
    path.collar[1],
    units.filter(({ name }) => name === intervals.at(-1)!.stratum),
  )
  expect(top[2] - top[0]).toBeLessThan(1e-6)
})

test('a realisation is the same model wherever it is asked about, and differs from the others', () => {
  const inputs = inputsOf(
    drilled(scattered(25, 400), (x, y) => layers([10 + 3 * Math.sin(x / 40) * Math.cos(y / 50), 'Till'], [30, 'Rock'])),
  )
  const [first, second] = [surfacesOf(inputs), surfacesOf(inputs)]
  const along = range(0, 400, 0.5).map((x) => first.beds(x, 210, { realisation: 107 })[0].base)
  expect(max(pairs(along, (a, b) => Math.abs(a - b)))).toBeLessThan(0.4)
  const all = second.realisations(200, 210).map((beds) => beds[0].base)
  expect(all[106]).toBeCloseTo(along[400], 4)
  expect(new Set(all).size).toBe(200)
})

test('far from every hole, the lithology of a stratum is only its overall mix', () => {
  const logAt = (x: number): Layers => [
    [10, 'Drift', x < 100 ? 'Sand' : 'Clay'],
    [20, 'Rock', 'Shale'],
  ]
  const { model, predictor } = surfacesOf(inputsOf(drilled(scattered(80, 400), logAt)))
  const sand = model.classes.findIndex(({ lithology }) => lithology === 'Sand')
  const shareAt = (x: number) => {
    const { joint } = predictor.column(x, 200, [96])
    return joint[sand] / sum(joint, (chance, rock) => (model.classes[rock].stratum === 'Drift' ? chance : 0))
  }
  const shares = range(20, -600, -2).map(shareAt)
  expect(shares[0]).toBeGreaterThan(0.9)
  expect(shares.at(-1)).toBeCloseTo(model.shares[sand], 3)
  expect(max(pairs(shares, (a, b) => Math.abs(a - b)))).toBeLessThan(0.1)
})
