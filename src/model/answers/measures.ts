// A map unit's top, base, depth and thickness at one place, each with its 90% range.
import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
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
  /** The top in each of the equally likely columns; NaN in those that lack it. */
  tops: number[]
}

/** The share of the truth that a range is meant to hold. */
export const RANGE_SHARE = 0.9

/** Without surfaces, equally likely columns are those in which the unit's probability passes each of these. */
export const THRESHOLDS: number[] = range(20).map((at) => (at + 0.5) / 20)

/** The low end of a range or, with a sign of -1, the high end. Only the few values beyond it are put in order. */
function endOf(values: ArrayLike<number>, count: number, sign: number): number {
  const place = clamp(((1 - RANGE_SHARE) / 2) * count - 0.5, 0, count - 1)
  const last = Math.ceil(place)
  const lowest: number[] = []
  for (let next = 0; next < values.length; next++) {
    const value = sign * values[next]
    if (Number.isNaN(value) || (lowest.length > last && value >= lowest[last])) continue
    let at = Math.min(lowest.length, last)
    for (; at > 0 && lowest[at - 1] > value; at--) lowest[at] = lowest[at - 1]
    lowest[at] = value
  }
  const before = lowest[Math.floor(place)]
  return sign * (before + (place % 1) * (lowest[last] - before))
}

