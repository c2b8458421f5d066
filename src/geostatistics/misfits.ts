// Kriging with a nugget passes near each datum, not through it. The misfit is made up by a smooth local correction, which
// dies away halfway to the next datum, so that the surface meets every one exactly and has no spike.
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import { sweepOf, type Place } from './places.ts'

export interface Misfits {
  x: Float64Array
  y: Float64Array
  radius: Float64Array
  amount: Float64Array
  /** No correction reaches farther. */
  widest: number
}

export function misfitsAt(places: (Place & { amount: number })[], widest: number): Misfits {
  const nearest = sweepOf(places, 2)
  const column = (valueOf: (place: (typeof places)[number]) => number): Float64Array =>
    Float64Array.from(places, valueOf)
  return {
    x: column(({ x }) => x),
    y: column(({ y }) => y),
    radius: column(
      ({ x, y }) => Math.min(widest, nearest.find(x, y) > 1 ? nearest.distances[1] / 2 : Infinity) || 1e-9,
    ),
    amount: column(({ amount }) => amount),
    widest,
  }
}

/** Wendland's function: 1 at the datum, and level there and at the rim. */
function wendland(share: number): number {
  return share < 1 ? ((1 - share) ** 2) ** 2 * (4 * share + 1) : 0
}

export class MisfitFinder {
  /** After `at`: the nearest datum, and how near it is, from 1 there to 0 halfway to the next. */
  datum = -1
  closeness = 0.5
  readonly #misfits: Misfits
  readonly #nearest: NearestSweep

  constructor(misfits: Misfits) {
    this.#misfits = misfits
    this.#nearest = new NearestSweep(misfits.x, misfits.y, 2)
  }

  at(x: number, y: number): number {
    const { radius, amount, widest } = this.#misfits
    if (amount.length === 0) return (this.closeness = 0)
    const found = this.#nearest.find(x, y)
    const { distances } = this.#nearest
    this.datum = this.#nearest.points[0]
    this.closeness = wendland(distances[0] / radius[this.datum])
    // It fills the ground that is nearest to the datum, so a close twin on one side does not make it a spike.
    return wendland(distances[0] / Math.min(widest, found > 1 ? distances[1] + 1e-12 : Infinity)) * amount[this.datum]
  }
}
