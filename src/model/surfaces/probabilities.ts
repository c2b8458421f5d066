// The stratum at a point is the geometry's. Its probability comes from draws of that geometry, corrected by how often
// such probabilities were right at the holes left out.
import { max, min, range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { samplingOf } from '../../geostatistics/patches.ts'
import { fitPlatt, logOddsOf, plattProbability, type PlattScaling, type ScoredCase } from '../../learn/platt.ts'
import type { Bed } from '../beds.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { PointColumn } from '../column.ts'
import type { ModelInputs } from '../inputs.ts'
import type { FittedModel } from '../method.ts'
import { MOST_DOUBT } from '../neighbours/undrilled.ts'
import type { Setting } from '../setting.ts'
import type { FittedSurfaces } from './fit.ts'
import { Geometry } from './geometry.ts'
import { runsOf } from './readings.ts'

export interface Calibration {
  scaling: PlattScaling
  /** The scaling fades out this near to a hole, where the log is certain. */
  nearest: number
}

const MOST_HOLES = 400
const MOST_SAMPLES_A_HOLE = 60

/** This many samples of one hole are worth about one independent test. */
const SAMPLES_A_TEST = 6

/** A bed holds its top and not its base, however the levels were rounded. */
const ROUNDING = 1e-7

function scoreOf(probability: number): number {
  return logOddsOf(clamp(probability, 0.03, 0.99))
}

function unitsAt(beds: Bed[], levels: Float64Array, unitOf: Map<string | null, number>): number[] {
  let bed = beds.length - 1
  return Array.from(levels, (level) => {
    while (bed > 0 && level - ROUNDING >= beds[bed].top) bed--
    return unitOf.get(beds[bed].stratum) as number
  })
}

export function calibrate(
  { surfaces, leftOut, readings }: FittedSurfaces,
  inputs: ModelInputs,
  { order, ground }: Setting,
): Calibration {
  const geometry = new Geometry(surfaces, order, ground)
  const unitOf = new Map(order.map(({ stratum }, unit) => [stratum as string | null, unit]))
  const stride = MOST_SAMPLES_A_HOLE + 1
  const chances = new Float32Array(order.length * stride)
  const holes = inputs.holes.filter(
    ({ path }, at, { length }) => path.stations.length === 0 && at % Math.ceil(length / MOST_HOLES) === 0,
  )
  const cases = holes.flatMap((hole): ScoredCase[] => {
    const [[x, y, collar], runs] = [hole.path.collar, runsOf(hole, inputs.metre)]
    const site = readings.siteOf(x, y, true)
    if (runs.length === 0 || site >= leftOut.slots[0].leftOut.length) return []
    const length = runs[runs.length - 1].to
    const count = Math.min(MOST_SAMPLES_A_HOLE, Math.ceil(length / inputs.step))
    const levels = Float64Array.from(range(count), (row) => collar - length + ((row + 0.5) * length) / count)
    geometry.leaveOut(x, y, site, leftOut)
    geometry.probabilities(levels, chances, stride)
    return unitsAt(geometry.beds(), levels, unitOf).flatMap((unit, row) => {
      const logged = runs.find(({ from, to }) => collar - levels[row] >= from && collar - levels[row] < to)
      const weight = length / inputs.step / count / SAMPLES_A_TEST
      return logged
        ? { score: scoreOf(chances[unit * stride + row]), outcome: Number(unitOf.get(logged.stratum) === unit), weight }
        : []
    })
  })
  const { spacing } = samplingOf(readings.sites, inputs.metre)
  return { scaling: fitPlatt(cases, { slope: 0.3, shift: 0.5 }), nearest: spacing / 10 }
}

/** Fills the first stage of a buffer, and returns the unit that the geometry has at each level. */
export function firstStage(
  model: FittedModel,
  geometry: Geometry,
  { scaling, nearest }: Calibration,
  buffer: ColumnBuffer,
): (column: PointColumn) => number[] {
  const { order, coverage } = model
  const { units, capacity } = buffer
  const unitOf = new Map(order.map(({ stratum }, unit) => [stratum as string | null, unit]))
  const holes = new NearestSweep(coverage.x, coverage.y, 1)
  const chances = new Float32Array(order.length * (capacity + 1))
  const lowest = min(coverage.bottom) as number
  const drilled = Math.max(model.step, (max(model.ground.collars.z) as number) - lowest)
  return ({ x, y, ground, isGroundGiven, levels }) => {
    geometry.moveTo(x, y, isGroundGiven ? ground : undefined)
    geometry.probabilities(levels, chances, capacity + 1)
    holes.find(x, y)
    const away = Math.min(1, holes.distances[0] / nearest)
    const chosen = unitsAt(geometry.beds(), levels, unitOf)
    buffer.clear(units)
    chosen.forEach((unit, row) => {
      let total = 0
      for (let other = 0; other < order.length; other++) total += Math.max(0, chances[other * (capacity + 1) + row])
      const drawn = total > 1e-3 ? clamp(chances[unit * (capacity + 1) + row] / total, 0, 1) : 1
      // Below the deepest hole lie strata that nobody has logged.
      const gap = Math.max(0, lowest - levels[row])
      const own =
        (drawn + away * (plattProbability(scoreOf(drawn), scaling) - drawn)) *
        (1 - (MOST_DOUBT * gap) / (gap + drilled))
      // The rest goes to the strata that the draws put there and, a little, to those next in the order.
      let rest = 0
      for (let other = 0; other < order.length; other++) {
        if (other !== unit)
          rest += units[other * capacity + row] =
            Math.max(0, chances[other * (capacity + 1) + row]) + (Math.abs(other - unit) === 1 ? 0.005 : 0)
      }
      for (let other = 0; rest > 0 && other < order.length; other++) units[other * capacity + row] *= (1 - own) / rest
      units[unit * capacity + row] = own
    })
    return chosen
  }
}
