import fc from 'fast-check'
import MlSvm from 'ml-svm'
import { expect, test } from 'vitest'
import { WorkerPool } from '../../src/threads/worker-pool.ts'
import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { splitAtFold, stratifiedFolds } from '../../src/learn/folds.ts'
import { rowOf, takeRows } from '../../src/learn/matrix.ts'
import { standardise } from '../../src/learn/scaler.ts'
import { gridSearch } from '../../src/learn/svm/grid-search.ts'
import { fitSteepness, logistic } from '../../src/learn/platt.ts'
import { decisionValues, fitSvm } from '../../src/learn/svm/svm.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'
import { readReference } from '../support/reference.ts'

const matrixOf = (rows: number[][]) => ({
  rows: rows.length,
  columns: rows[0].length,
  values: Float32Array.from(rows.flat()),
})

function referenceSet(name: string) {
  const { header, rows } = readReference(name)
  return {
    features: matrixOf(rows.map((row) => row.slice(0, 24))),
    labels: Uint8Array.from(rows, (row) => Number(row[24] === 1)),
    column: (title: string) => rows.map((row) => row[header.indexOf(title)]),
  }
}
const train = referenceSet('svm-train')
const unseen = referenceSet('svm-test')
const largestGap = (ours: ArrayLike<number>, theirs: number[]) =>
  Math.max(...theirs.map((value, at) => Math.abs(value - ours[at])))
const total = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0)

test.each([
  { cost: 0.05, gamma: 0.042, support: 736, objective: 28.806589 },
  { cost: 10, gamma: 0.01, support: 362, objective: 3043.169103 },
  { cost: 10, gamma: 0.1, support: 354, objective: 2122.236637 },
])('RBF with C $cost and gamma $gamma matches scikit-learn', ({ cost, gamma, support, objective }) => {
  const svm = fitSvm(train.features, train.labels, { kernel: { type: 'rbf', gamma }, cost }, oneThread)
  expect(
    largestGap(decisionValues(svm, unseen.features, oneThread), unseen.column(`rbf_c${cost}_g${gamma}`)),
  ).toBeLessThan(1e-2)
  expect(Math.abs(svm.coefficients.length / support - 1)).toBeLessThan(0.02)
  const unscaled = {
    ...svm,
    intercept: 0,
    scaler: { mean: new Float64Array(24), deviation: new Float64Array(24).fill(1) },
  }
  const sums = decisionValues(unscaled, svm.supportVectors, oneThread)
  const dual = total(svm.coefficients.map((value, at) => Math.abs(value) - (value * sums[at]) / 2))
  expect(Math.abs(dual / objective - 1)).toBeLessThan(1e-5)
})

test('the linear kernel matches scikit-learn, and strong duality gives the same objective', () => {
  const svm = fitSvm(train.features, train.labels, { kernel: { type: 'linear' }, cost: 1 }, oneThread)
  expect(largestGap(decisionValues(svm, unseen.features, oneThread), unseen.column('linear_c1'))).toBeLessThan(5e-2)
  const hinge = decisionValues(svm, train.features, oneThread).map((f, at) =>
    Math.max(0, 1 - (2 * train.labels[at] - 1) * f),
  )
  const primal = total(hinge) + total(Float64Array.from(svm.supportVectors.values, (weight) => weight ** 2)) / 2
  expect(Math.abs(primal / 292.453007 - 1)).toBeLessThan(1e-5)
})

function rings(seed: number, count: number, columns = 2) {
  const random = new Random(seed)
  const rows = Array.from({ length: count }, () => Array.from({ length: columns }, () => random.normal()))
  const labels = Uint8Array.from(rows, (row, at) =>
    at < 2 ? at : Number(Math.hypot(...row) + 0.2 * random.normal() > 1.1),
  )
  return { features: matrixOf(rows), labels }
}

