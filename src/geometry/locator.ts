import type { Points } from './points.ts'
import { OUTSIDE, type Triangulation } from './triangulation.ts'

/** Finds the triangle that holds a place, by walking from the last one found: quick for places in order. */
export class Locator {
  /** After `find`, the share of each of the triangle's corners in that place. */
  readonly weights = new Float64Array(3)
  readonly #points: Points
  readonly #mesh: Triangulation
  #last = 0

  constructor(points: Points, mesh: Triangulation) {
    this.#points = points
    this.#mesh = mesh
  }

  /** `OUTSIDE` beyond the hull. */
  find(east: number, north: number): number {
    const { x, y } = this.#points
    const { count, corners, neighbours } = this.#mesh
    const { weights } = this
    for (let step = 0; step <= count; step++) {
      const first = 3 * this.#last
      let exit = 0
      for (let side = 0; side < 3; side++) {
        const from = corners[first + side]
        const to = corners[first + ((side + 1) % 3)]
        // Twice the area between the side and the place: negative beyond the side, as corners run clockwise.
        weights[(side + 2) % 3] = (y[from] - north) * (x[to] - east) - (x[from] - east) * (y[to] - north)
        if (weights[(side + 2) % 3] < weights[(exit + 2) % 3]) exit = side
      }
      const area = weights[0] + weights[1] + weights[2]
      if (weights[(exit + 2) % 3] >= 0 && area > 0) {
        for (let corner = 0; corner < 3; corner++) weights[corner] /= area
        return this.#last
      }
      if (neighbours[first + exit] === OUTSIDE) break
      this.#last = neighbours[first + exit]
    }
    return OUTSIDE
  }

  /** After `find`, the elevation of the triangle at that place. */
  level(): number {
    const [{ z }, { corners }, first] = [this.#points, this.#mesh, 3 * this.#last]
    return (
      this.weights[0] * z[corners[first]] +
      this.weights[1] * z[corners[first + 1]] +
      this.weights[2] * z[corners[first + 2]]
    )
  }
}
