// A kriged field over the map. Bounds are met by expectation propagation, outliers count for less, and a large site
// is solved in overlapping patches, which are blended so that no seam shows.
import type { NearestSweep } from '../geometry/nearest-sweep.ts'
import { inOrderOfSolving, isValue } from './fit-prior.ts'
import { FieldMemory } from './kernel.ts'
import {
  datumFor,
  KrigingSystem,
  type Datum,
  type DualWeights,
  type Observation,
  type Prior,
} from './kriging-system.ts'
import { MOST_ROWS, patchesOf, sweepOf, type Place } from './patches.ts'
import { Covariance } from './variogram.ts'

/** Plain data, which can be stored and sent to threads. */
export interface KrigedField extends Prior {
  patches: { centre: Place; dual: DualWeights }[]
  /** Of the observations. */
  count: number
  /** The data that narrow the error, each with its noise beyond the nugget. */
  sites: { x: Float64Array; y: Float64Array; noise: Float64Array }
}

const PASSES = 3
const BLENDED_PATCHES = 3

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
  for (let pass = 0; pass < PASSES; pass++) {
    patches.forEach(({ own, around }, patch) => {
      if (isSettled[patch]) return
      // Leaving out the last rows costs least, but a bound with no datum yet needs the values before it.
      const all = [...around, ...own]
      const isNew = all.some((at) => !data[at])
      const rows = isNew ? inOrderOfSolving(all, observations) : all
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
  const solved = patches.map(({ x, y }, patch) => ({ centre: { x, y }, dual: duals[patch] }))
  return { field: { ...prior, patches: solved, sites, count: observations.length }, leftOut }
}

/** All data move at once, and a full step would overshoot where neighbours say the same. */
function halfway(from: Datum, to: Datum, variance: number): Datum {
  const [a, b] = [from, to].map(({ noise }) => 1 / (noise + 0.1 * variance))
  const [kept, taken] = [0.35 * a, 0.65 * b]
  const value = (kept * from.value + taken * to.value) / (kept + taken)
  return { value, noise: Math.max(0, 1 / (kept + taken) - 0.1 * variance) }
}

/** The estimate of a field anywhere, without its nugget. */
export class Kriger {
  readonly #field: KrigedField
  readonly #memory = FieldMemory.shared
  /** Pointers into that memory, and the round in which they were made. */
  #copies = { round: -1, table: 0, patches: [] as number[][] }
  readonly #nearest: NearestSweep | undefined

  constructor(field: KrigedField) {
    const centres = field.patches.map(({ centre }) => centre)
    this.#field = field
    this.#nearest = centres.length > 1 ? sweepOf(centres, BLENDED_PATCHES + 1) : undefined
  }

  at(x: number, y: number): number {
    const nearest = this.#nearest
    if (!nearest) return this.#inPatch(0, x, y)
    const last = nearest.find(x, y) - 1
    // A patch's weight falls to nothing just as another takes its place among the nearest.
    const edge = 1 / (nearest.distances[last] * (1 + 1e-9) + 2e-9)
    let [total, weights] = [0, 0]
    for (let at = 0; at < last; at++) {
      const weight = (1 / (nearest.distances[at] + 1e-9) - edge) ** 2
      total += weight * this.#inPatch(nearest.points[at], x, y)
      weights += weight
    }
    return total / weights
  }

  #inPatch(patch: number, east: number, north: number): number {
    const { dual } = this.#field.patches[patch]
    const { plane } = dual
    const x = east - this.#field.origin[0]
    const y = north - this.#field.origin[1]
    const copy = (this.#copies.round === this.#memory.round && this.#copies.patches[patch]) || this.#copy(patch)
    const curved = this.#memory.kernel.estimate(
      this.#copies.table,
      copy[0],
      copy[1],
      copy[2],
      dual.weights.length,
      x,
      y,
    )
    return plane[0] + plane[1] * x + plane[2] * y + curved
  }

  #copy(patch: number): number[] {
    const [memory, { variogram, patches }] = [this.#memory, this.#field]
    memory.makeRoom()
    if (this.#copies.round !== memory.round) {
      const table = memory.copy(new Covariance(variogram).table)
      this.#copies = { round: memory.round, table, patches: Array.from({ length: patches.length }) }
    }
    const { x, y, weights } = patches[patch].dual
    return (this.#copies.patches[patch] = [x, y, weights].map((values) => memory.copy(values)))
  }
}
