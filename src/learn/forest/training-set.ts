import { bisectLeft } from 'd3-array'
import { sharedArray } from '../../parallel/shared.ts'
import type { Matrix } from '../matrix.ts'

/** Samples as trees read them, a feature at a time: feature f of row r is at `f * rows + r`. */
export interface TrainingSet {
  rows: number
  features: number
  classes: number
  values: Float32Array
  /** Each value's place among its feature's distinct values; empty unless asked for. */
  ranks: Uint32Array
  /** Those distinct values, in order, from the start of each feature's place. */
  distinct: Float32Array
  labels: Uint16Array
}

function rankInto(ranks: Uint32Array, distinct: Float32Array, values: Float32Array): void {
  let count = 0
  for (const value of values.slice().sort()) if (count === 0 || value !== distinct[count - 1]) distinct[count++] = value
  for (let row = 0; row < values.length; row++)
    ranks[row] =
      row > 0 && values[row] === values[row - 1] ? ranks[row - 1] : bisectLeft(distinct, values[row], 0, count)
}

export function trainingSet(matrix: Matrix, labels: Uint16Array, classes: number, ranked: boolean): TrainingSet {
  const { rows, columns: features } = matrix
  const values = sharedArray(Float32Array, rows * features)
  const ranks = sharedArray(Uint32Array, ranked ? rows * features : 0)
  const distinct = sharedArray(Float32Array, ranks.length)
  for (let row = 0; row < rows; row++) {
    for (let feature = 0; feature < features; feature++) {
      values[feature * rows + row] = matrix.values[row * features + feature]
    }
  }
  for (let start = 0; start < ranks.length; start += rows) {
    rankInto(
      ranks.subarray(start, start + rows),
      distinct.subarray(start, start + rows),
      values.subarray(start, start + rows),
    )
  }
  return { rows, features, classes, values, ranks, distinct, labels }
}
