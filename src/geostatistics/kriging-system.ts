// Simple kriging with a linear trend of unknown slope, from values and from bounds.
import { Cholesky } from './cholesky.ts'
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
  x: Float64Array
  y: Float64Array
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
  const removed = Math.min(0.95, Math.max(1 / SILENT, shift * (shift - z)))
  return { value: mean + (sign * deviation * shift) / removed, noise: variance * (1 / removed - 1), logLikelihood }
}

/** One system of equations at a time, in memory that is used again. */
export class KrigingSystem {
  readonly #factor: Cholesky
  readonly #covariance = new Covariance()
  readonly #x: Float64Array
  readonly #y: Float64Array
  readonly #group: Int32Array
  /** Each datum's surprise given those before it, in standard deviations. */
  readonly #innovations: Float64Array
  #prior: Prior | undefined

  constructor(capacity: number) {
    this.#factor = new Cholesky(capacity)
    ;[this.#x, this.#y, this.#innovations] = [0, 1, 2].map(() => new Float64Array(capacity))
    this.#group = new Int32Array(capacity)
  }

  assume(prior: Prior): void {
    this.#prior = prior
    this.#covariance.use(prior.variogram)
    this.clear()
  }

  clear(): void {
    this.#factor.size = 0
  }

  /** Without a datum, one is matched to what the earlier ones predict. Returns the observation's log-likelihood. */
  add(observation: Observation, given?: Datum): Datum & { logLikelihood?: number } {
    const { origin, mean, meanVariance, slopeVariance, variogram } = this.#prior as Prior
    const { size, row } = this.#factor
    const [covariance, xs, ys, groups, innovations] = [
      this.#covariance,
      this.#x,
      this.#y,
      this.#group,
      this.#innovations,
    ]
    const x = (xs[size] = observation.x - origin[0])
    const y = (ys[size] = observation.y - origin[1])
    const group = (groups[size] = observation.group ?? 0)
    covariance.fill(row, xs, ys, size + 1, x, y)
    for (let at = 0; at <= size; at++) row[at] += meanVariance + slopeVariance * (x * xs[at] + y * ys[at])
    for (let at = 0; group > 0 && at <= size; at++) if (groups[at] === group) row[at] += GROUP_VARIANCE * meanVariance
    const smooth = Math.max(0, row[size] - this.#factor.reduce())
    const variance =
      smooth + this.#covariance.error + (observation.isSmooth ? 0 : variogram.nugget) + (observation.noise ?? 0)
    let expected = mean
    for (let at = 0; at < size; at++) expected += row[at] * innovations[at]
    const datum = given ?? datumFor(observation, expected, variance)
    innovations[size] = (datum.value - expected) / Math.sqrt(variance + datum.noise)
    this.#factor.append(variance + datum.noise)
    return datum
  }

  solve(): DualWeights {
    const { mean, meanVariance, slopeVariance } = this.#prior as Prior
    const [x, y, weights] = [this.#x, this.#y, this.#innovations].map((values) => values.slice(0, this.#factor.size))
    this.#factor.backSubstitute(weights)
    const plane: DualWeights['plane'] = [mean, 0, 0]
    weights.forEach((weight, at) => {
      plane[0] += meanVariance * weight
      plane[1] += slopeVariance * weight * x[at]
      plane[2] += slopeVariance * weight * y[at]
    })
    return { x, y, weights, plane }
  }

  /** What all the other data predict of the one in this row. */
  leaveOut(row: number, datum: Datum, { weights }: DualWeights): { mean: number; variance: number } {
    const precision = this.#factor.precisionOf(row)
    return {
      mean: datum.value - weights[row] / precision,
      variance: Math.max(this.#covariance.error, 1 / precision - datum.noise),
    }
  }
}
