import { greatest, range } from 'd3-array'
import { noProgress } from '../../common/progress.ts'
import { triangulate } from '../../geometry/triangulation.ts'
import type { MeshNetwork } from '../../learn/mesh/network.ts'
import { classScores, confusionMatrix } from '../../learn/metrics.ts'
import { fitPlatt, logOddsOf, plattProbability, UNSCALED } from '../../learn/platt.ts'
import { oneThread } from '../../parallel/thread-pool.ts'
import { detectSteps } from '../step/detect.ts'
import type { StepDetector } from '../step/detector.ts'
import { trainingHorizon } from '../synthetic/horizon.ts'
import { truthOf } from '../synthetic/truth.ts'

const THRESHOLDS = range(1, 20).map((twentieths) => twentieths / 20)
/** Beyond these log-odds a triangle is certain, and tells nothing of the scale. */
const CERTAIN = 12

/** Fits the probabilities, and picks the threshold of best F1, on horizons from a seed that training did not use. */
export function calibrate(network: MeshNetwork, seed: number, horizons: number): StepDetector {
  const raw: StepDetector = { network, calibration: UNSCALED, threshold: 0.5 }
  const triangles = range(horizons).flatMap((stream) => {
    const horizon = trainingHorizon(seed, stream)
    const mesh = triangulate(horizon.points.x, horizon.points.y)
    const { faulted } = truthOf(horizon, mesh)
    const { probability } = detectSteps(horizon.points, mesh, raw, oneThread, noProgress)
    const judged = Array.from(probability, (p, at) => ({ score: logOddsOf(p), outcome: faulted[at] }))
    return judged.filter(({ score }) => !Number.isNaN(score))
  })
  const calibration = fitPlatt(
    triangles.filter(({ score }) => Math.abs(score) < CERTAIN),
    { slope: 1, shift: 1 },
  )
  const labels = triangles.map(({ outcome }) => outcome)
  const f1At = (threshold: number): number => {
    const flags = triangles.map(({ score }) => Number(plattProbability(score, calibration) >= threshold))
    return classScores(confusionMatrix(labels, flags, 2), 1).f1
  }
  return { network, calibration, threshold: greatest(THRESHOLDS, f1At) ?? raw.threshold }
}
