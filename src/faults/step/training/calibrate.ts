import { greatest, range } from 'd3-array'
import { noProgress } from '../../../common/progress.ts'
import { Random } from '../../../common/random.ts'
import { triangulate } from '../../../geometry/triangulation.ts'
import type { MeshNetwork } from '../../../learn/mesh/network.ts'
import { classScores, confusionMatrix } from '../../../learn/metrics.ts'
import { oneThread } from '../../../parallel/thread-pool.ts'
import { syntheticHorizon } from '../../synthetic/horizon.ts'
import { truthOf } from '../../synthetic/truth.ts'
import { detectSteps } from '../detect.ts'
import { calibrated, type Calibration, type StepDetector } from '../detector.ts'

const THRESHOLDS = range(1, 20).map((twentieths) => twentieths / 20)
const UNCHANGED: Calibration = { slope: 1, shift: 0 }
/** Beyond these log-odds a triangle is certain, and tells nothing of the scale. */
const CERTAIN = 12

interface Judged {
  logOdds: number
  faulted: number
}

/** Platt's scaling, by Newton's method. The ridge holds a step in check where there are few triangles. */
function fitCalibration(triangles: Judged[]): Calibration {
  let { slope, shift } = UNCHANGED
  for (let step = 0; step < 10; step++) {
    let [bySlope, byShift, slopeCurve, mixedCurve, shiftCurve] = [0, 0, 10, 0, 10]
    for (const { logOdds, faulted } of triangles) {
      const probability = calibrated(logOdds, { slope, shift })
      const curve = probability * (1 - probability)
      bySlope += (faulted - probability) * logOdds
      byShift += faulted - probability
      slopeCurve += curve * logOdds * logOdds
      mixedCurve += curve * logOdds
      shiftCurve += curve
    }
    const determinant = slopeCurve * shiftCurve - mixedCurve * mixedCurve
    slope += (shiftCurve * bySlope - mixedCurve * byShift) / determinant
    shift += (slopeCurve * byShift - mixedCurve * bySlope) / determinant
  }
  return { slope, shift }
}

/** Fits the probabilities, and picks the threshold of best F1, on horizons from a seed that training did not use. */
export function calibrate(network: MeshNetwork, seed: number, horizons: number): StepDetector {
  const raw: StepDetector = { network, calibration: UNCHANGED, threshold: 0.5 }
  const triangles = range(horizons).flatMap((stream) => {
    const horizon = syntheticHorizon(new Random(seed, stream))
    const mesh = triangulate(horizon.points.x, horizon.points.y)
    const { faulted } = truthOf(horizon, mesh)
    const { probability } = detectSteps(horizon.points, mesh, raw, oneThread, noProgress)
    const judged = Array.from(probability, (p, at) => ({ logOdds: Math.log(p / (1 - p)), faulted: faulted[at] }))
    return judged.filter(({ logOdds }) => !Number.isNaN(logOdds))
  })
  const calibration = fitCalibration(triangles.filter(({ logOdds }) => Math.abs(logOdds) < CERTAIN))
  const labels = triangles.map(({ faulted }) => faulted)
  const f1At = (threshold: number): number => {
    const flags = triangles.map(({ logOdds }) => Number(calibrated(logOdds, calibration) >= threshold))
    return classScores(confusionMatrix(labels, flags, 2), 1).f1
  }
  return { network, calibration, threshold: greatest(THRESHOLDS, f1At) ?? raw.threshold }
}
