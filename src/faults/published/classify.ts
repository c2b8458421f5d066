import { quantile } from 'd3-array'
import { noProgress, stageOf, type Progress } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import { dipDirectionOf, dipOf, orientations } from '../../geometry/orientation.ts'
import { azimuthOf, RADIANS, vectorAt, type Points } from '../../geometry/points.ts'
import type { Triangulation } from '../../geometry/triangulation.ts'
import { logistic } from '../../learn/platt.ts'
import { decisionValues } from '../../learn/svm/svm.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { trainPublished, type FaultSvm } from './experiment.ts'
import { FEATURE_COUNT, keptTriangles, writeFeatures } from './features.ts'
import { PUBLISHED_SLOPES, TABLE_2, type SlopeRanges } from './slopes.ts'

/** The mean direction of dip, and the turn either side of it that takes in three quarters of the triangles. */
function dipDirections(normals: Float64Array, triangles: Uint32Array): { mean: number; spread: number } {
  const directions = Float64Array.from(triangles, (at) => dipDirectionOf(vectorAt(normals, at))).filter(Number.isFinite)
  const total = (component: (angle: number) => number): number =>
    directions.reduce((sum, direction) => sum + component(direction * RADIANS), 0)
  const mean = azimuthOf(total(Math.sin), total(Math.cos))
  const turns = directions.map((direction) => Math.abs(((direction - mean + 540) % 360) - 180))
  return { mean, spread: quantile(turns, 0.75) ?? 0 }
}

/** The paper's ranges describe one site, and a machine trained on them flags most of any other. */
function rangesLike(dips: Float64Array, { mean, spread }: { mean: number; spread: number }): SlopeRanges {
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
  const dips = Float64Array.from({ length: mesh.count }, (_, at) => dipOf(vectorAt(lie.normals, at)))
  if (kept.every((triangle) => dips[triangle] === 0)) {
    for (const triangle of kept) probabilities[triangle] = 0
    return probabilities
  }
  const directions = dipDirections(lie.normals, kept)
  const train = (seed: number): FaultSvm => {
    const design = { ranges: rangesLike(dips, directions), slopes: PUBLISHED_SLOPES, seed }
    return trainPublished(design, pool, stageOf(progress, 0, 0.7))
  }
  const { svm, steepness } = 'svm' in source ? source : train(source.seed)
  const values = new Float32Array(kept.length * FEATURE_COUNT)
  writeFeatures(mesh, lie, kept, directions.mean, values)
  const decisions = decisionValues(
    svm,
    { rows: kept.length, columns: FEATURE_COUNT, values },
    pool,
    stageOf(progress, 0.7, 1),
  )
  kept.forEach((triangle, row) => (probabilities[triangle] = logistic(steepness * decisions[row])))
  return probabilities
}
