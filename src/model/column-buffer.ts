import { Arena, kernelLoader } from '../parallel/kernel.ts'
import { unitCount, type ClassTable } from './classes.ts'
import type { PointColumn } from './column.ts'
import { wasm } from './column-buffer.wasm.ts'

interface Kernel {
  combine(...pointersAndCounts: number[]): void
  addScaled(target: number, source: number, factor: number, rows: number): void
  toShares(channels: number, count: number, capacity: number, rows: number): void
  sharpen(channels: number, count: number, capacity: number, rows: number, power: number): void
  heightsAbove(target: number, levels: number, level: number, scale: number, rows: number): void
  clear(start: number, end: number): void
  addToRun(channel: number, from: number, to: number, amount: number): void
}

const loadKernel = kernelLoader<Kernel>(wasm)

/** Fills a buffer for one column, with all of its levels in the ground. */
export type Classifier = (column: PointColumn) => void

/** Where one column at a time is worked out. Each unit, class or feature has a channel, with a row for each level. */
export class ColumnBuffer {
  readonly arena = new Arena()
  readonly kernel = loadKernel(this.arena.memory)
  readonly table: ClassTable
  /** The rows in a channel. */
  readonly capacity: number
  /** The first stage's weight for each unit, and the second's for each class within its unit, on any scale. */
  readonly units: Float32Array
  readonly within: Float32Array
  /** What `combine` makes of them. */
  readonly joint: Float32Array
  readonly best: Int32Array
  readonly entropy: Float32Array
  readonly #starts: Int32Array
  readonly #shares: Float32Array

  constructor(table: ClassTable, levels: number) {
    this.table = table
    // An odd number of cache lines keeps the channels from crowding into the same sets of the cache.
    this.capacity = 16 * (Math.ceil(levels / 16) | 1)
    this.units = this.channels(unitCount(table))
    this.within = this.channels(table.classes.length)
    this.joint = this.channels(table.classes.length)
    this.best = this.arena.array(Int32Array, this.capacity)
    this.entropy = this.channels(1)
    this.#starts = this.arena.array(Int32Array, table.starts.length)
    this.#starts.set(table.starts)
    this.#shares = this.arena.array(Float32Array, table.shares.length)
    this.#shares.set(table.shares)
  }

  channels(count: number): Float32Array {
    return this.arena.array(Float32Array, count * this.capacity)
  }

  /** Where a channel lies, for the kernel. */
  pointer(channels: Float32Array, channel: number): number {
    return channels.byteOffset + Float32Array.BYTES_PER_ELEMENT * channel * this.capacity
  }

  /** Zeroes a run of channels, or all. A typed array's own `fill` is many times slower on shared memory. */
  clear(channels: Float32Array, from = 0, to = channels.length / this.capacity): void {
    this.kernel.clear(this.pointer(channels, from), this.pointer(channels, to))
  }

  /** The channels of `within` that belong to a unit. */
  withinUnit(unit: number): Float32Array {
    return this.within.subarray(this.#starts[unit] * this.capacity, this.#starts[unit + 1] * this.capacity)
  }

  /** The rows from the first to the last in which a unit has more weight than `least`; `from` is `to` if none. */
  spanOf(unit: number, rows: number, least = 0): { from: number; to: number } {
    const channel = unit * this.capacity
    let from = 0
    let to = rows
    while (from < to && this.units[channel + from] <= least) from++
    while (from < to && this.units[channel + to - 1] <= least) to--
    return { from, to }
  }

  /** Moves the second stage part of the way to each class's overall share of its unit. */
  towardsShares(part: number, rows: number): void {
    this.table.shares.forEach((share, rock) => {
      const channel = this.pointer(this.within, rock)
      this.kernel.addScaled(channel, channel, -part, rows)
      this.kernel.addToRun(channel, 0, rows, part * share)
    })
  }

  /** Each row gets its most probable unit, then that unit's most probable class. */
  combine(rows: number): void {
    this.kernel.combine(
      this.units.byteOffset,
      this.within.byteOffset,
      this.joint.byteOffset,
      this.best.byteOffset,
      this.entropy.byteOffset,
      this.#starts.byteOffset,
      this.#shares.byteOffset,
      unitCount(this.table),
      this.capacity,
      rows,
    )
  }

  /** Gives a row the most probable class of this unit, whichever unit is most probable. */
  choose(unit: number, row: number): void {
    const { starts, shares } = this.table
    const { within, capacity } = this
    let best = starts[unit]
    for (let rock = best + 1; rock < starts[unit + 1]; rock++) {
      if ((within[rock * capacity + row] - within[best * capacity + row] || shares[rock] - shares[best]) > 0)
        best = rock
    }
    this.best[row] = best
  }

  probabilityAt(row: number): number {
    return this.joint[this.best[row] * this.capacity + row]
  }
}
