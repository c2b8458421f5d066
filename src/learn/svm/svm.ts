import { noProgress, type Progress } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { indices } from '../folds.ts'
import { takeRows, type Matrix } from '../matrix.ts'
import { fitScaler, standardise, type Scaler } from '../scaler.ts'
import { DualSolver } from './dual.ts'
import { KernelSpace, type Kernel } from './kernel-space.ts'
import { solveLinear } from './linear.ts'

const ROWS_AT_ONCE = 8192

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

/** Rows of features that are worked out a batch at a time. */
export interface RowSource {
  rows: number
  write(first: number, end: number, values: Float32Array): void
}

/** Positive for label 1, and ±1 at the margins. Other threads sum one batch while this one makes the next. */
export function decideRows(
  svm: Svm,
  source: RowSource,
  pool: ThreadPool,
  progress: Progress = noProgress,
): Float64Array {
  const { rows: support, columns } = svm.supportVectors
  const size = Math.min(source.rows, ROWS_AT_ONCE)
  const space = new KernelSpace(support + 2 * size, columns)
  const [sums, ids] = [space.arena.array(Float64Array, space.capacity), indices(space.capacity)]
  const [values, decisions] = [new Float32Array(size * columns), new Float64Array(source.rows)]
  space.load(svm.supportVectors, svm.kernel)
  let finishLast: (() => void) | undefined
  for (let first = 0; first < source.rows; first += size) {
    progress(first / source.rows)
    const [rows, place] = [Math.min(size, source.rows - first), support + (first % (2 * size))]
    source.write(first, first + rows, values)
    space.load(
      standardise(svm.scaler, { rows, columns, values: values.subarray(0, rows * columns) }),
      svm.kernel,
      place,
    )
    finishLast?.()
    const own = sums.subarray(place, place + rows).fill(svm.intercept)
    const finish = space.startSums(
      ids.subarray(place, place + rows),
      ids.subarray(0, support),
      svm.coefficients,
      sums,
      pool,
    )
    finishLast = (): void => {
      finish()
      decisions.set(own, first)
    }
  }
  finishLast?.()
  return decisions
}

export function decisionValues(svm: Svm, { rows, columns, values }: Matrix, pool: ThreadPool): Float64Array {
  return decideRows(
    svm,
    { rows, write: (first, end, out) => out.set(values.subarray(first * columns, end * columns)) },
    pool,
  )
}
