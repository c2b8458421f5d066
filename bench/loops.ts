// How near the arithmetic inner loops come to what 128-bit SIMD can do on this processor, on one thread.
import { Random } from '../src/common/random.ts'
import { indices } from '../src/learn/folds.ts'
import { emptyMatrix } from '../src/learn/matrix.ts'
import { loadMeshKernel } from '../src/learn/mesh/kernel.ts'
import { KernelSpace } from '../src/learn/svm/kernel-space.ts'
import { oneThread } from '../src/parallel/thread-pool.ts'
import { Arena, kernelLoader } from '../src/parallel/kernel.ts'
import { wasm } from './peak.wasm.ts'
import { printTable } from './report.ts'

const LANES = 4
/** For four values: a multiply and an add for each of 24 features, 1 for the offsets, 16 for the power and 2 for the sum. */
const OPERATIONS_FOR_RBF = 67

/** Vector operations a second, in the best of several attempts: the first ones run before the code is optimised. */
function rate(operations: number, work: () => void): number {
  const times = Array.from({ length: 200 }, () => {
    const start = performance.now()
    work()
    return performance.now() - start
  })
  return (1000 * operations) / Math.min(...times)
}

function peakRate(): number {
  const { multiplyAndAdd } = kernelLoader<{ multiplyAndAdd: (rounds: number, one: number) => number }>(wasm)(
    new Arena().memory,
  )
  return rate(16 * 1e6, () => multiplyAndAdd(1e6, 1))
}

function kernelSumsRate(): number {
  const [rows, sources, random] = [2048, 1024, new Random(1)]
  const features = emptyMatrix(rows, 24)
  features.values.forEach((_, at) => (features.values[at] = random.normal()))
  const space = new KernelSpace(rows, 24)
  space.load(features, { type: 'rbf', gamma: 0.01 })
  const [sums, weights] = [space.arena.array(Float64Array, rows), new Float64Array(sources).fill(1)]
  return rate((rows * sources * OPERATIONS_FOR_RBF) / LANES, () =>
    space.startSums(indices(rows), indices(sources), weights, sums, oneThread)(),
  )
}

function multiplyRate(): number {
  const [rows, depth, columns, arena] = [256, 72, 32, new Arena()]
  const [out, a, b] = [rows * columns, rows * depth, depth * columns].map(
    (length) => arena.array(Float32Array, length).fill(0.5).byteOffset,
  )
  const kernel = loadMeshKernel(arena.memory)
  return rate((200 * 2 * rows * depth * columns) / LANES, () => {
    for (let round = 0; round < 200; round++) kernel.multiply(out, a, 4 * depth, 4, b, rows, depth, columns)
  })
}

export function timeLoops(): void {
  const peak = peakRate()
  const rates = {
    'Bare multiplies and adds': peak,
    "The SVM's kernel sums": kernelSumsRate(),
    "The detector's matrix product": multiplyRate(),
  }
  printTable(
    'Vector operations a second',
    Object.entries(rates).map(([name, each]) => [
      name,
      `${(each / 1e9).toFixed(1)} billion`,
      `${Math.round((100 * each) / peak)}%`,
    ]),
  )
}
