// The chance that a hole meets a unit between two depths, corrected by the holes that validation left out.
import { range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { fitPlatt, logOddsOf, plattProbability } from '../../learn/platt.ts'
import { holds, membersOf, type MapUnit } from './map-units.ts'

export type Depths = [from: number, to: number]

/** A hole's log beside what a model that had not seen it expected. Depths are vertical, from the ground. */
export interface Forecast {
  beds: (RockClass & { from: number; to: number })[]
  /** The first point is half of this below the ground, and the rest follow at this spacing. */
  spacing: number
  /** In `FORECAST_STEPS`, at `point * classes + class`. */
  chances: Uint8Array
  /** How much of a hole it counts as. Holes left out side by side are all wrong or right together. */
  share: number
}

/** The forecasts of one fold's model, which has classes of its own. */
export interface Forecasts {
  classes: RockClass[]
  holes: Forecast[]
}

export const FORECAST_STEPS = 255

export interface ChanceQuery {
  unit: MapUnit
  depths: Depths
  /** The mean thickness of the unit's logged beds. */
  bedThickness: number
}

/** The log odds of the model's own chance are multiplied by `slope`, and then moved by `shift`. */
export interface ChanceCorrection {
  shift: number
  slope: number
  /** Those it was fitted on. One that is crowded, or logs only part of the depths, counts as part of a hole. */
  holes: number
}

interface Outcome {
  chance: number
  met: boolean
  weight: number
}

/** No chance is taken as nearer than this to 0 or 1. */
const SUREST = 0.002

/** How far the shift and the slope usually lie from 0 and 1. These keep a few holes from deciding much. */
const USUAL_SHIFT = 1
const USUAL_SLOPE = 0.3

export function meanBedThickness(logs: Forecast['beds'][], unit: MapUnit): number {
  let [length, count] = [0, 0]
  for (const beds of logs) {
    beds.forEach((bed, at) => {
      if (!holds(unit, bed)) return
      length += Math.abs(bed.to - bed.from)
      if (at === 0 || !holds(unit, beds[at - 1])) count++
    })
  }
  return length / count || Infinity
}

/**
 * The chance of meeting the unit anywhere in a stretch of hole. The likeliest level alone would understate it, for a
 * bed may lie at another; so further beds are taken to arrive at random, half as often as the expected thickness
 * implies, the other half being the bed already counted.
 */
export function chanceOfAny(chances: number[], length: number, bedThickness: number): number {
  const beds = (sum(chances) * length) / chances.length / bedThickness
  return 1 - Math.max(0, 1 - Math.max(...chances)) * Math.exp(-beds / 2)
}

/** A hole is judged on the part of the depths that it logs. To drop short holes would drop those that stopped on rock. */
export function outcomesOf({ classes, holes }: Forecasts, { unit, depths, bedThickness }: ChanceQuery): Outcome[] {
  const members = membersOf(unit, classes)
  const kind = unit.lithologies.length > 0 ? 'lithology' : 'stratum'
  return holes.flatMap(({ beds, spacing, chances, share }) => {
    const logged = beds
      .map((bed) => ({ ...bed, from: Math.max(bed.from, depths[0]), to: Math.min(bed.to, depths[1]) }))
      .filter((bed) => bed.to > bed.from && (bed[kind] !== null || holds(unit, bed)))
    const points = new Set(logged.flatMap(({ from, to }) => range(Math.floor(from / spacing), to / spacing)))
    if (points.size === 0) return []
    const expected = Array.from(
      points,
      (point) => sum(members, (rock) => chances[point * classes.length + rock]) / FORECAST_STEPS,
    )
    const length = sum(logged, ({ from, to }) => to - from)
    return {
      chance: chanceOfAny(expected, length, bedThickness),
      met: logged.some((bed) => holds(unit, bed)),
      weight: (share * length) / (depths[1] - depths[0]),
    }
  })
}

function logOdds(chance: number): number {
  return logOddsOf(clamp(chance, SUREST, 1 - SUREST))
}

export function corrected(chance: number, correction: ChanceCorrection): number {
  return plattProbability(logOdds(chance), correction)
}

export function fitCorrection(outcomes: Outcome[]): ChanceCorrection {
  const cases = outcomes.map(({ chance, met, weight }) => ({ score: logOdds(chance), outcome: Number(met), weight }))
  return {
    ...fitPlatt(cases, { slope: USUAL_SLOPE, shift: USUAL_SHIFT }),
    holes: sum(outcomes, ({ weight }) => weight),
  }
}
