// The stratum at a point is the geometry's. Its probability comes from draws of that geometry, corrected by how often
// such probabilities were right at the holes left out.
import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { samplingOf } from '../../geostatistics/places.ts'
import { fitPlatt, logOddsOf, plattProbability, type PlattScaling, type ScoredCase } from '../../learn/platt.ts'
import type { Bed } from '../beds.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import { countBelow, type PointColumn } from '../column.ts'
import type { Coverage } from '../coverage.ts'
import { groundSurface, type Topography } from '../ground.ts'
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

const MOST_HOLES = 250
const MOST_SAMPLES_A_HOLE = 40

/** This many samples of one hole are worth about one independent test. */
const SAMPLES_A_TEST = 6
const MOST_TESTS_A_HOLE = 4

/** Draws are usually too sure, by this much in log odds. */
const TEMPERING = 0.8

/** The doubt at the end of the deepest hole. It is half as much at a level that so many holes reach. */
const DOUBT_AT_THE_END = 0.5
const DOUBTFUL_HOLES = 2.2

/** Where so many holes reach, the doubt would be under a thousandth. */
const ENOUGH_HOLES = 50

/** A bed holds its top and not its base, however the levels were rounded. */
const ROUNDING = 1e-7

const SUREST = 0.99
const NEXT_IN_ORDER = 0.005

/** Less than this is what rounding leaves of a sum of draws. */
const NO_CHANCE = 1e-6

function scoreOf(probability: number): number {
  return TEMPERING * logOddsOf(clamp(probability, 0.03, SUREST))
}

/** The share of probability that is held back where few holes go so deep, for what none of them has met. */
function doubtFinder({ x, y, bottom }: Coverage, topography: Topography): (level: number, ground: number) => number {
  const groundAt = groundSurface(topography)
  const heights = bottom.map((level, at) => level - groundAt(x[at], y[at])).sort()
  const deepest = Math.max(1e-9, -heights[0])
  const [sureLevel, sureHeight] = [bottom, heights].map((ends) => ends.at(ENOUGH_HOLES) ?? Infinity)
  return (level, ground) => {
    if (level > sureLevel || level - ground > sureHeight) return 0
    const reaching = Math.max(countBelow(bottom, level), countBelow(heights, level - ground))
    if (reaching > 0) return DOUBT_AT_THE_END / (1 + (reaching / DOUBTFUL_HOLES) ** 2)
    const gap = Math.min(bottom[0], ground - deepest) - level
    return DOUBT_AT_THE_END + ((MOST_DOUBT - DOUBT_AT_THE_END) * gap) / (gap + deepest)
  }
}

function unitsAt(beds: Bed[], levels: Float64Array, unitOf: Map<string | null, number>): number[] {
  let bed = beds.length - 1
  const units: number[] = []
  for (; units.length < levels.length; bed--) {
    const unit = unitOf.get(beds[bed].stratum) as number
    const top = bed > 0 ? beds[bed].top : Infinity
    while (units.length < levels.length && !(levels[units.length] - ROUNDING >= top)) units.push(unit)
  }
  return units
}

