// Fits the surfaces from the top down, so that each can hang from those above it.
import { least, max, range, sum } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import { fitPrior } from '../../geostatistics/fit-prior.ts'
import { samplingOf } from '../../geostatistics/patches.ts'
import type { DataSpacing } from '../../geostatistics/variogram.ts'
import type { Relation } from '../inputs.ts'
import type { BeddingDip, GuideSurface, StratumLimit } from '../interpretation.ts'
import { calibrateSurface } from './calibrate.ts'
import { guideLevel } from './guides.ts'
import { honour } from './honour.ts'
import { Slots, type Pile, type Reference, type Term } from './pile.ts'
import type { SurfaceReading, Readings, DataSite } from './readings.ts'
import { dipObservations, findSeries, structureObservations } from './series.ts'
import { knownLevels, krigeAtSites, leftOutDeviations, type SiteLevels } from './site-levels.ts'
import {
  FEWEST_CONTACTS,
  isLevel,
  levelOfTerm,
  observationsOf,
  roughErrors,
  softnessFor,
  weighTerms,
  type TermChoice,
} from './terms.ts'
import { P } from './tuning.ts'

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

/** What a surface would be at each site without that site, for calibrating probabilities. */
export interface LeftOutLevels {
  slots: SiteLevels[]
  /** For each surface: its heaviest term's field, and the deviation of that. */
  own: { values: Float64Array; deviations: Float64Array }[]
}

interface SolvedTerm extends TermChoice, Term {
  values: Float64Array
  fitted: Float64Array
  leftOut: Float64Array
}

const MOST_TERMS = 3
const LEAST_WEIGHT = 0.1

/** A term is not kriged if inverse distance does this many times better with another. */
const HOPELESS = 1.6

const DATUM: Reference = { kind: 'datum', index: 0 }
const GROUND: Reference = { kind: 'contact', index: 0 }

class PileFitter {
  readonly levels: SiteLevels[] = []
  readonly own: LeftOutLevels['own'] = []
  readonly pile: Pile
  readonly #inputs: PileInputs
  readonly #sites: DataSite[]
  readonly #slots: Slots
  readonly #sampling: DataSpacing
  readonly #earlier: Pile | undefined

