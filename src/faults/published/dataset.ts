import type { Progress } from '../../common/progress.ts'
import type { Random } from '../../common/random.ts'
import { UserError } from '../../common/notes.ts'
import { orientations } from '../../geometry/orientation.ts'
import { triangulate } from '../../geometry/triangulation.ts'
import { indices, randomSplit, type Split } from '../../learn/folds.ts'
import type { Matrix } from '../../learn/matrix.ts'
import type { ThreadPool, Task } from '../../parallel/thread-pool.ts'
import { FEATURE_COUNT, keptTriangles, featureWriter } from './features.ts'
import { generateSlope, type SlopeRanges } from './slopes.ts'

const TEST_SHARE = 0.25
const FEWEST_OF_A_CLASS = 20

/** The kept triangles of many slopes, at their natural mix. */
export interface Dataset {
  /** How many there were before the filters. */
  triangles: number
  features: Matrix
  /** 1 where the fault crosses the triangle. */
  labels: Uint8Array
}

interface Batch {
  triangles: number
  values: Float32Array
  labels: number[]
}

export interface Design {
  ranges: SlopeRanges
  slopes: number
  seed: number
}

const SLOPES_A_BATCH = 25

export const slopesTask: Task<Design, Batch> = {
  name: 'published/slopes',
  prepare({ ranges, slopes, seed }) {
    const values = new Float32Array(Math.min(slopes, SLOPES_A_BATCH) * 2 * ranges.points[1] * FEATURE_COUNT)
    return (batch) => {
      const labels: number[] = []
      let triangles = 0
      for (let index = batch * SLOPES_A_BATCH; index < Math.min(slopes, (batch + 1) * SLOPES_A_BATCH); index++) {
        const { picks, dropped, parameters } = generateSlope(ranges, seed, index)
        const mesh = triangulate(picks.x, picks.y)
        const lie = orientations(picks, mesh)
        const kept = keptTriangles(mesh, lie.collinearity)
        featureWriter(mesh, lie, parameters.dipDirection)(kept, values.subarray(labels.length * FEATURE_COUNT))
        const sideOf = (corner: number): number => dropped[mesh.corners[corner]]
        for (const at of kept) labels.push(Number((sideOf(3 * at) + sideOf(3 * at + 1) + sideOf(3 * at + 2)) % 3 !== 0))
        triangles += mesh.count
      }
      return { triangles, labels, values: values.slice(0, labels.length * FEATURE_COUNT) }
    }
  },
}

export function generateDataset(design: Design, pool: ThreadPool, progress: Progress): Dataset {
  const mostRows = design.slopes * 2 * design.ranges.points[1]
  const values = new Float32Array(mostRows * FEATURE_COUNT)
  const labels = new Uint8Array(mostRows)
  let triangles = 0
  let rows = 0
  for (const batch of pool.run(slopesTask, design, Math.ceil(design.slopes / SLOPES_A_BATCH))) {
    values.set(batch.values, rows * FEATURE_COUNT)
    labels.set(batch.labels, rows)
    rows += batch.labels.length
    triangles += batch.triangles
    progress(triangles / mostRows)
  }
  const features = { rows, columns: FEATURE_COUNT, values: values.subarray(0, rows * FEATURE_COUNT) }
  return { triangles, features, labels: labels.subarray(0, rows) }
}

/** Rows of a dataset. `natural` adds to the test rows enough unused ones to restore the mix before undersampling. */
export interface Sampling extends Split {
  natural: Uint32Array
}

/** Undersamples the commoner class to the size of the rarer, then splits 75 to 25. */
export function sampleRows(labels: Uint8Array, random: Random): Sampling {
  const all = indices(labels.length)
  const [rarer, commoner] = [1, 0]
    .map((label) => all.filter((row) => labels[row] === label))
    .sort((a, b) => a.length - b.length)
  if (rarer.length < FEWEST_OF_A_CLASS) {
    throw new UserError(
      'too-few-triangles',
      'These slopes give too few triangles on and off a fault to train on. Use more surfaces or points.',
    )
  }
  random.shuffle(commoner)
  const balanced = Uint32Array.from([...rarer, ...commoner.subarray(0, rarer.length)])
  const split = randomSplit(balanced.length, TEST_SHARE, random)
  const [train, test] = [split.train, split.test].map((part) => part.map((at) => balanced[at]))
  const unused = commoner.subarray(rarer.length)
  const natural = Uint32Array.from([...test, ...unused.subarray(0, Math.round(unused.length * TEST_SHARE))])
  return { train, test, natural }
}
