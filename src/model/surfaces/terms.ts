// Which references a surface hangs from, and how much from each, as the holes left out decide.
import { deviation, least, leastIndex, mean, median, range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { sweepOf } from '../../geostatistics/patches.ts'
import { fromField, toField, type Reference } from './pile.ts'
import type { SurfaceReading, DataSite } from './readings.ts'
import type { SitedObservation, SiteLevels } from './site-levels.ts'
import { P } from './tuning.ts'

export interface TermChoice {
  reference: Reference
  softness: number
  levels: SiteLevels
}

const NEIGHBOURS = 6
const MOST_SCREENED = 500

/** With fewer contacts than this, nothing can be learnt of what suits a surface. */
export const FEWEST_CONTACTS = 5

export function isLevel({ low, high }: SurfaceReading): boolean {
  return low === high
}

export function softnessFor({ fitted }: SiteLevels, readings: SurfaceReading[], metre: number): number {
  const distances = readings.filter(({ high }) => high < Infinity).map(({ site, high }) => fitted[site] - high)
  return Math.max(0.2 * metre, P.soft * (median(distances) ?? 0))
}

/** A quick look ahead of kriging: each choice's mean error at contacts left out, by inverse distance. */
export function roughErrors(choices: TermChoice[], readings: SurfaceReading[], sites: DataSite[]): number[] {
  const contacts = readings.filter(isLevel)
  const nearest = sweepOf(
    contacts.map(({ site }) => sites[site]),
    NEIGHBOURS + 1,
  )
  const errors = choices.map(() => 0)
  for (let at = 0; at < contacts.length; at += Math.ceil(contacts.length / MOST_SCREENED)) {
    const { site, low } = contacts[at]
    const found = nearest.find(sites[site].x, sites[site].y)
    choices.forEach(({ levels }, choice) => {
      let [total, weights] = [0, 0]
      for (let other = 1; other < found; other++) {
        const [contact, weight] = [contacts[nearest.points[other]], nearest.distances[other] ** -1.5]
        total += weight * (levels.fitted[contact.site] - contact.low)
        weights += weight
      }
      errors[choice] += Math.abs(levels.leftOut[site] - total / weights - low)
    })
  }
  return errors
}

/** The readings as observations of a term's field, less the bounds that it is in no danger of breaking. */
export function observationsOf(
  { levels, softness }: TermChoice,
  readings: SurfaceReading[],
  sites: DataSite[],
  spread: number,
): SitedObservation[] {
  const all = readings.map(({ site, low, high, error }): SitedObservation => {
    const [near, far] = [high, low].map((level) => levels.fitted[site] - level)
    const slope = softness ? Math.hypot(softness, Number.isFinite(near) ? near : far) : 1
    const noise = (error ** 2 + (levels.isKnown[site] ? 0 : levels.deviation[site] ** 2)) / slope ** 2
    const { x, y } = sites[site]
    return {
      site,
      x,
      y,
      low: toField(near, softness),
      high: toField(far, softness),
      noise,
      isSmooth: error > 0 && low === high,
    }
  })
  const values = all.filter(({ low, high }) => low === high)
  if (values.length === 0 || values.length === all.length) return all
  const nearest = sweepOf(values, 8)
  const overall = deviation(values, ({ low }) => low) ?? 0
  return all.filter(({ x, y, low, high }) => {
    if (low === high) return true
    const around = Array.from(nearest.points.subarray(0, nearest.find(x, y)), (at) => values[at].low)
    const margin = overall + (3 * spread) / Math.sqrt(values.length)
    return low > Math.min(...around) - margin || high < Math.max(...around) + margin
  })
}

export function levelOfTerm(
  { levels, softness }: TermChoice,
  values: Float64Array,
  kind: 'fitted' | 'leftOut',
): Float64Array {
  return values.map((value, site) => levels[kind][site] - fromField(value, softness))
}

const RESAMPLES = 24
const MOST_WEIGHED = 400
const SHARES = 4

/** Every way to share `parts` among `count` terms. */
function sharings(count: number, parts: number): number[][] {
  return count === 1
    ? [[parts]]
    : range(parts + 1).flatMap((own) => sharings(count - 1, parts - own).map((rest) => [own, ...rest]))
}

/**
 * The weights under which the holes left out are predicted best, once younger ground has cut the surface at `ceiling`.
 * They are averaged over resamplings of the holes, so that a few holes cannot settle much.
 */
export function weighTerms(leftOut: Float64Array[], readings: SurfaceReading[], ceiling: Float64Array): number[] {
  const options = sharings(leftOut.length, SHARES).map((parts) => parts.map((part) => part / SHARES))
  const judged = readings.filter((_, at) => at % Math.ceil(readings.length / (4 * MOST_WEIGHED)) === 0)
  const lossOf = (weights: number[], { site, low, high, isContact }: SurfaceReading): number => {
    const level = weights.reduce((total, weight, term) => total + weight * leftOut[term][site], 0)
    const cut = Math.min(level, ceiling[site])
    if (isContact) return Math.max(0, Math.min(low, ceiling[site]) - cut) + P.absent * (ceiling[site] - cut)
    return Math.abs(cut - clamp(cut, low, high))
  }
  const losses = judged
    .map((reading) => options.map((weights) => lossOf(weights, reading)))
    .filter((row) => Math.max(...row) > Math.min(...row))
  const even = options.map((weights) => weights.reduce((total, weight) => total + weight * weight, 0))
  const usual = (mean(losses, (row) => least(row)) ?? 0) + 1e-9
  const random = new Random(1)
  const weights = leftOut.map(() => 0)
  for (let resample = 0; resample < RESAMPLES; resample++) {
    const totals = even.map((concentration) => P.even * usual * concentration)
    for (const row of losses) {
      const count = -Math.log(1 - random.next())
      for (let option = 0; option < row.length; option++) totals[option] += count * row[option]
    }
    options[leastIndex(totals) as number].forEach((weight, term) => (weights[term] += weight / RESAMPLES))
  }
  return weights
}
