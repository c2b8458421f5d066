// Each pick against what kriging expects of it from earlier picks nearby (Vecchia's approximation). On whole surfaces
// these contrasts are independent and about 1 in size, so the likelihood of any fault is a sum over those that it parts.
import { extent, median, range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { Cholesky } from '../../geostatistics/cholesky.ts'
import { takePicks, type Picks } from '../picks.ts'
import { roundingInterval } from '../step/rounding.ts'
import { tabulate, type ContactTable, type SiteContacts } from './contacts.ts'
import { costOf, scaleOf } from './likelihood.ts'
import { findSeries, type Series } from './series.ts'
import Flatbush from 'flatbush'

/** A line, and how far right of it a fault lies for each unit below `level`. */
export interface Course {
  line: Point2[]
  level: number
  lean: number
}

const FEWEST_PICKS = 6
/** A pick is kriged from so many holes: by level, or by the thickness under the pick above it. */
const [BY_LEVEL, BY_THICKNESS] = [14, 8]
/** Of a surface with more picks, only so many around each place on the lines are used. */
const [MOST_PICKS, PICKS_AROUND] = [2500, 100]
const SAMPLED = 140
/** The variance of a surface's level and of the dip, against that of the folds: as good as unknown. */
const UNKNOWN = 1e4
export function spanOf(values: Iterable<number>): number {
  const [low = 0, high = 0] = extent(values)
  return high - low
}

function indexOf({ x, y }: Pick<Picks, 'x' | 'y'>): Flatbush {
  const index = new Flatbush(x.length)
  for (let at = 0; at < x.length; at++) index.add(x[at], y[at])
  index.finish()
  return index
}

/** In order of place, without repeats, picks far from every line, or those far beyond the range of all around them. */
function usablePicks(picks: Picks, courses: Course[] | undefined): Picks {
  const { x, y, z } = picks
  const index = indexOf(picks)
  const near = new Set(courses && x.length > MOST_PICKS ? [] : x.keys())
  const side = Math.sqrt(((index.maxX - index.minX) * (index.maxY - index.minY)) / x.length)
  for (const { line, level, lean } of near.size === 0 ? (courses ?? []) : []) {
    for (const { at, heading } of stationsAlong(line, clamp(Math.ceil(lineLength(line) / (2 * side)), 2, 5000))) {
      const shift = lean * (level - z[index.neighbors(...at, 1)[0]])
      for (const pick of index.neighbors(at[0] + shift * heading[1], at[1] - shift * heading[0], PICKS_AROUND))
        near.add(pick)
    }
  }
  const isSound = (pick: number): boolean => {
    const around = index.neighbors(x[pick], y[pick], 9, Infinity, (other) => other !== pick).map((other) => z[other])
    around.sort((a, b) => a - b)
    const [low, high] = [around[1], around[around.length - 2]]
    const margin = 3 * (high - low)
    return (
      (z[pick] >= low - margin && z[pick] <= high + margin) ||
      around.some((level) => Math.abs(level - z[pick]) < Math.abs(around[4] - z[pick]) / 4)
    )
  }
  const sorted = [...near].sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b])
  const isRepeat = (a: number, b: number): boolean => x[a] === x[b] && y[a] === y[b] && z[a] === z[b]
  return takePicks(
    picks,
    sorted.filter((pick, at) => !isRepeat(pick, sorted[at - 1]) && isSound(pick)),
  )
}

/** Logarithms of: the folds' range, in spacings; then, against their roughness, that of each surface's own relief, the noise of a pick and that of a hole's level; and how many thicknesses apart two surfaces' reliefs are alike. */
type Variogram = number[]
const [USUAL, LOWEST, HIGHEST] = [
  [3, 0.3, 0.3, 0.1, 3],
  [0.5, 1e-3, 1e-3, 1e-3, 0.1],
  [12, 1e3, 1e5, 1e3, 1e3],
].map((values) => values.map(Math.log))

export class Contrasts {
  readonly table: ContactTable
  readonly series: Series[]
  readonly reversals: Point3[]
  readonly verticalScale: number
  /** For each pick, the picks of its contrast, with itself last, and their weights. None where it has no series. */
  readonly members: number[][]
  readonly weights: Float64Array[]
  /** The contrasts, less the steps of the faults that have been taken out. */
  readonly values: Float64Array
  /** From the lowest pick to the highest. */
  readonly relief: number
  readonly #indexes: Flatbush[]

