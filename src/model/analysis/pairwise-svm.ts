import { maxIndex, sort } from 'd3-array'
import { emptyMatrix, rowOf, takeRows, type Matrix } from '../../learn/matrix.ts'
import { decisionValues, fitSvm } from '../../learn/svm/svm.ts'
import { oneThread } from '../../parallel/thread-pool.ts'

/** The pairs grow as the square of the classes, so the rarest beyond these get no vote. */
const MOST_CLASSES = 20

/** One machine for each pair of classes, with scikit-learn's defaults. The class with most votes wins. */
export function voteOfSvms(known: Matrix, labels: number[], asked: Matrix): Uint16Array {
  const settings = { kernel: { type: 'rbf', gamma: 1 / known.columns }, cost: 1 } as const
  const classes = sort(
    Map.groupBy(labels.keys(), (row) => labels[row]),
    ([, rows]) => -rows.length,
  ).slice(0, MOST_CLASSES)
  const votes = emptyMatrix(asked.rows, classes.length)
  classes.forEach(([, first], one) =>
    classes.slice(0, one).forEach(([, second], other) => {
      const sides = new Uint8Array(first.length + second.length).fill(1, 0, first.length)
      const svm = fitSvm(takeRows(known, first.concat(second)), sides, settings, oneThread)
      decisionValues(svm, asked, oneThread).forEach(
        (decision, row) => votes.values[row * classes.length + (decision > 0 ? one : other)]++,
      )
    }),
  )
  return new Uint16Array(asked.rows).map((_, row) => classes[maxIndex(rowOf(votes, row))][0])
}
