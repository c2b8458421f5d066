import type { Random } from '../../common/random.ts'
import { Arena } from '../../parallel/kernel.ts'

/** The rows of the node being split are `rows[start]` to `rows[end - 1]`, in order of class. */
export interface Node {
  rows: Uint32Array
  start: number
  end: number
  /** How many times the bootstrap drew each row of the set. */
  draws: Uint16Array
  /** Draws by class, their sum and the sum of their squares. */
  counts: Int32Array
  total: number
  squares: number
}

/** The score of a feature with one value throughout the node, and of one that leaves too small a leaf. */
export const CONSTANT = -2
export const NO_SPLIT = -1

export interface Splitter {
  /** For the node to keep its rows, draws and counts in, where the splitter can read them. */
  readonly rows: Uint32Array
  readonly draws: Uint16Array
  readonly counts: Int32Array
  /** Where the latest split falls. */
  threshold: number
  /** Σ count² / total over both sides, which is highest where the Gini impurity is lowest. */
  score(node: Node, feature: number, random: Random): number
}

let arena: Arena | undefined

/** A thread grows one forest at a time, and kernel memory is freed too late to take afresh for each. */
export function splitterArena(): Arena {
  ;(arena ??= new Arena()).reuse()
  return arena
}
