import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { KrigedField } from './field.ts'
import { FieldMemory } from './kernel.ts'
import { Covariance } from './variogram.ts'

const BLENDED_PATCHES = 3

/** The estimate of a field anywhere, without its nugget. */
export class Kriger {
  readonly #field: KrigedField
  readonly #memory = FieldMemory.shared
  /** Pointers into that memory, and the round in which they were made. A patch has its x, y and weights in a row. */
  readonly #copies: Uint32Array
  #table = 0
  #round = -1
  readonly #nearest: NearestSweep | undefined

  constructor(field: KrigedField) {
    const { x, y } = field.patches.centres
    this.#field = field
    this.#copies = new Uint32Array(x.length)
    this.#nearest = x.length > 1 ? new NearestSweep(x, y, BLENDED_PATCHES + 1) : undefined
  }

  at(x: number, y: number): number {
    const nearest = this.#nearest
    if (!nearest) return this.#inPatch(0, x, y)
    const last = nearest.find(x, y) - 1
    // A patch's weight falls to nothing just as another takes its place among the nearest.
    const edge = 1 / (nearest.distances[last] * (1 + 1e-9) + 2e-9)
    let total = 0
    let weights = 0
    for (let at = 0; at < last; at++) {
      const weight = (1 / (nearest.distances[at] + 1e-9) - edge) ** 2
      total += weight * this.#inPatch(nearest.points[at], x, y)
      weights += weight
    }
    return total / weights
  }

  #inPatch(patch: number, east: number, north: number): number {
    const { origin, patches } = this.#field
    const { planes, starts } = patches
    const x = east - origin[0]
    const y = north - origin[1]
    // The kernel reads pairs.
    const count = (starts[patch + 1] - starts[patch] + 1) & ~1
    const copy = (this.#round === this.#memory.round && this.#copies[patch]) || this.#copy(patch, count)
    const curved = this.#memory.kernel.estimate(this.#table, copy, copy + 8 * count, copy + 16 * count, count, x, y)
    return planes[3 * patch] + planes[3 * patch + 1] * x + planes[3 * patch + 2] * y + curved
  }

  #copy(patch: number, count: number): number {
    const [memory, { variogram, patches }] = [this.#memory, this.#field]
    memory.makeRoom()
    if (this.#round !== memory.round) {
      this.#round = memory.round
      const { table } = new Covariance(variogram)
      const shared = memory.array(Float64Array, table.length)
      shared.set(table)
      this.#table = shared.byteOffset
      this.#copies.fill(0)
    }
    const { x, y, starts, rows, weights } = patches
    const copy = memory.array(Float64Array, 3 * count)
    for (let at = 0, from = starts[patch]; at < count; at++, from++) {
      const isPadding = from === starts[patch + 1]
      copy[at] = isPadding ? 0 : x[rows[from]]
      copy[count + at] = isPadding ? 0 : y[rows[from]]
      copy[2 * count + at] = isPadding ? 0 : weights[from]
    }
    return (this.#copies[patch] = copy.byteOffset)
  }
}