test('on any small problem the solution meets the optimality conditions, by kernels worked out in full', () => {
  const kernel = fc.constantFrom(
    { type: 'rbf', gamma: 0.7 } as const,
    { type: 'polynomial', gamma: 0.5, degree: 2, offset: 1 } as const,
    { type: 'polynomial', gamma: 0.3, degree: 3, offset: 0 } as const,
  )
  const sizes = [fc.nat(), fc.integer({ min: 2, max: 150 }), fc.integer({ min: 1, max: 5 })] as const
  fc.assert(
    fc.property(kernel, fc.constantFrom(0.1, 1, 20), ...sizes, (kernel, cost, seed, count, columns) => {
      const { features, labels } = rings(seed, count, columns)
      const svm = fitSvm(features, labels, { kernel, cost }, oneThread)
      const scaled = standardise(svm.scaler, features)
      const decisions = decisionValues(svm, features, oneThread)
      expect(total(svm.coefficients)).toBeCloseTo(0, 8)
      for (let row = 0; row < count; row++) {
        const u = rowOf(scaled, row)
        let [exact, alpha] = [svm.intercept, 0]
        svm.coefficients.forEach((coefficient, at) => {
          const v = rowOf(svm.supportVectors, at)
          const squared = u.reduce((sum, value, i) => sum + (value - v[i]) ** 2, 0)
          const dot = u.reduce((sum, value, i) => sum + value * v[i], 0)
          exact +=
            coefficient *
            (kernel.type === 'rbf'
              ? Math.exp(-kernel.gamma * squared)
              : (kernel.gamma * dot + kernel.offset) ** kernel.degree)
          if (squared === 0) alpha = Math.abs(coefficient)
        })
        const margin = (2 * labels[row] - 1) * exact
        expect(decisions[row]).toBeCloseTo(exact, 2)
        if (alpha < cost) expect(margin).toBeGreaterThan(1 - 5e-3)
        if (alpha > 0) expect(margin).toBeLessThan(1 + 5e-3)
      }
    }),
  )
})

test('ml-svm agrees on a small input', () => {
  const { features, labels } = rings(3, 120)
  const ours = fitSvm(features, labels, { kernel: { type: 'rbf', gamma: 0.5 }, cost: 1 }, oneThread)
  const asArrays = (matrix: typeof features) =>
    Array.from({ length: matrix.rows }, (_, row) => [...rowOf(standardise(ours.scaler, matrix), row)])
  const random = new Random(1)
  const theirs = new MlSvm({
    C: 1,
    tol: 1e-4,
    maxPasses: 30,
    whitening: false,
    kernel: 'rbf',
    kernelOptions: { sigma: 1 },
    random: () => random.next(),
  })
  theirs.train(
    asArrays(features),
    [...labels].map((label) => 2 * label - 1),
  )
  const points = rings(4, 100).features
  expect(largestGap(decisionValues(ours, points, oneThread), theirs.margin(asArrays(points)))).toBeLessThan(0.05)
})

test('a fit and a search give the same result on one thread and on three', () => {
  const pool = new WorkerPool(3)
  const settings = { kernel: { type: 'rbf', gamma: 0.1 }, cost: 10 } as const
  const grid = { kernels: [settings.kernel, { type: 'linear' } as const], costs: [0.1, 10], folds: 5 }
  const work = (threads: typeof oneThread) => [
    gridSearch(train.features, train.labels, grid, threads, noProgress),
    fitSvm(train.features, train.labels, settings, threads),
  ]
  expect(work(pool)).toEqual(work(oneThread))
  pool.close()
})

test('the search, with its warm starts, scores each candidate as separate fits do', () => {
  const grid = {
    kernels: [{ type: 'rbf', gamma: 0.1 } as const, { type: 'linear' } as const],
    costs: [0.1, 1, 100],
    folds: 3,
  }
  const candidates = gridSearch(train.features, train.labels, grid, oneThread, noProgress)
  expect(candidates.map(({ accuracy }) => accuracy)).toEqual(
    candidates.map(({ accuracy }) => accuracy).sort((a, b) => b - a),
  )
  for (const candidate of candidates) {
    const hits = [0, 1, 2].flatMap((fold) => {
      const split = splitAtFold(stratifiedFolds(train.labels, 3), fold)
      const labels = Uint8Array.from(split.train, (row) => train.labels[row])
      const svm = fitSvm(takeRows(train.features, split.train), labels, candidate, oneThread)
      const decisions = decisionValues(svm, takeRows(train.features, split.test), oneThread)
      return [...split.test].filter((row, at) => Number(decisions[at] > 0) === train.labels[row])
    })
    expect(candidate.accuracy).toBeCloseTo(hits.length / train.labels.length, 2)
  }
})

test('the sigmoid recovers the steepness that made the labels', () => {
  const random = new Random(5)
  const decisions = new Float64Array(20_000).map(() => random.normal())
  const labels = Uint8Array.from(decisions, (decision) => Number(random.next() < logistic(2.5 * decision)))
  expect(fitSteepness(decisions, labels)).toBeCloseTo(2.5, 1)
})
