import { quickselect, range } from 'd3-array'

/** A branch of the tree with no more points than this is searched through. */
const LEAF = 8

/** Puts the median of each stretch in its middle, by x and by y in turn, which makes the list a k-d tree. */
export function kdOrder(x: ArrayLike<number>, y: ArrayLike<number>): number[] {
  const order = range(x.length)
  const split = (from: number, to: number, along: ArrayLike<number>): void => {
    if (to - from <= LEAF) return
    const middle = (from + to) >> 1
    quickselect(order, middle, from, to - 1, (a, b) => along[a as number] - along[b as number])
    split(from, middle, along === x ? y : x)
    split(middle + 1, to, along === x ? y : x)
  }
  split(0, order.length, x)
  return order
}

/**
 * Finds the points nearest to each of many places. It keeps some spare candidates, so that a place close to the one
 * before, such as the next cell of a grid, seldom needs a search, and a search starts from a close bound. That makes it
 * several times quicker than asking a general index. The answer never depends on earlier places.
 */
export class NearestSweep {
  /** After `find`, nearest first. */
  readonly points: Uint32Array
  readonly distances: Float64Array
  readonly #x: Float64Array
  readonly #y: Float64Array
  readonly #tree: Uint32Array
  /** The x and y of each point of the tree, in its order. */
  readonly #places: Float64Array
  readonly #isCandidate: Uint8Array
  readonly #wanted: number
  /** Every point less than `radius` from here is a candidate. */
  readonly #searched = { x: 0.5, y: 0.5, radius: -Infinity }
  readonly #last = { x: NaN, y: NaN }

  constructor(x: Float64Array, y: Float64Array, wanted: number) {
    this.#x = x
    this.#y = y
    this.#wanted = Math.min(wanted, x.length)
    this.points = new Uint32Array(Math.min(x.length, wanted + (wanted >> 1) + 3)).map((_, point) => point)
    this.distances = new Float64Array(this.points.length)
    this.#tree = new Uint32Array(this.points.length < x.length ? kdOrder(x, y) : [])
    this.#places = new Float64Array(2 * this.#tree.length)
    this.#tree.forEach((point, at) => {
      this.#places[2 * at] = x[point]
      this.#places[2 * at + 1] = y[point]
    })
    this.#isCandidate = new Uint8Array(x.length).fill(1, 0, this.points.length)
  }

  /** Returns how many were found: as many as are wanted, if there are so many. */
  find(x: number, y: number): number {
    const wanted = this.#wanted
    const { points } = this
    if (x === this.#last.x && y === this.#last.y) return wanted
    this.#last.x = x
    this.#last.y = y
    for (let next = 0; next < points.length; next++)
      this.#insert(next, points[next], this.#distance(points[next], x, y))
    const searched = this.#searched
    const moved = Math.sqrt((x - searched.x) ** 2 + (y - searched.y) ** 2)
    if (this.#tree.length === 0 || this.distances[wanted - 1] + moved < searched.radius) return wanted
    searched.x = x
    searched.y = y
    this.#search(0, this.#tree.length, true)
    searched.radius = this.distances[points.length - 1]
    return wanted
  }

  #distance(point: number, x: number, y: number): number {
    const east = this.#x[point] - x
    const north = this.#y[point] - y
    return Math.sqrt(east * east + north * north)
  }

  /** One step of an insertion sort, because the order has hardly changed. */
  #insert(from: number, point: number, distance: number): void {
    const { points, distances } = this
    let at = from
    while (at > 0 && (distances[at - 1] > distance || (distances[at - 1] === distance && points[at - 1] > point))) {
      distances[at] = distances[at - 1]
      points[at] = points[--at]
    }
    distances[at] = distance
    points[at] = point
  }

  #offer(at: number): void {
    const last = this.points.length - 1
    const east = this.#places[2 * at] - this.#searched.x
    const north = this.#places[2 * at + 1] - this.#searched.y
    const squared = east * east + north * north
    const point = this.#tree[at]
    // Most points are ruled out with no root taken.
    if (squared > 1.000001 * this.distances[last] * this.distances[last] || this.#isCandidate[point]) return
    const distance = Math.sqrt(squared)
    if (distance > this.distances[last] || (distance === this.distances[last] && point > this.points[last])) return
    this.#isCandidate[this.points[last]] = 0
    this.#isCandidate[point] = 1
    this.#insert(last, point, distance)
  }

  #search(from: number, to: number, isByX: boolean): void {
    if (to - from <= LEAF) {
      for (let at = from; at < to; at++) this.#offer(at)
      return
    }
    const middle = (from + to) >> 1
    const beyond = isByX ? this.#searched.x - this.#places[2 * middle] : this.#searched.y - this.#places[2 * middle + 1]
    if (beyond < 0) this.#search(from, middle, !isByX)
    else this.#search(middle + 1, to, !isByX)
    if (Math.abs(beyond) > this.distances[this.points.length - 1]) return
    this.#offer(middle)
    if (beyond < 0) this.#search(middle + 1, to, !isByX)
    else this.#search(from, middle, !isByX)
  }
}
