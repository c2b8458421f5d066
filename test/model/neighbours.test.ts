import { drawnFaults } from '../support/faults.ts'
import { mean, range, sum } from 'd3-array'
import { describe, expect, test } from 'vitest'
import { assembleHoles } from '../../src/boreholes/holes.ts'
import { positionAt } from '../../src/boreholes/path.ts'
import { Random } from '../../src/common/random.ts'
import { EXAMPLE_STRATA, exampleSite } from '../../src/example/site.ts'
import { nearestOnLine } from '../../src/geometry/polyline.ts'
import { findConflicts } from '../../src/model/doubtful-logs.ts'
import { inputsOfHoles } from '../../src/model/inputs.ts'
import type { FittedModel } from '../../src/model/method.ts'
import { Predictor } from '../../src/model/predictor.ts'
import { fitted, flatSite, inputsOf, QUICK, validated, type Layers } from '../answers/sites.ts'
import { addHole, nameOf, probe } from './support.ts'

const LAYERS: Layers = [
  [3, 'Fill', 'Rubble'],
  [9, 'Till', 'Clay'],
  [12, 'Till', 'Sand'],
  [20, 'Rock', 'Shale'],
]

describe('the logs', () => {
  test('are returned at every logged point, in curved and level holes too', () => {
    const { records } = exampleSite({ holes: 30 })
    const [curved, level] = records.collars
    records.surveys = [
      { holeId: curved.holeId, depth: 0, azimuth: 40, dip: 80 },
      { holeId: curved.holeId, depth: 20, azimuth: 100, dip: 40 },
      { holeId: level.holeId, depth: 0, azimuth: 200, dip: 70 },
      { holeId: level.holeId, depth: 8, azimuth: 200, dip: 0 },
    ]
    const inputs = inputsOf(records)
    const at = probe(fitted(inputs))
    for (const { path, intervals } of inputs.holes) {
      for (const interval of intervals.filter(({ stratum, lithology }) => stratum && lithology)) {
        const { name, probability } = at(...positionAt(path, (interval.from + interval.to) / 2))
        expect([interval.holeId, name, probability > 0.999]).toEqual([interval.holeId, nameOf(interval), true])
      }
    }
  })

  test('share the probability where they conflict, and fill in each other’s blanks', () => {
    const records = flatSite(4, () => LAYERS)
    addHole(
      records,
      'Twin',
      [20, 20, 101],
      [
        [4, 'Fill', 'Rubble'],
        [6, 'Till', 'Sand'],
        [10, 'Till', null],
      ],
    )
    addHole(records, 'Unnamed', [30, 30, 100], [[5, null, 'Shale']])
    const inputs = inputsOf(records)
    const at = probe(fitted(inputs))
    expect(at(20, 20, 96).chanceOf('Till/Sand')).toBeCloseTo(0.5, 3)
    expect(at(20, 20, 96).entropy).toBeCloseTo(1, 3)
    expect(at(20, 20, 93).chanceOf('Till/Clay')).toBeCloseTo(1, 3)
    expect(at(20, 20, 100.9).name).toBe('Fill/Rubble')
    expect(at(30, 30, 99).name).toBe('Rock/Shale')
    expect(findConflicts(inputs)).toMatchObject([
      { from: 3, to: 5, first: { holeId: 'H5' }, second: { holeId: 'Twin' } },
    ])
  })
})

test('a hole that stops short does not thin a stratum, and one that passes it by does', () => {
  const withMiddle = (log: Layers) => flatSite(6, (x, y) => (x >= 40 && x <= 60 && y >= 40 && y <= 60 ? log : LAYERS))
  expect(probe(fitted(inputsOf(withMiddle([LAYERS[0]]))))(50, 50, 94).name).toBe('Till/Clay')
  expect(probe(fitted(inputsOf(withMiddle([LAYERS[0], LAYERS[3]]))))(50, 50, 94).name).toBe('Rock/Shale')
})

test('confidence falls away below the ends of the holes, and the deepest stratum stays the favourite', () => {
  const at = probe(fitted(inputsOf(flatSite(6, () => LAYERS))))
  const [drilled, near, far] = [82, 70, -400].map((z) => at(50, 50, z))
  expect([drilled.name, near.name, far.name]).toEqual(['Rock/Shale', 'Rock/Shale', 'Rock/Shale'])
  expect(drilled.probability).toBeGreaterThan(0.95)
  expect(near.probability).toBeLessThan(0.9)
  expect(far.probability).toBeLessThan(0.6)
})

