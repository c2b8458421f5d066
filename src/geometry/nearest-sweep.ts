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

/** Moves the point that belongs at `middle` there, by Hoare's selection. Each point is its x, y and number. */
function selectMiddle(tree: Float64Array, from: number, to: number, middle: number, axis: number): void {
  for (let left = from, right = to - 1; left < right;) {
    const pivot = tree[3 * middle + axis]
    let low = left
    let high = right
    while (low <= high) {
      while (tree[3 * low + axis] < pivot) low++
      while (tree[3 * high + axis] > pivot) high--
      if (low > high) break
      for (let part = 0; part < 3; part++) {
        const kept = tree[3 * low + part]
        tree[3 * low + part] = tree[3 * high + part]
        tree[3 * high + part] = kept
      }
      low++
      high--
    }
    if (high < middle) left = low
    if (low > middle) right = high
  }
}

/** Laid out as by `kdOrder`, with each point's x, y and number side by side, which is several times quicker. */
function treeOf(x: Float64Array, y: Float64Array): Float64Array {
  const tree = new Float64Array(3 * x.length)
  for (let point = 0; point < x.length; point++) {
    tree[3 * point] = x[point]
    tree[3 * point + 1] = y[point]
    tree[3 * point + 2] = point
  }
  const split = (from: number, to: number, axis: number): void => {
    if (to - from <= LEAF) return
    const middle = (from + to) >> 1
    selectMiddle(tree, from, to, middle, axis)
    split(from, middle, 1 - axis)
    split(middle + 1, to, 1 - axis)
  }
  split(0, x.length, 0)
  return tree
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
  /** Made at the first search, since many are never asked. */
  #tree: Float64Array = new Float64Array()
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
    if (points.length === this.#x.length || this.distances[wanted - 1] + moved < searched.radius) return wanted
    searched.x = x
    searched.y = y
    if (this.#tree.length === 0) this.#tree = treeOf(this.#x, this.#y)
    this.#search(0, this.#x.length, true)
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
    const east = this.#tree[3 * at] - this.#searched.x
    const north = this.#tree[3 * at + 1] - this.#searched.y
    const squared = east * east + north * north
    const point = this.#tree[3 * at + 2] | 0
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
    const beyond = isByX ? this.#searched.x - this.#tree[3 * middle] : this.#searched.y - this.#tree[3 * middle + 1]
    if (beyond < 0) this.#search(from, middle, !isByX)
    else this.#search(middle + 1, to, !isByX)
    if (Math.abs(beyond) > this.distances[this.points.length - 1]) return
    this.#offer(middle)
    if (beyond < 0) this.#search(middle + 1, to, !isByX)
    else this.#search(from, middle, !isByX)
  }
}
