// A mean or a straight line through results of which some are only bounds, by maximum likelihood (Tobit regression).
import { mean, sum } from 'd3-array'
import { logDensity, logUpperTail } from './normal.ts'

/** A value where the two are one. Otherwise one of them is infinite. */
export type ValueLimits = [low: number, high: number]

export interface CensoredFit {
  /** At `centre`, the mean of the places. */
  mean: number
  centre: number
  slope: number
  /** About the line, corrected for the parameters that were fitted. */
  deviation: number
  /** The sum of the squared distances of the places from their centre. */
  spread: number
}

const MOST_ROUNDS = 500

/** The mean and variance of a normal value, given its bounds. */
export function withinBounds(
  [low, high]: ValueLimits,
  mean: number,
  deviation: number,
): [mean: number, variance: number] {
  if (low === high) return [low, 0]
  const [sign, limit] = high === Infinity ? [1, low] : [-1, high]
  if (!(deviation > 0)) return [sign * Math.max(sign * limit, sign * mean), 0]
  const z = (sign * (limit - mean)) / deviation
  const shift = Math.exp(logDensity(z) - logUpperTail(z))
  return [mean + sign * deviation * shift, deviation ** 2 * Math.max(0, 1 - shift * (shift - z))]
}

/** Without places, or with all at one, the slope is 0. With no bounds, it is least squares. */
export function fitCensored(results: ValueLimits[], places: number[] = []): CensoredFit {
  const { length } = results
  const centre = mean(places) ?? 0
  const offsets = results.map((_, at) => (places[at] ?? 0) - centre)
  const spread = sum(offsets, (offset) => offset ** 2)
  let expected = results.map(([low, high]) => [Number.isFinite(low) ? low : high, 0])
  let fit = { mean: NaN, slope: 0, deviation: NaN }
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const middle = sum(expected, ([value]) => value) / length
    const slope = spread > 1e-12 ? sum(expected, ([value], at) => value * offsets[at]) / spread : 0
    const squares = sum(expected, ([value, variance], at) => (value - middle - slope * offsets[at]) ** 2 + variance)
    const deviation = Math.sqrt(squares / length)
    const isSettled = Math.abs(middle - fit.mean) + Math.abs(deviation - fit.deviation) <= 1e-7 * deviation
    fit = { mean: middle, slope, deviation }
    if (isSettled) break
    expected = results.map((bounds, at) => withinBounds(bounds, middle + slope * offsets[at], deviation))
  }
  const freedom = length - (spread > 1e-12 ? 2 : 1)
  return { ...fit, centre, spread, deviation: fit.deviation * Math.sqrt(length / freedom) }
}
