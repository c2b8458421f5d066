// A test's values in three dimensions, each unit from its own results alone.
import { max } from 'd3-array'
import { intervalAt } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import { clamp } from '../common/clamp.ts'
import type { Point3 } from '../geometry/points.ts'
import { LocalKriging, type LeftOutScore } from '../geostatistics/local-kriging.ts'
import { DEVIATIONS_FOR_90 } from '../geostatistics/normal.ts'
import type { RockClass } from '../layers/voxels.ts'
import { boundsOf, distributionFor, type Distribution } from './design-values.ts'
import type { ModelInputs } from './inputs.ts'

export interface PropertyEstimate {
  value: number
  /** Nine in ten new tests there should lie between these. Missing where the unit has too few to tell. */
  range?: [low: number, high: number]
}

export interface KrigedUnit {
  unit: string | null
  results: number
  holes: number
  /** If lognormal, the errors of `score` are those of natural logarithms. */
  distribution: Distribution
  score?: LeftOutScore
}

const FEWEST_FOR_RANGE = 5

export class UnitProperty {
  readonly #by: 'stratum' | 'lithology'
  readonly #units: Map<
    string | null,
    { kriging: LocalKriging; distribution: Distribution; floor: number; holes: number[] }
  >
  readonly #ceiling: number
  readonly #groundAt: (x: number, y: number) => number
  #column = { x: NaN, y: NaN, ground: NaN }

  constructor({ holes, metre, verticalScale }: ModelInputs, name: string, groundAt: (x: number, y: number) => number) {
    const by = holes.some(({ intervals }) => intervals.some(({ stratum }) => stratum !== null))
      ? 'stratum'
      : 'lithology'
    const results = holes.flatMap(({ path, samples, intervals }, hole) =>
      samples
        .filter(({ property }) => property === name)
        .map((sample) => ({
          ...sample,
          hole,
          at: positionAt(path, sample.depth),
          unit: intervalAt(intervals, sample.depth)?.[by] ?? null,
        })),
    )
    this.#by = by
    // A moisture content may pass 100%, but a recovery stops there.
    this.#ceiling = name.includes('%') && max(results, ({ value }) => value) === 100 ? 100 : Infinity
    this.#groundAt = groundAt
    this.#units = new Map(
      Array.from(
        Map.groupBy(results, ({ unit }) => unit),
        ([unit, own]) => {
          const distribution = distributionFor(own)
          const readings = own.map((result) => ({
            hole: result.hole,
            at: result.at,
            depth: this.#depthOf(result.at),
            bounds: boundsOf(result, distribution),
          }))
          const floor = own.every(({ value }) => value >= 0) ? 0 : -Infinity
          return [
            unit,
            {
              kriging: new LocalKriging(readings, metre, metre * verticalScale),
              distribution,
              floor,
              holes: own.map(({ hole }) => hole),
            },
          ]
        },
      ),
    )
  }

  /** Undefined where the rock's unit has no result within `reach` on the map. */
  estimate(at: Point3, rock: RockClass, reach = Infinity): PropertyEstimate | undefined {
    const unit = this.#units.get(rock[this.#by])
    if (!unit || unit.kriging.distanceTo(at[0], at[1]) > reach) return undefined
    const { mean, deviation } = unit.kriging.estimate(at, this.#depthOf(at))
    const back = (value: number): number =>
      clamp(unit.distribution === 'lognormal' ? Math.exp(value) : value, unit.floor, this.#ceiling)
    const margin = DEVIATIONS_FOR_90 * deviation
    return {
      value: back(mean),
      range: unit.holes.length < FEWEST_FOR_RANGE ? undefined : [back(mean - margin), back(mean + margin)],
    }
  }

  scores(): KrigedUnit[] {
    return Array.from(this.#units, ([unit, { kriging, distribution, holes }]) => ({
      unit,
      results: holes.length,
      holes: new Set(holes).size,
      distribution,
      score: kriging.score(),
    }))
  }

  #depthOf([x, y, z]: Point3): number {
    if (x !== this.#column.x || y !== this.#column.y) this.#column = { x, y, ground: this.#groundAt(x, y) }
    return this.#column.ground - z
  }
}
