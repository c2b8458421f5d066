import { quantile, range } from 'd3-array'
import { noProgress, stageOf, type Progress } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import { dipDirectionOf, dipOf, orientations } from '../../geometry/orientation.ts'
import { azimuthOf, vectorAt, type Points } from '../../geometry/points.ts'
import type { Triangulation } from '../../geometry/triangulation.ts'
import { logistic } from '../../learn/platt.ts'
import { decideRows } from '../../learn/svm/svm.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { trainPublished, type FaultSvm } from './experiment.ts'
import { keptTriangles, featureWriter } from './features.ts'
import { PUBLISHED_SLOPES, TABLE_2, type SlopeRanges } from './slopes.ts'

interface DipDirections {
  mean: number
  /** The turn either side of it that takes in three quarters of the triangles. Only training needs it. */
  spread: () => number
}

function dipDirections(normals: Float64Array, triangles: Uint32Array): DipDirections {
  let [east, north] = [0, 0]
  for (const triangle of triangles) {
    const level = Math.sqrt(normals[3 * triangle] ** 2 + normals[3 * triangle + 1] ** 2)
    if (!(level > 0)) continue
    east += normals[3 * triangle] / level
    north += normals[3 * triangle + 1] / level
  }
  const mean = azimuthOf(east, north)
  const turnOf = (triangle: number): number =>
    Math.abs(((dipDirectionOf(vectorAt(normals, triangle)) - mean + 540) % 360) - 180)
  return { mean, spread: () => quantile(triangles, 0.75, turnOf) ?? 0 }
}

/** The paper's ranges describe one site, and a machine trained on them flags most of any other. */
function rangesLike(dips: number[], { mean, spread: spreadOf }: DipDirections): SlopeRanges {
  const spread = spreadOf()
  const [gentle = 0, steep = 0] = [quantile(dips, 0.25), quantile(dips, 0.9)]
  if (steep === 0) {
    throw new UserError('level-horizon', 'nearly all of it is exactly level, and the published SVM needs a slope')
  }
  return { ...TABLE_2, dip: [gentle, steep], dipDirection: [mean - spread + 360, mean + spread + 360] }
}

/**
 * The probability of a fault in each triangle, and NaN in those that the paper leaves out. Elevations must be in the
 * horizontal unit. Given a seed and no model, it trains one on slopes like this horizon's own.
 */
export function classifyBySvm(
  picks: Points,
  mesh: Triangulation,
  source: FaultSvm | { seed: number },
  pool: ThreadPool,
  progress: Progress = noProgress,
): Float32Array {
  const lie = orientations(picks, mesh)
  const kept = keptTriangles(mesh, lie.collinearity)
  if (kept.length === 0)
    throw new UserError(
      'no-sound-triangle',
      'its picks are too few or too nearly in line: no triangle has three neighbours and a sound shape',
    )
  const probabilities = new Float32Array(mesh.count).fill(NaN)
  const dipAt = (triangle: number): number => dipOf(vectorAt(lie.normals, triangle))
  if (kept.every((triangle) => dipAt(triangle) === 0)) {
    for (const triangle of kept) probabilities[triangle] = 0
    return probabilities
  }
  const directions = dipDirections(lie.normals, kept)
  const train = (seed: number): FaultSvm => {
    const design = { ranges: rangesLike(range(mesh.count).map(dipAt), directions), slopes: PUBLISHED_SLOPES, seed }
    return trainPublished(design, pool, stageOf(progress, 0, 0.7))
  }
  const { svm, steepness } = 'svm' in source ? source : train(source.seed)
  const writeRows = featureWriter(mesh, lie, directions.mean)
  const decisions = decideRows(
    svm,
    { rows: kept.length, write: (first, end, values) => writeRows(kept.subarray(first, end), values) },
    pool,
    stageOf(progress, 0.7, 1),
  )
  kept.forEach((triangle, row) => (probabilities[triangle] = logistic(steepness * decisions[row])))
  return probabilities
}