  /** Call `krige` next. With `courses`, only the picks near them are needed. */
  constructor({ surfaces, reversals, verticalScale }: SiteContacts, courses?: Course[]) {
    const usable = surfaces
      .filter(({ picks }) => picks.x.length >= FEWEST_PICKS)
      .map((surface) => ({ ...surface, picks: usablePicks(surface.picks, courses) }))
    this.table = tabulate(usable.filter(({ picks }) => picks.x.length >= FEWEST_PICKS))
    this.relief = spanOf(this.table.z)
    this.reversals = reversals
    this.verticalScale = verticalScale
    this.#indexes = this.table.surfaces.map(({ picks }) => indexOf(picks))
    this.series = findSeries(this.table).filter(({ surfaces: own }) =>
      own.some((at) => this.table.surfaces[at].kind !== 'ground'),
    )
    this.values = new Float64Array(this.table.x.length)
    this.members = Array.from(this.values, () => [])
    this.weights = Array.from(this.values, () => new Float64Array())
    const turns = new Random(1).shuffle(Int32Array.from(range(this.table.holes)))
    for (const series of this.series) this.#chooseMembers(series, turns)
  }

  /** Works out the contrasts afresh. The ground's roughness is measured without the picks whose contrasts a fault may part. */
  krige(parted: Iterable<number>): void {
    const avoided = new Set(parted)
    for (const series of this.series) this.#krige(series, avoided)
  }

