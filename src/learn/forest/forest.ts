import { noProgress, type Progress } from '../../common/progress.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { sharedArray, sharedCopy } from '../../parallel/shared.ts'
import type { Matrix } from '../matrix.ts'
import type { ForestSettings } from './grow.ts'
import type { Forest } from './nodes.ts'
import { growTrees } from './tasks.ts'
import { trainingSet } from './training-set.ts'

/** The defaults of scikit-learn's RandomForestClassifier, ExtraTreesClassifier and DecisionTreeClassifier. */
export const RANDOM_FOREST: ForestSettings = {
  trees: 100,
  seed: 1,
  bootstrap: true,
  thresholds: 'best',
  features: 'root',
  leastLeaf: 1,
}
export const EXTRA_TREES: ForestSettings = { ...RANDOM_FOREST, bootstrap: false, thresholds: 'random' }
export const DECISION_TREE: ForestSettings = { ...RANDOM_FOREST, trees: 1, bootstrap: false, features: 'all' }

function joinTrees(trees: Int32Array[], classes: number): Forest {
  const roots = new Int32Array(trees.length)
  let words = 0
  trees.forEach((tree, index) => {
    roots[index] = words
    words += tree.length
  })
  const nodes = sharedArray(Int32Array, words)
  trees.forEach((tree, index) => nodes.set(tree, roots[index]))
  return { classes, roots, nodes }
}

/** Labels run from 0 to `classes` - 1. */
export function fitForest(
  features: Matrix,
  labels: ArrayLike<number>,
  classes: number,
  settings: ForestSettings,
  pool: ThreadPool,
  progress: Progress = noProgress,
): Forest {
  const set = trainingSet(features, sharedCopy(Uint16Array, labels), classes, settings.thresholds === 'best')
  const trees: Int32Array[] = []
  for (const tree of pool.run(growTrees, { set, settings }, settings.trees)) progress(trees.push(tree) / settings.trees)
  return joinTrees(trees, classes)
}
