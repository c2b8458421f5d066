// Each pick against what kriging expects of it from earlier picks nearby (Vecchia's approximation). On whole surfaces
// these contrasts are independent and about 1 in size, so the likelihood of any fault is a sum over those that it parts.
import { extent, median, range } from 'd3-array'
import Flatbush from 'flatbush'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import type { ContactTable } from './contacts.ts'
import type { Series } from './series.ts'

/** A line, and how far right of it a fault lies for each unit below `level`. */
export interface Course {
  line: Point2[]
  level: number
  lean: number
}

/** Plain data, whose long arrays the threads share. */
export interface ContrastTable {
  table: ContactTable
  series: Series[]
  reversals: Point3[]
  verticalScale: number
  /** From `starts[pick]` on: the picks of its contrast, with itself last, and their weights. None where it has no series. */
  starts: Int32Array
  members: Int32Array
  weights: Float64Array
  /** The contrasts, less the steps of the faults that have been taken out. */
  values: Float64Array
  /** From the lowest pick to the highest. */
  relief: number
  /** The spatial index of each surface's picks. */
  indexes: ArrayBufferLike[]
}

export function spanOf(values: Iterable<number>): number {
  const [low = 0, high = 0] = extent(values)
  return high - low
}

export class Contrasts {
  readonly data: ContrastTable
  readonly table: ContactTable
  readonly verticalScale: number
  readonly #indexes: Flatbush[]

  constructor(data: ContrastTable) {
    this.data = data
    this.table = data.table
    this.verticalScale = data.verticalScale
    this.#indexes = data.indexes.map((buffer) => Flatbush.from(buffer as ArrayBuffer))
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

  /** The picks within reach of a line, and some beyond, each once. */
  near(line: Point2[], reach: number, surfaces = range(this.#indexes.length)): number[] {
    const { x, starts } = this.table
    const half = 1.2 * reach
    const found: number[] = []
    const isFound = new Uint8Array(x.length)
    for (const { at } of stationsAlong(line, Math.ceil(lineLength(line) / reach))) {
      for (const surface of surfaces) {
        for (const own of this.#indexes[surface].search(at[0] - half, at[1] - half, at[0] + half, at[1] + half)) {
          const pick = own + starts[surface]
          if (!isFound[pick]) found.push(pick)
          isFound[pick] = 1
        }
      }
    }
    return found
  }
}

export function picksOfSeries({ starts }: ContactTable, { surfaces }: Series): number[] {
  return surfaces.flatMap((surface) => range(starts[surface], starts[surface + 1]))
}