test('strata keep their order, except where a log nearby repeats them', () => {
  const random = new Random(5)
  const names = ['A', 'B', 'C', 'D', 'E']
  const records = flatSite(12, (x, y) => {
    if (x < 30 && y < 30)
      return [
        [5, 'A', null],
        [12, 'D', null],
        [20, 'B', null],
        [30, 'D', null],
      ]
    let depth = 0
    return names.filter(() => random.next() < 0.7).map((name) => [(depth += random.between(1, 12)), name, null])
  })
  const model = fitted(inputsOf(records))
  const predictor = new Predictor(model)
  const strataAt = (x: number, y: number) =>
    Array.from(
      predictor.column(x, y, range(60, 100, 0.5)).classes,
      (rock) => model.classes[rock - 1].stratum!,
    ).reverse()
  for (let column = 0; column < 150; column++) {
    const strata = strataAt(random.between(150, 220), random.between(150, 220))
    expect(strata.join('')).toBe(strata.toSorted().join(''))
  }
  expect(strataAt(10, 10).join('')).toMatch(/^A+D+B+D+/)
})

test('dipping beds are followed between holes', () => {
  const random = new Random(2)
  const beds = range(60).map(() => ['Shale', 'Sandstone', 'Coal'][random.below(3)])
  const lithologyAt = (x: number, z: number) => beds[Math.floor((100 - z - 0.2 * x + 30) / 2)]
  const at = probe(
    fitted(inputsOf(flatSite(7, (x) => range(40).map((depth) => [depth + 1, 'Rock', lithologyAt(x, 99.5 - depth)])))),
  )
  const hits = range(200).map(() => {
    const [x, y, z] = [random.between(0, 120), random.between(0, 120), random.between(65, 95)]
    return Number(at(x, y, z).name === `Rock/${lithologyAt(x, z)}`)
  })
  expect(mean(hits)).toBeGreaterThan(0.85)
})

test('far from the holes or below them it says so, and grows unsure', () => {
  const at = probe(fitted(inputsOf(flatSite(6, (x) => [[10, x < 50 ? 'West' : 'East', null]]))))
  expect(at(10, 10, 95)).toMatchObject({ name: 'West/', extrapolated: false })
  expect(at(10, 10, 95).probability).toBeGreaterThan(0.9)
  expect(at(10, 10, 89).extrapolated).toBe(true)
  expect(at(-2000, 10, 95).extrapolated).toBe(true)
  expect(at(-2000, 10, 95).probability).toBeLessThan(0.85)
})

test('a site in feet at seven-digit coordinates gives the model that it gives in metres', () => {
  const records = flatSite(6, (x, y) => [
    [3 + x / 31 + y / 47, 'Till', 'Clay'],
    [21, 'Rock', 'Shale'],
  ])
  const inFeet = {
    ...records,
    collars: records.collars.map((collar) => ({ ...collar, x: collar.x + 4e6, z: 100 / 0.3048 })),
    intervals: records.intervals.map((interval) => ({
      ...interval,
      from: interval.from / 0.3048,
      to: interval.to / 0.3048,
    })),
  }
  const metric = probe(fitted(inputsOf(records)))
  const mixed = probe(fitted(inputsOfHoles(assembleHoles(inFeet, 0.3048), { horizontalUnit: 'm', verticalUnit: 'ft' })))
  const gaps = range(90, 99, 0.25).map(
    (z) => metric(47, 33, z).chanceOf('Till/Clay') - mixed(4e6 + 47, 33, z / 0.3048).chanceOf('Till/Clay'),
  )
  expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(0.1)
})

