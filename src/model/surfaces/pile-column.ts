// The unfaulted surfaces at one place: their best levels, and many draws of them at once.
import { clamp } from '../../common/clamp.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { depthInside } from '../../geometry/rings.ts'
import { InverseDistance } from '../../geostatistics/inverse-distance.ts'
import { Kriger } from '../../geostatistics/kriger.ts'
import { KrigingError } from '../../geostatistics/kriging-error.ts'
import { MisfitFinder } from '../../geostatistics/misfits.ts'
import { LOCAL_HOLES, localScale } from './calibrate.ts'
import type { LeftOutLevels } from './site-levels.ts'
import { guideLevel } from './guides.ts'
import { fromField, Slots, type Pile, type PileSurface } from './pile.ts'

/** Fills in standard normal scores for one source of error. `error` has just been asked about the place. */
export type ScoreSource = (source: number, error: KrigingError) => Float64Array

/** One surface at the present place. */
class SurfaceAtPlace {
  readonly surface: PileSurface
  readonly references: number[]
  readonly estimators: (Kriger | InverseDistance)[]
  readonly bend: Kriger | null
  readonly error: KrigingError
  readonly contacts: MisfitFinder
  readonly bounds: MisfitFinder
  readonly nearest: NearestSweep
  /** The heaviest term's field, and its deviation. */
  value = 0.5
  deviation = 0.5
  /** How much of the stratum above is left by its limit. */
  kept = 0.5

  constructor(surface: PileSurface, slots: Slots, seed: number) {
    this.surface = surface
    this.references = surface.terms.map(({ reference }) => slots.of(reference))
    let weighted: InverseDistance | undefined
    this.estimators = surface.terms.map(({ field }) =>
      'values' in field ? (weighted = new InverseDistance(field, weighted)) : new Kriger(field),
    )
    this.bend = surface.bend && new Kriger(surface.bend)
    this.error = new KrigingError(surface.terms[0].field, seed)
    this.contacts = new MisfitFinder(surface.contacts)
    this.bounds = new MisfitFinder(surface.bounds)
    this.nearest = new NearestSweep(surface.localErrors.x, surface.localErrors.y, LOCAL_HOLES + 2)
  }
}

export class PileColumn {
  readonly strata: number
  /** By slot. Contact k is at k, and surface k at `strata` + k. */
  readonly levels: Float64Array
  readonly #surfaces: SurfaceAtPlace[]
  readonly #structures: { kriger: Kriger; error: KrigingError; deviation: number }[]
  readonly #guides: ((x: number, y: number) => number)[]
  readonly #place = { x: 0.5, y: 0.5, hasErrors: false }
  #draws = new Float64Array()

