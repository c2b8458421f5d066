import { noProgress, type Progress } from '../../common/progress.ts'
import { oneThread, type ThreadPool, type Task } from '../../parallel/thread-pool.ts'
import { splitAtFold, stratifiedFolds } from '../folds.ts'
import { rowOf, type Matrix } from '../matrix.ts'
import { fitScaler, standardise } from '../scaler.ts'
import { DualSolver } from './dual.ts'
import { KernelSpace, type Kernel } from './kernel-space.ts'
import { solveLinear } from './linear.ts'
import type { SvmSettings } from './svm.ts'

export interface SearchGrid {
  kernels: Kernel[]
  /** Rising, so that each fit can start from the one before. */
  costs: number[]
  folds: number
}

export interface Candidate extends SvmSettings {
  /** The mean over the folds. */
  accuracy: number
}

interface SearchInput extends SearchGrid {
  scaled: Matrix
  labels: Uint8Array
}

/** A part is one kernel on one fold, and gives the accuracy at each cost. */
export const gridSearchTask: Task<SearchInput, number[]> = {
  name: 'svm/gridSearch',
  prepare({ scaled, labels, kernels, costs, folds }) {
    const foldOf = stratifiedFolds(labels, folds)
    const space = new KernelSpace(scaled.rows, scaled.columns)
    const solver = new DualSolver(space, labels)
    const decisions = space.arena.array(Float64Array, scaled.rows)

    const decideLinear = (train: Uint32Array, test: Uint32Array, cost: number): void => {
      const plane = solveLinear(scaled, labels, train, cost)
      for (const row of test) {
        decisions[row] = rowOf(scaled, row).reduce((sum, value, at) => sum + value * plane[at], plane[scaled.columns])
      }
    }
    const decideByKernel = (test: Uint32Array, cost: number): void => {
      decisions.fill(solver.solve(cost, oneThread, noProgress))
      const { rows: support, coefficients } = solver.support()
      space.startSums(test, support, coefficients, decisions, oneThread)()
    }

    return (part) => {
      const kernel = kernels[Math.floor(part / folds)]
      const { train, test } = splitAtFold(foldOf, part % folds)
      space.load(scaled, kernel)
      solver.train(train)
      return costs.map((cost) => {
        if (kernel.type === 'linear') decideLinear(train, test, cost)
        else decideByKernel(test, cost)
        return test.filter((row) => Number(decisions[row] > 0) === labels[row]).length / test.length
      })
    }
  },
}

/** Every kernel with every cost, by cross-validation. The best comes first; a tie goes to the lower cost. */
export function gridSearch(
  features: Matrix,
  labels: Uint8Array,
  grid: SearchGrid,
  pool: ThreadPool,
  progress: Progress,
): Candidate[] {
  const { kernels, costs, folds } = grid
  const parts = kernels.length * folds
  const candidates = kernels.map((kernel) => costs.map((cost): Candidate => ({ kernel, cost, accuracy: 0 })))
  const scaled = standardise(fitScaler(features), features)
  let part = 0
  for (const accuracies of pool.run(gridSearchTask, { ...grid, scaled, labels }, parts)) {
    candidates[Math.floor(part / folds)].forEach((candidate, at) => (candidate.accuracy += accuracies[at] / folds))
    progress(++part / parts)
  }
  return candidates.flat().sort((a, b) => b.accuracy - a.accuracy || a.cost - b.cost)
}
