import { mean, median, range, sum } from 'd3-array'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { WorkerPool } from '../../src/threads/worker-pool.ts'
import { Random } from '../../src/common/random.ts'
import { smallestDetectableThrow } from '../../src/faults/step/detectable.ts'
import { displacement, straightFault } from '../../src/faults/synthetic/fault.ts'
import { anyRecipe, blockRecipe, syntheticHorizon, trainingHorizon } from '../../src/faults/synthetic/horizon.ts'
import { truthOf } from '../../src/faults/synthetic/truth.ts'
import type { Point2, Points } from '../../src/geometry/points.ts'
import type { Triangulation } from '../../src/geometry/triangulation.ts'
import { folded, interpret, pointsOn, scatteredPlaces, slope } from '../support/horizons.ts'

/** In pick spacings: the length of fault that the smallest detectable throw is for. */
const DETECTABLE_LENGTH = 10

// Training draws from seeds 1 and 3, and calibration from seed 2.
const FRESH = 100

function centreOf({ x, y }: Points, { corners }: Triangulation, triangle: number) {
  return [x, y].map((axis) => mean(corners.subarray(3 * triangle, 3 * triangle + 3), (pick) => axis[pick])) as Point2
}

test('probabilities are calibrated on fresh horizons', () => {
  const triangles = range(150).flatMap((stream) => {
    const horizon = trainingHorizon(FRESH, stream)
    const { mesh, detection } = interpret(horizon.points)
    const { faulted } = truthOf(horizon, mesh)
    return Array.from(detection.probability, (probability, triangle) => ({ probability, faulted: faulted[triangle] }))
  })
  const bins = Map.groupBy(triangles, ({ probability }) => Math.min(4, Math.floor(5 * probability)))
  const fifths = range(5).map((fifth) => bins.get(fifth)!)
  const gaps = fifths.map((bin) => Math.abs(mean(bin, ({ probability, faulted }) => probability - faulted)!))
  expect(sum(gaps, (gap, fifth) => gap * fifths[fifth].length) / triangles.length).toBeLessThan(0.01)
  // The middle bins hold few faults, whose triangles are right or wrong together.
  expect(Math.max(...gaps)).toBeLessThan(0.1)
})

test('triangles keep their class whatever the rotation, origin, units and order of the picks', () => {
  const changes = fc.record({
    stream: fc.nat(),
    angle: fc.double({ min: 0, max: 7, noNaN: true }),
    origin: fc.constantFrom(0, 5_432_100),
    scale: fc.constantFrom(1, 80, 80 / 0.3048),
    zScale: fc.constantFrom(1, 1 / 0.3048, 0.001),
  })
  fc.assert(
    fc.property(changes, ({ stream, angle, origin, scale, zScale }) => {
      const random = new Random(FRESH + 1, stream)
      const { points } = syntheticHorizon(random, { ...anyRecipe(random), picks: 200 })
      // On an exact grid, either diagonal of a square is as good: the triangles themselves would change.
      const [x, y] = [points.x, points.y].map((axis) => axis.map((value) => value + 1e-3 * random.normal()))
      const order = random.shuffle(range(x.length))
      const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)]
      const classes = (given: Points, picks: number[]) => {
        const { mesh, flagged } = interpret(given)
        const name = (triangle: number) =>
          range(3)
            .map((k) => picks[mesh.corners[3 * triangle + k]])
            .sort((a, b) => a - b)
            .join()
        return new Map(flagged.map((flag, triangle) => [name(triangle), flag]))
      }
      const before = classes({ x, y, z: points.z }, range(x.length))
      const changed = {
        x: Float64Array.from(order, (pick) => origin + cos * x[pick] - sin * y[pick]),
        y: Float64Array.from(order, (pick) => origin + sin * x[pick] + cos * y[pick]),
        z: Float64Array.from(order, (pick) => zScale * (points.z[pick] - 2000)),
      }
      const after = classes(changed, order)
      expect(mean(before, ([name, flag]) => Number(after.get(name) === flag))).toBeGreaterThanOrEqual(0.98)
    }),
  )
})

