import { least, mean, median, range } from 'd3-array'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { isCutOff, locate, strengthAt, type PlantedFault } from '../../src/faults/synthetic/fault.ts'
import { anyRecipe, syntheticHorizon } from '../../src/faults/synthetic/horizon.ts'
import { profileAcross, triangleProfile } from '../../src/faults/profile/profile.ts'
import type { ReviewedTrace } from '../../src/faults/interpretation/review.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { spansAt } from '../../src/geometry/rings.ts'
import { folded, interpret, measureLine, pointsOn, scatteredPlaces, slope } from '../support/horizons.ts'

const places = scatteredPlaces(500)
const northward: Point2[] = [
  [500, 0],
  [500, 1000],
]
const eastDown = pointsOn(places, (x, y) => folded(x, y) - (x > 500 ? 10 : 0), 0.3)

/** Against the true fault that the trace follows within a pick spacing, if there is one. */
function compare(trace: ReviewedTrace, faults: PlantedFault[]) {
  const strayFrom = (fault: PlantedFault) =>
    mean(trace.line, (place) => {
      const [along, across] = locate(fault, ...place)
      return strengthAt(fault, along) > 0 && !isCutOff(fault, ...place) ? Math.abs(across) : 2
    })!
  const fault = least(faults, strayFrom)!
  if (strayFrom(fault) > 1) return []
  const size = mean(trace.stations, ({ at }) => fault.throw * strengthAt(fault, locate(fault, ...at)[0]))!
  // A synthetic fault drops its left side, and a trace its right.
  const rightSide = locate(fault, ...trace.line.at(-1)!)[0] < locate(fault, ...trace.line[0])[0]
  return [
    {
      rightSide,
      error: Math.abs(trace.throw / size - 1),
      covered: Math.abs(trace.throw - size) < 2 * trace.uncertainty + 1e-3,
    },
  ]
}

test('on fresh horizons, traces follow real faults, with the right side down and an honest throw', () => {
  let drawn = 0
  const found = range(150).flatMap((stream) => {
    const terrain = (['slope', 'folded', 'rough'] as const)[stream % 3]
    const { points, faults } = syntheticHorizon(new Random(200, stream), {
      terrain,
      picks: 300,
      faulted: true,
      badShare: 0.003,
    })
    const traces = interpret(points).traces()
    drawn += traces.length
    return traces.flatMap((trace) => compare(trace, faults))
  })
  expect(found.length).toBeGreaterThan(170)
  expect(found.length / drawn).toBeGreaterThan(0.88)
  expect(median(found, ({ error }) => error)).toBeLessThan(0.15)
  expect(mean(found, ({ rightSide }) => Number(rightSide))).toBeGreaterThanOrEqual(0.98)
  expect(mean(found, ({ covered }) => Number(covered))).toBeGreaterThan(0.9)
})

test('a trace is real about as often as its confidence says', () => {
  const traces = range(160).flatMap((stream) => {
    const random = new Random(201, stream)
    const { points, faults } = syntheticHorizon(random, { ...anyRecipe(random), terrain: 'rough', picks: 250 })
    return interpret(points)
      .traces(0.05)
      .map((trace) => ({ stated: trace.confidence, isReal: faults.length > 0 ? compare(trace, faults).length : 0 }))
  })
  for (const band of Map.groupBy(traces, ({ stated }) => Number(stated > 0.5) + Number(stated > 0.9)).values()) {
    expect(band.length).toBeGreaterThan(20)
    expect(Math.abs(mean(band, ({ stated, isReal }) => stated - isReal)!)).toBeLessThan(0.15)
  }
})

test('a trace has its length, strike and side, and its corridor holds the fault', () => {
  const [trace, ...others] = interpret(eastDown).traces()
  expect(others).toEqual([])
  expect(trace.length).toBeGreaterThan(900)
  expect(trace.length).toBeLessThan(1030)
  expect(Math.abs(trace.downthrown - 90)).toBeLessThan(3)
  expect((trace.strike + 90) % 360).toBe(trace.downthrown)
  expect(trace.confidence).toBeGreaterThan(0.9)
  for (const y of range(100, 900, 25)) {
    expect(spansAt([trace.corridor], y).some(([west, east]) => west < 500 && east > 500)).toBe(true)
  }
})