  #picksOf({ surfaces }: Series): number[] {
    return surfaces.flatMap((surface) => range(this.table.starts[surface], this.table.starts[surface + 1]))
  }

  /** The rows of the picks of a surface that lie nearest to a place. */
  nearest(surface: number, [x, y]: Point2, count: number, reach = Infinity): number[] {
    return this.#indexes[surface].neighbors(x, y, count, reach).map((pick) => pick + this.table.starts[surface])
  }

  levelNear(surface: number, place: Point2): number {
    return median(this.nearest(surface, place, 6), (pick) => this.table.z[pick]) ?? 0
  }

  /** The usual distance between the picks around a place, on one surface or on that which is best drilled there. */
  spacingAt(place: Point2, surface?: number): number {
    const { x, y, surfaces } = this.table
    if (surface === undefined)
      return Math.min(...surfaces.map(({ kind }, at) => (kind === 'ground' ? Infinity : this.spacingAt(place, at))))
    const found = this.nearest(surface, place, 12)
    const last = found[found.length - 1]
    return Math.hypot(x[last] - place[0], y[last] - place[1]) * Math.sqrt(Math.PI / found.length) || 1
  }

  /** The picks within reach of a line, and some beyond. */
  near(line: Point2[], reach: number, surfaces = range(this.#indexes.length)): Set<number> {
    const found = new Set<number>()
    const count = Math.ceil(lineLength(line) / reach)
    for (const {
      at: [x, y],
    } of stationsAlong(line, count)) {
      surfaces.forEach((surface) => {
        for (const pick of this.#indexes[surface].search(
          x - 1.2 * reach,
          y - 1.2 * reach,
          x + 1.2 * reach,
          y + 1.2 * reach,
        ))
          found.add(pick + this.table.starts[surface])
      })
    }
    return found
  }

  /** Holes take their turns at random, and each is read from the top down. */
  #chooseMembers(series: Series, turns: Int32Array): void {
    const { x, y, z, starts, surfaceOf, holeOf } = this.table
    const logs = Map.groupBy(this.#picksOf(series), (pick) => holeOf[pick])
    for (const [hole, log] of logs) {
      log
        .sort((a, b) => z[b] - z[a])
        .forEach((pick, depth) => {
          const [surface, above] = [surfaceOf[pick], log[depth - 1] as number | undefined]
          const isEarlier = (other: number): boolean => turns[holeOf[other + starts[surface]]] < turns[hole]
          const beside = this.#indexes[surface]
            .neighbors(x[pick], y[pick], above === undefined ? BY_LEVEL : BY_THICKNESS, Infinity, isEarlier)
            .map((other) => other + starts[surface])
          const over =
            above === undefined
              ? []
              : beside.flatMap(
                  (other) => logs.get(holeOf[other])?.find((each) => surfaceOf[each] === surfaceOf[above]) ?? [],
                )
          this.members[pick] = [...new Set([...beside, ...over, ...log.slice(Math.max(0, depth - 1), depth + 1)])]
        })
    }
  }

  /** The weights that make a pick's contrast, for folds whose variance is 1. */
  #weigher({ surfaces, apart }: Series, spacing: number, variogram: Variogram): (pick: number) => Float64Array {
    const { x, y, surfaceOf, holeOf } = this.table
    const [reach, relief, noise, levelling, likeness] = variogram.map(Math.exp)
    const alike = apart.map((row) => row.map((thicknesses) => (relief / reach) * Math.exp(-thicknesses / likeness)))
    const [rate, rough] = [1 / (reach * spacing), reach ** -4]
    const placeOf = new Int32Array(this.table.surfaces.length)
    surfaces.forEach((surface, at) => (placeOf[surface] = at))
    const factor = new Cholesky(2 * BY_LEVEL)
    return (pick) => {
      const members = this.members[pick]
      const size = members.length
      factor.size = 0
      for (let row = 0; row < size; row++) {
        const a = members[row]
        const east = rate * (x[a] - x[pick])
        const north = rate * (y[a] - y[pick])
        const own = alike[placeOf[surfaceOf[a]]]
        for (let column = 0; column <= row; column++) {
          const b = members[column]
          const otherEast = rate * (x[b] - x[pick])
          const otherNorth = rate * (y[b] - y[pick])
          const lag = Math.sqrt((east - otherEast) ** 2 + (north - otherNorth) ** 2)
          // Matérn's covariances, of order 5/2 for the folds and 3/2 for the relief.
          const smooth = ((1 + lag) * (1 + own[placeOf[surfaceOf[b]]]) + (lag * lag) / 3) * Math.exp(-lag)
          const drift = east * otherEast + north * otherNorth + Number(surfaceOf[a] === surfaceOf[b])
          factor.row[column] = smooth + UNKNOWN * drift + (holeOf[a] === holeOf[b] ? rough * levelling : 0)
        }
        factor.append(Math.max(factor.row[row] - factor.reduce(), 0) + rough * noise)
      }
      const weights = new Float64Array(size)
      weights[size - 1] = 1
      factor.backSubstitute(weights)
      return weights
    }
  }

  #krige(series: Series, avoided: Set<number>): void {
    const picks = this.#picksOf(series)
    const { x, y, z, surfaceOf, starts } = this.table
    const levels = new Map(series.surfaces.map((at) => [at, median(z.subarray(starts[at], starts[at + 1])) ?? 0]))
    const rises = z.map((level, pick) => level - (levels.get(surfaceOf[pick]) ?? 0))
    const contrastOf = (pick: number, weights: Float64Array): number =>
      this.members[pick].reduce((sum, member, at) => sum + weights[at] * rises[member], 0)
    const told = new Random(2).shuffle(picks.filter((pick) => this.members[pick].length > 3)).slice(0, 5 * SAMPLED)
    const clear = told.filter((pick) => !avoided.has(pick))
    const sample = (clear.length > 0.2 * told.length && clear.length >= 20 ? clear : told).slice(0, SAMPLED)
    const spacing = median(sample.slice(0, 30), (pick) => this.spacingAt([x[pick], y[pick]], surfaceOf[pick])) ?? 1
    const judge = (variogram: Variogram): { variogram: Variogram; scale: number; cost: number } => {
      const weights = sample.map(this.#weigher(series, spacing, variogram))
      const values = sample.map((pick, at) => contrastOf(pick, weights[at]))
      const scale = scaleOf(values) || Number.MIN_VALUE
      const misfit = values.reduce(
        (sum, value, at) => sum + costOf(value / scale) + Math.log(scale / (weights[at].at(-1) ?? 1)),
        0,
      )
      return {
        variogram,
        scale,
        cost: variogram.reduce((sum, value, at) => sum + (value - USUAL[at]) ** 2 / 18, misfit),
      }
    }
    let best = judge(USUAL)
    for (const stride of [2, 1]) {
      for (const term of series.surfaces.length > 1 ? [2, 1, 0, 4, 3] : [2, 1, 0]) {
        for (const step of [stride, -stride].map((size) => (term === 0 ? size / 2 : size))) {
          const start = best
          for (let before; before !== best;) {
            before = best
            const tried = judge(
              best.variogram.with(term, clamp(best.variogram[term] + step, LOWEST[term], HIGHEST[term])),
            )
            if (tried.cost < best.cost - 0.2) best = tried
          }
          if (best !== start) break
        }
      }
    }
    // Exact or rounded levels would otherwise make every slight step a certain one.
    const precision =
      Math.max(
        0.3 * roundingInterval(Float64Array.from(picks, (pick) => z[pick])),
        3e-4 * spanOf(picks.map((pick) => rises[pick])),
      ) || 1
    const weigh = this.#weigher(series, spacing, best.variogram)
    for (const pick of picks) {
      const weights = weigh(pick)
      const scale = Math.max(best.scale, precision * weights[weights.length - 1])
      this.weights[pick] = weights.map((weight) => weight / scale)
      this.values[pick] = contrastOf(pick, this.weights[pick])
    }
  }
}
