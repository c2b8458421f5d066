import { labelsOf } from '../answers/map-units.ts'
import { rangeAround } from '../answers/measures.ts'
import { withBed, type Bed } from '../beds.ts'
import type { GroundModel } from '../ground-model.ts'
import { profileOf, type ProfileAt } from './profile.ts'

/** The best model, or the one that has every surface at the low or the high end of its 90% range. */
export type ModelEstimate = 'best' | 'low' | 'high'

/** Bodies stay as in the best model, and so does what a reverse fault repeats. */
function bedsAtEnd(model: GroundModel, x: number, y: number, end: 0 | 2): Bed[] {
  const [best, ensemble] = [model.beds(x, y), model.ensemble(x, y)]
  const ranks = new Map<string | null, number>(model.strata.map((name, rank) => [name, rank]))
  const rankOf = ({ stratum, isBody }: Bed): number => (isBody ? -1 : (ranks.get(stratum) ?? -1))
  const topIn = (beds: Bed[], rank: number): number => beds.find((bed) => rankOf(bed) >= rank)?.top ?? NaN
  const layered = best.filter((bed) => rankOf(bed) >= 0)
  const repeat = layered.findIndex((bed, at) => at > 0 && rankOf(bed) < rankOf(layered[at - 1]))
  const repeated = repeat < 0 ? [] : layered.slice(repeat)
  let roof = best[0].top
  const tops = model.strata.map((_, rank) => {
    const level = rangeAround(
      topIn(best, rank),
      ensemble.map((column) => topIn(column, rank)),
    )[end]
    if (rank > 0) roof = Math.min(roof, Number.isNaN(level) ? -Infinity : level)
    return Math.max(roof, repeated[0]?.top ?? -Infinity)
  })
  const moved = model.strata
    .map((stratum, rank): Bed => ({
      stratum,
      top: tops[rank],
      base: tops[rank + 1] ?? repeated[0]?.top ?? -Infinity,
      block: 0,
      isBody: false,
    }))
    .filter(({ top, base }) => top > base)
  return best
    .filter(({ isBody }) => isBody)
    .reduce((beds, body) => withBed(beds, { ...body, base: Math.max(body.base, -1e9) }), [...moved, ...repeated])
}

/** The strata or, where the logs have none, the lithologies, from the ground or `roof` down to `base`. */
export function modelProfiles(
  model: GroundModel,
  base: number,
  estimate: ModelEstimate,
  roof = Infinity,
): { units: string[]; profileAt: ProfileAt } {
  const { classes } = model.model
  const strata = labelsOf(classes, 'stratum')
  const units = strata.length > 0 ? strata : labelsOf(classes, 'lithology')
  const bedsAt = (x: number, y: number): { stratum: string | null; top: number }[] => {
    if (estimate !== 'best') return bedsAtEnd(model, x, y, estimate === 'low' ? 0 : 2)
    if (model.hasSurfaces) return model.beds(x, y)
    return model
      .log(x, y, base)
      .spans.map(({ rock, top }) => ({ stratum: classes[rock][strata.length > 0 ? 'stratum' : 'lithology'], top }))
  }
  // Ground of no named unit comes after them all.
  const numbers = new Map<string | null, number>(units.map((name, at) => [name, at]))
  return {
    units,
    profileAt(x, y) {
      const beds = bedsAt(x, y).map(({ stratum, top }) => ({
        unit: numbers.get(stratum) ?? units.length,
        top: Math.min(top, roof),
      }))
      return profileOf(beds.length > 0 ? beds : [{ unit: units.length, top: base }], base)
    },
  }
}