test('on densely faulted ground, about as many triangles are flagged as are faulted', () => {
  const triangles = range(25).flatMap((stream) => {
    const random = new Random(FRESH + 4, stream)
    const horizon = syntheticHorizon(random, blockRecipe(random))
    const { mesh, detection, flagged } = interpret(horizon.points)
    const { faulted } = truthOf(horizon, mesh)
    return flagged.flatMap((flag, at) =>
      detection.probability[at] >= 0 ? { flag: Number(flag), faulted: faulted[at] } : [],
    )
  })
  const [flags, faults] = [sum(triangles, ({ flag }) => flag), sum(triangles, ({ faulted }) => faulted)]
  expect(flags / faults).toBeGreaterThan(0.85)
  expect((2 * sum(triangles, ({ flag, faulted }) => flag * faulted)) / (flags + faults)).toBeGreaterThan(0.85)
})

test('on a horizon large enough to be screened, a fault is flagged along its length, and a bad pick is listed', () => {
  const points = pointsOn(scatteredPlaces(21_000), (x, y) => folded(x, y) - (x > y ? 4 : 0), 0.3)
  points.z[7] += 9
  const { mesh, detection, flagged } = interpret(points)
  const isCut = (triangle: number) =>
    new Set(
      range(3)
        .map((k) => mesh.corners[3 * triangle + k])
        .map((pick) => points.x[pick] > points.y[pick]),
    ).size > 1
  expect(mean(range(mesh.count).filter(isCut), (triangle) => Number(flagged[triangle]))).toBeGreaterThan(0.95)
  expect(flagged.filter((flag, triangle) => flag && !isCut(triangle)).length).toBeLessThan(20)
  expect(detection.suspects[0].pick).toBe(7)
})

test('threads give the same answer as one', () => {
  const points = pointsOn(scatteredPlaces(9000), (x, y) => folded(x, y) - (x > y ? 5 : 0), 0.3)
  const pool = new WorkerPool(3)
  try {
    const [threaded, alone] = [interpret(points, pool), interpret(points)]
    expect(threaded.detection.probability.findIndex((p, at) => !Object.is(p, alone.detection.probability[at]))).toBe(-1)
    expect(threaded.traces()).toHaveLength(1)
  } finally {
    pool.close()
  }
})

describe.each<[string, Point2[]]>([
  ['scattered', scatteredPlaces(400)],
  ['on a grid', range(400).map((at) => [20 + 50 * (at % 20), 20 + 50 * Math.floor(at / 20)])],
  ['along lines', range(400).map((at) => [3 + 12.5 * Math.floor(at / 5), 240 * (at % 5)])],
  [
    'in clusters',
    scatteredPlaces(400).map(([x, y], at) => (at < 100 ? [x, y] : [200 + 310 * (at % 3) + x / 50, 300 + y / 50])),
  ],
  ['few', scatteredPlaces(30)],
])('picks %s', (_, places) => {
  const grounds: [string, (x: number, y: number, drop: number) => number, number][] = [
    ['flat', (_x, _y, drop) => 5 - drop, 0],
    ['an exact plane', (x, y, drop) => slope(x, y) - drop, 0],
    ['a noisy plane', (x, y, drop) => slope(x, y) - drop, 0.3],
    ['rounded into terraces', (x, y, drop) => Math.round(slope(x, y) / 4 - drop), 0],
  ]
  test.each(grounds)('%s: a fault is traced, and none is invented', (_name, ground, noise) => {
    const unfaulted = interpret(pointsOn(places, (x, y) => ground(x, y, 0), noise))
    expect(mean(unfaulted.flagged, Number)).toBeLessThan(0.01)
    expect(unfaulted.traces()).toEqual([])
    const traces = interpret(pointsOn(places, (x, y) => ground(x, y, x + 0.2 * y > 700 ? 10 : 0), noise)).traces()
    expect(traces).toHaveLength(1)
    expect(Math.abs(traces[0].throw - 10)).toBeLessThan(1.5)
    expect(Math.abs(traces[0].downthrown - 79)).toBeLessThan(20)
  })
})

test('too few picks are not judged', () => {
  const { detection, traces } = interpret(pointsOn(scatteredPlaces(6), (x) => (x > 500 ? 0 : 10)))
  expect(new Set(detection.probability)).toEqual(new Set([NaN]))
  expect(traces()).toEqual([])
})

