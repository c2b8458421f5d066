import { range } from 'd3-array'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { BLANK } from '../classes.ts'
import type { Logs } from './logs.ts'

/** The nearest legs of all, and then of the deepest: a cluster of shallow pits must not hide the deep holes. */
const TIERS = [
  { share: 1, count: 16 },
  { share: 0.4, count: 10 },
  { share: 0.12, count: 5 },
]

export const MOST_NEIGHBOURS = TIERS.reduce((sum, { count }) => sum + count, 0)

/** Room for the legs that training leaves out. */
const SPARE = 16

/** The legs that speak for a column. */
export class Neighbourhood {
  /** After `find`, nearest first. */
  readonly legs = new Uint32Array(MOST_NEIGHBOURS)
  readonly distances = new Float64Array(MOST_NEIGHBOURS)
  count = 0
  readonly #tiers: { legs: Uint32Array; nearest: NearestSweep; count: number }[]
  readonly #hole: Int32Array
  readonly #taken: Uint8Array

  constructor({ x, y, hole, ground, starts, label, labels, base }: Logs, leavesOut: boolean) {
    const depths = x.map((_, leg) => {
      const lowest = range(starts[leg], starts[leg + 1]).findLast((bed) => labels[label[bed]].unit !== BLANK)
      return lowest === undefined ? 0 : ground[leg] - base[lowest]
    })
    const deepestFirst = new Uint32Array(x.keys()).sort((a, b) => depths[b] - depths[a])
    this.#tiers = TIERS.map(({ share, count }) => {
      const legs = deepestFirst.slice(0, Math.ceil(share * x.length))
      const [east, north] = [x, y].map((values) => Float64Array.from(legs, (leg) => values[leg]))
      return { legs, count, nearest: new NearestSweep(east, north, count + (leavesOut ? SPARE : 0)) }
    })
    this.#hole = hole
    this.#taken = new Uint8Array(x.length)
  }

  find(x: number, y: number, ignores?: (hole: number) => boolean): void {
    this.count = 0
    for (const { legs, nearest, count } of this.#tiers) {
      const found = nearest.find(x, y)
      for (let at = 0, kept = 0; at < found && kept < count; at++) {
        const leg = legs[nearest.points[at]]
        if (ignores?.(this.#hole[leg])) continue
        kept++
        if (this.#taken[leg]) continue
        this.#taken[leg] = 1
        this.legs[this.count] = leg
        this.distances[this.count++] = nearest.distances[at]
      }
    }
    for (let at = 0; at < this.count; at++) this.#taken[this.legs[at]] = 0
  }
}
