import type { ThreadPool, Task } from '../../parallel/thread-pool.ts'
import { Arena, kernelLoader } from '../../parallel/kernel.ts'
import type { Matrix } from '../matrix.ts'
import { wasm } from './svm.wasm.ts'

export type Kernel =
  | { type: 'rbf'; gamma: number }
  | { type: 'linear' }
  /** (gamma · u·v + offset) ^ degree */
  | { type: 'polynomial'; gamma: number; degree: number; offset: number }

/** The arguments are numbers and pointers, as `assembly/` declares them. */
type Exports = Record<'setKernel' | 'addKernelSums' | 'optimiseWorkingSet', (...values: number[]) => number>

const bindKernel = kernelLoader<Exports>(wasm)

export const BLOCK = 32
const MOST_PARTS = 32
// Less work than this is done sooner than another thread can hear of it.
const LEAST_VALUES_A_PART = 400_000

interface SumsInput {
  memory: WebAssembly.Memory
  calls: number[][]
}

export const kernelSumsTask: Task<SumsInput, void> = {
  name: 'svm/kernelSums',
  prepare({ memory, calls }) {
    const { addKernelSums } = bindKernel(memory)
    return (part) => void addKernelSums(...calls[part])
  },
}

/** A set of rows, laid out for SIMD, with the sums of kernel values that training and prediction both come down to. */
export class KernelSpace {
  readonly arena = new Arena()
  readonly exports: Exports = bindKernel(this.arena.memory)
  readonly capacity: number
  readonly features: number
  readonly rows: Float32Array
  readonly #targets: Uint32Array
  readonly #sources: Uint32Array
  readonly #weights: Float32Array
  readonly #scratch: Float32Array[]

  constructor(capacity: number, features: number) {
    this.capacity = capacity
    this.features = features
    this.rows = this.arena.array(Float32Array, capacity * (features + 1))
    this.#targets = this.arena.array(Uint32Array, capacity)
    this.#sources = this.arena.array(Uint32Array, capacity)
    this.#weights = this.arena.array(Float32Array, capacity)
    this.#scratch = Array.from({ length: MOST_PARTS }, () => this.arena.array(Float32Array, BLOCK * (features + 35)))
  }

  /** Places the matrix's rows from `firstRow` on. All rows must be loaded with the same kernel. */
  load({ rows: count, values }: Matrix, kernel: Kernel, firstRow = 0): void {
    const { features, rows } = this
    const polynomial = kernel.type === 'linear' ? { gamma: 1, degree: 1, offset: 0 } : kernel
    const isRbf = !('degree' in polynomial)
    // RBF: exp(−γ‖u − v‖²) = 2 ^ (u′·v′ − ‖u′‖²/2 − ‖v′‖²/2), with u′ = u · √(2γ log₂e).
    const scale = Math.sqrt(polynomial.gamma * (isRbf ? 2 * Math.LOG2E : 1))
    this.exports.setKernel(features, isRbf ? 0 : polynomial.degree)
    for (let row = 0, from = 0, to = firstRow * (features + 1); row < count; row++) {
      let squares = 0
      for (let feature = 0; feature < features; feature++) {
        const scaled = Math.fround(values[from++] * scale)
        rows[to++] = scaled
        squares += scaled * scaled
      }
      rows[to++] = (isRbf ? -squares : polynomial.offset) / 2
    }
  }

  /**
   * Sets other threads to adding Σ weight · K(target, source) to `sums[target]` for each target, and returns the
   * function that finishes the work. `sums` must lie in this arena.
   */
  startSums(
    targets: Uint32Array,
    sources: ArrayLike<number>,
    weights: ArrayLike<number>,
    sums: Float64Array,
    pool: ThreadPool,
  ): () => void {
    this.#targets.set(targets)
    this.#sources.set(sources)
    this.#weights.set(weights)
    const parts = Math.min(MOST_PARTS, Math.ceil((targets.length * sources.length) / LEAST_VALUES_A_PART))
    const share = BLOCK * Math.ceil(targets.length / parts / BLOCK)
    const calls = Array.from({ length: parts }, (_, part) => [
      this.rows.byteOffset,
      this.#targets.byteOffset + 4 * part * share,
      Math.min(share, targets.length - part * share),
      this.#sources.byteOffset,
      this.#weights.byteOffset,
      sources.length,
      sums.byteOffset,
      this.#scratch[part].byteOffset,
    ])
    const results = pool.run(kernelSumsTask, { memory: this.arena.memory, calls }, parts)
    return () => void Array.from(results)
  }
}
