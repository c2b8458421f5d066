import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { exampleSite } from '../../src/example/site.ts'
import { marginFor, marginsOf } from '../../src/model/analysis/margins.ts'
import { Scorer } from '../../src/model/analysis/scores.ts'
import { splitsByHole } from '../../src/model/analysis/splits.ts'
import { flatSite, inputsOf, QUICK, validated } from './sites.ts'

test('every hole is left out once, with its twin', () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.double({ min: 0, max: 3, noNaN: true }), (seed, shift) => {
      const records = flatSite(5, () => [[1, 'A', null]])
      const twins = {
        ...records,
        collars: records.collars.map((collar) => ({ ...collar, holeId: `${collar.holeId}a`, x: collar.x + shift })),
        intervals: records.intervals.map((interval) => ({ ...interval, holeId: `${interval.holeId}a` })),
      }
      const splits = splitsByHole(inputsOf(records, twins), seed)
      expect(splits.flatMap(({ testHoles }) => testHoles)).toHaveLength(50)
      for (const { training, testHoles } of splits) {
        const seen = new Set(training.holes.map(({ id }) => id.replace('a', '')))
        expect(testHoles.filter(({ id }) => seen.has(id.replace('a', '')))).toEqual([])
      }
    }),
    { numRuns: 15 },
  )
})

test('a large site leaves out a bounded number of holes, once', () => {
  const splits = splitsByHole(inputsOf(flatSite(80, () => [[1, 'A', null]])), 1)
  expect(splits.map(({ training, testHoles }) => [training.holes.length, testHoles.length])).toEqual([[5400, 1000]])
})

test.for(['surfaces', 'neighbours', 'coordinates'] as const)(
  '%s scores as chance does when only a hole itself knows its label',
  (method) => {
    const random = new Random(3)
    const records = flatSite(9, () => [[6, 'Drift', ['Clay', 'Sand', 'Peat'][random.below(3)]]])
    records.samples = records.intervals.flatMap(({ holeId, lithology }) =>
      [1, 3, 5].map((depth) => ({ holeId, depth, property: 'giveaway', value: lithology!.charCodeAt(0) })),
    )
    const { lithology } = validated(inputsOf(records), { ...QUICK, method, properties: true })
    expect(lithology!.accuracy).toBeLessThan(0.48)
  },
)

test('real structure scores well, and the parts of the report add up', () => {
  const report = validated(inputsOf(exampleSite({ holes: 40 }).records))
  expect(report).toMatchObject({ holes: 40, testedHoles: 40, folds: 5 })
  expect(report.stratum!.accuracy).toBeGreaterThan(0.7)
  expect(report.lithology!.accuracy).toBeLessThan(report.stratum!.accuracy)
  for (const bands of [report.reliability, report.byDistance]) {
    const right = bands.reduce((sum, band) => sum + band.right * band.samples, 0)
    expect(right / report.lithology!.samples).toBeCloseTo(report.lithology!.accuracy)
  }
})

test('a sample is scored on the labels that it has, and a lithology needs its stratum', () => {
  const rock = (stratum: string | null, lithology: string | null) => ({ stratum, lithology })
  const marker = new Scorer(
    inputsOf(
      flatSite(1, () => [
        [1, 'A', 'Clay'],
        [2, 'B', 'Clay'],
        [3, 'B', 'Sand'],
      ]),
    ),
  )
  const { stratum, lithology } = marker.mark([
    { logged: rock('A', 'Clay'), predicted: rock('A', 'Clay') },
    { logged: rock('A', 'Clay'), predicted: rock('B', 'Clay') },
    { logged: rock('B', 'Sand'), predicted: rock('B', null) },
    { logged: rock('B', null), predicted: rock('B', 'Sand') },
    { logged: rock(null, 'Sand'), predicted: rock('A', 'Clay') },
  ])
  expect(stratum).toMatchObject({
    samples: 4,
    accuracy: 0.75,
    confusion: [
      [1, 1],
      [0, 2],
    ],
  })
  expect(stratum!.classes[1]).toMatchObject({ stratum: 'B', precision: 2 / 3, recall: 1, f1: 0.8 })
  expect(lithology).toMatchObject({ samples: 3, accuracy: 1 / 3 })
})

test('a range is widened until it holds nine in ten of its own stratum, and is withheld on too few holes', () => {
  const checks = (label: string, misses: number[]) =>
    misses.map((miss) => ({
      label,
      quantity: 'top' as const,
      logged: 1 + miss,
      estimate: [-1, 0, 1] as [number, number, number],
      distance: 50,
    }))
  const of = (...strata: string[]) => ({ name: 'Group', strata, lithologies: [] })
  const margins = marginsOf([...checks('Rough', [...Array(29).keys()]), ...checks('Smooth', Array(400).fill(0))])
  expect([of('Rough'), of('Smooth'), of('Rough', 'Smooth')].map((unit) => marginFor(margins, 'top', unit))).toEqual([
    26, 0, 26,
  ])
  expect(marginFor(marginsOf(checks('Rough', [1, 2, 3])), 'top', of('Rough'))).toBeNull()
})
