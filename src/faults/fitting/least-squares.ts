import { Cholesky } from '../../geostatistics/cholesky.ts'

export function dot(first: ArrayLike<number>, second: ArrayLike<number>): number {
  let sum = 0
  for (let at = 0; at < first.length; at++) sum += first[at] * second[at]
  return sum
}

/** Of a positive definite matrix, of which only the lower triangle is asked for. */
export function factorOf(
  size: number,
  entry: (row: number, column: number) => number,
): { factor: Cholesky; logDeterminant: number } {
  const factor = new Cholesky(size)
  let logDeterminant = 0
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) factor.row[column] = entry(row, column)
    const diagonal = entry(row, row)
    const pivot = Math.max(diagonal - factor.reduce(), 1e-14 * diagonal)
    factor.append(pivot)
    logDeterminant += Math.log(pivot)
  }
  return { factor, logDeterminant }
}

/** The coefficients of some columns, given them weighted and as they are, with a ridge for each. */
export function leastSquares(
  weighted: number[][],
  columns: number[][],
  ridges: number[],
  values: number[],
): Float64Array {
  const { factor } = factorOf(
    columns.length,
    (row, column) => dot(weighted[row], columns[column]) + (row === column ? ridges[row] : 0),
  )
  const coefficients = Float64Array.from(weighted, (column) => dot(column, values))
  factor.reduce(coefficients)
  factor.backSubstitute(coefficients)
  return coefficients
}