test('the two sides of a narrow graben stay separate', () => {
  const traces = interpret(pointsOn(places, (x, y) => slope(x, y) - (x > 440 && x < 560 ? 10 : 0), 0.3)).traces()
  expect(traces.map(({ downthrown }) => Math.round(downthrown / 90)).sort((a, b) => a - b)).toEqual([1, 3])
  for (const trace of traces) expect(Math.abs(trace.throw - 10)).toBeLessThan(1)
})

test('a zone two picks wide is one fault, with the whole throw', () => {
  const ramp = (x: number) => 20 * Math.min(1, Math.max(0, (x - 455) / 90))
  const traces = interpret(pointsOn(places, (x, y) => slope(x, y) - ramp(x), 0.3)).traces()
  expect(traces).toHaveLength(1)
  expect(traces[0].length).toBeGreaterThan(850)
  expect(Math.abs(traces[0].throw - 20)).toBeLessThan(3)
})

test('faults that cross are two traces', () => {
  const crossed = (x: number, y: number) => slope(x, y) - (x > 500 ? 10 : 0) - (y > 400 + 0.2 * x ? 6 : 0)
  const traces = interpret(pointsOn(places, crossed, 0.3)).traces()
  expect(traces.map((trace) => Math.round(trace.throw)).sort((a, b) => a - b)).toEqual([6, 10])
})

test('throw is followed along a fault that dies out, and a higher threshold shortens it', () => {
  const size = (y: number) => Math.max(0, 12 * (1 - y / 800))
  const { traces } = interpret(pointsOn(places, (x, y) => slope(x, y) - (x > 500 ? size(y) : 0), 0.3))
  const [trace] = traces()
  for (const station of trace.stations) expect(Math.abs(station.throw - size(station.at[1]))).toBeLessThan(1.5)
  expect(traces(0.99)[0].length).toBeLessThan(traces(0.2)[0].length)
})

test('throw along a drawn line is signed by its direction, nil off the fault, and unknown off the picks', () => {
  expect(measureLine(eastDown, northward)!.throw).toBeCloseTo(10, 0)
  expect(measureLine(eastDown, [northward[1], northward[1], northward[0]])!.throw).toBeCloseTo(-10, 0)
  const unfaulted = measureLine(eastDown, [
    [200, 0],
    [200, 1000],
  ])!
  expect(Math.abs(unfaulted.throw)).toBeLessThan(2 * unfaulted.uncertainty)
  expect(
    measureLine(eastDown, [
      [1200, 0],
      [1200, 1000],
    ]),
  ).toBeNull()
  expect(
    measureLine(eastDown, [
      [500, 2000],
      [500, 3000],
    ]),
  ).toBeNull()
  expect(measureLine(eastDown, [northward[0], northward[0]])).toBeNull()
  expect(measureLine(pointsOn([[0, 0]], slope), northward)).toBeNull()
})

test('a profile shows the picks about a step that fits far better than none', () => {
  const { mesh, detection, traces } = interpret(eastDown)
  const { triangles } = traces()[0]
  const middle = triangles[triangles.length >> 1]
  expect(Math.abs(detection.throw[middle] - 10)).toBeLessThan(2)
  for (const profile of [
    profileAcross(eastDown, northward, [510, 400], measureLine(eastDown, northward)!.stations)!,
    triangleProfile(eastDown, mesh, middle, detection.downthrown[middle])!,
  ]) {
    expect(Math.abs(profile.throw - 10)).toBeLessThan(1.5)
    expect(profile.left.at(-1)![1] - profile.right[0][1]).toBeCloseTo(profile.throw)
    expect(profile.misfit.stepped).toBeLessThan(profile.misfit.smooth / 3)
    const trusted = profile.picks.filter(({ weight }) => weight > 0.1)
    expect(trusted.length).toBeGreaterThan(20)
    for (const { pick, offset } of trusted) expect(offset > 0).toBe(eastDown.x[pick] > 500)
  }
})
