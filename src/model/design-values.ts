// The statistics of one test in one unit, and Eurocode 7's characteristic values.
import jStat from 'jstat'
import { extent, range, quickselect } from 'd3-array'
import type { Sample } from '../boreholes/records.ts'
import { rangeOfResult } from '../boreholes/unit-rules.ts'
import { fitCensored, type ValueLimits, type CensoredFit } from '../geostatistics/censored.ts'

export type Distribution = 'normal' | 'lognormal'

export interface PlacedResult extends Bounded {
  /** Its depth or its level. */
  at: number
}

export type Bounded = Pick<Sample, 'value' | 'bound'>

/** Each at 95% confidence. The high ones serve where a high value is the unfavourable one. */
export interface Characteristic {
  mean: number
  lowMean: number
  highMean: number
  lowFractile: number
  highFractile: number
}

export interface DesignValues {
  count: number
  /** How many of them are only bounds. */
  bounds: number
  least: Bounded
  median: Bounded
  greatest: Bounded
  /** The rest is missing where too few results are measured. */
  distribution?: Distribution
  characteristic?: Characteristic
  /** From the least depth or level of a measured result to the greatest. */
  trend?: { isSignificant: boolean; stations: (Characteristic & { at: number })[] }
}

const FEWEST_MEASURED = 3
const FEWEST_FOR_TREND = 5
/** With more bounds than this, a fit says more of its distribution than of the ground. */
const MOST_BOUNDS = 0.8
/** Beyond this coefficient of variation, a normal distribution reaches towards values below zero. */
const WIDEST_NORMAL = 0.3
const STATIONS = 12

/** A bound counts at its limit. Where that could move the statistic, it is a bound itself. */
function orderStatistic(results: Bounded[], share: number): Bounded {
  const of = (valueOf: (result: Bounded) => number): number => {
    const [values, place] = [results.map(valueOf), share * (results.length - 1)]
    const at = (rank: number): number => quickselect(values, rank)[rank]
    return (at(Math.floor(place)) + at(Math.ceil(place))) / 2
  }
  const value = of((result) => result.value)
  if (results.every(({ bound }) => !bound)) return { value, bound: null }
  const [mayFall, mayRise] = [0, 1].map((end) => of((result) => rangeOfResult(result)[end]) !== value)
  return { value, bound: mayFall === mayRise ? (mayRise ? (share < 0.5 ? '<' : '>') : null) : mayRise ? '>' : '<' }
}

function isPositive(results: Bounded[]): boolean {
  return results.every(({ value }) => value > 0)
}

export function boundsOf(result: Bounded, distribution: Distribution): ValueLimits {
  return rangeOfResult(distribution === 'normal' ? result : { ...result, value: Math.log(result.value) })
}

export function distributionFor(results: Bounded[]): Distribution {
  const { mean, deviation } = fitCensored(results.map(rangeOfResult))
  return isPositive(results) && !(deviation <= WIDEST_NORMAL * mean) ? 'lognormal' : 'normal'
}

/** `wanted` yields to the normal where some result is not positive. */
export function designValues(results: PlacedResult[], wanted?: Distribution): DesignValues {
  const measured = results.filter(({ bound }) => !bound).length
  const [least, median, greatest] = [0, 0.5, 1].map((share) => orderStatistic(results, share))
  const plain = { count: results.length, bounds: results.length - measured, least, median, greatest }
  if (measured < FEWEST_MEASURED || plain.bounds > MOST_BOUNDS * results.length) return plain
  const distribution = isPositive(results) ? (wanted ?? distributionFor(results)) : 'normal'
  const floor = least.value >= 0 ? 0 : -Infinity
  const back = (value: number): number => (distribution === 'lognormal' ? Math.exp(value) : Math.max(floor, value))
  const bounds = results.map((result) => boundsOf(result, distribution))
  // Only measured results count towards the confidence.
  function characteristic(
    { mean, deviation }: Pick<CensoredFit, 'mean' | 'deviation'>,
    freedom: number,
    leverage: number,
  ): Characteristic {
    const margin = jStat.studentt.inv(0.95, freedom) * deviation
    const [ofMean, ofOne] = [margin * Math.sqrt(leverage), margin * Math.sqrt(1 + leverage)]
    return {
      mean: back(mean),
      lowMean: back(mean - ofMean),
      highMean: back(mean + ofMean),
      lowFractile: back(mean - ofOne),
      highFractile: back(mean + ofOne),
    }
  }
  const flat = {
    ...plain,
    distribution,
    characteristic: characteristic(fitCensored(bounds), measured - 1, 1 / measured),
  }
  const places = results.map(({ at }) => at)
  const [first = 0, last = 0] = extent(results, ({ at, bound }) => (bound ? undefined : at))
  if (measured < FEWEST_FOR_TREND || !(last > first)) return flat
  const { mean, centre, slope, deviation, spread: whole } = fitCensored(bounds, places)
  const spread = (whole * measured) / results.length
  const stations = range(STATIONS + 1).map((step) => {
    const at = first + ((last - first) * step) / STATIONS
    return {
      at,
      ...characteristic(
        { mean: mean + slope * (at - centre), deviation },
        measured - 2,
        1 / measured + (at - centre) ** 2 / spread,
      ),
    }
  })
  const isSignificant =
    Math.abs(slope) * Math.sqrt(spread) >
    Math.max(1e-9 * Math.abs(mean), jStat.studentt.inv(0.975, measured - 2) * deviation)
  return { ...flat, trend: { isSignificant, stations } }
}
