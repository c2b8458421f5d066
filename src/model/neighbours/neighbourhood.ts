import { range } from 'd3-array'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { BLANK } from '../classes.ts'
import type { Logs } from './logs.ts'

/** The nearest segments of all, and then of the deepest: a cluster of shallow pits must not hide the deep holes. */
const TIERS = [
  { share: 1, count: 16 },
  { share: 0.4, count: 10 },
  { share: 0.12, count: 5 },
]

export const MOST_NEIGHBOURS = TIERS.reduce((sum, { count }) => sum + count, 0)

/** Room for the segments that training leaves out. */
const SPARE = 16

/** The segments that speak for a column. */
export class Neighbourhood {
  /** After `find`, nearest first. */
  readonly segments = new Uint32Array(MOST_NEIGHBOURS)
  readonly distances = new Float64Array(MOST_NEIGHBOURS)
  count = 0
  readonly #tiers: { segments: Uint32Array; nearest: NearestSweep; count: number }[]
  readonly #hole: Int32Array
  readonly #taken: Uint8Array

  constructor({ x, y, hole, ground, starts, label, labels, base }: Logs, leavesOut: boolean) {
    const depths = x.map((_, segment) => {
      const lowest = range(starts[segment], starts[segment + 1]).findLast((bed) => labels[label[bed]].unit !== BLANK)
      return lowest === undefined ? 0 : ground[segment] - base[lowest]
    })
    const deepestFirst = new Uint32Array(x.keys()).sort((a, b) => depths[b] - depths[a])
    this.#tiers = TIERS.map(({ share, count }) => {
      const segments = deepestFirst.slice(0, Math.ceil(share * x.length))
      const [east, north] = [x, y].map((values) => Float64Array.from(segments, (segment) => values[segment]))
      return { segments, count, nearest: new NearestSweep(east, north, count + (leavesOut ? SPARE : 0)) }
    })
    this.#hole = hole
    this.#taken = new Uint8Array(x.length)
  }

  find(x: number, y: number, ignores?: (hole: number) => boolean): void {
    this.count = 0
    for (const { segments, nearest, count } of this.#tiers) {
      const found = nearest.find(x, y)
      for (let at = 0, kept = 0; at < found && kept < count; at++) {
        const segment = segments[nearest.points[at]]
        if (ignores?.(this.#hole[segment])) continue
        kept++
        if (this.#taken[segment]) continue
        this.#taken[segment] = 1
        this.segments[this.count] = segment
        this.distances[this.count++] = nearest.distances[at]
      }
    }
    for (let at = 0; at < this.count; at++) this.#taken[this.segments[at]] = 0
  }
}
