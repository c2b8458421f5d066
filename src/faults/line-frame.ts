import { bisectRight } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { type Point2 } from '../geometry/points.ts'
import { distancesAlong, type PlaceOnLine } from '../geometry/polyline.ts'
import { extentOfLines, type Extent } from '../geometry/extent.ts'

/** Measures places from a line whose ends run straight on. Unlike that of the nearest point, `along` never jumps. */
export class LineFrame {
  readonly length: number
  /** Of each leg: its start, its direction, its length and the distance along the line of its start. */
  readonly #legs: Float64Array
  readonly #starts: number[]
  readonly #extent: Extent

  constructor(line: Point2[]) {
    const distances = distancesAlong(line)
    const legs = line.slice(1).flatMap(([x, y], at) => {
      const [[x0, y0], length] = [line[at], distances[at + 1] - distances[at]]
      return length > 0 ? [[x0, y0, (x - x0) / length, (y - y0) / length, length, distances[at]]] : []
    })
    this.length = distances[line.length - 1]
    this.#legs = Float64Array.from(legs.flat())
    this.#extent = extentOfLines([line])
    this.#starts = legs.map((leg) => leg[5])
  }

  /** A quick test, which may pass places that are farther. */
  mayLieWithin(x: number, y: number, reach: number): boolean {
    const extent = this.#extent
    return x > extent[0] - reach && y > extent[1] - reach && x < extent[2] + reach && y < extent[3] + reach
  }

  locate(x: number, y: number, place: PlaceOnLine = { along: 0.5, offset: 0.5 }): PlaceOnLine {
    const legs = this.#legs
    const last = legs.length - 6
    let nearest = Infinity
    let nearestAt = 0
    let weights = 0
    let sum = 0
    for (let at = 0; at <= last; at += 6) {
      const east = x - legs[at]
      const north = y - legs[at + 1]
      const ahead = east * legs[at + 2] + north * legs[at + 3]
      const aside = east * legs[at + 3] - north * legs[at + 2]
      // Which leg is nearest cannot be foreseen, so the loop takes no branch on where the place lies.
      const past = 0.5 * (Math.abs(ahead) + Math.abs(ahead - legs[at + 4]) - legs[at + 4])
      const squared = past * past + aside * aside
      // At a corner two legs are as near, and the one that the place lies squarely beside gives the side.
      const rank = squared - 1e-9 * aside * aside
      if (rank < nearest) {
        nearest = rank
        nearestAt = at
      }
      const weight = 1 / (1e-30 + squared * squared * (squared * squared))
      weights += weight
      sum += weight * (legs[at + 5] + ahead)
    }
    place.along = sum / weights
    place.offset = this.#offsetFrom(nearestAt, x, y)
    return place
  }

  #offsetFrom(at: number, x: number, y: number): number {
    const legs = this.#legs
    const east = x - legs[at]
    const north = y - legs[at + 1]
    const ahead = east * legs[at + 2] + north * legs[at + 3]
    const aside = east * legs[at + 3] - north * legs[at + 2]
    const past = ahead - clamp(ahead, at === 0 ? -Infinity : 0, at === legs.length - 6 ? Infinity : legs[at + 4])
    return past === 0 ? aside : Math.sign(aside) * Math.sqrt(past * past + aside * aside)
  }

  pointAt(along: number, offset = 0): Point2 {
    const at = 6 * Math.max(0, bisectRight(this.#starts, along) - 1)
    const [x, y, east, north, , start] = this.#legs.subarray(at, at + 6)
    return [x + (along - start) * east + offset * north, y + (along - start) * north - offset * east]
  }
}
