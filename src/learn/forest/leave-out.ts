// Samples that are not independent, such as those of one borehole, are kept together in folds. Each tree leaves out
// two folds, so the trees without a fold can predict it as new data, with no second forest.
import { range } from 'd3-array'
import { indices } from '../folds.ts'
import type { Forest } from './nodes.ts'
import type { TreeSubset } from './predict.ts'

export const FOLDS = 7

export function leavesOut(tree: number, fold: number): boolean {
  const gap = 1 + (Math.floor(tree / FOLDS) % 3)
  return fold === tree % FOLDS || fold === (tree + gap) % FOLDS
}

/** For each fold, its samples and the trees that never saw them. A very small forest has no such trees for some. */
export function outOfBagSubsets({ roots }: Forest, folds: Uint8Array): TreeSubset[] {
  return range(FOLDS)
    .map((fold) => ({
      roots: roots.filter((_, tree) => leavesOut(tree, fold)),
      rows: indices(folds.length).filter((row) => folds[row] === fold),
    }))
    .filter((subset) => subset.roots.length > 0)
}
