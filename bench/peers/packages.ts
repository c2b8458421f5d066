// The two npm packages that could have been the engines, on inputs small enough for them to finish.
import { RandomForestClassifier } from 'ml-random-forest'
import MlSvm from 'ml-svm'
import { PUBLISHED_SVM } from '../../src/faults/published/experiment.ts'
import { indices } from '../../src/learn/folds.ts'
import { fitForest, RANDOM_FOREST } from '../../src/learn/forest/forest.ts'
import { rowOf, takeRows } from '../../src/learn/matrix.ts'
import { fitScaler, standardise } from '../../src/learn/scaler.ts'
import { fitSvm } from '../../src/learn/svm/svm.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'
import { printRace, type Entry } from '../report.ts'
import { trainingRows } from './training-rows.ts'

const ROWS = 1000
const TREES = 10

function time(name: string, work: () => unknown): Entry[] {
  const start = performance.now()
  work()
  return [{ name, seconds: (performance.now() - start) / 1000 }]
}

export function racePackages(): void {
  const { train } = trainingRows()
  const features = standardise(fitScaler(train.features), takeRows(train.features, indices(ROWS)))
  const labels = train.labels.subarray(0, ROWS)
  const rows = Array.from(labels, (_, row) => [...rowOf(features, row)])
  const svm = new MlSvm({
    C: 10,
    tol: 1e-3,
    maxIterations: 1e6,
    whitening: false,
    kernel: 'rbf',
    kernelOptions: { sigma: Math.sqrt(50) },
  })
  printRace(
    `SVM fit, ${ROWS} × 24, one thread`,
    time('Lithoscope', () => fitSvm(features, labels, PUBLISHED_SVM, oneThread)),
    time('ml-svm', () =>
      svm.train(
        rows,
        Array.from(labels, (label) => 2 * label - 1),
      ),
    ),
  )
  printRace(
    `${TREES} trees, ${ROWS} × 24, one thread`,
    time('Lithoscope', () => fitForest(features, labels, 2, { ...RANDOM_FOREST, trees: TREES }, oneThread)),
    time('ml-random-forest', () =>
      new RandomForestClassifier({ nEstimators: TREES, maxFeatures: 4, noOOB: true }).train(rows, [...labels]),
    ),
  )
}
