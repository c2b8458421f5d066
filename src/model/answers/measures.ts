// A map unit's top, base, depth and thickness at one place, each with its 90% range.
import { range } from 'd3-array'
import type { Bed } from '../beds.ts'
import type { GroundModel } from '../ground-model.ts'
import type { VirtualLog } from '../virtual-log.ts'
import { holds, liesBelow, membersOf, type MapUnit } from './map-units.ts'

export const QUANTITIES = ['top', 'base', 'depth', 'thickness'] as const
export type Quantity = (typeof QUANTITIES)[number]

export type Estimate = [low: number, best: number, high: number]

/**
 * Where a unit repeats, these are its first top, its last base and its summed thickness. Where it is absent, its top
 * and base meet. The oldest stratum has no base, and so no thickness: those are NaN.
 */
export interface Measures extends Record<Quantity, Estimate> {
  /** The probability that it is there at all. */
  present: number
  /** Whether the top lies far from the holes, or below those near it. */
  extrapolated: boolean
  /** Whether the best model has it there, and whether the holes around go deep enough to show all of it. */
  isMet: boolean
  isPassed: boolean
  /** The top in each of the equally likely columns, ascending. */
  tops: number[]
}

/** The share of the truth that a range is meant to hold. */
export const RANGE_SHARE = 0.9

/** Without surfaces, equally likely columns are those in which the unit's probability passes each of these. */
export const THRESHOLDS: number[] = range(20).map((at) => (at + 0.5) / 20)

interface Span {
  top: number
  base: number
}

/** Each value stands for an equal share of the probability. */
export function rangeAround(best: number, values: ArrayLike<number>): Estimate {
  const sorted = Float64Array.from(values)
    .filter((value) => !Number.isNaN(value))
    .sort()
  const at = (share: number): number => {
    const place = Math.max(0, Math.min(sorted.length - 1, share * sorted.length - 0.5))
    return (
      sorted[Math.floor(place)] + (place % 1 && (place % 1) * (sorted[Math.ceil(place)] - sorted[Math.floor(place)]))
    )
  }
  if (sorted.length === 0) return [best, best, best]
  return [Math.min(best, at((1 - RANGE_SHARE) / 2)), best, Math.max(best, at((1 + RANGE_SHARE) / 2))]
}

/** Whether surfaces give the unit exactly, with no need to sample lithologies. */
export function isGeometric(model: GroundModel, { lithologies }: MapUnit): boolean {
  return model.hasSurfaces && lithologies.length === 0
}

/** For each sample of a log, the probability of any of these classes. */
export function chancesOf({ edges, joint }: VirtualLog, members: number[]): number[] {
  const classes = joint.length / (edges.length - 1)
  return range(edges.length - 1).map((sample) =>
    members.reduce((total, rock) => total + joint[sample * classes + rock], 0),
  )
}

/** `place` is where the unit would be; NaN where nothing says. */
function extentOf(spans: Span[], place: number, ground: number): Record<Quantity, number> {
  const [top, base] = spans.length > 0 ? [spans[0].top, spans[spans.length - 1].base] : [place, place]
  const thickness = spans.reduce((total, span) => total + span.top - span.base, 0)
  const isOpen = base === -Infinity
  return { top, depth: ground - top, base: isOpen ? NaN : base, thickness: isOpen ? NaN : thickness }
}

export interface MeasureOptions {
  ground?: number
  /** Without ranges it is several times quicker. */
  ranges?: boolean
}

