// The paper's experiment from end to end: generate, undersample, split, search, fit and score.
import { stageOf, type Progress } from '../../common/progress.ts'
import { Random } from '../../common/random.ts'
import { takeRows } from '../../learn/matrix.ts'
import { classScores, confusionMatrix, type ClassScores, type Confusion } from '../../learn/metrics.ts'
import { gridSearch, type Candidate, type SearchGrid } from '../../learn/svm/grid-search.ts'
import { fitSteepness } from '../../learn/platt.ts'
import { decisionValues, fitSvm, type Svm, type SvmSettings } from '../../learn/svm/svm.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { generateDataset, sampleRows, type Dataset, type Design } from './dataset.ts'

export const PUBLISHED_SVM: SvmSettings = { kernel: { type: 'rbf', gamma: 0.01 }, cost: 10 }

/** The paper also lists the linear kernel with each gamma, which that kernel ignores. */
export const PUBLISHED_GRID: SearchGrid = {
  kernels: [...[1, 0.1, 0.01, 0.001, 0.0001].map((gamma) => ({ type: 'rbf' as const, gamma })), { type: 'linear' }],
  costs: [0.1, 1, 10, 100, 1000],
  folds: 5,
}

export interface FaultSvm {
  svm: Svm
  /** Turns a decision value into a probability, at the even odds that the machine was trained on. */
  steepness: number
}

export interface Scores extends ClassScores {
  confusion: Confusion
}

export interface Experiment {
  model: FaultSvm
  settings: SvmSettings
  counts: Record<'triangles' | 'kept' | 'faultTriangles' | 'trainRows' | 'testRows', number>
  balanced: Scores
  natural: Scores
  search?: Candidate[]
  seconds: Record<'generate' | 'fit' | 'predict' | 'search', number>
}

export function labelledRows({ features, labels }: Dataset, rows: Uint32Array): Pick<Dataset, 'features' | 'labels'> {
  return { features: takeRows(features, rows), labels: Uint8Array.from(rows, (row) => labels[row]) }
}

function score(labels: Uint8Array, decisions: Float64Array): Scores {
  const confusion = confusionMatrix(
    labels,
    decisions.map((decision) => Number(decision > 0)),
    2,
  )
  return { ...classScores(confusion, 1), confusion }
}

/** The machine of `runExperiment` at the paper's settings, without the scores. */
export function trainPublished(design: Design, pool: ThreadPool, progress: Progress): FaultSvm {
  const dataset = generateDataset(design, pool, stageOf(progress, 0, 0.5))
  const rows = sampleRows(dataset.labels, new Random(design.seed, -1))
  const [train, test] = [labelledRows(dataset, rows.train), labelledRows(dataset, rows.test)]
  const svm = fitSvm(train.features, train.labels, PUBLISHED_SVM, pool, stageOf(progress, 0.5, 1))
  return { svm, steepness: fitSteepness(decisionValues(svm, test.features, pool), test.labels) }
}

export function runExperiment(
  design: Design,
  choice: SvmSettings | SearchGrid,
  pool: ThreadPool,
  progress: Progress,
): Experiment {
  const seconds = { generate: 0, fit: 0, predict: 0, search: 0 }
  const timed = <Result>(stage: keyof typeof seconds, work: () => Result): Result => {
    const start = performance.now()
    const result = work()
    seconds[stage] = (performance.now() - start) / 1000
    return result
  }
  const searches = 'folds' in choice
  const [generated, searched] = searches ? [0.02, 0.98] : [0.5, 0.5]

  const dataset = timed('generate', () =>
    generateDataset(design, pool, stageOf(progress, 0, generated, 'Generating slopes')),
  )
  const rows = sampleRows(dataset.labels, new Random(design.seed, -1))
  const { features, labels } = labelledRows(dataset, rows.train)
  const search = searches
    ? timed('search', () =>
        gridSearch(features, labels, choice, pool, stageOf(progress, generated, searched, 'Searching')),
      )
    : undefined
  const { kernel, cost } = search?.[0] ?? (choice as SvmSettings)
  const svm = timed('fit', () =>
    fitSvm(features, labels, { kernel, cost }, pool, stageOf(progress, searched, 1, 'Fitting')),
  )

  const unseen = labelledRows(dataset, rows.natural)
  const decisions = timed('predict', () => decisionValues(svm, unseen.features, pool))
  const testLabels = unseen.labels.subarray(0, rows.test.length)
  const testDecisions = decisions.subarray(0, rows.test.length)
  return {
    model: { svm, steepness: fitSteepness(testDecisions, testLabels) },
    settings: { kernel, cost },
    counts: {
      triangles: dataset.triangles,
      kept: dataset.labels.length,
      faultTriangles: dataset.labels.reduce((sum, label) => sum + label, 0),
      trainRows: rows.train.length,
      testRows: rows.test.length,
    },
    balanced: score(testLabels, testDecisions),
    natural: score(unseen.labels, decisions),
    search,
    seconds,
  }
}
