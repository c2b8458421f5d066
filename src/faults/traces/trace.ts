import { mean, median, sum } from 'd3-array'
import { remembered } from '../../common/remembered.ts'
import { RADIANS, type Point2, type Point3, type Points } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { OUTSIDE, sizeOfTriangle, type Triangulation } from '../../geometry/triangulation.ts'
import type { StepDetection } from '../step/detect.ts'
import { findChains, type CutEdge } from './chains.ts'
import { finishEnds } from './ends.ts'
import { angleBetween, cutAtCorners, headingsOf, joinPaths } from './joining.ts'
import { corridorOf, spacingOf, lineThrough, type Path } from './path.ts'

/** One pick out of line is no fault: a trace needs so many on each side that are not suspect. */
const FEWEST_PICKS = 2
/** A trace needs this many edges' worth of probability at the threshold, and this length in pick spacings. */
const [LEAST_EVIDENCE, SHORTEST] = [8, 1.5]
/** Lines that share picks and differ in heading by less are strands of one fault zone. */
const SAME_HEADING = 40 * RADIANS

const FAINT_SHARE = 0.4

/** A step as the picks of one horizon show it. Its line runs with the downthrown side on the right. */
export interface Trace {
  line: Point2[]
  /** The usual size of the triangles along it. Its picks cannot tell it from a line nearer than this. */
  spacing: number
  /** The detector's, at each point of the line; NaN where it did not judge. */
  probabilities: number[]
  /** A closed ring through the nearest picks on either side: the fault lies somewhere between them. */
  corridor: Point3[]
  /** The triangles that it crosses, in order. */
  triangles: number[]
}

function hasPicksOnBothSides(edges: CutEdge[], suspects: Set<number>): boolean {
  const sound = edges.filter(({ up, down }) => !suspects.has(up) && !suspects.has(down))
  const picksOn = (side: 'up' | 'down'): number => new Set(sound.map((edge) => edge[side])).size
  return Math.min(picksOn('up'), picksOn('down')) >= FEWEST_PICKS
}

/** Longest first, each path loses the stretches that run beside an earlier one and drop the same way. */
function dropStrands(points: Points, paths: Path[]): CutEdge[][] {
  const passing = new Map<number, Point2[]>()
  return paths
    .toSorted((a, b) => b.edges.length - a.edges.length)
    .flatMap((path) => {
      const headings = headingsOf(points, path).map(({ before, after }): Point2 => [
        before[0] + after[0],
        before[1] + after[1],
      ])
      const isStrand = path.edges.map(({ up, down }, at) =>
        [up, down].some((pick) => passing.get(pick)?.some((other) => angleBetween(other, headings[at]) < SAME_HEADING)),
      )
      const pieces: CutEdge[][] = [[]]
      for (const [at, edge] of path.edges.entries()) {
        if (isStrand[at]) pieces.push([])
        else {
          pieces[pieces.length - 1].push(edge)
          for (const pick of [edge.up, edge.down]) remembered(passing, pick, () => []).push(headings[at])
        }
      }
      return pieces
    })
}

function describe(points: Points, mesh: Triangulation, { edges, line }: Path, { probability }: StepDetection): Trace {
  const between = edges.flatMap(({ behind, ahead }) => [behind, ahead]).slice(1, -1)
  const triangles = [...new Set(between)].filter((triangle) => triangle !== OUTSIDE)
  return {
    line,
    spacing: median(triangles, (triangle) => sizeOfTriangle(points, mesh, triangle)) ?? lineLength(line),
    probabilities: edges.map(({ behind, ahead }) => mean([behind, ahead], (triangle) => probability[triangle]) ?? NaN),
    corridor: corridorOf(points, edges),
    triangles,
  }
}

/** Joins the triangles whose probability reaches the threshold into faults. */
export function traceFaults(points: Points, mesh: Triangulation, detection: StepDetection, threshold: number): Trace[] {
  const suspects = new Set(detection.suspects.map(({ pick }) => pick))
  const thread = (chains: CutEdge[][]): Path[] =>
    chains.filter((edges) => hasPicksOnBothSides(edges, suspects)).map((edges) => lineThrough(points, edges))
  const pieces = thread(findChains(mesh, detection, threshold)).flatMap((path) => cutAtCorners(points, path))
  const joined = joinPaths(points, thread(dropStrands(points, thread(pieces))))
  const paths = thread(joined)
    .filter(
      ({ edges, line }) =>
        sum(edges, ({ probability }) => probability) >= LEAST_EVIDENCE * threshold &&
        lineLength(line) >= SHORTEST * spacingOf(points, edges),
    )
    .map((path) => finishEnds(points, mesh, detection.probability, path))
  return paths.map((path) => describe(points, mesh, path, detection))
}

/** Those at the threshold, and then the fainter ones that a lower threshold adds, for other evidence to judge. */
export function candidateTraces(
  points: Points,
  mesh: Triangulation,
  detection: StepDetection,
  threshold: number,
): Trace[] {
  const clear = traceFaults(points, mesh, detection, threshold)
  const taken = new Set(clear.flatMap(({ triangles }) => triangles))
  const faint = traceFaults(points, mesh, detection, FAINT_SHARE * threshold)
  return [...clear, ...faint.filter(({ triangles }) => !triangles.some((triangle) => taken.has(triangle)))]
}