export function calibrate(
  { surfaces, leftOut, readings }: FittedSurfaces,
  inputs: ModelInputs,
  { order, ground }: Setting,
  coverage: Coverage,
): Calibration {
  const geometry = new Geometry(surfaces, order, ground)
  const unitOf = new Map(order.map(({ stratum }, unit) => [stratum as string | null, unit]))
  const doubtAt = doubtFinder(coverage, ground)
  const stride = MOST_SAMPLES_A_HOLE + 1
  const chances = new Float32Array(order.length * stride)
  const holes = inputs.holes.filter(
    ({ path }, at, { length }) => path.stations.length === 0 && at % Math.ceil(length / MOST_HOLES) === 0,
  )
  const cases = holes.flatMap((hole): ScoredCase[] => {
    const [[x, y, collar], runs] = [hole.path.collar, runsOf(hole, inputs.metre)]
    const site = readings.siteOf(x, y)
    if (runs.length === 0 || site >= leftOut.slots[0].leftOut.length) return []
    const length = runs[runs.length - 1].to
    const count = Math.min(MOST_SAMPLES_A_HOLE, Math.ceil(length / inputs.step))
    const levels = Float64Array.from(range(count), (row) => collar - length + ((row + 0.5) * length) / count)
    geometry.leaveOut(x, y, site, leftOut)
    geometry.probabilities(levels, chances, stride)
    return unitsAt(geometry.beds(), levels, unitOf).flatMap((unit, row) => {
      const logged = runs.find(({ from, to }) => collar - levels[row] >= from && collar - levels[row] < to)
      const weight = Math.min(MOST_TESTS_A_HOLE, length / inputs.step / SAMPLES_A_TEST) / count
      return logged
        ? {
            score: scoreOf(chances[unit * stride + row] * (1 - doubtAt(levels[row], collar))),
            outcome: Number(unitOf.get(logged.stratum) === unit),
            weight,
          }
        : []
    })
  })
  const { spacing } = samplingOf(readings.sites, inputs.metre)
  return { scaling: fitPlatt(cases, { slope: 0.3, shift: 0.4 }), nearest: spacing / 10 }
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
  const doubtAt = doubtFinder(coverage, model.ground)
  const [totals, owns, factors] = [0, 1, 2].map(() => new Float64Array(capacity))
  const spans = new Int32Array(2 * order.length)
  const surest = plattProbability(scoreOf(SUREST), scaling)
  return ({ x, y, ground, isGroundGiven, levels }) => {
    geometry.moveTo(x, y, isGroundGiven ? ground : undefined)
    geometry.probabilities(levels, chances, capacity + 1)
    holes.find(x, y)
    const away = Math.min(1, holes.distances[0] / nearest)
    const chosen = unitsAt(geometry.beds(), levels, unitOf)
    const rows = levels.length
    buffer.clear(units)
    totals.fill(0, 0, rows)
    // Most strata have no chance in most of a column, so each is visited only from its first row to its last.
    for (let unit = 0; unit < order.length; unit++) {
      let [from, to] = [rows, 0]
      for (let row = 0, at = unit * (capacity + 1); row < rows; row++, at++) {
        if (chances[at] < NO_CHANCE) continue
        totals[row] += units[unit * capacity + row] = chances[at]
        if (to === 0) from = row
        to = row + 1
      }
      spans[2 * unit] = from
      spans[2 * unit + 1] = to
    }
    for (let row = 0, before = NaN, stated = NaN; row < rows; row++) {
      const unit = chosen[row]
      const chance = units[unit * capacity + row]
      const drawn = totals[row] > 1e-3 ? chance / totals[row] : 1
      const held = drawn * (1 - doubtAt(levels[row], ground))
      if (held !== before) stated = held >= SUREST ? surest : plattProbability(scoreOf(held), scaling)
      before = held
      owns[row] = drawn + away * (stated - drawn)
      // The rest goes to the strata that the draws put there and, a little, to those next in the order.
      const rest = totals[row] - chance + NEXT_IN_ORDER * (Number(unit > 0) + Number(unit + 1 < order.length))
      factors[row] = rest > 0 ? (1 - owns[row]) / rest : 0
    }
    for (let unit = 0; unit < order.length; unit++) {
      for (let row = spans[2 * unit]; row < spans[2 * unit + 1]; row++) units[unit * capacity + row] *= factors[row]
    }
    for (let row = 0; row < rows; row++) {
      const unit = chosen[row]
      if (unit > 0) units[(unit - 1) * capacity + row] += NEXT_IN_ORDER * factors[row]
      if (unit + 1 < order.length) units[(unit + 1) * capacity + row] += NEXT_IN_ORDER * factors[row]
      units[unit * capacity + row] = owns[row]
    }
    return chosen
  }
}
