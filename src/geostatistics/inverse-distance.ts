// Unlike kriging, inverse distance never carries a local slope past its data, and it needs no variogram. That makes it
// the better guess where holes are few or a surface is ragged.
import { NearestSweep } from '../geometry/nearest-sweep.ts'

export interface ScatteredValues {
  x: Float64Array
  y: Float64Array
  values: Float64Array
  power: number
  /** Nearer than this, a datum's weight levels off, so that the surface has no cusp at it. */
  rounding: number
}

const NEIGHBOURS = 24

export class InverseDistance {
  readonly #data: ScatteredValues
  readonly #nearest: NearestSweep

  constructor(data: ScatteredValues) {
    this.#data = data
    this.#nearest = new NearestSweep(data.x, data.y, NEIGHBOURS + 2)
  }

  /** With `leaveOut`, the nearest datum is passed over. */
  at(x: number, y: number, leaveOut = false): number {
    const { points, distances } = this.#nearest
    const found = this.#nearest.find(x, y)
    const { values, power, rounding } = this.#data
    const first = Number(leaveOut)
    const end = Math.min(found, first + NEIGHBOURS)
    // A datum's weight falls to nothing just as another takes its place, so the surface has no steps.
    const radius = end < found ? distances[end] * 1.001 : Infinity
    let [total, weights] = [0, 0]
    for (let at = first; at < end; at++) {
      const distance = distances[at] + 1e-6
      const weight = (1 - (distance / radius) ** 2) * (distance * distance + rounding * rounding) ** (-power / 2)
      total += weight * values[points[at]]
      weights += weight
    }
    return total / weights
  }
}
