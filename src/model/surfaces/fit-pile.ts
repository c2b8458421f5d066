// Fits the surfaces from the top down, so that each can hang from those above it.
import { least, max } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import { fitPrior, isValue } from '../../geostatistics/fit-prior.ts'
import type { Observation } from '../../geostatistics/kriging-system.ts'
import { samplingOf } from '../../geostatistics/places.ts'
import type { DataSpacing } from '../../geostatistics/variogram.ts'
import type { Relation } from '../inputs.ts'
import type { BeddingDip, GuideSurface, StratumLimit } from '../interpretation.ts'
import { calibrateSurface } from './calibrate.ts'
import { bendTo } from './controls.ts'
import { guideLevel } from './guides.ts'
import { honour } from './honour.ts'
import { Slots, type Pile, type PileSurface, type Reference } from './pile.ts'
import type { DataSite, Readings, SurfaceReading } from './readings.ts'
import { DATUM, GROUND, relationOf } from './references.ts'
import { dipObservations, findSeries, structureObservations } from './series.ts'
import {
  cutBy,
  knownLevels,
  krigeAtSites,
  leftOutDeviations,
  type LeftOutLevels,
  type SiteLevels,
} from './site-levels.ts'
import { fitTerms, solveTermsAgain, type SolvedTerm } from './terms.ts'

/** Lists are by surface. */
export interface PileInputs {
  readings: Readings
  horizons: string[]
  ground: (x: number, y: number) => number
  relations: (Relation | undefined)[]
  guides: (GuideSurface | undefined)[]
  limits: (StratumLimit | undefined)[]
  /** With the surface beneath each one's stratum, if it names one. */
  dips: (BeddingDip & { surface?: number })[]
  isMapped: boolean
  metre: number
  verticalScale: number
}

/** A stratum is patchy if this share of the holes lack it. */
const PATCHY = 0.25

/** Where a patchy stratum runs out of the drilled ground, nothing else would stop it from thickening without end. */
function thickestOf(readings: SurfaceReading[], fitted: Float64Array, ceiling: Float64Array): number {
  if (readings.filter(({ isContact }) => isContact).length < PATCHY * readings.length) return Infinity
  return Math.max(0, max(readings, ({ site }) => ceiling[site] - fitted[site]) ?? 0) || Infinity
}

class PileFitter {
  readonly levels: SiteLevels[] = []
  readonly own: LeftOutLevels['own'] = []
  readonly pile: Pile
  readonly #inputs: PileInputs
  readonly #sites: DataSite[]
  readonly #slots: Slots
  readonly #sampling: DataSpacing
  readonly #earlier: Pile | undefined
  /** At each site, without that site: the contact above the surface in hand, where the faults have put it. */
  readonly #above: Float64Array

