import { sort } from 'd3-array'
import { Random } from '../../common/random.ts'
import { indices } from '../folds.ts'
import { BestSplitter } from './best-splitter.ts'
import { FOLDS, leavesOut } from './leave-out.ts'
import { asThresholds, FULL_SHARE, SPLIT_WORDS } from './nodes.ts'
import { RandomSplitter } from './random-splitter.ts'
import { CONSTANT, NO_SPLIT, type Node, type Splitter } from './splitter.ts'
import type { TrainingSet } from './training-set.ts'

export interface ForestSettings {
  trees: number
  seed: number
  /** For the best thresholds only. */
  bootstrap: boolean
  thresholds: 'best' | 'random'
  /** How many features a split may choose from: the square root of their number, or all. */
  features: 'root' | 'all'
  /** The fewest samples in a leaf, for random thresholds only. */
  leastLeaf: number
  /** Each sample's fold, where trees are to leave out whole folds. At least three must have samples. */
  folds?: Uint8Array
}

const NO_PARENT = -1

/** Grows trees in full by Gini impurity, as scikit-learn does. It reuses its buffers from tree to tree. */
export class TreeGrower {
  readonly #set: TrainingSet
  readonly #settings: ForestSettings
  readonly #splitter: Splitter
  readonly #node: Node
  readonly #byClass: Uint32Array
  readonly #spare: Uint32Array
  readonly #words: Int32Array
  readonly #thresholds: Float32Array
  #used = 0
  /** All the features, with the `#constants` that are known to be constant in the node at the front. */
  #features: Uint32Array = new Uint32Array()
  #constants = 0

  constructor(set: TrainingSet, settings: ForestSettings) {
    const { rows, labels } = set
    this.#set = set
    this.#settings = settings
    this.#splitter =
      settings.thresholds === 'best' ? new BestSplitter(set) : new RandomSplitter(set, settings.leastLeaf)
    const buffers = { rows: this.#splitter.rows, draws: this.#splitter.draws, counts: this.#splitter.counts }
    this.#node = { ...buffers, start: 0, end: 0, total: 0, squares: 0 }
    this.#byClass = new Uint32Array(
      sort(
        Map.groupBy(indices(rows), (row) => labels[row]),
        ([label]) => label,
      ).flatMap(([, own]) => own),
    )
    this.#spare = new Uint32Array(rows)
    this.#words = new Int32Array(2 * SPLIT_WORDS * rows + 1)
    this.#thresholds = asThresholds(this.#words)
  }

  grow(tree: number): Int32Array {
    const random = new Random(this.#settings.seed, tree)
    const node = this.#node
    const words = this.#words
    this.#used = 0
    this.#features = indices(this.#set.features)
    // Four numbers for each node that waits: its start, end, known constants, and the split whose right child it is.
    const waiting = [0, this.#drawRows(tree, random), 0, NO_PARENT]
    while (waiting.length > 0) {
      const parent = waiting.pop() as number
      this.#constants = waiting.pop() as number
      node.end = waiting.pop() as number
      node.start = waiting.pop() as number
      const here = this.#used
      if (parent !== NO_PARENT) words[parent + 2] = here - parent
      const mixed = this.#countClasses()
      if (mixed && node.end - node.start >= 2 * this.#settings.leastLeaf && this.#chooseSplit(random)) {
        const middle = this.#partition(words[here], this.#thresholds[here + 1])
        waiting.push(middle, node.end, this.#constants, here, node.start, middle, this.#constants, NO_PARENT)
        this.#used += SPLIT_WORDS
      } else this.#addLeaf()
    }
    return words.slice(0, this.#used)
  }

  #drawRows(tree: number, random: Random): number {
    const { rows, draws } = this.#node
    draws.fill(this.#settings.bootstrap ? 0 : 1)
    if (this.#settings.bootstrap) for (let draw = 0; draw < rows.length; draw++) draws[random.below(rows.length)]++
    const { folds } = this.#settings
    const isKept = Array.from({ length: FOLDS }, (_, fold) => !leavesOut(tree, fold))
    let count = 0
    for (let at = 0; at < rows.length; at++) {
      const row = (rows[count] = this.#byClass[at])
      count += Number(draws[row] > 0) & Number(!folds || isKept[folds[row]])
    }
    return count
  }

  /** Whether the node holds more than one class. */
  #countClasses(): boolean {
    const node = this.#node
    const { rows, draws, counts, end } = node
    const { labels } = this.#set
    counts.fill(0)
    for (let at = node.start; at < end;) {
      const label = labels[rows[at]]
      let count = 0
      while (at < end && labels[rows[at]] === label) count += draws[rows[at++]]
      counts[label] = count
    }
    let total = 0
    let squares = 0
    for (let label = 0; label < counts.length; label++) {
      total += counts[label]
      squares += counts[label] * counts[label]
    }
    node.total = total
    node.squares = squares
    return squares < total * total
  }

  /** As in scikit-learn, a constant feature uses up a try, but the search goes on until it meets one that varies. */
  #chooseSplit(random: Random): boolean {
    const features = this.#features
    const tries = this.#settings.features === 'all' ? features.length : Math.floor(Math.sqrt(features.length))
    let undrawnConstants = this.#constants
    let untriedEnd = features.length
    let best = NO_SPLIT
    for (let tried = 0; untriedEnd > this.#constants && (tried < tries || untriedEnd === features.length); tried++) {
      const drawn = random.below(undrawnConstants + untriedEnd - this.#constants) - undrawnConstants
      if (drawn < 0) {
        undrawnConstants--
        continue
      }
      const feature = features[this.#constants + drawn]
      const score = this.#splitter.score(this.#node, feature, random)
      const from = this.#constants + drawn
      const to = score === CONSTANT ? this.#constants++ : --untriedEnd
      features[from] = features[to]
      features[to] = feature
      if (score <= best) continue
      best = score
      this.#words[this.#used] = feature
      this.#thresholds[this.#used + 1] = this.#splitter.threshold
    }
    return best > NO_SPLIT
  }

  /** Moves the rows that go left to the front, keeping the order on each side, and returns where the rest begin. */
  #partition(feature: number, threshold: number): number {
    const { rows, start, end } = this.#node
    const { values } = this.#set
    const column = feature * this.#set.rows
    const spare = this.#spare
    let middle = start
    let right = 0
    for (let at = start; at < end; at++) {
      const row = rows[at]
      const goesLeft = Number(values[column + row] <= threshold)
      rows[middle] = spare[right] = row
      middle += goesLeft
      right += 1 - goesLeft
    }
    for (let at = 0; at < right; at++) rows[middle + at] = spare[at]
    return middle
  }

  #addLeaf(): void {
    const { counts, total } = this.#node
    const words = this.#words
    const head = this.#used++
    words[head] = 0
    for (let label = 0; label < counts.length; label++) {
      if (counts[label] === 0) continue
      words[head]--
      words[this.#used++] = label
      words[this.#used++] = Math.round((FULL_SHARE * counts[label]) / total)
    }
  }
}
