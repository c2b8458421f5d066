import fc from 'fast-check'
import { RandomForestClassifier } from 'ml-random-forest'
import { expect, test } from 'vitest'
import { WorkerPool } from '../../src/threads/worker-pool.ts'
import { Random } from '../../src/common/random.ts'
import { DECISION_TREE, EXTRA_TREES, fitForest, RANDOM_FOREST } from '../../src/learn/forest/forest.ts'
import { asThresholds } from '../../src/learn/forest/nodes.ts'
import { predictForest } from '../../src/learn/forest/predict.ts'
import { rowOf, type Matrix } from '../../src/learn/matrix.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'

const matrixOf = (rows: number[][]) => ({
  rows: rows.length,
  columns: rows[0].length,
  values: new Float32Array(rows.flat()),
})
const winners = (matrix: Matrix) =>
  Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row).indexOf(Math.max(...rowOf(matrix, row))))
const agreement = (a: number[], b: number[]) => a.filter((label, at) => label === b[at]).length / a.length

/** Three dipping layers. */
function layers(count: number, seed: number) {
  const random = new Random(seed)
  const rows = Array.from({ length: count }, () => [random.next(), random.next(), random.next()])
  return { rows, labels: rows.map(([x, , z]) => Math.floor((3 * (z + 0.2 * x)) / 1.2)) }
}

test('agrees with ml-random-forest on new samples', () => {
  const { rows, labels } = layers(150, 1)
  const fresh = layers(300, 2)
  const peer = new RandomForestClassifier({ nEstimators: 15, maxFeatures: 3, replacement: false, seed: 1 })
  peer.train(rows, labels)
  const ours = winners(
    predictForest(fitForest(matrixOf(rows), labels, 3, RANDOM_FOREST, oneThread), matrixOf(fresh.rows)),
  )
  expect(agreement(ours, peer.predict(fresh.rows))).toBeGreaterThan(0.93)
  expect(agreement(ours, fresh.labels)).toBeGreaterThan(0.9)
})

const samples = fc.array(fc.tuple(fc.nat(9), fc.integer({ min: -5000, max: 5000 }), fc.nat(1), fc.nat(3)), {
  minLength: 2,
  maxLength: 200,
  size: 'max',
})

test('trees grown in full return the shares of the labels at each training point', () => {
  fc.assert(
    fc.property(samples, fc.constantFrom(DECISION_TREE, { ...EXTRA_TREES, trees: 3 }), (rows, settings) => {
      const features = matrixOf(rows.map((row) => row.slice(0, 3)))
      const labels = rows.map((row) => row[3])
      const predicted = predictForest(fitForest(features, labels, 4, settings, oneThread), features)
      rows.forEach(([a, b, c, label], row) => {
        const twins = rows.filter((other) => other[0] === a && other[1] === b && other[2] === c)
        const share = twins.filter((twin) => twin[3] === label).length / twins.length
        expect(rowOf(predicted, row)[label]).toBeCloseTo(share, 3)
      })
    }),
  )
})

test('no split of the root has a lower Gini impurity than the one chosen', () => {
  fc.assert(
    fc.property(samples, (rows) => {
      const impurity = (side: number[][]) =>
        side.length - [0, 1, 2, 3].reduce((sum, c) => sum + side.filter((r) => r[3] === c).length ** 2 / side.length, 0)
      const after = (feature: number, threshold: number) =>
        impurity(rows.filter((r) => r[feature] <= threshold)) + impurity(rows.filter((r) => r[feature] > threshold))
      const features = matrixOf(rows.map((row) => row.slice(0, 3)))
      const { nodes } = fitForest(
        features,
        Array.from(rows, (row) => row[3]),
        4,
        DECISION_TREE,
        oneThread,
      )
      fc.pre(nodes[0] >= 0)
      const rivals = rows.flatMap((row) => [0, 1, 2].map((feature) => after(feature, row[feature])))
      expect(after(nodes[0], asThresholds(nodes)[1])).toBeCloseTo(Math.min(...rivals.filter(Number.isFinite)), 6)
    }),
    { numRuns: 15 },
  )
})

test('a seed gives the same forest on any number of threads', () => {
  const { rows, labels } = layers(4000, 3)
  const pool = new WorkerPool(3)
  try {
    for (const settings of [RANDOM_FOREST, EXTRA_TREES]) {
      const [alone, shared] = [oneThread, pool].map((by) => fitForest(matrixOf(rows), labels, 3, settings, by).nodes)
      expect(Buffer.from(shared.buffer).equals(Buffer.from(alone.buffer))).toBe(true)
    }
  } finally {
    pool.close()
  }
})
