import { noProgress, type Progress } from '../../common/progress.ts'
import { azimuthOf, type Points } from '../../geometry/points.ts'
import { rimSlivers, type Triangulation } from '../../geometry/triangulation.ts'
import { logistic, plattProbability } from '../../learn/platt.ts'
import { Arena } from '../../parallel/kernel.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { FEWEST_PICKS } from '../surface.ts'
import { OUTPUT, OUTPUTS, triangleLogOdds, type StepDetector } from './detector.ts'
import { surveyGround } from './ground.ts'
import { buildMesh, type Mesh } from './mesh.ts'
import { discountTerraces } from './rounding.ts'
import { screenMesh, type Screened } from './screening.ts'
import { runStages, type EdgeResults } from './stages.ts'
import { clearRings, findSuspects, type SuspectPick } from './suspects.ts'

/** Plain data, to be stored with a run. A side is `3 * t + k`: from corner k of triangle t to its next corner. */
export interface StepDetection {
  /** For each triangle, the calibrated probability that a fault crosses it; NaN for slivers on the hull, or too few picks. */
  probability: Float32Array
  /** For each triangle, the height of the best step through it, in the unit of z; NaN where it is plainly unbroken. */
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

/** In picks. */
const [MOST_REFLECTED, SCREENED_FROM] = [5000, 20_000]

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
  screened: Screened | undefined,
  { calibration }: StepDetector,
  into: StepDetection,
): void {
  const rowOf = screened ? edgeOf.map((edge) => screened.rowOf[edge]) : edgeOf
  const outputOf = (side: number, output: number): number => outputs[OUTPUTS * rowOf[side] + output]
  for (let triangle = 0; triangle < into.probability.length; triangle++) {
    let likeliest = 3 * triangle
    const isSeen = OUTPUTS * Math.max(rowOf[likeliest], rowOf[likeliest + 1], rowOf[likeliest + 2]) < outputs.length
    into.probability[triangle] = isSeen ? plattProbability(triangleLogOdds(outputs, rowOf, triangle), calibration) : 0
    if (!isSeen) continue
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      const descends = outputOf(side, OUTPUT.descends)
      if (descends > outputOf(likeliest, OUTPUT.descends)) likeliest = side
      into.descends[side] = Math.round(255 * plattProbability(descends, calibration))
      // Leaving the rest at zero keeps a stored run small.
      if (into.descends[side] > 0) into.crossing[side] = 255 * logistic(outputOf(side, OUTPUT.crossing))
    }
    const east = steps[2 * edgeOf[likeliest]]
    const north = steps[2 * edgeOf[likeliest] + 1]
    into.throw[triangle] = Math.sqrt(east * east + north * north)
    into.downthrown[triangle] = azimuthOf(east, north)
  }
}

function judge(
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
  const screened = mesh.nodes > SCREENED_FROM ? screenMesh(mesh, ground.strain, arena) : undefined
  const results = runStages({ mesh, ground, arena, screened }, detector.network, pool, progress)
  readTriangles(mesh, results, screened, detector, detection)
  for (let node = 0; node < mesh.nodes; node++) detection.scatter[mesh.pickOf[node]] = ground.scatter[node]
  discountTerraces(ground.overall.rounding, detection.throw, detection.probability)
  const suspects = findSuspects(mesh, ground, results.outputs, screened)
  clearRings(suspects, triangulation, detection.probability)
  // A fault that leaves the map would flag these all along its edge.
  const isSliver = rimSlivers(points, triangulation)
  const probability = detection.probability.map((value, triangle) => (isSliver[triangle] ? NaN : value))
  return { ...detection, probability, suspects }
}

/** The same triangles, as a mirror shows them. */
function mirrored({ count, corners, neighbours }: Triangulation): Triangulation {
  const first = (side: number): number => side - (side % 3)
  return {
    count,
    corners: corners.map((_, side) => corners[first(side) + ((3 - (side % 3)) % 3)]),
    neighbours: neighbours.map((_, side) => neighbours[first(side) + 2 - (side % 3)]),
  }
}

/**
 * Judges the triangles of one horizon, and lists the picks that are likely to be wrong. A fault is still one upside down
 * and in a mirror, where the network errs differently, so a small horizon gets the mean of four views.
 */
export function detectSteps(
  points: Points,
  triangulation: Triangulation,
  detector: StepDetector,
  pool: ThreadPool,
  progress: Progress,
): StepDetection {
  const detection = judge(points, triangulation, detector, pool, progress)
  if (points.x.length > MOST_REFLECTED) return detection
  const [{ x, y, z }, mirror] = [points, mirrored(triangulation)]
  const [west, down] = [x, z].map((axis) => axis.map((value) => -value))
  const views = [
    judge({ x, y, z: down }, triangulation, detector, pool, noProgress),
    judge({ x: west, y, z }, mirror, detector, pool, noProgress),
    judge({ x: west, y, z: down }, mirror, detector, pool, noProgress),
  ]
  return {
    ...detection,
    probability: detection.probability.map(
      (own, at) => views.reduce((total, { probability }) => total + probability[at], own) / 4,
    ),
  }
}
