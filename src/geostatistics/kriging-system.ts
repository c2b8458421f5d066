// Simple kriging with a linear trend of unknown slope, from values and from bounds.
import { clamp } from '../common/clamp.ts'
import { Arena } from '../parallel/kernel.ts'
import { loadKrigingKernel } from './kernel.ts'
import { logUpperTail, logDensity } from './normal.ts'
import { Covariance, type Variogram } from './variogram.ts'

/** A value where `low` is `high`, and otherwise bounds, one of which may be infinite. */
export interface Observation {
  x: number
  y: number
  low: number
  high: number
  /** The variance of its error, beyond the nugget. */
  noise?: number
  /** Observations of one group share an unknown offset, so only their differences count. */
  group?: number
  /** Whether it is of the smooth field, with no nugget: a point that gives a dip, or one that a user has placed. */
  isSmooth?: boolean
}

/** All that is assumed of a field before it is observed. */
export interface Prior {
  variogram: Variogram
  /** The expected value at the origin, and its variance. */
  origin: [x: number, y: number]
  mean: number
  meanVariance: number
  slopeVariance: number
}

/** What stands in for an observation in the linear system: a bound becomes a value with more noise. */
export interface Datum {
  value: number
  noise: number
}

/** The smooth field is the weighted covariances to the sites, plus a plane. */
export interface DualWeights {
  weights: Float64Array
  plane: [atOrigin: number, east: number, north: number]
}

/** A group's offset is this many times as uncertain as the mean, in variance. */
const GROUP_VARIANCE = 25

/** A bound with this much noise, as a multiple of the field's variance there, says nothing. */
const SILENT = 1e6

/** Errors are taken to have Student's tails, with these degrees of freedom. */
const FREEDOM = 5

/** A value more than this many standard deviations from what the others predict counts for less. */
const OUTLYING = 4

/** The datum that has the same effect on the mean and variance as the observation, given what is predicted of it. */
export function datumFor(
  { low, high }: Observation,
  mean: number,
  variance: number,
): Datum & { logLikelihood: number } {
  const deviation = Math.sqrt(variance)
  if (high - low < 2 * deviation) {
    const [value, width] = [(low + high) / 2, high - low]
    const total = variance + (width * width) / 12
    const squared = (value - mean) ** 2 / total
    const logLikelihood = -0.5 * (Math.log(total) + (FREEDOM + 1) * Math.log1p(squared / FREEDOM))
    return { value, noise: total * Math.max(1, squared / OUTLYING ** 2) - variance, logLikelihood }
  }
  const sign = low - mean > mean - high ? 1 : -1
  const z = (sign * ((sign > 0 ? low : high) - mean)) / deviation
  const logLikelihood = logUpperTail(z)
  const shift = Math.exp(logDensity(z) - logLikelihood)
  const removed = clamp(shift * (shift - z), 1 / SILENT, 0.95)
  return { value: mean + (sign * deviation * shift) / removed, noise: variance * (1 / removed - 1), logLikelihood }
}

/** One system of equations at a time, in memory that is used again. */
export class KrigingSystem {
  readonly #arena = new Arena()
  readonly #kernel = loadKrigingKernel(this.#arena.memory)
  readonly #covariance = new Covariance()
  readonly #table = this.#arena.array(Float64Array, this.#covariance.table.length)
  readonly #row: Float64Array
  readonly #x: Float64Array
  readonly #y: Float64Array
  readonly #group: Int32Array
  /** Each datum's surprise given those before it, in standard deviations. */
  readonly #innovations: Float64Array
  readonly #pointers: Record<'factor' | 'table' | 'row' | 'x' | 'y' | 'innovations', number>
  #size = 0
  #prior: Prior | undefined

  constructor(capacity: number) {
    const padded = 8 * Math.ceil(capacity / 8)
    ;[this.#row, this.#x, this.#y, this.#innovations] = [0, 1, 2, 3].map(() => this.#arena.array(Float64Array, padded))
    this.#group = new Int32Array(capacity)
    this.#pointers = {
      factor: this.#arena.array(Float64Array, (padded * (padded + 8)) / 2).byteOffset,
      table: this.#table.byteOffset,
      row: this.#row.byteOffset,
      x: this.#x.byteOffset,
      y: this.#y.byteOffset,
      innovations: this.#innovations.byteOffset,
    }
  }

  [Symbol.dispose](): void {
    this.#arena[Symbol.dispose]()
  }

  assume(prior: Prior): void {
    this.#prior = prior
    this.#covariance.use(prior.variogram)
    this.#table.set(this.#covariance.table)
    this.clear()
  }

  clear(): void {
    this.#size = 0
  }

  /** Without a datum, one is matched to what the earlier ones predict. Returns the observation's log-likelihood. */
  add(observation: Observation, given?: Datum): Datum & { logLikelihood?: number } {
    const { origin, mean, meanVariance, slopeVariance, variogram } = this.#prior as Prior
    const kernel = this.#kernel
    const { factor, table, row, x: xs, y: ys, innovations } = this.#pointers
    const size = this.#size++
    const x = (this.#x[size] = observation.x - origin[0])
    const y = (this.#y[size] = observation.y - origin[1])
    const group = (this.#group[size] = observation.group ?? 0)
    kernel.fillRow(row, table, xs, ys, size + 1, x, y, meanVariance, slopeVariance)
    for (let at = 0; group > 0 && at <= size; at++)
      if (this.#group[at] === group) this.#row[at] += GROUP_VARIANCE * meanVariance
    const smooth = Math.max(0, this.#row[size] - kernel.reduce(factor, row, 0, size))
    const variance =
      smooth + this.#covariance.error + (observation.isSmooth ? 0 : variogram.nugget) + (observation.noise ?? 0)
    const expected = mean + kernel.dot(row, innovations, 0, size)
    const datum = given ?? datumFor(observation, expected, variance)
    this.#innovations[size] = (datum.value - expected) / Math.sqrt(variance + datum.noise)
    kernel.append(factor, row, size, variance + datum.noise)
    return datum
  }

  solve(): DualWeights {
    const { mean, meanVariance, slopeVariance } = this.#prior as Prior
    this.#row.set(this.#innovations)
    this.#kernel.backSubstitute(this.#pointers.factor, this.#pointers.row, this.#size)
    const [x, y, weights] = [this.#x, this.#y, this.#row.slice(0, this.#size)]
    const plane: DualWeights['plane'] = [mean, 0, 0]
    weights.forEach((weight, at) => {
      plane[0] += meanVariance * weight
      plane[1] += slopeVariance * weight * x[at]
      plane[2] += slopeVariance * weight * y[at]
    })
    return { weights, plane }
  }

  /** What all the other data predict of the one in this row. */
  leaveOut(row: number, datum: Datum, { weights }: DualWeights): { mean: number; variance: number } {
    const precision = this.#kernel.precisionOf(this.#pointers.factor, this.#pointers.row, row, this.#size)
    return {
      mean: datum.value - weights[row] / precision,
      variance: Math.max(this.#covariance.error, 1 / precision - datum.noise),
    }
  }
}
