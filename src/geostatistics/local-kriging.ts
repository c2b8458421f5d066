// Kriging in three dimensions from the nearest readings, about a trend with depth.
import { bisector, extent, least, range, sort, sum } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { Point3 } from '../geometry/points.ts'
import { fitCensored, withinBounds, type ValueLimits } from './censored.ts'
import { Cholesky } from './cholesky.ts'
import { DEVIATIONS_FOR_90, logUpperTail } from './normal.ts'
import { samplingOf, sweepOf } from './places.ts'

export interface PlacedReading {
  hole: number
  at: Point3
  /** Below the ground. */
  depth: number
  bounds: ValueLimits
}

export interface KrigedValue {
  mean: number
  /** Of a new reading, so that it includes their scatter. */
  deviation: number
}

/** Each hole is left out in turn. The errors are root mean squares. */
export interface LeftOutScore {
  error: number
  /** Of the trend alone. */
  plainError: number
  /** The share of readings that lie within, or are bounded so as to allow, the 90% range. */
  covered: number
}

/** An exponential covariance, with a sill of one. */
interface Structure {
  across: number
  down: number
  nugget: number
}

interface Residual extends PlacedReading {
  value: number
  /** What a bound leaves unknown, as a share of the sill. */
  doubt: number
}

const byLevel = bisector(({ at }: Residual) => at[2])

const HOLES = 6
const FROM_EACH = 3
const FITTED_ON = 80
const SCORED_ON = 2000
const FEWEST_FOR_TREND = 8
const FEWEST_TO_FIT = 12

function spaced<Item>(items: Item[], most: number): Item[] {
  return items.length <= most ? items : range(most).map((at) => items[Math.floor(((at + 0.5) * items.length) / most)])
}

/** Minus the log likelihood, but for a constant. */
function misfitOf([low, high]: ValueLimits, { mean, deviation }: KrigedValue): number {
  if (low === high) return Math.log(deviation) + 0.5 * ((low - mean) / deviation) ** 2
  return -logUpperTail(high === Infinity ? (low - mean) / deviation : (mean - high) / deviation)
}

export class LocalKriging {
  readonly #trendAt: (depth: number) => number
  readonly #deviation: number
  readonly #residuals: Residual[]
  /** Each is one upright stretch of a hole, in order of level. */
  readonly #profiles: Residual[][]
  readonly #sweep: NearestSweep
  readonly #factor = new Cholesky(HOLES * FROM_EACH)
  readonly #reduced = new Float64Array(HOLES * FROM_EACH)
  #factored: Residual[] = []
  #structure: Structure