  constructor(inputs: PileInputs, earlier?: Pile) {
    const { readings, horizons, relations, metre, verticalScale } = inputs
    const sites = (this.#sites = readings.sites)
    const known = sites.filter(({ isControl }) => !isControl)
    this.#inputs = inputs
    this.#earlier = earlier
    this.#sampling = samplingOf(known, 50 * metre * verticalScale)
    const grounds = Float64Array.from(sites, ({ x, y }) => inputs.ground(x, y))
    this.#above = grounds.slice()
    const series =
      earlier?.structures.map(({ members }) => members) ?? findSeries(readings, grounds, relations, inputs.isMapped)
    const guides = earlier?.guides ?? inputs.guides.filter((guide) => guide !== undefined)
    this.pile = { horizons, spacing: this.#sampling.spacing, structures: [], guides, surfaces: [] }
    this.#slots = new Slots(horizons.length, series.length, guides.length)
    this.#keep(GROUND, knownLevels(grounds))
    this.#keep(DATUM, knownLevels(new Float64Array(sites.length)))
    guides.forEach((guide, index) =>
      this.#keep(
        { kind: 'guide', index },
        knownLevels(Float64Array.from(sites, ({ x, y }) => guideLevel(guide)(x, y))),
      ),
    )
    const largest = least(series, ({ length }) => -length)
    for (const members of series) this.#fitStructure(members, members === largest)
  }

  fitSurface(index: number): void {
    const { readings: all, relations, guides, limits, metre } = this.#inputs
    const [sites, sampling, pile] = [this.#sites, this.#sampling, this.pile]
    const [readings, controls] = [[...all.ofSurface[index].values()], all.controlsOf(index)]
    const earlier = this.#earlier?.surfaces[index - 1]
    const moved = new Float64Array(sites.length)
    for (const reading of readings) moved[reading.site] = reading.moved ?? 0
    // Once the faults are undone, a surface may well lie above a cover that they never moved.
    const restoredAbove = this.#above.map((level, site) => level - moved[site])
    const surface = {
      index,
      ceiling: restoredAbove,
      readings,
      sites,
      pile,
      sampling,
      metre,
      levelsOf: (reference: Reference) => this.#levelsOf(reference),
      relation: relations[index],
      guide: pile.guides.findIndex((guide) => guide === guides[index]),
      dips: this.#dipsAs((own) => own === index, -1),
    }
    const terms = earlier ? solveTermsAgain(surface, earlier) : fitTerms(surface)
    const mixed = (levelsOf: (term: SolvedTerm) => Float64Array): Float64Array => {
      const total = new Float64Array(sites.length)
      for (const term of terms) levelsOf(term).forEach((level, site) => (total[site] += term.weight * level))
      return total
    }
    const [fitted, leftOut] = [mixed((term) => term.fitted), mixed((term) => term.leftOut)]
    const { deviation, ofField, ...errors } = calibrateSurface(
      terms[0],
      sites,
      readings,
      leftOut,
      mixed(({ levels }) => levels.deviation),
      earlier,
    )
    // A hole that stopped short, far under the surface, shows a trough and not a shaft.
    const deep = readings.filter(({ site, low, high }) => low === -Infinity && fitted[site] - high > deviation[site])
    const bend = bendTo([...controls, ...deep], readings, sites, fitted, terms[0].field, sampling.spacing)
    const honoured = honour(
      [...readings, ...controls.filter(({ isCarried }) => !isCarried)],
      sites,
      fitted,
      sampling.spacing,
    )
    const isKnown = new Uint8Array(sites.length)
    for (const reading of readings) isKnown[reading.site] = Number(isValue(reading))
    const ceiling = this.#levelsOf({ kind: 'contact', index: index - 1 })
    const isFree =
      controls.length > 0 ||
      terms.some(({ reference: { kind } }) => kind === 'guide' || kind === 'structure') ||
      this.#inputs.isMapped
    leftOut.forEach((level, site) => (this.#above[site] = Math.min(this.#above[site], level + moved[site])))
    const isShifted = ceiling.leftOut.some((level, site) => Math.abs(level - restoredAbove[site]) > metre)
    const own = { fitted, leftOut, deviation, isKnown }
    this.#keep({ kind: 'surface', index }, own)
    this.#keep({ kind: 'contact', index }, cutBy(ceiling, own))
    this.own.push({ values: terms[0].values, deviations: ofField })
    const rings = limits[index]?.rings
    pile.surfaces.push({
      relation: relationOf(surface, terms),
      terms: terms.map(({ reference, weight, scale, field }) => ({
        reference,
        weight,
        scale,
        field,
      })) as PileSurface['terms'],
      bend,
      thickest: isFree || isShifted ? Infinity : thickestOf(readings, fitted, ceiling.fitted),
      ...errors,
      ...honoured,
      limit: rings ? { rings, width: sampling.spacing / 2 } : null,
    })
  }

  #levelsOf(reference: Reference): SiteLevels {
    return this.levels[this.#slots.of(reference)]
  }

  #keep(reference: Reference, levels: SiteLevels): void {
    this.levels[this.#slots.of(reference)] = levels
  }

  #dipsAs(isOwn: (surface?: number) => boolean, sign: number): Observation[] {
    const dips = this.#inputs.dips.filter(({ surface }) => isOwn(surface))
    return dipObservations(dips, this.#sampling.spacing / 3, this.#inputs.verticalScale, sign)
  }

  #fitStructure(members: number[], isLargest: boolean): void {
    const index = this.pile.structures.length
    const dips = this.#dipsAs(
      (surface) => (surface === undefined ? isLargest : members.includes(surface) || members.includes(surface - 1)),
      1,
    )
    const met = structureObservations(members, this.#inputs.readings)
    const observations = [...met, ...dips]
    const prior = this.#earlier?.structures[index].field ?? fitPrior(observations, this.#sampling, this.#inputs.metre)
    const { field, fitted, leftOut } = krigeAtSites(observations, prior, this.#sites)
    const isKnown = new Uint8Array(fitted.length)
    for (const { site } of met) isKnown[site] = 1
    this.#keep(
      { kind: 'structure', index },
      { fitted, leftOut, deviation: leftOutDeviations(field, this.#sites), isKnown },
    )
    this.pile.structures.push({ members, field })
  }
}

/** With `earlier`, its terms, variograms and errors are kept, and only the kriging is done again. */
export function fitPile(
  inputs: PileInputs,
  progress: Progress,
  earlier?: Pile,
): { pile: Pile; leftOut: LeftOutLevels } {
  const fitter = new PileFitter(inputs, earlier)
  for (let surface = 1; surface < inputs.horizons.length; surface++) {
    progress((surface - 1) / inputs.horizons.length)
    fitter.fitSurface(surface)
  }
  return { pile: fitter.pile, leftOut: { slots: fitter.levels, own: fitter.own } }
}
