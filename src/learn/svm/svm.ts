import { noProgress, type Progress } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { indices } from '../folds.ts'
import { takeRows, type Matrix } from '../matrix.ts'
import { fitScaler, standardise, type Scaler } from '../scaler.ts'
import { DualSolver } from './dual.ts'
import { KernelSpace, type Kernel } from './kernel-space.ts'
import { solveLinear } from './linear.ts'

const ROWS_AT_ONCE = 32_768

export interface SvmSettings {
  kernel: Kernel
  /** C, the cost of a row on the wrong side of the margin. */
  cost: number
}

/** A fitted two-class machine, as plain data. A linear one keeps its weights as its only support vector. */
export interface Svm {
  kernel: Kernel
  scaler: Scaler
  supportVectors: Matrix
  coefficients: Float64Array
  intercept: number
}

/** Labels are 0 and 1. The features are standardised, and the scaler stays with the model. */
export function fitSvm(
  features: Matrix,
  labels: Uint8Array,
  { kernel, cost }: SvmSettings,
  pool: ThreadPool,
  progress: Progress = noProgress,
): Svm {
  if (!labels.includes(0) || !labels.includes(1))
    throw new UserError('one-class', 'An SVM needs samples of both classes.')
  const scaler = fitScaler(features)
  const scaled = standardise(scaler, features)
  const { rows, columns } = scaled
  if (kernel.type === 'linear') {
    const plane = solveLinear(scaled, labels, indices(rows), cost)
    const supportVectors = { rows: 1, columns, values: Float32Array.from(plane.subarray(0, columns)) }
    return { kernel, scaler, supportVectors, coefficients: Float64Array.of(1), intercept: plane[columns] }
  }
  const space = new KernelSpace(rows, columns)
  space.load(scaled, kernel)
  const solver = new DualSolver(space, labels)
  solver.train(indices(rows))
  const intercept = solver.solve(cost, pool, progress)
  const { rows: support, coefficients } = solver.support()
  return { kernel, scaler, supportVectors: takeRows(scaled, support), coefficients, intercept }
}

/** Positive for label 1, and ±1 at the margins. */
export function decisionValues(
  svm: Svm,
  { rows, columns, values }: Matrix,
  pool: ThreadPool,
  progress: Progress = noProgress,
): Float64Array {
  const support = svm.supportVectors.rows
  const space = new KernelSpace(support + Math.min(rows, ROWS_AT_ONCE), columns)
  const sums = space.arena.array(Float64Array, space.capacity)
  const ids = indices(space.capacity)
  const decisions = new Float64Array(rows)
  space.load(svm.supportVectors, svm.kernel)
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    progress(first / rows)
    const count = Math.min(ROWS_AT_ONCE, rows - first)
    const batch = { rows: count, columns, values: values.subarray(first * columns, (first + count) * columns) }
    space.load(standardise(svm.scaler, batch), svm.kernel, support)
    space.addSums(
      ids.subarray(support, support + count),
      ids.subarray(0, support),
      svm.coefficients,
      sums.fill(svm.intercept),
      pool,
    )
    decisions.set(sums.subarray(support, support + count), first)
  }
  return decisions
}