describe('a hole that is left out', () => {
  const inputs = inputsOf(exampleSite({ holes: 80 }).records)

  test('scores no better than chance once the logs are shuffled between holes', () => {
    const random = new Random(1)
    const records = flatSite(10, () => [
      [random.between(4, 6), 'Drift', 'Clay'],
      [12, `Rock ${random.below(4)}`, 'Shale'],
    ])
    // Each has a twin with the same log and a property that gives its stratum away.
    for (const { holeId, x, y } of records.collars.slice()) {
      const log = records.intervals.filter((interval) => interval.holeId === holeId)
      addHole(
        records,
        `${holeId}a`,
        [x, y, 100],
        log.map(({ to, stratum, lithology }) => [to, stratum, lithology]),
      )
      records.samples.push({ holeId, depth: 9, property: 'giveaway', value: Number(log[1].stratum!.at(-1)) })
    }
    const { stratum, calibrationError } = validated(inputsOf(records), { ...QUICK, properties: true })
    const baseline = 5 / 12 + 7 / 12 / 4
    expect(stratum!.accuracy).toBeLessThan(baseline + 0.07)
    expect(calibrationError).toBeLessThan(0.12)
  })

  test('is told the truth about its odds', () => {
    const { stratum, calibrationError } = validated(inputs)
    expect(stratum!.accuracy).toBeGreaterThan(validated(inputs, { ...QUICK, method: 'coordinates' }).stratum!.accuracy)
    expect(calibrationError).toBeLessThan(0.06)
  })
})

describe('accepted faults', () => {
  const sites = [1, 2, 3].map((seed) => exampleSite({ seed }))

  test('remove a third of the wrong cells within a hole spacing', () => {
    const wrong = sites.slice(0, 2).map((site) => {
      const random = new Random(1)
      const columns = range(500)
        .map(() => site.origin.map((corner, axis) => corner + random.next() * site.extent[axis]))
        .filter((column) => site.faults.some(({ line }) => Math.abs(nearestOnLine(line, column).offset) < 80))
      const countWrong = (model: FittedModel) => {
        const predictor = new Predictor(model)
        return sum(columns, ([x, y]) => {
          const beds = site.bedsAt(x, y)
          const levels = range(beds[0].top - 60.5, beds[0].top)
          const { classes, extrapolated } = predictor.column(x, y, levels, beds[0].top)
          const truthAt = (z: number) => beds.find(({ base }) => z > base)?.stratum
          return levels.filter((z, at) => !extrapolated[at] && model.classes[classes[at] - 1].stratum !== truthAt(z))
            .length
        })
      }
      const inputs = inputsOf(site.records)
      return [inputs, { ...inputs, faults: drawnFaults(site.faults, inputs) }].map((given) =>
        countWrong(fitted(given, { ...QUICK, trees: 7 })),
      )
    })
    expect(sum(wrong, ([, after]) => after) / sum(wrong, ([before]) => before)).toBeLessThan(2 / 3)
  })

  test('have their youngest stratum proposed, and their throws measured', () => {
    for (const { records, faults } of sites) {
      const [fault] = faults
      const [drawn] = drawnFaults(faults, inputsOf(records))
      expect(drawn.youngestStratum).toBe(fault.youngestStratum)
      const cover = EXAMPLE_STRATA.slice(1, EXAMPLE_STRATA.indexOf(fault.youngestStratum) + 1)
      const throwOn = (stratum: string) => drawn.throws.find((entry) => entry.stratum === stratum)!.throw
      expect(cover.map(throwOn)).toEqual([0, 0, 0])
      expect(Math.abs(throwOn(fault.throws[0].stratum) / fault.throws[0].throw - 1)).toBeLessThan(0.35)
    }
  })

  test('make the strata step at the line, each by its own throw', () => {
    const records = flatSite(8, (x) => [
      [4, 'Drift', null],
      [x > 70 ? 16 : 10, 'Upper', null],
      [x > 70 ? 30 : 20, 'Middle', null],
      [40, 'Lower', null],
    ])
    const line: [number, number][] = [
      [64, -500],
      [64, 700],
    ]
    const at = probe(fitted({ ...inputsOf(records), faults: drawnFaults([{ line }], inputsOf(records)) }))
    const logAt = (x: number) =>
      [3.5, 4.5, 9, 11, 15, 17, 19, 21, 29, 31].map((depth) => at(x, 50, 100 - depth).name![0]).join('')
    expect(logAt(63.5)).toBe('DUUMMMMLLL')
    expect(logAt(64.5)).toBe('DUUUUMMMML')
  })
})
