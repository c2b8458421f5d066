/** A branch of the tree with no more points than this is searched through. */
const LEAF = 12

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

/** Each branch is a stretch of the points, and parts at its middle. */
interface Tree {
  /** Each point's x, y and number, side by side. */
  tree: Float64Array
  /** At the middle of each branch, the coordinate that parts it. */
  cuts: Float64Array
}

function treeOf(x: Float64Array, y: Float64Array): Tree {
  const cuts = new Float64Array(x.length)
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
    cuts[middle] = tree[3 * middle + axis]
    split(from, middle, 1 - axis)
    split(middle, to, 1 - axis)
  }
  split(0, x.length, 0)
  return { tree, cuts }
}

/** The branches that a search has yet to look at: from, to and axis; and the squared distance to each. */
const WAITING = new Int32Array(3 * 32)
const GAPS = new Float64Array(32)

/**
 * Finds the points nearest to each of many places. It keeps some spare candidates, so that a place close to the one
 * before, such as the next cell of a grid, seldom needs a search, and a search starts from a close bound. That makes it
 * several times quicker than asking a general index. The answer never depends on earlier places.
 */
export class NearestSweep {
  /** After `find`, nearest first. */
  readonly points: Uint32Array
  readonly distances: Float64Array
  readonly #squares: Float64Array
  readonly #x: Float64Array
  readonly #y: Float64Array
  /** Made at the first search, since many are never asked. */
  #tree: Tree | undefined
  readonly #isCandidate: Uint8Array
  readonly #wanted: number
  /** Every point less than `radius` from here is a candidate. */
  readonly #searched = { x: 0.5, y: 0.5, radius: -Infinity }
  readonly #last = { x: NaN, y: NaN }

  constructor(x: Float64Array, y: Float64Array, wanted: number) {
    this.#x = x
    this.#y = y
    this.#wanted = Math.min(wanted, x.length)
    this.points = new Uint32Array(Math.min(x.length, wanted + (wanted >> 2) + 2)).map((_, point) => point)
    this.distances = new Float64Array(this.points.length)
    this.#squares = new Float64Array(this.points.length)
    this.#isCandidate = new Uint8Array(x.length).fill(1, 0, this.points.length)
  }

  /** Returns how many were found: as many as are wanted, if there are so many. */
  find(x: number, y: number): number {
    const wanted = this.#wanted
    const last = this.#last
    if ((x === last.x && y === last.y) || wanted === 0) return wanted
    last.x = x
    last.y = y
    const { points, distances } = this
    const squares = this.#squares
    const xs = this.#x
    const ys = this.#y
    for (let next = 0; next < points.length; next++) {
      const point = points[next]
      const east = xs[point] - x
      const north = ys[point] - y
      insert(points, squares, next, point, east * east + north * north)
    }
    const searched = this.#searched
    const moved = Math.sqrt((x - searched.x) ** 2 + (y - searched.y) ** 2)
    if (points.length < xs.length && !(Math.sqrt(squares[wanted - 1]) + moved < searched.radius)) this.#search()
    for (let at = 0; at < wanted; at++) distances[at] = Math.sqrt(squares[at])
    return wanted
  }

  #search(): void {
    const { tree, cuts } = (this.#tree ??= treeOf(this.#x, this.#y))
    const { points } = this
    const { x, y } = this.#last
    const squares = this.#squares
    const isCandidate = this.#isCandidate
    const last = points.length - 1
    let bound = squares[last]
    let from = 0
    let to = isCandidate.length
    let axis = 0
    for (let waiting = 0; ;) {
      while (to - from > LEAF) {
        const middle = (from + to) >> 1
        const beyond = (axis === 0 ? x : y) - cuts[middle]
        axis = 1 - axis
        if (beyond * beyond <= bound) {
          WAITING[3 * waiting] = beyond < 0 ? middle : from
          WAITING[3 * waiting + 1] = beyond < 0 ? to : middle
          WAITING[3 * waiting + 2] = axis
          GAPS[waiting++] = beyond * beyond
        }
        if (beyond < 0) to = middle
        else from = middle
      }
      for (let at = 3 * from; at < 3 * to; at += 3) {
        const east = tree[at] - x
        const north = tree[at + 1] - y
        const square = east * east + north * north
        if (square > bound) continue
        const point = tree[at + 2] | 0
        if (isCandidate[point] || (square === bound && point > points[last])) continue
        isCandidate[points[last]] = 0
        isCandidate[point] = 1
        insert(points, squares, last, point, square)
        bound = squares[last]
      }
      while (waiting > 0 && GAPS[waiting - 1] > bound) waiting--
      if (waiting-- === 0) break
      from = WAITING[3 * waiting]
      to = WAITING[3 * waiting + 1]
      axis = WAITING[3 * waiting + 2]
    }
    this.#searched.x = x
    this.#searched.y = y
    this.#searched.radius = Math.sqrt(bound)
  }
}

/** One step of an insertion sort, because the order has hardly changed. */
function insert(points: Uint32Array, squares: Float64Array, from: number, point: number, square: number): void {
  let at = from
  while (at > 0 && (squares[at - 1] > square || (squares[at - 1] === square && points[at - 1] > point))) {
    squares[at] = squares[at - 1]
    points[at] = points[--at]
  }
  squares[at] = square
  points[at] = point
}