export function measurer(
  model: GroundModel,
  units: MapUnit[],
): (x: number, y: number, options?: MeasureOptions) => Measures[] {
  const { classes, order } = model.model
  const ranks = new Map<string | null, number>(order.map(({ stratum }, rank) => [stratum, rank]))
  const plans = units.map((unit) => {
    const first = Math.min(...unit.strata.map((stratum) => ranks.get(stratum) ?? Infinity))
    const isMember = new Set<string | null>(unit.strata)
    return {
      unit,
      members: membersOf(unit, classes),
      isOrdered: unit.strata.some((stratum) => model.strata.includes(stratum)),
      spansIn: (beds: Bed[]): Span[] => beds.filter(({ stratum }) => isMember.has(stratum)),
      placeIn: (beds: Bed[]): number | undefined =>
        beds.find(({ stratum, isBody }) => !isBody && (ranks.get(stratum) ?? -1) > first)?.top,
    }
  })
  const needsLog = units.some((unit) => !isGeometric(model, unit))

  return (x, y, { ground: given, ranges = true } = {}) => {
    const floor = model.floor(x, y)
    const log = needsLog ? model.log(x, y, model.bottom, given) : undefined
    const beds = log && !model.hasSurfaces ? model.bedsOf(log) : model.beds(x, y, { ground: given })
    const ground = beds[0].top
    const ensemble = ranges && units.some((unit) => isGeometric(model, unit)) ? model.ensemble(x, y, given) : []
    const deepest = Math.min(ground, floor < Infinity ? floor : model.bottom)
    const atFloor = beds.find(({ base }) => base < deepest + 1e-6) as Bed

    return plans.map(({ unit, members, isOrdered, spansIn, placeIn }): Measures => {
      // Order says nothing of where a lithology ends, so it is taken as far down as the holes go.
      const drilled = (spans: Span[]): Span[] =>
        spans.filter(({ top }) => top > deepest).map(({ top, base }) => ({ top, base: Math.max(base, deepest) }))
      const own =
        log && unit.lithologies.length > 0
          ? drilled(log.spans.filter(({ rock }) => members.includes(rock)))
          : spansIn(beds)
      const best = extentOf(own, placeIn(beds) ?? Math.min(deepest, beds[beds.length - 1].top), ground)
      let drawn = ensemble.map((other) => {
        const spans = spansIn(other)
        return { spans, ...extentOf(spans, isOrdered ? (placeIn(other) ?? NaN) : NaN, other[0].top) }
      })
      if (log && !isGeometric(model, unit)) {
        const chances = ranges ? chancesOf(log, members) : []
        const spansOver = (threshold: number): Span[] =>
          chances.flatMap((chance, at) => (chance > threshold ? { top: log.edges[at], base: log.edges[at + 1] } : []))
        drawn = (ranges ? THRESHOLDS : [])
          .map((threshold) => drilled(spansOver(threshold)))
          .map((spans) => ({ spans, ...extentOf(spans, NaN, ground) }))
      }
      const estimate = (quantity: Quantity): Estimate =>
        rangeAround(
          best[quantity],
          drawn.map((other) => other[quantity]),
        )
      const isMet = own.length > 0
      return {
        top: estimate('top'),
        base: estimate('base'),
        depth: estimate('depth'),
        thickness: estimate('thickness'),
        present: drawn.length > 0 ? drawn.filter(({ spans }) => spans.length > 0).length / drawn.length : Number(isMet),
        extrapolated: best.top < floor - 1e-6,
        isMet,
        isPassed:
          floor < Infinity &&
          (isMet
            ? best.base > floor + 1e-6
            : !holds(unit, { stratum: atFloor.stratum, lithology: null }) &&
              (best.top > floor || liesBelow(unit, { stratum: atFloor.stratum, lithology: null }, order))),
        tops: drawn
          .map(({ top }) => top)
          .filter((top) => !Number.isNaN(top))
          .sort((a, b) => a - b),
      }
    })
  }
}

export function measure(
  model: GroundModel,
  x: number,
  y: number,
  units: MapUnit[],
  options?: MeasureOptions,
): Measures[] {
  return measurer(model, units)(x, y, options)
}

/** What a map shows: NaN where the unit is absent, or the holes stop too short to tell. */
export function mapped(measures: Measures, quantity: Quantity, extrapolated = false): Estimate {
  const { isMet, isPassed } = measures
  const isKnown = extrapolated || (quantity === 'top' || quantity === 'depth' ? !measures.extrapolated : isPassed)
  return isKnown && (isMet || quantity === 'thickness') ? measures[quantity] : [NaN, NaN, NaN]
}

/** The chance that the top lies above a level. */
export function chanceAbove({ tops }: Measures, level: number): number {
  return tops.length > 0 ? tops.filter((top) => top > level).length / tops.length : 0
}

/** A range made wider by the margin that holes left out showed it to need. */
export function widened(quantity: Quantity, [low, best, high]: Estimate, margin: number): Estimate {
  const least = quantity === 'depth' || quantity === 'thickness' ? 0 : -Infinity
  return [Math.max(least, low - margin), best, high + margin]
}
