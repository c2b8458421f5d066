// Scales a surface's error until its ranges hold the holes left out.
import { mean, quantile } from 'd3-array'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { KrigedField } from '../../geostatistics/field.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import { DEVIATIONS_FOR_90 } from '../../geostatistics/normal.ts'
import { fromField, type PileSurface, type Term } from './pile.ts'
import type { DataSite, SurfaceReading } from './readings.ts'
import { leftOutDeviations } from './site-levels.ts'

/** A contact left out: its error, and the standard deviations of the surface's own field and of its references. */
interface LeftOutContact {
  x: number
  y: number
  error: number
  own: number
  inherited: number
}

/** A fitted variogram usually understates the error by this much. It takes more holes to narrow that than to widen it. */
const USUAL_SCALE = 1.15
const PRIOR_HOLES = { widening: 6, narrowing: 20 }

/** The whole site has as much say in a place's error as this many holes beside it. */
const SITE_SAY = 6

/** A stratum is rare if under this share of the holes have it. */
const RARE = 0.2

export const LOCAL_HOLES = 8

/** How much larger the error is around a place than on the whole site. The holes' say fades to nothing at the farthest. */
export function localScale(
  { squared }: PileSurface['localErrors'],
  nearest: NearestSweep,
  x: number,
  y: number,
  first = 0,
): number {
  if (squared.length <= 2 * LOCAL_HOLES) return 1
  const last = nearest.find(x, y) - 2 + first
  let [total, weights] = [SITE_SAY, SITE_SAY]
  for (let at = first; at < last; at++) {
    const weight = 1 - (nearest.distances[at] / nearest.distances[last]) ** 2
    total += weight * squared[nearest.points[at]]
    weights += weight
  }
  return Math.sqrt(total / weights)
}

function scoresOf(contacts: LeftOutContact[], scale: number): number[] {
  return contacts.map(({ error, own, inherited }) => Math.abs(error) / Math.hypot(scale * own, inherited, 1e-9))
}

function squaredScores(contacts: LeftOutContact[], scale: number): Float64Array {
  const squares = Float64Array.from(scoresOf(contacts, scale), (score) => Math.min(score, 3.5) ** 2)
  const usual = mean(squares) || 1
  return squares.map((square) => square / usual)
}

function errorScaleOf(contacts: LeftOutContact[]): number {
  if (contacts.length === 0) return USUAL_SCALE
  // The 90% quantile is what must hold, and the mean steadies it.
  const excess = (scale: number): number => {
    const scores = scoresOf(contacts, scale)
    return (0.6 * (quantile(scores, 0.9) as number)) / DEVIATIONS_FOR_90 + (0.4 * (mean(scores) as number)) / 0.798
  }
  let [low, high] = [0.3, 6]
  for (let step = 0; step < 8; step++) {
    const middle = Math.sqrt(low * high)
    if (excess(middle) > 1) low = middle
    else high = middle
  }
  const trust =
    contacts.length / (contacts.length + (high < USUAL_SCALE ? PRIOR_HOLES.narrowing : PRIOR_HOLES.widening))
  return high ** trust * USUAL_SCALE ** (1 - trust)
}

/** `values` are those of the heaviest term's field, and like `leftOut` and `inherited` are without each site in turn. */
export function calibrateSurface(
  { field, values, scale }: Term<KrigedField> & { values: Float64Array },
  sites: DataSite[],
  readings: SurfaceReading[],
  leftOut: Float64Array,
  inherited: Float64Array,
  earlier?: PileSurface,
): Pick<PileSurface, 'errorScale' | 'localErrors'> & { deviation: Float64Array; ofField: Float64Array } {
  const deviations = leftOutDeviations(field, sites)
  const own = deviations.map(
    (each, site) => (fromField(values[site] + each, scale) - fromField(values[site] - each, scale)) / 2,
  )
  const tested = readings.filter((reading) => isValue(reading) && reading.error === 0)
  const contacts = tested.map(({ site, low }) => ({
    ...sites[site],
    error: leftOut[site] - low,
    own: own[site],
    inherited: inherited[site],
  }))
  const localErrors = earlier?.localErrors ?? {
    x: Float64Array.from(contacts, ({ x }) => x),
    y: Float64Array.from(contacts, ({ y }) => y),
    squared: squaredScores(contacts, errorScaleOf(contacts)),
  }
  const nearest = new NearestSweep(localErrors.x, localErrors.y, LOCAL_HOLES + 2)
  const isTested = new Set(tested.map(({ site }) => site))
  const local = sites.map(({ x, y }, site) => localScale(localErrors, nearest, x, y, Number(isTested.has(site))))
  // Where a stratum is rare, a wider error would put it where the holes show it to be absent.
  const absent = readings.filter(({ high }) => high === Infinity).length
  const trust = Math.min(1, (tested.length + 0.5) / (tested.length + 0.5 + absent) / RARE)
  const errorScale =
    earlier?.errorScale ??
    errorScaleOf(contacts.map((contact, at) => ({ ...contact, own: contact.own * local[tested[at].site] }))) ** trust
  return {
    errorScale,
    localErrors,
    ofField: deviations.map((each, site) => each * errorScale * local[site]),
    deviation: own.map((each, site) => Math.hypot(each * errorScale * local[site], inherited[site])),
  }
}
