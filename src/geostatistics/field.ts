// A kriged field over the map. Bounds are met by expectation propagation, outliers count for less, and a large site
// is solved in overlapping patches, which are blended so that no seam shows.
import { inOrderOfSolving, isValue } from './fit-prior.ts'
import {
  datumFor,
  KrigingSystem,
  type Datum,
  type DualWeights,
  type Observation,
  type Prior,
} from './kriging-system.ts'
import { MOST_ROWS, patchesOf } from './patches.ts'
import { coordinatesOf } from './places.ts'

/** In a few long arrays, because thousands of short ones are slow to store and to send. */
interface SolvedPatches {
  /** Of the observations, from the origin. */
  x: Float64Array
  y: Float64Array
  centres: { x: Float64Array; y: Float64Array }
  /** Three numbers for each; see `DualWeights`. */
  planes: Float64Array
  /** From `starts[patch]` on: its observations, and their weights. */
  starts: Uint32Array
  rows: Uint32Array
  weights: Float64Array
}

/** Plain data, which can be stored and sent to threads. */
export interface KrigedField extends Prior {
  patches: SolvedPatches
  /** Of the observations. */
  count: number
  /** The data that narrow the error, each with its noise beyond the nugget. */
  sites: { x: Float64Array; y: Float64Array; noise: Float64Array }
}

const PASSES = 3

/** A bound with more noise than this many times the error without it hardly narrows that error. */
const WEAK = 4

/** `leftOut` is what the other observations predict of each. */
export function krige(observations: Observation[], prior: Prior): { field: KrigedField; leftOut: Float64Array } {
  const patches = patchesOf(observations)
  using system = new KrigingSystem(Math.min(observations.length, MOST_ROWS))
  system.assume(prior)
  const data: (Datum | undefined)[] = observations.map((one) =>
    isValue(one) ? { value: one.low, noise: 0 } : undefined,
  )
  const [leftOut, variances] = [new Float64Array(observations.length), new Float64Array(observations.length)]
  const isSettled = patches.map(() => false)
  const duals: DualWeights[] = []
  const rowsOf: number[][] = []
  for (let pass = 0; pass < PASSES; pass++) {
    patches.forEach(({ own, around }, patch) => {
      if (isSettled[patch]) return
      // Leaving out the last rows costs least, but a bound with no datum yet needs the values before it.
      const all = [...around, ...own]
      const isNew = all.some((at) => !data[at])
      const rows = (rowsOf[patch] = isNew ? inOrderOfSolving(all, observations) : all)
      system.clear()
      const used = rows.map((at) => system.add(observations[at], data[at]))
      duals[patch] = system.solve()
      const isOwn = new Set(own)
      isSettled[patch] = patches.length === 1 || !isNew
      rows.forEach((at, row) => {
        if (!isOwn.has(at)) return
        const observation = observations[at]
        const { mean, variance } = system.leaveOut(row, used[row], duals[patch])
        ;[leftOut[at], variances[at]] = [mean, variance]
        const wanted = observation.isSmooth && isValue(observation) ? used[row] : datumFor(observation, mean, variance)
        if (Math.abs(Math.log((variance + wanted.noise) / (variance + used[row].noise))) > 0.3) isSettled[patch] = false
        data[at] = pass + 1 < PASSES ? halfway(used[row], wanted, variance) : used[row]
      })
    })
  }
  const narrowing = [...observations.keys()].filter((at) => {
    const observation = observations[at]
    if (observation.group && observation.isSmooth) return false
    return isValue(observation) || (data[at] as Datum).noise < WEAK * variances[at]
  })
  const column = (valueOf: (at: number) => number): Float64Array => Float64Array.from(narrowing, valueOf)
  const sites = {
    x: column((at) => observations[at].x),
    y: column((at) => observations[at].y),
    noise: column((at) => (observations[at].noise ?? 0) + (isValue(observations[at]) ? 0 : (data[at] as Datum).noise)),
  }
  const solved: SolvedPatches = {
    ...coordinatesOf(observations, prior.origin),
    centres: coordinatesOf(patches),
    planes: new Float64Array(duals.flatMap(({ plane }) => plane)),
    ...joinedRows(rowsOf, duals),
  }
  return { field: { ...prior, patches: solved, sites, count: observations.length }, leftOut }
}

function joinedRows(rowsOf: number[][], duals: DualWeights[]): Pick<SolvedPatches, 'starts' | 'rows' | 'weights'> {
  const starts = new Uint32Array(rowsOf.length + 1)
  rowsOf.forEach(({ length }, patch) => (starts[patch + 1] = starts[patch] + length))
  const [rows, weights] = [new Uint32Array(starts[rowsOf.length]), new Float64Array(starts[rowsOf.length])]
  rowsOf.forEach((own, patch) => {
    rows.set(own, starts[patch])
    weights.set(duals[patch].weights, starts[patch])
  })
  return { starts, rows, weights }
}

/** All data move at once, and a full step would overshoot where neighbours say the same. */
function halfway(from: Datum, to: Datum, variance: number): Datum {
  const [a, b] = [from, to].map(({ noise }) => 1 / (noise + 0.1 * variance))
  const [kept, taken] = [0.35 * a, 0.65 * b]
  const value = (kept * from.value + taken * to.value) / (kept + taken)
  return { value, noise: Math.max(0, 1 / (kept + taken) - 0.1 * variance) }
}
