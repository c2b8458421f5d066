import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { generateDataset, sampleRows, type Dataset } from '../../src/faults/published/dataset.ts'
import { labelledRows } from '../../src/faults/published/experiment.ts'
import { PUBLISHED_SLOPES, TABLE_2 } from '../../src/faults/published/slopes.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'
import { scratchFile } from '../scratch.ts'

type Rows = Pick<Dataset, 'features' | 'labels'>

/** The rows that `train-svm` trains and tests on by default, and the same as files for the peers. */
export function trainingRows(): { train: Rows; test: Rows; files: Record<string, string> } {
  const dataset = generateDataset({ ranges: TABLE_2, slopes: PUBLISHED_SLOPES, seed: 1 }, oneThread, noProgress)
  const rows = sampleRows(dataset.labels, new Random(1, -1))
  const [train, test] = [labelledRows(dataset, rows.train), labelledRows(dataset, rows.test)]
  const files = {
    train: scratchFile('train', train.features.values),
    trainLabels: scratchFile('labels', train.labels),
    test: scratchFile('test', test.features.values),
    testLabels: scratchFile('labels', test.labels),
  }
  return { train, test, files }
}
