// Unlike kriging, inverse distance never carries a local slope past its data, and it needs no variogram. That makes it
// the better guess where holes are few or a surface is ragged.
import { NearestSweep } from '../geometry/nearest-sweep.ts'

export interface ScatteredValues {
  x: Float64Array
  y: Float64Array
  values: Float64Array
  /** In whole quarters. */
  power: number
  /** Nearer than this, a datum's weight levels off, so that the surface has no cusp at it. */
  rounding: number
}

const NEIGHBOURS = 24

export class InverseDistance {
  readonly #data: ScatteredValues
  readonly #nearest: NearestSweep

  /** One that has the same places saves this one the search. */
  constructor(data: ScatteredValues, alike?: InverseDistance) {
    this.#data = data
    this.#nearest = alike ? alike.#nearest : new NearestSweep(data.x, data.y, NEIGHBOURS + 2)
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
    const [whole, quarters] = [Math.floor(power), (4 * power) & 3]
    const taper = 1 / (radius * radius)
    let total = 0
    let weights = 0
    for (let at = first; at < end; at++) {
      const squared = (distances[at] + 1e-6) ** 2
      // Roots and products take a fraction of the time of a general power.
      const inverse = 1 / Math.sqrt(squared + rounding * rounding)
      const root = quarters > 0 ? Math.sqrt(Math.sqrt(inverse)) : 1
      let weight = 1 - squared * taper
      for (let times = 0; times < whole; times++) weight *= inverse
      for (let times = 0; times < quarters; times++) weight *= root
      total += weight * values[points[at]]
      weights += weight
    }
    return total / weights
  }
}
