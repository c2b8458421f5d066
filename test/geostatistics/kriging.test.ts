import { deviation, max, mean, pairs, range } from 'd3-array'
import fc from 'fast-check'
import { Matrix, solve } from 'ml-matrix'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { NearestSweep } from '../../src/geometry/nearest-sweep.ts'
import { krige } from '../../src/geostatistics/field.ts'
import { fitPrior } from '../../src/geostatistics/fit-prior.ts'
import { InverseDistance } from '../../src/geostatistics/inverse-distance.ts'
import { Kriger } from '../../src/geostatistics/kriger.ts'
import { KrigingError } from '../../src/geostatistics/kriging-error.ts'
import type { Prior } from '../../src/geostatistics/kriging-system.ts'
import { logUpperTail, normalQuantile } from '../../src/geostatistics/normal.ts'
import { samplingOf } from '../../src/geostatistics/places.ts'
import { RandomFields } from '../../src/geostatistics/random-field.ts'

const PRIOR: Prior = {
  variogram: { longest: 400, sills: [4, 2, 1], nugget: 0.1, semivariance: 1, anisotropy: [1, 0, 1] },
  origin: [0, 0],
  mean: 3,
  meanVariance: 9,
  slopeVariance: 0,
}

function drawn(count: number, side: number, seed: number) {
  const random = new Random(seed)
  const truth = new RandomFields(PRIOR.variogram, [random], { x: 0, y: 0 })
  const observations = range(count).map(() => {
    const [x, y] = [side * random.next(), side * random.next()]
    const value = 3 + truth.at(x, y)[0] + Math.sqrt(0.1) * random.normal()
    return { x, y, low: value, high: value }
  })
  return { observations, at: (x: number, y: number) => 3 + truth.at(x, y)[0] }
}

function textbook(observations: { x: number; y: number; low: number }[], x: number, y: number) {
  const covariance = (a: { x: number; y: number }, b: { x: number; y: number }) =>
    9 +
    [4, 2, 1].reduce(
      (total, sill, at) => total + sill * Math.exp(-0.5 * (Math.hypot(a.x - b.x, a.y - b.y) / (400 / 2 ** at)) ** 2),
      0,
    )
  const left = new Matrix(observations.map((a) => observations.map((b) => covariance(a, b) + (a === b ? 0.1 : 0))))
  const weights = solve(left, Matrix.columnVector(observations.map((a) => covariance(a, { x, y })))).to1DArray()
  return weights.reduce((total, weight, at) => total + weight * (observations[at].low - 3), 3)
}

test('kriging and its left-out values are those of the textbook equations', () => {
  const { observations } = drawn(30, 800, 1)
  const { field, leftOut } = krige(observations, PRIOR)
  expect(new Kriger(field).at(333, 456)).toBeCloseTo(textbook(observations, 333, 456), 2)
  expect(leftOut[7]).toBeCloseTo(textbook(observations.toSpliced(7, 1), observations[7].x, observations[7].y), 2)
})

test('a bound that the values would break moves the field, and a slack one does not', () => {
  const { observations } = drawn(20, 1500, 2)
  const withBound = (low: number) =>
    new Kriger(krige([...observations, { x: 2000, y: 700, low, high: Infinity }], PRIOR).field).at(2000, 700)
  const free = new Kriger(krige(observations, PRIOR).field).at(2000, 700)
  expect(withBound(free + 3)).toBeGreaterThan(free + 3)
  expect(withBound(free - 30)).toBeCloseTo(free, 3)
})

test('patches leave no seam, and predict as well as the noise allows', () => {
  const { observations, at } = drawn(2500, 3000, 3)
  const { field } = krige(observations, fitPrior(observations, samplingOf(observations, 1), 1))
  expect(field.patches.centres.x.length).toBeGreaterThan(50)
  const kriger = new Kriger(field)
  const errors = range(200, 2800, 0.5).map((x) => kriger.at(x, 0.9 * x) - at(x, 0.9 * x))
  expect(deviation(errors)).toBeLessThan(0.2)
  expect(max(pairs(errors, (a, b) => Math.abs(a - b)))).toBeLessThan(0.02)
})

test('a very smooth field on a large site stays finite and close', () => {
  const random = new Random(4)
  const truth = (x: number, y: number) => 20 * Math.sin(x / 400) * Math.cos(y / 500)
  const observations = range(3000)
    .map(() => [2e4 * random.next(), 1500 * random.next()])
    .map(([x, y]) => ({ x, y, low: truth(x, y), high: truth(x, y) }))
  const kriger = new Kriger(krige(observations, fitPrior(observations, samplingOf(observations, 1), 0.01)).field)
  expect(max(range(500, 19_000, 37), (x) => Math.abs(kriger.at(x, 700) - truth(x, 700)))).toBeLessThan(0.1)
})

test('draws of the error have the stated spread, and are alike close by', () => {
  const error = new KrigingError(krige(drawn(60, 1500, 5).observations, PRIOR).field, 1)
  const [here, beside] = [700, 701].map((x) => {
    error.deviationAt(x, 800)
    return error.scores(0, 600)
  })
  expect(mean(here)).toBeCloseTo(0, 0)
  expect(Math.abs(deviation(here)! - 1)).toBeLessThan(0.1)
  expect(deviation(here, (score, draw) => score - beside[draw])).toBeLessThan(0.1)
})

test('inverse distance stays within its data, and has no steps', () => {
  const { observations } = drawn(80, 1000, 6)
  const [x, y, values] = (['x', 'y', 'low'] as const).map((key) => Float64Array.from(observations, (each) => each[key]))
  const estimator = new InverseDistance({ x, y, values, power: 0.75, rounding: 100 })
  const line = range(0, 1000, 0.25).map((east) => estimator.at(east, 500))
  expect(Math.max(...line)).toBeLessThan(Math.max(...values))
  expect(max(pairs(line, (a, b) => Math.abs(a - b)))).toBeLessThan(0.01)
})

test('the normal distribution has its tabled values', () => {
  expect(normalQuantile(0.95)).toBeCloseTo(1.644854, 5)
  expect(Math.exp(logUpperTail(-1))).toBeCloseTo(0.841345, 5)
  expect(logUpperTail(6)).toBeCloseTo(Math.log(9.865876e-10), 5)
})

test('the nearest points are the same whatever was asked before', () => {
  const point = fc.tuple(fc.nat(30), fc.nat(30))
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 120, size: 'max' }),
      fc.array(point),
      fc.integer({ min: 1, max: 12 }),
      (points, places, wanted) => {
        const sweep = new NearestSweep(
          Float64Array.from(points, ([x]) => x),
          Float64Array.from(points, ([, y]) => y),
          wanted,
        )
        for (const [x, y] of places) {
          const squared = (at: number) => (points[at][0] - x) ** 2 + (points[at][1] - y) ** 2
          const expected = range(points.length).sort((a, b) => squared(a) - squared(b) || a - b)
          expect([...sweep.points.subarray(0, sweep.find(x, y))]).toEqual(expected.slice(0, wanted))
        }
      },
    ),
  )
})