  constructor(pile: Pile, seed: number) {
    const { horizons, structures, guides, surfaces } = pile
    const slots = new Slots(horizons.length, structures.length, guides.length)
    const seedOf = (source: number): number => seed + 7919 * (source + 1)
    this.strata = horizons.length
    this.levels = new Float64Array(slots.count)
    this.#surfaces = surfaces.map((surface, at) => new SurfaceAtPlace(surface, slots, seedOf(at + 1)))
    this.#structures = structures.map(({ field }, at) => ({
      kriger: new Kriger(field),
      error: new KrigingError(field, seedOf(this.strata + at)),
      deviation: 0,
    }))
    this.#guides = guides.map(guideLevel)
  }

  /** The ground, each surface and each series. */
  get sources(): number {
    return this.strata + this.#structures.length
  }

  moveTo(x: number, y: number, ground: number): void {
    const { levels, strata } = this
    const place = this.#place
    place.x = x
    place.y = y
    place.hasErrors = false
    levels[0] = levels[strata] = ground
    let slot = 2 * strata
    for (const { kriger } of this.#structures) levels[slot++] = kriger.at(x, y)
    for (const guide of this.#guides) levels[slot++] = guide(x, y)
    for (let index = 1; index < strata; index++) {
      const own = this.#surfaces[index - 1]
      const { terms, limit, thickest } = own.surface
      let level = own.contacts.at(x, y) + own.bounds.at(x, y) + (own.bend?.at(x, y) ?? 0)
      for (let term = terms.length - 1; term >= 0; term--) {
        own.value = own.estimators[term].at(x, y)
        level += terms[term].weight * (levels[own.references[term]] - fromField(own.value, terms[term].scale))
      }
      const excess = (levels[index - 1] - level) / thickest - 1
      if (excess > 0) level = levels[index - 1] - thickest * (1 + excess / (1 + 2 * excess))
      own.kept = limit ? 1 - (1 - clamp(depthInside(limit.rings, x, y) / limit.width, 0, 1)) ** 2 : 1
      levels[strata + index] = level
      levels[index] = Math.min(this.limited(index, level, levels[index - 1]), levels[index - 1])
    }
  }

  /** A surface's level once the stratum above is kept to its limit. */
  limited(index: number, level: number, ceiling: number): number {
    const { kept } = this.#surfaces[index - 1]
    return kept < 1 ? ceiling - kept * (ceiling - level) : level
  }

  /** The share of any error that a surface keeps here: none at a logged contact. */
  freedom(index: number): number {
    const { surface, contacts } = this.#surfaces[index - 1]
    return contacts.closeness > 0 ? 1 - contacts.closeness * surface.contacts.isFact[contacts.datum] : 1
  }

  /** Takes on what the fit would have given at one of its sites without that site. */
  leaveOut(site: number, { slots, own }: LeftOutLevels): void {
    slots.forEach(({ leftOut }, slot) => (this.levels[slot] = leftOut[site]))
    this.#structures.forEach((structure, at) => (structure.deviation = slots[2 * this.strata + at].deviation[site]))
    this.#surfaces.forEach((surface, at) => {
      Object.assign(surface, { value: own[at].values[site], deviation: own[at].deviations[site], kept: 1 })
      surface.contacts.closeness = surface.bounds.closeness = 0
    })
    this.#place.hasErrors = true
  }

  /** Draws of every slot, at `slot * count + draw`. `groundErrors` are in the vertical unit. */
  draw(count: number, scoresOf: ScoreSource, groundErrors?: Float64Array): Float64Array {
    const { levels, strata } = this
    this.#findErrors()
    if (this.#draws.length < levels.length * count) this.#draws = new Float64Array(levels.length * count)
    const draws = this.#draws
    for (let draw = 0; draw < count; draw++)
      draws[draw] = draws[strata * count + draw] = levels[0] + (groundErrors?.[draw] ?? 0)
    for (let slot = 2 * strata; slot < levels.length; slot++) {
      const structure = this.#structures.at(slot - 2 * strata)
      const scores = structure && scoresOf(slot - strata, structure.error)
      if (!scores) draws.fill(levels[slot], slot * count, (slot + 1) * count)
      else
        for (let draw = 0; draw < count; draw++)
          draws[slot * count + draw] = levels[slot] + structure.deviation * scores[draw]
    }
    for (let index = 1; index < strata; index++)
      this.#drawSurface(index, count, scoresOf(index, this.#surfaces[index - 1].error))
    return draws
  }

  #findErrors(): void {
    const { x, y, hasErrors } = this.#place
    if (hasErrors) return
    this.#place.hasErrors = true
    for (const structure of this.#structures) structure.deviation = structure.error.deviationAt(x, y)
    for (const own of this.#surfaces) {
      own.deviation =
        own.error.deviationAt(x, y) * own.surface.errorScale * localScale(own.surface.localErrors, own.nearest, x, y)
    }
  }

  #drawSurface(index: number, count: number, scores: Float64Array): void {
    const [levels, draws] = [this.levels, this.#draws]
    const { surface, references, value, deviation, bounds } = this.#surfaces[index - 1]
    const { scale } = surface.terms[0]
    const first = (this.strata + index) * count
    const middle = fromField(value, scale)
    for (let draw = 0; draw < count; draw++)
      draws[first + draw] = middle - fromField(value + deviation * scores[draw], scale)
    for (let term = 0; term < references.length; term++) {
      const { weight } = surface.terms[term]
      const reference = references[term]
      for (let draw = 0; draw < count; draw++)
        draws[first + draw] += weight * (draws[reference * count + draw] - levels[reference])
    }
    // Every draw passes through the logged contacts, and keeps within the bounds that the holes set.
    const free = this.freedom(index)
    const held = bounds.closeness
    const down = held > 0 ? surface.bounds.down[bounds.datum] : Infinity
    const up = held > 0 ? surface.bounds.up[bounds.datum] : Infinity
    const best = levels[this.strata + index]
    for (let draw = 0; draw < count; draw++) {
      const error = free * draws[first + draw]
      const level = (draws[first + draw] = best + error + held * (clamp(error, -down, up) - error))
      const ceiling = draws[(index - 1) * count + draw]
      draws[index * count + draw] = Math.min(this.limited(index, level, ceiling), ceiling)
    }
  }
}