test.each<[string, (place: Point2) => boolean]>([
  ['lake', ([x, y]) => Math.hypot(x - 500, y - 500) < 220],
  ['strip', ([x, y]) => Math.abs(x + 0.3 * y - 650) < 110],
])('an undrilled %s is not flagged, and hides larger faults than drilled ground', (_, isUndrilled) => {
  for (const seed of range(5)) {
    const points = pointsOn(
      scatteredPlaces(600, seed).filter((place) => !isUndrilled(place)),
      folded,
      0.4,
    )
    const { mesh, detection, flagged, traces } = interpret(points)
    const gap = range(mesh.count).filter((triangle) => isUndrilled(centreOf(points, mesh, triangle)))
    expect(gap.filter((triangle) => flagged[triangle])).toEqual([])
    expect(traces()).toEqual([])
    const smallest = smallestDetectableThrow(points, mesh, detection)
    expect(median(gap, (triangle) => smallest[triangle])).toBeGreaterThan(1.4 * median(smallest)!)
  }
})

test('nine in ten bad picks are listed with their true elevation, and draw no trace', () => {
  const results = range(60).map((stream) => {
    const random = new Random(FRESH + 2, stream)
    const horizon = syntheticHorizon(random, {
      ...anyRecipe(random),
      picks: 300,
      faulted: stream % 2 === 0,
      badShare: 0.015,
    })
    const { mesh, detection, flagged, traces } = interpret(horizon.points)
    const { badPicks, faults } = horizon
    // Rough ground has its own false alarms, which are not the bad picks' doing.
    const mended = interpret({ ...horizon.points, z: horizon.points.z.map((z, pick) => z - (badPicks.get(pick) ?? 0)) })
    const listed = detection.suspects.filter(({ pick }) => badPicks.has(pick))
    const ring =
      faults.length > 0
        ? []
        : range(mesh.count).filter(
            (t) => range(3).some((k) => badPicks.has(mesh.corners[3 * t + k])) && !mended.flagged[t],
          )
    return {
      planted: badPicks.size,
      suspects: detection.suspects.length,
      errors: listed.map(({ pick, offBy }) => Math.abs(offBy / badPicks.get(pick)! - 1)),
      ringFlags: (faults.length > 0 ? [] : listed).map(({ pick }) =>
        mean(
          ring.filter((triangle) => mesh.corners.subarray(3 * triangle, 3 * triangle + 3).includes(pick)),
          (triangle) => Number(flagged[triangle]),
        ),
      ),
      ringTraces: traces().filter(
        ({ triangles }) =>
          triangles.some((triangle) => ring.includes(triangle)) &&
          !triangles.some((triangle) => mended.flagged[triangle]),
      ),
    }
  })
  const errors = results.flatMap((result) => result.errors)
  expect(errors.length / sum(results, ({ planted }) => planted)).toBeGreaterThanOrEqual(0.9)
  expect(errors.length / sum(results, ({ suspects }) => suspects)).toBeGreaterThan(0.8)
  expect(median(errors)).toBeLessThan(0.1)
  expect(mean(results.flatMap(({ ringFlags }) => ringFlags))).toBeLessThan(0.01)
  expect(results.flatMap(({ ringTraces }) => ringTraces)).toEqual([])
})

test('a fault of the smallest detectable throw is found about nine times in ten, and a quarter of it seldom', () => {
  const found = range(120).map((stream) => {
    const random = new Random(FRESH + 3, stream)
    const { points } = syntheticHorizon(random, { ...anyRecipe(random), picks: 200, faulted: false, badShare: 0 })
    const { mesh, detection } = interpret(points)
    const [triangle] = random.shuffle(range(mesh.count).filter((judged) => detection.probability[judged] >= 0))
    const half = DETECTABLE_LENGTH / 2
    const fault = {
      ...straightFault(random, 0, smallestDetectableThrow(points, mesh, detection)[triangle]),
      centre: centreOf(points, mesh, triangle),
      halfLength: half,
      reach: half,
    }
    return [1, 0.25].map((share) => {
      const z = points.z.map((level, pick) => level + share * displacement(fault, points.x[pick], points.y[pick]))
      return Number(interpret({ ...points, z }).flagged[triangle])
    })
  })
  expect(mean(found, ([whole]) => whole)).toBeGreaterThan(0.82)
  expect(mean(found, ([, quarter]) => quarter)).toBeLessThan(0.3)
})
