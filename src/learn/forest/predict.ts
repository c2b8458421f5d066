import { indices } from '../folds.ts'
import { Arena, kernelLoader } from '../../parallel/kernel.ts'
import { emptyMatrix, type Matrix } from '../matrix.ts'
import { FULL_SHARE, type Forest } from './nodes.ts'
import { wasm } from './vote.wasm.ts'

const loadKernel = kernelLoader<{ vote(...pointersAndCounts: number[]): void }>(wasm)

/** The kernel takes this many rows at a time, and may read that far past the last. */
const BLOCK = 64
const QUEUE_BYTES = 32_768

/** Counts a forest's votes for many rows at once. It is quickest when each row is like the one before. */
export class Voter {
  readonly #kernel: ReturnType<typeof loadKernel>
  readonly #nodes: Int32Array
  readonly #roots: Int32Array
  readonly #scratch: Int32Array
  readonly #queues: Uint8Array
  readonly #capacity: number
  #trees = 0

  /** Features and votes lie in `arena`, one channel of `capacity` rows for each feature or class. */
  constructor({ nodes, roots, classes }: Forest, arena: Arena, capacity: number) {
    this.#kernel = loadKernel(arena.memory)
    this.#capacity = capacity
    this.#nodes = arena.array(Int32Array, nodes.length)
    this.#roots = arena.array(Int32Array, roots.length)
    // Whatever features were laid out earlier now have a block's worth of memory after them.
    this.#scratch = arena.array(Int32Array, (BLOCK + 1) * classes)
    this.#queues = arena.array(Uint8Array, QUEUE_BYTES)
    this.#nodes.set(nodes)
    this.useTrees(roots)
  }

  /** From now on, only these of the forest's trees vote. */
  useTrees(roots: Int32Array): void {
    this.#roots.set(roots)
    this.#trees = roots.length
  }

  /** For rows `from` to `to` - 1, fills each channel of `votes`; the first stands for class `firstClass`. */
  vote(features: Float32Array, votes: Float32Array, from: number, to: number, firstClass = 0): void {
    this.#kernel.vote(
      this.#nodes.byteOffset,
      this.#roots.byteOffset,
      this.#trees,
      features.byteOffset,
      votes.byteOffset,
      this.#capacity,
      from,
      to,
      firstClass,
      votes.length / this.#capacity,
      this.#scratch.byteOffset,
      this.#queues.byteOffset,
    )
  }
}

/** Some of a forest's trees, and the rows that they predict. */
export interface TreeSubset {
  roots: Int32Array
  rows: Uint32Array
}

/** The probability of each class, for each row. */
export function predictForest(
  forest: Forest,
  matrix: Matrix,
  subsets: TreeSubset[] = [{ roots: forest.roots, rows: indices(matrix.rows) }],
): Matrix {
  const { classes } = forest
  const { columns, values } = matrix
  using arena = new Arena()
  const features = arena.array(Float32Array, columns * BLOCK)
  const votes = arena.array(Float32Array, classes * BLOCK)
  const voter = new Voter(forest, arena, BLOCK)
  const probabilities = emptyMatrix(matrix.rows, classes)
  const predictBlock = (rows: Uint32Array, trees: number): void => {
    for (let row = 0; row < rows.length; row++) {
      for (let at = 0; at < columns; at++) features[at * BLOCK + row] = values[rows[row] * columns + at]
    }
    voter.vote(features, votes, 0, rows.length)
    for (let row = 0; row < rows.length; row++) {
      for (let label = 0; label < classes; label++) {
        probabilities.values[rows[row] * classes + label] = votes[label * BLOCK + row] / (FULL_SHARE * trees)
      }
    }
  }
  for (const { roots, rows } of subsets) {
    voter.useTrees(roots)
    for (let start = 0; start < rows.length; start += BLOCK)
      predictBlock(rows.subarray(start, start + BLOCK), roots.length)
  }
  return probabilities
}
