import { gatherContacts } from '../../src/faults/fitting/contacts.ts'
import { measureShapes } from '../../src/faults/fitting/measure.ts'
import { shapeOfTrace, throwAlong } from '../../src/faults/interpretation/propose.ts'
import { lineLength } from '../../src/geometry/polyline.ts'
import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { detectSteps } from '../../src/faults/step/detect.ts'
import { shippedDetector } from '../../src/faults/step/shipped.ts'
import { numberTraces, reviewTraces, traceAt } from '../../src/faults/interpretation/review.ts'
import { proposeTraces } from '../../src/faults/search.ts'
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
    traces: (threshold = detector.threshold) => {
      const picks = { ...points, holeIds: Array.from(points.x, () => null) }
      const found = proposeTraces(
        [{ name: 'H', picks, mesh, detection, conflicting: [], erodedIn: [] }],
        detector.threshold,
      )
      const numbered = numberTraces(
        found.map((trace) => ({ ...trace, looksEroded: false })),
        ['H'],
        detector.threshold,
      )
      const shown = numbered.flatMap((trace) => traceAt(trace, threshold, detector.threshold) ?? [])
      return reviewTraces(shown, { faults: [], rejections: [], marked: new Map(), erosional: new Set() })
    },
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

/** The throw along any line, from one horizon's picks. Null where no part of it has picks on both sides. */
export function measureLine({ x, y, z }: Points, line: Point2[]) {
  if (!(lineLength(line) > 0)) return null
  const picks = new Map([['', { x, y, z, holeIds: Array.from(x, () => null) }]])
  const contacts = gatherContacts({ holes: [], picks, excluded: [], order: [], verticalScale: 1 })
  const [measured] = measureShapes(contacts, [{ shape: shapeOfTrace({ line, corridor: [], spacing: 0 }), traced: [] }])
  return measured.fit.throws[0]?.isCut ? throwAlong(measured, 0, { line, spacing: measured.zone.spacing }) : null
}