  constructor(inputs: PileInputs, earlier?: Pile) {
    const { readings, horizons, relations, metre, verticalScale } = inputs
    const sites = (this.#sites = readings.sites)
    const facts = sites.filter(({ isFact }) => isFact)
    this.#inputs = inputs
    this.#earlier = earlier
    this.#sampling = samplingOf(inputs.isMapped || facts.length === 0 ? sites : facts, 50 * metre * verticalScale)
    const grounds = Float64Array.from(sites, ({ x, y }) => inputs.ground(x, y))
    const series =
      earlier?.structures.map(({ members }) => members) ?? findSeries(readings, grounds, relations, inputs.isMapped)
    const guides = earlier?.guides ?? inputs.guides.filter((guide) => guide !== undefined)
    this.pile = { horizons, structures: [], guides, surfaces: [] }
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

  fitSurface(surface: number): void {
    const readings = [...this.#inputs.readings.ofSurface[surface].values()]
    const earlier = this.#earlier?.surfaces[surface - 1]
    const ceiling = this.#levelsOf({ kind: 'contact', index: surface - 1 })
    const terms = earlier
      ? earlier.terms.map((term) => ({
          ...this.#solve(surface, { ...term, levels: this.#levelsOf(term.reference) }, readings, term),
          weight: term.weight,
        }))
      : this.#weigh(
          this.#choices(surface, readings).map((choice) => this.#solve(surface, choice, readings)),
          readings,
          ceiling,
        )
    const mixed = (valueOf: (term: SolvedTerm, site: number) => number): Float64Array =>
      new Float64Array(this.#sites.length).map((_, site) =>
        terms.reduce((total, term) => total + term.weight * valueOf(term, site), 0),
      )
    const fitted = mixed((term, site) => term.fitted[site])
    const leftOut = mixed((term, site) => term.leftOut[site])
    const inherited = mixed(({ levels }, site) => levels.deviation[site])
    const honoured = honour(readings, this.#sites, fitted, this.#sampling.spacing)
    const { deviation, ofField, ...errors } = calibrateSurface(
      terms[0],
      this.#sites,
      readings,
      leftOut,
      inherited,
      earlier,
    )
    this.own.push({ values: terms[0].values, deviations: ofField })
    const isKnown = new Uint8Array(fitted.length)
    for (const reading of readings) isKnown[reading.site] = Number(isLevel(reading))
    this.#keep({ kind: 'surface', index: surface }, { fitted, leftOut, deviation, isKnown })
    const isCut = (site: number): boolean => leftOut[site] > ceiling.leftOut[site]
    this.#keep(
      { kind: 'contact', index: surface },
      {
        fitted: fitted.map((level, site) => Math.min(level, ceiling.fitted[site])),
        leftOut: leftOut.map((level, site) => Math.min(level, ceiling.leftOut[site])),
        deviation: deviation.map((own, site) => (isCut(site) ? ceiling.deviation[site] : own)),
        isKnown: isKnown.map(
          (own, site) => own || Number(ceiling.isKnown[site] && fitted[site] >= ceiling.fitted[site]),
        ),
      },
    )
    const rings = this.#inputs.limits[surface]?.rings
    this.pile.surfaces.push({
      relation: this.#relationOf(surface, terms),
      terms: terms.map(({ reference, weight, softness, field }) => ({ reference, weight, softness, field })),
      ...errors,
      ...honoured,
      limit: rings ? { rings, width: this.#sampling.spacing / 2 } : null,
    })
  }

  #levelsOf(reference: Reference): SiteLevels {
    return this.levels[this.#slots.of(reference)]
  }

  #keep(reference: Reference, levels: SiteLevels): void {
    this.levels[this.#slots.of(reference)] = levels
  }

  #dipsAs(isOwn: (surface?: number) => boolean, sign: number): ReturnType<typeof dipObservations> {
    const dips = this.#inputs.dips.filter(({ surface }) => isOwn(surface))
    return dipObservations(dips, this.#sampling.spacing / 3, this.#inputs.verticalScale, sign)
  }

  #fitStructure(members: number[], isLargest: boolean): void {
    const index = this.pile.structures.length
    const dips = this.#dipsAs(
      (surface) => (surface === undefined ? isLargest : members.includes(surface) || members.includes(surface - 1)),
      1,
    )
    const observations = [...structureObservations(members, this.#inputs.readings), ...dips]
    const prior = this.#earlier?.structures[index].field ?? fitPrior(observations, this.#sampling, this.#inputs.metre)
    const { field, fitted, leftOut } = krigeAtSites(observations, prior, this.#sites)
    const isKnown = new Uint8Array(fitted.length)
    for (const { site } of structureObservations(members, this.#inputs.readings)) isKnown[site] = 1
    this.#keep(
      { kind: 'structure', index },
      { fitted, leftOut, deviation: leftOutDeviations(field, this.#sites), isKnown },
    )
    this.pile.structures.push({ members, field })
  }

  #choices(surface: number, readings: SurfaceReading[]): TermChoice[] {
    const { relations, guides, metre } = this.#inputs
    const choice = (reference: Reference): TermChoice => {
      const levels = this.#levelsOf(reference)
      return { reference, levels, softness: reference.kind === 'contact' ? softnessFor(levels, readings, metre) : 0 }
    }
    const guide = guides[surface]
    if (guide) return [choice({ kind: 'guide', index: this.pile.guides.indexOf(guide) })]
    if (relations[surface] === 'erosional') return [choice(DATUM)]
    if (relations[surface] === 'follows-ground') return [choice(GROUND)]
    const series = this.pile.structures.findIndex(({ members }) => members.includes(surface))
    const shared = series < 0 ? [] : [choice({ kind: 'structure', index: series })]
    const above = choice({ kind: 'contact', index: surface - 1 })
    if (readings.filter(isLevel).length < FEWEST_CONTACTS) return shared.length > 0 ? shared : [above]
    const bestOf = (choices: TermChoice[], most: number): TermChoice[] => {
      const errors = roughErrors(choices, readings, this.#sites)
      const ranked = range(choices.length).sort((a, b) => errors[a] - errors[b])
      return ranked
        .filter((at, rank) => rank < most && errors[at] <= HOPELESS * errors[ranked[0]])
        .map((at) => choices[at])
    }
    const parents = bestOf(
      range(1, surface).map((index) => choice({ kind: 'surface', index })),
      1,
    ).filter(({ levels }) => readings.some(({ site }) => levels.fitted[site] !== above.levels.fitted[site]))
    const apart = relations[surface] === 'conformable' ? [] : [choice(DATUM), ...(surface > 1 ? [choice(GROUND)] : [])]
    const best = bestOf([above, ...parents, ...apart], MOST_TERMS - shared.length)
    // Inverse distance makes little of a smooth dip, so a shape that kriging would follow always gets its turn.
    const always = shared.length > 0 ? shared : apart.slice(0, 1)
    return [...new Set([...always, ...best])]
  }

  #solve(surface: number, choice: TermChoice, readings: SurfaceReading[], earlier?: Term): SolvedTerm {
    const { metre } = this.#inputs
    const spread = choice.softness ? P.least : (choice.reference.kind === 'datum' ? 2 : 1) * metre
    const observations = observationsOf(choice, readings, this.#sites, spread)
    if (choice.reference.kind === 'datum') observations.push(...this.#dipsAs((own) => own === surface, -1))
    const prior = earlier?.field ?? fitPrior(observations, this.#sampling, spread)
    const { field, fitted, leftOut } = krigeAtSites(observations, prior, this.#sites)
    return {
      ...choice,
      weight: 1,
      field,
      values: leftOut,
      fitted: levelOfTerm(choice, fitted, 'fitted'),
      leftOut: levelOfTerm(choice, leftOut, 'leftOut'),
    }
  }

  #weigh(terms: SolvedTerm[], readings: SurfaceReading[], ceiling: SiteLevels): SolvedTerm[] {
    if (terms.length === 1) return terms
    const weights = weighTerms(
      terms.map(({ leftOut }) => leftOut),
      readings,
      ceiling.leftOut,
    )
    const kept = terms
      .map((term, at) => ({ ...term, weight: weights[at] }))
      .filter(({ weight }) => weight >= LEAST_WEIGHT)
    const total = sum(kept, ({ weight }) => weight)
    return kept.map((term) => ({ ...term, weight: term.weight / total })).sort((a, b) => b.weight - a.weight)
  }

  #relationOf(surface: number, terms: Term[]): Relation {
    const shareOf = (relation: Relation): number =>
      sum(terms, ({ reference: { kind, index }, weight }) => {
        const isGround =
          kind === 'contact' && (index === 0 || this.pile.surfaces[index - 1].relation === 'follows-ground')
        return (kind === 'datum' || kind === 'guide' ? 'erosional' : isGround ? 'follows-ground' : 'conformable') ===
          relation
          ? weight
          : 0
      })
    const relations: Relation[] = ['conformable', 'erosional', 'follows-ground']
    const most = max(relations, shareOf)
    return this.#inputs.relations[surface] ?? (relations.find((relation) => shareOf(relation) === most) as Relation)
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
