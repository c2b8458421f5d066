import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { detectSteps } from '../../src/faults/step/detect.ts'
import { shippedDetector } from '../../src/faults/step/shipped.ts'
import { traceFaults } from '../../src/faults/traces/trace.ts'
import type { Point2, Points } from '../../src/geometry/points.ts'
import { triangulate } from '../../src/geometry/triangulation.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'

const detector = shippedDetector()

export function interpret(points: Points, pool = oneThread) {
  const mesh = triangulate(points.x, points.y)
  const detection = detectSteps(points, mesh, detector, pool, noProgress)
  return {
    mesh,
    detection,
    flagged: Array.from(detection.probability, (probability) => probability >= detector.threshold),
    traces: (threshold = detector.threshold) => traceFaults(points, mesh, detection, threshold),
  }
}

/** In a square of side 1,000. */
export function scatteredPlaces(count: number, seed = 1): Point2[] {
  const random = new Random(seed)
  return Array.from({ length: count }, () => [random.between(0, 1000), random.between(0, 1000)])
}

export function pointsOn(places: Point2[], elevation: (x: number, y: number) => number, noise = 0): Points {
  const random = new Random(2)
  return {
    x: Float64Array.from(places, ([x]) => x),
    y: Float64Array.from(places, ([, y]) => y),
    z: Float64Array.from(places, ([x, y]) => elevation(x, y) + noise * random.normal()),
  }
}

export const slope = (x: number, y: number) => 100 + 0.0213 * x + 0.0117 * y
export const folded = (x: number, y: number) => slope(x, y) + 12 * Math.sin(x / 170 + y / 400)
