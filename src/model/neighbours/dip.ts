// Finds the dip of the bedding, as the tilt at which the lithologies of neighbouring holes line up best.
import { blur, maxIndex, range, sum } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { sweepOf } from '../../geostatistics/places.ts'
import { BLANK, unitCount, type ClassTable } from '../classes.ts'
import type { Logs } from './logs.ts'

/** How far the beds rise in a horizontal unit east and north. */
export type Dip = Point2

/** One unit's lithologies down one segment, a step at a time from `top` (itself in steps). */
interface Strip {
  x: number
  y: number
  top: number
  lithologies: Int16Array
}

/** Two neighbouring strips, and how well they match for each rise from the first to the second, in steps. */
interface Pair {
  unit: number
  east: number
  north: number
  lowestRise: number
  match: Float64Array
}

const STEP_METRES = 0.5
const MOST_STEPS = 400
const MOST_STRIPS = 300
const PAIRS_A_STRIP = 3

/** Fewer pairs than this can be lined up by some tilt or other, whatever the dip. */
const FEWEST_PAIRS = 25

/** The slopes that are tried, up to about 30° each way. */
const STEPS = range(-40, 41).map((step) => 0.015 * step)

/** How much the slope between two holes may differ from the site's. */
const WAVINESS = 0.02

function stripsByUnit(logs: Logs, step: number, isOneUnit: boolean): Map<number, Strip[]> {
  const strips = new Map<number, Strip[]>()
  const labelOf = (bed: number): Logs['labels'][number] => logs.labels[logs.label[bed]]
  for (let segment = 0; segment < logs.x.length; segment++) {
    const beds = range(logs.starts[segment], logs.starts[segment + 1]).filter((bed) => labelOf(bed).rock !== BLANK)
    for (const [unit, within] of Map.groupBy(beds, (bed) => (isOneUnit ? 0 : labelOf(bed).unit))) {
      const found = strips.get(unit) ?? []
      if (found.length >= MOST_STRIPS || within.every((bed) => labelOf(bed).rock === labelOf(within[0]).rock)) continue
      const top = Math.round(logs.top[within[0]] / step)
      const stepsDownTo = (level: number): number => Math.max(0, top - Math.round(level / step))
      const lithologies = new Int16Array(Math.min(MOST_STEPS, stepsDownTo(logs.base[within[within.length - 1]]))).fill(
        BLANK,
      )
      for (const bed of within)
        lithologies.fill(labelOf(bed).lithology, stepsDownTo(logs.top[bed]), stepsDownTo(logs.base[bed]))
      if (lithologies.length > 0)
        strips.set(unit, [...found, { x: logs.x[segment], y: logs.y[segment], top, lithologies }])
    }
  }
  return strips
}

/** A match counts for less the commoner the lithology is in the two strips, so that mere overlap earns nothing. */
function pairOf(unit: number, first: Strip, second: Strip, stepsAcross: number): Pair {
  const [a, b] = [first.lithologies, second.lithologies]
  const match = new Float64Array(a.length + b.length + 1)
  const [inA, inB] = [a, b].map((strip) => {
    const shares: number[] = []
    for (const lithology of strip) shares[lithology] = (shares[lithology] ?? 0) + 1 / strip.length
    return shares
  })
  const chance = sum(inA, (share, lithology) => share * inB[lithology])
  const expectedOf = Float64Array.from(b, (lithology) => inA[lithology] ?? 0)
  for (let i = 0; i < a.length; i++) {
    const expected = chance - (inB[a[i]] ?? 0)
    for (let j = 0; j < b.length; j++) {
      if (a[i] !== BLANK && b[j] !== BLANK) match[i - j + b.length] += Number(a[i] === b[j]) + expected - expectedOf[j]
    }
  }
  const [east, north] = [(second.x - first.x) / stepsAcross, (second.y - first.y) / stepsAcross]
  blur(match, 0.5 + WAVINESS * Math.hypot(east, north))
  return { unit, east, north, lowestRise: second.top - first.top - b.length, match }
}

function matchAt({ east, north, lowestRise, match }: Pair, slopeEast: number, slopeNorth: number): number {
  const at = Math.floor(east * slopeEast + north * slopeNorth + 0.5) - lowestRise
  return at >= 0 && at < match.length ? match[at] : 0
}

function neighbouringPairs(unit: number, strips: Strip[], stepsAcross: number): Pair[] {
  const nearest = sweepOf(strips, PAIRS_A_STRIP + 1)
  const links = strips.flatMap(({ x, y }, at) =>
    Array.from(
      nearest.points.subarray(0, nearest.find(x, y)),
      (other) => Math.min(at, other) * MOST_STRIPS + Math.max(at, other),
    ),
  )
  return [...new Set(links)]
    .map((link) => [strips[Math.floor(link / MOST_STRIPS)], strips[link % MOST_STRIPS]])
    .flatMap(([first, second]) => (first === second ? [] : pairOf(unit, first, second, stepsAcross)))
}

/** Adds a pair's match at each slope, row by row of `STEPS` east. */
function addMatches(totals: Float64Array, pair: Pair): void {
  for (let east = 0, slope = 0; east < STEPS.length; east++) {
    for (let north = 0; north < STEPS.length; north++) totals[slope++] += matchAt(pair, STEPS[east], STEPS[north])
  }
}

/** Level wins a tie. */
function bestSlope(pairs: Pair[]): number[] {
  const totals = new Float64Array(STEPS.length ** 2)
  for (const pair of pairs) addMatches(totals, pair)
  const [best, level] = [maxIndex(totals), totals.length >> 1]
  return totals[best] > totals[level] ? [STEPS[Math.floor(best / STEPS.length)], STEPS[best % STEPS.length]] : [0, 0]
}

/**
 * The site has one dip, which a unit follows if its own lithologies line up better for it. A dip found by chance does
 * little harm, because the level votes stay and the forests learn which to heed.
 */
export function findDips(logs: Logs, table: ClassTable, metre: number, metreAcross: number): (Dip | null)[] {
  const isOneUnit = table.classes.length === unitCount(table)
  const pairs = [...stripsByUnit(logs, STEP_METRES * metre, isOneUnit)].flatMap(([unit, strips]) =>
    neighbouringPairs(unit, strips, STEP_METRES * metreAcross),
  )
  const [east, north] = bestSlope(pairs)
  return range(unitCount(table)).map((unit) => {
    const own = pairs.filter((pair) => isOneUnit || pair.unit === unit)
    const follows =
      own.length >= FEWEST_PAIRS && sum(own, (pair) => matchAt(pair, east, north) - matchAt(pair, 0, 0)) > 0
    return follows ? [(east * metre) / metreAcross, (north * metre) / metreAcross] : null
  })
}
