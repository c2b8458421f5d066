import type { Random } from '../../common/random.ts'
import { kernelLoader } from '../../parallel/kernel.ts'
import { wasm } from './split.wasm.ts'
import { CONSTANT, splitterArena, type Node, type Splitter } from './splitter.ts'
import type { TrainingSet } from './training-set.ts'

const loadKernel = kernelLoader<{
  gather(column: number, rows: number, count: number, values: number, extent: number): void
  score(values: number, counts: number, classes: number, threshold: number, leastLeaf: number): number
}>(wasm)

const WORD = 4

/** Tries one threshold, drawn between the node's lowest value and its highest. Each row must be drawn only once. */
export class RandomSplitter implements Splitter {
  threshold = 0.5
  readonly rows: Uint32Array
  readonly draws: Uint16Array
  readonly counts: Int32Array
  readonly #set: TrainingSet
  readonly #leastLeaf: number
  readonly #kernel: ReturnType<typeof loadKernel>
  readonly #extent: Float32Array
  readonly #pointers: Record<'columns' | 'rows' | 'counts' | 'values' | 'extent', number>

  constructor(set: TrainingSet, leastLeaf: number) {
    const arena = splitterArena()
    const columns = arena.array(Float32Array, set.values.length)
    columns.set(set.values)
    this.#set = set
    this.#leastLeaf = leastLeaf
    this.#kernel = loadKernel(arena.memory)
    const values = arena.array(Float32Array, set.rows)
    this.rows = arena.array(Uint32Array, set.rows)
    this.draws = new Uint16Array(set.rows)
    this.counts = arena.array(Int32Array, set.classes)
    this.#extent = arena.array(Float32Array, 2)
    this.#pointers = {
      columns: columns.byteOffset,
      rows: this.rows.byteOffset,
      counts: this.counts.byteOffset,
      values: values.byteOffset,
      extent: this.#extent.byteOffset,
    }
  }

  score({ start, end }: Node, feature: number, random: Random): number {
    const { columns, rows, counts, values, extent } = this.#pointers
    this.#kernel.gather(columns + WORD * feature * this.#set.rows, rows + WORD * start, end - start, values, extent)
    const low = this.#extent[0]
    const high = this.#extent[1]
    if (low === high) return CONSTANT
    const drawn = Math.fround(random.between(low, high))
    this.threshold = drawn === high ? low : drawn
    return this.#kernel.score(values, counts, this.#set.classes, this.threshold, this.#leastLeaf)
  }
}
