import { Arena, kernelLoader } from '../parallel/kernel.ts'
import type { ArrayType } from '../parallel/shared.ts'
import { wasm } from './kriging.wasm.ts'

/** See `assembly/kriging.kernel.ts`. */
export interface KrigingKernel {
  estimate(table: number, xs: number, ys: number, weights: number, count: number, x: number, y: number): number
  fillRow(
    row: number,
    table: number,
    xs: number,
    ys: number,
    count: number,
    x: number,
    y: number,
    meanVariance: number,
    slopeVariance: number,
  ): void
  dot(first: number, second: number, from: number, to: number): number
  reduce(factor: number, values: number, first: number, size: number): number
  append(factor: number, row: number, size: number, variance: number): void
  backSubstitute(factor: number, values: number, size: number): void
  precisionOf(factor: number, scratch: number, row: number, size: number): number
  sumWaves(sums: number, waves: number, groups: number, stored: number, used: number, x: number, y: number): void
}

export const loadKrigingKernel = kernelLoader<KrigingKernel>(wasm)

const MOST_BYTES = 32 << 20

/** Copies of the arrays of the fields in use. A model has too many fields for each to have a memory of its own. */
export class FieldMemory {
  static #ofThread: FieldMemory | undefined
  readonly #arena = new Arena()
  readonly kernel = loadKrigingKernel(this.#arena.memory)
  /** Copies made in an earlier round are gone. */
  round = 0
  #end = 0

  static get shared(): FieldMemory {
    return (FieldMemory.#ofThread ??= new FieldMemory())
  }

  /** Starts a new round if the memory is full. */
  makeRoom(): void {
    if (this.#end < MOST_BYTES) return
    this.#arena.reuse()
    this.#end = 0
    this.round++
  }

  /** It is not zeroed. */
  array<Values extends Float32Array | Float64Array>(Type: ArrayType<Values>, length: number): Values {
    const values = this.#arena.array(Type, length)
    this.#end = values.byteOffset + values.byteLength
    return values
  }
}
