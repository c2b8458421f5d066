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
  tops: Float64Array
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

/** A unit's extent in each of several columns, of which the first is the best model's. */
class Extents implements Record<Quantity, Float64Array> {
  readonly top: Float64Array
  readonly base: Float64Array
  readonly depth: Float64Array
  readonly thickness: Float64Array
  /** How many of the columns after the first have the unit, and whether the first has. */
  met = 0
  isMet = false
  #column = 0

  constructor(columns: number) {
    const all = new Float64Array(4 * columns)
    ;[this.top, this.base, this.depth, this.thickness] = [0, 1, 2, 3].map((at) =>
      all.subarray(at * columns, (at + 1) * columns),
    )
  }

  /** Spans come from the top down. */
  add(top: number, base: number): void {
    const at = this.#column
    if (top <= base) return
    if (this.thickness[at] === 0) this.top[at] = top
    this.base[at] = base
    this.thickness[at] += top - base
  }

  /** `place` is where the unit would be if the column lacks it; NaN where nothing says. */
  endColumn(ground: number, place: number): void {
    const at = this.#column++
    if (this.thickness[at] === 0) this.top[at] = this.base[at] = place
    else if (at === 0) this.isMet = true
    else this.met++
    this.depth[at] = ground - this.top[at]
    if (this.base[at] === -Infinity) this.base[at] = this.thickness[at] = NaN
  }
}

/** One column for each threshold. The unit is where the first classes are more probable than it, and the second less. */
function addSampled(extents: Extents, log: VirtualLog, [members, older = []]: number[][], deepest: number): void {
  const [chances, passed, { edges }] = [chancesOf(log, members), chancesOf(log, older), log]
  for (const threshold of THRESHOLDS) {
    for (let at = 0; at < chances.length; at++) {
      if (chances[at] > threshold && passed[at] <= threshold) extents.add(edges[at], Math.max(edges[at + 1], deepest))
    }
    extents.endColumn(edges[0], NaN)
  }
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
      isMember: order.map(({ stratum }) => unit.strata.includes(stratum)),
    }
  })
  const needsLog = units.some((unit) => !isGeometric(model, unit))

  return (x, y, { ground: given, ranges = true } = {}) => {
    const floor = model.floor(x, y)
    const log = needsLog ? model.log(x, y, model.bottom, { ground: given }) : undefined
    const beds = log && !model.hasSurfaces ? model.bedsOf(log) : model.beds(x, y, { ground: given })
    const ground = beds[0].top
    const ensemble = ranges && units.some((unit) => isGeometric(model, unit)) ? model.ensemble(x, y, given) : []
    const deepest = Math.min(ground, floor < Infinity ? floor : model.bottom)
    const atFloor = beds.find(({ base }) => base < deepest + 1e-6) as Bed

    const columns = [beds, ...ensemble].map((column) => ({
      column,
      ranks: column.map(({ stratum }) => ranks.get(stratum) ?? -1),
    }))

    return plans.map(({ unit, older, first, members, isOrdered, isMember }): Measures => {
      const isSampled = log !== undefined && !isGeometric(model, unit)
      const drawn = isSampled ? Number(ranges) * THRESHOLDS.length : ensemble.length
      const extents = new Extents(1 + drawn)
      for (let draw = 0; draw < (isSampled ? 1 : columns.length); draw++) {
        const { column, ranks: own } = columns[draw]
        let place = NaN
        for (let bed = 0; bed < column.length; bed++) {
          if (isMember[own[bed]] && unit.lithologies.length === 0) extents.add(column[bed].top, column[bed].base)
          else if (own[bed] > first && !column[bed].isBody && Number.isNaN(place)) place = column[bed].top
        }
        // Order says nothing of where a lithology ends, so it is taken as far down as the holes go.
        for (const { rock, top, base } of log && unit.lithologies.length > 0 ? log.spans : [])
          if (members.includes(rock)) extents.add(top, Math.max(base, deepest))
        if (draw === 0 && Number.isNaN(place)) place = Math.min(deepest, beds[beds.length - 1].top)
        extents.endColumn(column[0].top, draw === 0 || isOrdered ? place : NaN)
      }
      if (log && isSampled && ranges) addSampled(extents, log, older ?? [members], deepest)
      const [top, base, depth, thickness] = QUANTITIES.map((quantity) =>
        rangeAround(extents[quantity][0], extents[quantity].subarray(1)),
      )
      const { isMet, met } = extents
      const floorRock = { stratum: atFloor.stratum, lithology: null }
      const isAbsent = !holds(unit, floorRock) && (top[1] > floor || liesBelow(unit, floorRock, order))
      return {
        top,
        base,
        depth,
        thickness,
        present: drawn > 0 ? met / drawn : Number(isMet),
        extrapolated: top[1] < floor - 1e-6,
        isMet,
        isPassed: floor < Infinity && (isMet ? base[1] > floor + 1e-6 : isAbsent),
        tops: extents.top.subarray(1).map((level, draw) => (extents.thickness[draw + 1] === 0 ? NaN : level)),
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
