import type { Progress } from '../../common/progress.ts'
import { EXTRA_TREES, fitForest } from '../../learn/forest/forest.ts'
import type { ForestSettings } from '../../learn/forest/grow.ts'
import { outOfBagSubsets } from '../../learn/forest/leave-out.ts'
import { renumberFeatures, type Forest } from '../../learn/forest/nodes.ts'
import { predictForest } from '../../learn/forest/predict.ts'
import { emptyMatrix } from '../../learn/matrix.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import type { LeftOutSample } from './blend.ts'

interface Example extends LeftOutSample {
  features: Float32Array
  fold: number
}

type Source = Pick<Example, 'hole' | 'fold' | 'remoteness'>

/** With fewer holes than this there is nothing to learn about reading one hole from another. */
const FEWEST_HOLES = 3

/** Gathers the examples for one forest: the first stage's, or the second's for one unit. */
export class Stage {
  readonly #channels: number[]
  readonly #voted: number[]
  readonly #favour: Float32Array
  readonly #examples: Example[] = []

  /** The forest sees `channels`. `schemes` holds, for each scheme, the channel of its vote for each choice. */
  constructor(
    channels: number[],
    schemes: number[][],
    favour: Float32Array = new Float32Array(schemes[0].length).fill(1),
  ) {
    this.#favour = favour
    this.#channels = channels
    this.#voted = schemes.flat()
  }

  /** The example is one `row` of `values`, whose channels are `capacity` long. */
  add(
    values: Float32Array,
    capacity: number,
    row: number,
    siteMix: Float32Array,
    { hole, fold, remoteness }: Source,
    truth: number,
  ): void {
    const [channels, voted] = [this.#channels, this.#voted]
    const features = new Float32Array(channels.length)
    for (let at = 0; at < channels.length; at++) features[at] = values[channels[at] * capacity + row]
    // The forest's probabilities come first, once there is a forest.
    const probabilities = new Float32Array(voted.length + 2 * siteMix.length)
    for (let at = 0; at < voted.length; at++) probabilities[siteMix.length + at] = values[voted[at] * capacity + row]
    probabilities.set(siteMix, siteMix.length + voted.length)
    this.#examples.push({ hole, fold, remoteness, truth, favour: this.#favour, features, probabilities })
  }

  get holes(): number {
    return new Set(this.#examples.map(({ hole }) => hole)).size
  }

  get size(): number {
    return this.#examples.length
  }

  /** Each tree leaves out some of the holes, and the trees that never saw a hole predict its samples. */
  fit(
    chosen: Pick<ForestSettings, 'trees' | 'seed' | 'leastLeaf'>,
    pool: ThreadPool,
    progress: Progress,
  ): { forest: Forest | null; leftOut: LeftOutSample[] } {
    const examples = this.#examples
    const choices = this.#favour.length
    const folds = Uint8Array.from(examples, ({ fold }) => fold)
    if (choices < 2 || new Set(folds).size < FEWEST_HOLES) return { forest: null, leftOut: [] }
    const settings = { ...EXTRA_TREES, ...chosen, folds }
    const truths = examples.map(({ truth }) => truth)
    const matrix = emptyMatrix(examples.length, this.#channels.length)
    examples.forEach(({ features }, at) => matrix.values.set(features, at * matrix.columns))
    const forest = fitForest(matrix, truths, choices, settings, pool, progress)
    const subsets = outOfBagSubsets(forest, folds)
    const { values } = predictForest(forest, matrix, subsets)
    examples.forEach(({ probabilities }, at) => {
      for (let choice = 0; choice < choices; choice++) probabilities[choice] = values[at * choices + choice]
    })
    const leftOut = subsets.flatMap(({ rows }) => Array.from(rows, (row) => examples[row]))
    renumberFeatures(forest, this.#channels)
    return { forest, leftOut }
  }
}
