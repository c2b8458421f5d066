import { kernelLoader } from '../../parallel/kernel.ts'
import { wasm } from './best-split.wasm.ts'
import { CONSTANT, splitterArena, type Node, type Splitter } from './splitter.ts'
import type { TrainingSet } from './training-set.ts'

const loadKernel = kernelLoader<{ score(...pointersAndCounts: number[]): number }>(wasm)

const WORD = 4
const BUCKETS = 2048

/** Tries every gap between values. */
export class BestSplitter implements Splitter {
  threshold = 0.5
  readonly rows: Uint32Array
  readonly draws: Uint16Array
  readonly counts: Int32Array
  readonly #set: TrainingSet
  readonly #kernel: ReturnType<typeof loadKernel>
  /** The ranks on either side of the best gap. */
  readonly #gap: Uint32Array
  readonly #pointers: Record<
    'ranks' | 'labels' | 'draws' | 'rows' | 'counts' | 'runs' | 'left' | 'buckets' | 'gap',
    number
  >

  constructor(set: TrainingSet) {
    const arena = splitterArena()
    const [ranks, labels] = [arena.array(Uint32Array, set.ranks.length), arena.array(Uint16Array, set.rows)]
    ranks.set(set.ranks)
    labels.set(set.labels)
    this.#set = set
    this.#kernel = loadKernel(arena.memory)
    this.rows = arena.array(Uint32Array, set.rows)
    this.draws = arena.array(Uint16Array, set.rows)
    this.counts = arena.array(Int32Array, set.classes)
    this.#gap = arena.array(Uint32Array, 2)
    this.#pointers = {
      ranks: ranks.byteOffset,
      labels: labels.byteOffset,
      draws: this.draws.byteOffset,
      rows: this.rows.byteOffset,
      counts: this.counts.byteOffset,
      runs: arena.array(BigUint64Array, 2 * set.rows).byteOffset,
      left: arena.array(Int32Array, set.classes).byteOffset,
      buckets: arena.array(Uint32Array, BUCKETS).byteOffset,
      gap: this.#gap.byteOffset,
    }
  }

  score({ start, end, total, squares }: Node, feature: number): number {
    const { ranks, labels, draws, rows, counts, runs, left, buckets, gap } = this.#pointers
    const { distinct, classes } = this.#set
    const column = feature * this.#set.rows
    const score = this.#kernel.score(
      ranks + WORD * column,
      labels,
      draws,
      rows + WORD * start,
      end - start,
      counts,
      classes,
      total,
      squares,
      runs,
      left,
      buckets,
      gap,
    )
    if (score === CONSTANT) return score
    const below = distinct[column + this.#gap[0]]
    const above = distinct[column + this.#gap[1]]
    const middle = Math.fround((below + above) / 2)
    this.threshold = middle === above ? below : middle
    return score
  }
}
