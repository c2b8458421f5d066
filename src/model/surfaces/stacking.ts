// The weights under which a surface's terms best predict the holes left out.
import { range } from 'd3-array'
import { Random } from '../../common/random.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import type { SurfaceReading } from './readings.ts'

/** Weights are tried in quarters, and averaged over resamplings of the holes, so that a few holes cannot settle much. */
const SHARES = 4
const RESAMPLES = 24
const MOST_JUDGED = 800

/** Putting all the weight on one term costs as much as this many holes' usual error. */
const EVENNESS = 8

/** A term's expected share falls with its own error, to this power for each contact, up to so many. */
const POWER_A_CONTACT = 0.2
const MOST_CONTACTS = 60

/** Every way to share `parts` among `count` terms. */
function sharings(count: number, parts: number): number[][] {
  return count === 1
    ? [[parts]]
    : range(parts + 1).flatMap((own) => sharings(count - 1, parts - own).map((rest) => [own, ...rest]))
}

function lossOf(level: number, ceiling: number, { low, high, isContact }: SurfaceReading): number {
  const cut = Math.min(level, ceiling)
  // A stratum that the hole lacks costs some of its thickness, even if the contact beneath is no deeper for it.
  if (isContact) return Math.max(0, Math.min(low, ceiling) - cut) + 0.5 * (ceiling - cut)
  return Math.max(0, low - cut, cut - high)
}

/** `leftOut` has each term's level at each site. Younger ground cuts the surface at `ceiling`. */
export function stackingWeights(leftOut: Float64Array[], readings: SurfaceReading[], ceiling: Float64Array): number[] {
  const options = sharings(leftOut.length, SHARES).map((parts) => Float64Array.from(parts, (part) => part / SHARES))
  const losses: Float64Array[] = []
  const totals = new Float64Array(options.length)
  for (let at = 0; at < readings.length; at += Math.ceil(readings.length / MOST_JUDGED)) {
    const { site } = readings[at]
    const levels = leftOut.map((ofTerm) => ofTerm[site])
    const row = new Float64Array(options.length)
    for (let option = 0; option < options.length; option++) {
      let level = 0
      const shares = options[option]
      for (let term = 0; term < levels.length; term++) level += shares[term] * levels[term]
      totals[option] += row[option] = lossOf(level, ceiling[site], readings[at])
    }
    if (row.some((loss) => loss !== row[0])) losses.push(row)
  }
  const alone = leftOut.map((_, term) => 1e-9 + totals[options.findIndex((weights) => weights[term] === 1)])
  const power = POWER_A_CONTACT * Math.min(MOST_CONTACTS, readings.filter(isValue).length)
  const expected = alone.map((loss) => (Math.min(...alone) / loss) ** power + 1e-6)
  const usual = losses.reduce((total, row) => total + row.reduce((a, b) => Math.min(a, b)) / losses.length, 1e-9)
  const penalties = Float64Array.from(
    options,
    (weights) =>
      EVENNESS * usual * weights.reduce((total, weight, term) => total + (weight * weight) / expected[term], 0),
  )
  const random = new Random(1)
  const weights = leftOut.map(() => 0)
  for (let resample = 0; resample < RESAMPLES; resample++) {
    totals.set(penalties)
    for (const row of losses) {
      const count = -Math.log(1 - random.next())
      for (let option = 0; option < row.length; option++) totals[option] += count * row[option]
    }
    options[totals.indexOf(Math.min(...totals))].forEach((weight, term) => (weights[term] += weight / RESAMPLES))
  }
  return weights
}
