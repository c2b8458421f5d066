import type { Progress } from '../../common/progress.ts'
import { azimuthOf, type Points } from '../../geometry/points.ts'
import { rimSlivers } from '../../geometry/rim.ts'
import type { Triangulation } from '../../geometry/triangulation.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { logistic, plattProbability } from '../../learn/platt.ts'
import { Arena } from '../../parallel/kernel.ts'
import { FEWEST_PICKS } from '../surface.ts'
import { OUTPUT, OUTPUTS, triangleLogOdds, type StepDetector } from './detector.ts'
import { surveyGround } from './ground.ts'
import { buildMesh, type Mesh } from './mesh.ts'
import { discountTerraces } from './rounding.ts'
import { runStages, type EdgeResults } from './stages.ts'
import { clearRings, findSuspects, type SuspectPick } from './suspects.ts'

/** Plain data, to be stored with a run. A side is `3 * t + k`: from corner k of triangle t to its next corner. */
export interface StepDetection {
  /** For each triangle, the calibrated probability that a fault crosses it; NaN for slivers on the hull, or too few picks. */
  probability: Float32Array
  /** For each triangle, the height of the best step through it, in the unit of z. */
  throw: Float32Array
  /** For each triangle, the bearing of that step's downthrown side. Its strike is 90° less. */
  downthrown: Float32Array
  /** For each side, the probability, in 255ths, that it leads from a fault's upthrown side over its middle line. */
  descends: Uint8Array
  /** For each side, how far along it that line would lie, in 255ths. */
  crossing: Uint8Array
  /** For each pick, by how much neighbouring picks typically differ beyond the dip: noise and roughness together. */
  scatter: Float32Array
  /** The most doubtful first. */
  suspects: SuspectPick[]
}

function emptyDetection(picks: number, triangles: number): StepDetection {
  const unknown = (length: number): Float32Array => new Float32Array(length).fill(NaN)
  return {
    probability: unknown(triangles),
    throw: unknown(triangles),
    downthrown: unknown(triangles),
    descends: new Uint8Array(3 * triangles),
    crossing: new Uint8Array(3 * triangles),
    scatter: unknown(picks),
    suspects: [],
  }
}

function readTriangles(
  { edgeOf }: Mesh,
  { outputs, steps }: EdgeResults,
  detector: StepDetector,
  into: StepDetection,
): void {
  for (let triangle = 0; triangle < into.probability.length; triangle++) {
    into.probability[triangle] = plattProbability(triangleLogOdds(outputs, edgeOf, triangle), detector.calibration)
    let likeliest = edgeOf[3 * triangle]
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      const descends = outputs[OUTPUTS * edgeOf[side] + OUTPUT.descends]
      if (descends > outputs[OUTPUTS * likeliest + OUTPUT.descends]) likeliest = edgeOf[side]
      into.descends[side] = Math.round(255 * plattProbability(descends, detector.calibration))
      // Leaving the rest at zero keeps a stored run small.
      if (into.descends[side] > 0)
        into.crossing[side] = 255 * logistic(outputs[OUTPUTS * edgeOf[side] + OUTPUT.crossing])
    }
    const east = steps[2 * likeliest]
    const north = steps[2 * likeliest + 1]
    into.throw[triangle] = Math.sqrt(east * east + north * north)
    into.downthrown[triangle] = azimuthOf(east, north)
  }
}

/** Judges the triangles of one horizon, and lists the picks that are likely to be wrong. */
export function detectSteps(
  points: Points,
  triangulation: Triangulation,
  detector: StepDetector,
  pool: ThreadPool,
  progress: Progress,
): StepDetection {
  const detection = emptyDetection(points.x.length, triangulation.count)
  if (points.x.length < FEWEST_PICKS || triangulation.count === 0) return detection
  using arena = new Arena()
  const mesh = buildMesh(points, triangulation, arena)
  const ground = surveyGround(mesh, arena)
  const results = runStages({ mesh, ground, arena }, detector.network, pool, progress)
  readTriangles(mesh, results, detector, detection)
  for (let node = 0; node < mesh.nodes; node++) detection.scatter[mesh.pickOf[node]] = ground.scatter[node]
  discountTerraces(ground.overall.rounding, detection.throw, detection.probability)
  const suspects = findSuspects(mesh, ground, results.outputs)
  clearRings(suspects, triangulation, detection.probability)
  // A fault that leaves the map would flag these all along its edge.
  const isSliver = rimSlivers(points, triangulation)
  const probability = detection.probability.map((value, triangle) => (isSliver[triangle] ? NaN : value))
  return { ...detection, probability, suspects }
}