  /** `metre` is the length of one in the vertical unit, and `planMetre` in the horizontal. */
  constructor(readings: PlacedReading[], metre: number, planMetre: number) {
    const [bounds, depths] = [readings.map((reading) => reading.bounds), readings.map(({ depth }) => depth)]
    const measured = bounds.filter(([low, high]) => low === high).length
    // With next to nothing measured a censored fit runs away, so the limits stand for the values.
    const fitted =
      measured < Math.max(2, 0.2 * readings.length)
        ? bounds.map(([low, high]): ValueLimits => (Number.isFinite(low) ? [low, low] : [high, high]))
        : bounds
    const sloping = fitCensored(fitted, depths)
    const hasSlope =
      measured >= FEWEST_FOR_TREND && Math.abs(sloping.slope) * Math.sqrt(sloping.spread) > 2 * sloping.deviation
    const { mean, centre, slope, deviation } = hasSlope ? sloping : fitCensored(fitted)
    const [shallowest, deepest] = extent(depths) as [number, number]
    this.#trendAt = (depth) => mean + slope * (clamp(depth, shallowest, deepest) - centre)
    this.#deviation = deviation
    this.#residuals = readings.map((reading) => {
      const trend = this.#trendAt(reading.depth)
      const [value, variance] = withinBounds(reading.bounds, trend, deviation)
      return { ...reading, value: value - trend, doubt: variance / deviation ** 2 || 0 }
    })
    const stretchOf = ({ hole, at: [x, y] }: PlacedReading): string =>
      [hole, ...[x, y].map((value) => Math.round(value / (10 * planMetre)))].join()
    this.#profiles = Array.from(Map.groupBy(this.#residuals, stretchOf).values(), (own) => sort(own, ({ at }) => at[2]))
    const places = this.#profiles.map(([{ at }]) => ({ x: at[0], y: at[1] }))
    this.#sweep = sweepOf(places, 2 * HOLES)
    const { spacing } = samplingOf(places, planMetre)
    this.#structure = { across: 2 * spacing, down: 4 * metre, nugget: 0.4 }
    if (readings.length >= FEWEST_TO_FIT && deviation > 0) this.#fit(spacing, metre)
  }

  /** How far the nearest reading lies on the map. */
  distanceTo(x: number, y: number): number {
    this.#sweep.find(x, y)
    return this.#sweep.distances[0]
  }

  estimate(at: Point3, depth: number): KrigedValue {
    return this.#from(this.#near(at), at, depth)
  }

  /** Undefined with under three holes, or nothing measured. */
  score(): LeftOutScore | undefined {
    const tried = spaced(this.#residuals, SCORED_ON).map((own) => ({
      ...own,
      found: this.#from(
        this.#near(own.at, ({ hole }) => hole === own.hole),
        own.at,
        own.depth,
      ),
    }))
    const measured = tried.filter(({ bounds }) => bounds[0] === bounds[1])
    if (new Set(measured.map(({ hole }) => hole)).size < 3) return undefined
    const errorOf = (estimate: (one: (typeof tried)[number]) => number): number =>
      Math.sqrt(sum(measured, (one) => (one.bounds[0] - estimate(one)) ** 2) / measured.length)
    const inside = tried.filter(
      ({ bounds: [low, high], found: { mean, deviation } }) =>
        low <= mean + DEVIATIONS_FOR_90 * deviation && high >= mean - DEVIATIONS_FOR_90 * deviation,
    )
    return {
      error: errorOf(({ found }) => found.mean),
      plainError: errorOf(({ depth }) => this.#trendAt(depth)),
      covered: inside.length / tried.length,
    }
  }

  /** Takes the structure that best predicts some readings, both without their own hole and with the rest of it. */
  #fit(spacing: number, metre: number): void {
    const trials = spaced(this.#residuals, FITTED_ON).flatMap((own) => [
      { own, near: this.#near(own.at, ({ hole }) => hole === own.hole) },
      { own, near: this.#near(own.at, (other) => other === own) },
    ])
    const structures = [0.25, 1, 3, 10].flatMap((across) =>
      [1, 4, 16].flatMap((down) =>
        [0.05, 0.25, 0.5, 0.8].map((nugget) => ({ across: across * spacing, down: down * metre, nugget })),
      ),
    )
    this.#structure = least(structures, (structure) => {
      ;[this.#structure, this.#factored] = [structure, []]
      return sum(trials, ({ own, near }) => misfitOf(own.bounds, this.#from(near, own.at, own.depth)))
    }) as Structure
    this.#factored = []
  }

  #near([x, y, z]: Point3, ignores?: (reading: Residual) => boolean): Residual[] {
    const near: Residual[] = []
    const found = this.#sweep.find(x, y)
    for (let rank = 0, used = 0; rank < found && used < HOLES; rank++) {
      const profile = this.#profiles[this.#sweep.points[rank]]
      const first = clamp(byLevel.center(profile, z) - 1, 0, Math.max(0, profile.length - FROM_EACH))
      const taken = profile.slice(first, first + FROM_EACH).filter((reading) => !ignores?.(reading))
      if (taken.length > 0) used++
      near.push(...taken)
    }
    return near
  }

  #from(near: Residual[], at: Point3, depth: number): KrigedValue {
    const { across, down, nugget } = this.#structure
    const [factor, reduced] = [this.#factor, this.#reduced]
    const reduceAt = (point: Point3): number => {
      for (let other = 0; other < factor.size; other++) {
        const [x, y, z] = near[other].at
        factor.row[other] =
          (1 - nugget) *
          Math.exp(-Math.sqrt(((x - point[0]) ** 2 + (y - point[1]) ** 2) / across ** 2 + ((z - point[2]) / down) ** 2))
      }
      return factor.reduce()
    }
    if (near.length !== factor.size || near.some((reading, rank) => reading !== this.#factored[rank])) {
      factor.size = 0
      for (const reading of near) factor.append(1 + reading.doubt - reduceAt(reading.at))
      reduced.set(near.map(({ value }) => value))
      factor.reduce(reduced)
      this.#factored = near
    }
    const explained = reduceAt(at)
    let mean = this.#trendAt(depth)
    for (let rank = 0; rank < factor.size; rank++) mean += factor.row[rank] * reduced[rank]
    return { mean, deviation: this.#deviation * Math.sqrt((1 - explained) * (1 + 1 / this.#residuals.length)) }
  }
}