/** Each value stands for an equal share of the probability. NaN stands for none. */
export function rangeAround(best: number, values: ArrayLike<number>): Estimate {
  let count = 0
  for (let at = 0; at < values.length; at++) if (!Number.isNaN(values[at])) count++
  if (count === 0) return [best, best, best]
  return [Math.min(best, endOf(values, count, 1)), best, Math.max(best, endOf(values, count, -1) + 0)]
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

/** A unit's extent in one column. */
class UnitExtent implements Record<Quantity, number> {
  top = NaN
  base = NaN
  depth = NaN
  thickness = 0
  isMet = false

  /** Spans come from the top down. */
  add(top: number, base: number): void {
    if (top <= base) return
    if (!this.isMet) this.top = top
    this.isMet = true
    this.base = base
    this.thickness += top - base
  }

  /** `place` is where the unit would be if the column lacks it; NaN where nothing says. */
  end(ground: number, place: number): this {
    if (!this.isMet) this.top = this.base = place
    this.depth = ground - this.top
    if (this.base === -Infinity) this.base = this.thickness = NaN
    return this
  }
}

/** One column for each threshold. The unit is where the first classes are more probable than it, and the second less. */
function sampledExtents(log: VirtualLog, [members, older = []]: number[][], deepest: number): UnitExtent[] {
  const [chances, passed, { edges }] = [chancesOf(log, members), chancesOf(log, older), log]
  return THRESHOLDS.map((threshold) => {
    const extent = new UnitExtent()
    for (let at = 0; at < chances.length; at++) {
      if (chances[at] > threshold && passed[at] <= threshold) extent.add(edges[at], Math.max(edges[at + 1], deepest))
    }
    return extent.end(edges[0], NaN)
  })
}

/** A column's beds, and the place of each in the order. */
interface RankedBeds {
  beds: Bed[]
  ranks: number[]
}

interface UnitPlan {
  unit: MapUnit
  /** Its classes; and, where the order places it, those from its top down and those older than it. */
  members: number[]
  older?: number[][]
  /** Its first place in the order, and whether each stratum of that gives it beds. */
  first: number
  isMember: boolean[]
  isOrdered: boolean
}

/** Adds a unit's beds, and returns the top of the first older one, if there is any. */
function addBeds(extent: UnitExtent, { beds, ranks }: RankedBeds, { isMember, first }: UnitPlan): number {
  let place = NaN
  for (let at = 0; at < beds.length; at++) {
    if (isMember[ranks[at]]) extent.add(beds[at].top, beds[at].base)
    else if (ranks[at] > first && !beds[at].isBody && Number.isNaN(place)) place = beds[at].top
  }
  return place
}

function estimateOf(best: number, drawn: UnitExtent[], valueOf: (extent: UnitExtent) => number): Estimate {
  return drawn.length > 0 ? rangeAround(best, drawn.map(valueOf)) : [best, best, best]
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
  const plans = units.map((unit): UnitPlan => {
    const first = Math.min(...unit.strata.map((stratum) => ranks.get(stratum) ?? Infinity))
    const isOrdered = unit.strata.some((stratum) => model.strata.includes(stratum))
    // Where the order places a unit, its top and base are where it and then what is older become probable.
    const last = Math.max(...unit.strata.map((stratum) => ranks.get(stratum) ?? -1))
    const fromRank = (least: number): number[] =>
      range(classes.length).filter((rock) => (ranks.get(classes[rock].stratum) ?? -1) >= least)
    return {
      unit,
      older: isOrdered && unit.lithologies.length === 0 ? [fromRank(first), fromRank(last + 1)] : undefined,
      first,
      isOrdered,
      members: membersOf(unit, classes),
      isMember: order.map(({ stratum }) => unit.lithologies.length === 0 && unit.strata.includes(stratum)),
    }
  })
  const needsLog = units.some((unit) => !isGeometric(model, unit))

  const needsEnsemble = units.some((unit) => isGeometric(model, unit))
  const ranked = (beds: Bed[]): RankedBeds => ({ beds, ranks: beds.map(({ stratum }) => ranks.get(stratum) ?? -1) })

  return (x, y, { ground: given, ranges = true } = {}) => {
    const floor = model.floor(x, y)
    const log = needsLog ? model.log(x, y, model.bottom, { ground: given }) : undefined
    const beds = log && !model.hasSurfaces ? model.bedsOf(log) : model.beds(x, y, { ground: given })
    const [column, ground] = [ranked(beds), beds[0].top]
    const ensemble = ranges && needsEnsemble ? model.ensemble(x, y, given).map(ranked) : []
    const deepest = Math.min(ground, floor < Infinity ? floor : model.bottom)
    const floorRock = { stratum: (beds.find(({ base }) => base < deepest + 1e-6) as Bed).stratum, lithology: null }

    return plans.map((plan): Measures => {
      const { unit, older, members, isOrdered } = plan
      const best = new UnitExtent()
      const place = addBeds(best, column, plan)
      // Order says nothing of where a lithology ends, so it is taken as far down as the holes go.
      if (log && unit.lithologies.length > 0)
        for (const { rock, top, base } of log.spans) if (members.includes(rock)) best.add(top, Math.max(base, deepest))
      const { top, base, depth, thickness, isMet } = best.end(
        ground,
        Number.isNaN(place) ? Math.min(deepest, beds[beds.length - 1].top) : place,
      )
      const drawn =
        log && ranges && !isGeometric(model, unit)
          ? sampledExtents(log, older ?? [members], deepest)
          : ensemble.map((other) => {
              const extent = new UnitExtent()
              const below = addBeds(extent, other, plan)
              return extent.end(other.beds[0].top, isOrdered ? below : NaN)
            })
      const isPassed = isMet
        ? base > floor + 1e-6
        : !holds(unit, floorRock) && (top > floor || liesBelow(unit, floorRock, order))
      return {
        top: estimateOf(top, drawn, (extent) => extent.top),
        base: estimateOf(base, drawn, (extent) => extent.base),
        depth: estimateOf(depth, drawn, (extent) => extent.depth),
        thickness: estimateOf(thickness, drawn, (extent) => extent.thickness),
        present: drawn.length > 0 ? drawn.filter((extent) => extent.isMet).length / drawn.length : Number(isMet),
        extrapolated: top < floor - 1e-6,
        isMet,
        isPassed: floor < Infinity && isPassed,
        tops: drawn.map((extent) => (extent.isMet ? extent.top : NaN)),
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

/** The chance that it is there, with its top above a level. */
export function chanceAbove({ tops }: Measures, level: number): number {
  return tops.length > 0 ? tops.filter((top) => top > level).length / tops.length : 0
}

/** A range made wider by the margin that holes left out showed it to need. */
export function widened(quantity: Quantity, [low, best, high]: Estimate, margin: number): Estimate {
  const least = quantity === 'depth' || quantity === 'thickness' ? 0 : -Infinity
  return [Math.max(least, low - margin), best, high + margin]
}
