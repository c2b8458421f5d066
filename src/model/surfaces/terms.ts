// Fits a field below each reference of a surface, by kriging and by inverse distance.
import { deviation, sum } from 'd3-array'
import type { KrigedField } from '../../geostatistics/field.ts'
import { constantPrior, fitPrior, isValue } from '../../geostatistics/fit-prior.ts'
import { InverseDistance } from '../../geostatistics/inverse-distance.ts'
import type { Observation } from '../../geostatistics/kriging-system.ts'
import { sweepOf, coordinatesOf } from '../../geostatistics/places.ts'
import type { DataSpacing } from '../../geostatistics/variogram.ts'
import { fromField, toField, type PileSurface, type Term } from './pile.ts'
import type { SurfaceReading } from './readings.ts'
import { choicesFor, FEWEST_CONTACTS, screened, type SurfaceInHand, type TermChoice } from './references.ts'
import { krigeAtSites, type SitedObservation } from './site-levels.ts'
import { stackingWeights } from './stacking.ts'

export interface SolvedTerm extends TermChoice, Term {
  /** At each site: the field without that site, and the term's level with it and without. */
  values: Float64Array
  fitted: Float64Array
  leftOut: Float64Array
}

export type SolvedTerms = [SolvedTerm & Term<KrigedField>, ...SolvedTerm[]]

interface Surface extends SurfaceInHand {
  sampling: DataSpacing
  /** Observations of its depth below the datum. */
  dips: Observation[]
  /** At each site, without that site: the level at which younger ground cuts it. */
  ceiling: Float64Array
}

/** One leans on the average of the site, and one on the nearest holes. */
const POWERS = [0.75, 3]

const LEAST_WEIGHT = 0.1

/** How much a field is expected to vary where too few holes show it: as a share of a thickness's softness, or in metres. */
const USUAL_SPREADS = { contact: 0.4, datum: 2, surface: 1, structure: 1, guide: 1 }

function observationsOf(
  { levels, scale }: TermChoice,
  readings: SurfaceReading[],
  { sites }: Surface,
): SitedObservation[] {
  return readings.map(({ site, low, high, error }) => {
    const [near, far] = [levels.fitted[site] - high, levels.fitted[site] - low]
    const slope = scale.softness ? Math.hypot(scale.softness, Number.isFinite(near) ? near : far) : 1
    const noise = (error ** 2 + (levels.isKnown[site] ? 0 : levels.deviation[site] ** 2)) / slope ** 2
    const { x, y } = sites[site]
    return {
      site,
      x,
      y,
      low: toField(near, scale),
      high: toField(far, scale),
      noise,
      group: 0,
      isSmooth: error > 0 && low === high,
    }
  })
}

/** Less the bounds that the field is in no danger of breaking. */
function withoutSlack(all: SitedObservation[], spread: number): SitedObservation[] {
  const values = all.filter(isValue)
  if (values.length === 0 || values.length === all.length) return all
  const nearest = sweepOf(values, 8)
  const margin = (deviation(values, ({ low }) => low) ?? 0) + (3 * spread) / Math.sqrt(values.length)
  return all.filter(({ x, y, low, high }) => {
    if (low === high) return true
    const around = Array.from(nearest.points.subarray(0, nearest.find(x, y)), (at) => values[at].low)
    return low > Math.min(...around) - margin || high < Math.max(...around) + margin
  })
}

function solved(choice: TermChoice, field: Term['field'], fitted: Float64Array, leftOut: Float64Array): SolvedTerm {
  const levelsOf = (values: Float64Array, reference: Float64Array): Float64Array =>
    values.map((value, site) => reference[site] - fromField(value, choice.scale))
  return {
    ...choice,
    weight: 1,
    field,
    values: leftOut,
    fitted: levelsOf(fitted, choice.levels.fitted),
    leftOut: levelsOf(leftOut, choice.levels.leftOut),
  }
}

function kriged(choice: TermChoice, surface: Surface, earlier?: KrigedField): SolvedTerm {
  const { readings, sampling, sites, dips, metre } = surface
  const { kind } = choice.reference
  const spread = USUAL_SPREADS[kind] * (kind === 'contact' ? 1 : metre)
  // A stratum that every hole has only as a lens takes no room between the surfaces.
  const isAbsent = readings.every(({ high }) => high === Infinity)
  const observations = isAbsent
    ? []
    : [...withoutSlack(observationsOf(choice, readings, surface), spread), ...(kind === 'datum' ? dips : [])]
  const prior = earlier ?? (isAbsent ? constantPrior(-1, sampling) : fitPrior(observations, sampling, spread))
  const { field, fitted, leftOut } = krigeAtSites(observations, prior, sites)
  return solved(choice, field, fitted, leftOut)
}

function byInverseDistance(choice: TermChoice, surface: Surface, powers: number[]): SolvedTerm[] {
  const { readings, sites, sampling } = surface
  const known = observationsOf(choice, readings.filter(isValue), surface)
  const data = { ...coordinatesOf(known), values: Float64Array.from(known, ({ low }) => low) }
  let estimator: InverseDistance | undefined
  const terms = powers.map((power) => {
    const field = { ...data, power, rounding: sampling.spacing / power ** 3 }
    estimator = new InverseDistance(field, estimator)
    return { field, estimator, fitted: new Float64Array(sites.length), leftOut: new Float64Array(sites.length) }
  })
  const isKnown = new Set(known.map(({ site }) => site))
  sites.forEach(({ x, y }, site) => {
    for (const term of terms) {
      term.fitted[site] = term.estimator.at(x, y)
      term.leftOut[site] = isKnown.has(site) ? term.estimator.at(x, y, true) : term.fitted[site]
    }
  })
  return terms.map(({ field, fitted, leftOut }) => solved(choice, field, fitted, leftOut))
}

export function fitTerms(surface: Surface): SolvedTerms {
  const { readings, ceiling } = surface
  const choices = choicesFor(surface)
  const terms = choices.map((choice) => kriged(choice, surface))
  if (readings.filter(isValue).length < FEWEST_CONTACTS) return terms as SolvedTerms
  const [best] = screened(choices, surface)
  const all = [...terms, ...byInverseDistance(best, surface, POWERS)]
  const weights = stackingWeights(
    all.map(({ leftOut }) => leftOut),
    readings,
    ceiling,
  )
  const kept = all
    .map((term, at) => ({ ...term, weight: weights[at] }))
    .sort((a, b) => Number('values' in a.field) - Number('values' in b.field) || b.weight - a.weight)
    .filter(({ weight }, at) => at === 0 || weight >= LEAST_WEIGHT)
  const total = sum(kept, ({ weight }) => weight)
  return kept.map((term) => ({ ...term, weight: term.weight / total })) as SolvedTerms
}

/** The same terms, weights and variograms, with the readings as they are now. */
export function solveTermsAgain(surface: Surface, { terms }: PileSurface): SolvedTerms {
  return terms.map(({ reference, scale, weight, field }) => {
    const choice = { reference, scale, levels: surface.levelsOf(reference) }
    return {
      ...('values' in field ? byInverseDistance(choice, surface, [field.power])[0] : kriged(choice, surface, field)),
      weight,
    }
  }) as SolvedTerms
}
