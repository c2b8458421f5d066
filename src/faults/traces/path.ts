import { clamp } from '../../common/clamp.ts'
import type { Point2, Point3, Points } from '../../geometry/points.ts'
import { pointBetween } from '../../geometry/polyline.ts'
import type { CutEdge } from './chains.ts'

const RELAXATIONS = 12
/** How many edges to either side straighten each one. */
const REACH = 4
/** How strongly a point is held where the detector placed it. */
const ANCHORING = 0.12
/** The share of an edge that the line keeps clear of each pick. */
const CLEARANCE = 0.07

/** A chain of edges, with a point in each. */
export interface Path {
  edges: CutEdge[]
  line: Point2[]
}

export function placeOf({ x, y }: Points, pick: number): Point2 {
  return [x[pick], y[pick]]
}

function widthOf({ x, y }: Points, { up, down }: CutEdge): number {
  return Math.sqrt((x[up] - x[down]) ** 2 + (y[up] - y[down]) ** 2)
}

/** The median width of some edges: the spacing of the picks there. */
export function spacingOf(points: Points, edges: CutEdge[]): number {
  return edges.map((edge) => widthOf(points, edge)).sort((a, b) => a - b)[(edges.length - 1) >> 1]
}

/** Where chords between the points before and after an edge cross it. At an end, the chords run on into it. */
function straightShare({ x, y }: Points, { up, down, share }: CutEdge, line: Point2[], at: number): number {
  const last = line.length - 1
  let sum = 0
  let weight = 0
  for (let reach = 1; reach <= REACH; reach++) {
    const from = line[at === 0 ? 1 : Math.max(0, at - (at === last ? 2 + 2 * reach : reach))]
    const to = line[at === last ? last - 1 : Math.min(last, at + (at === 0 ? 2 + 2 * reach : reach))]
    const east = to[0] - from[0]
    const north = to[1] - from[1]
    // A chord counts by how squarely it meets the edge, which also spares dividing by nothing.
    const across = (x[down] - x[up]) * north - (y[down] - y[up]) * east
    const scale = Math.sign(across) / (Math.sqrt(east * east + north * north) || 1)
    sum += scale * ((from[0] - x[up]) * north - (from[1] - y[up]) * east)
    weight += scale * across
  }
  return weight > 0 ? sum / weight : share
}

/** The smoothest line that leaves every pick on its own side. */
export function lineThrough(points: Points, edges: CutEdge[]): Path {
  const { x, y } = points
  const line = edges.map(({ up, down, share }) => pointBetween(placeOf(points, up), placeOf(points, down), share))
  const spacing = spacingOf(points, edges)
  // A long edge, as on the hull, says little of where the fault is, and must not pull the line aside.
  const tightness = edges.map((edge) => Math.min(1, spacing / widthOf(points, edge)))
  for (let pass = 0; pass < RELAXATIONS && edges.length > 2; pass++) {
    for (let at = 0; at < edges.length; at++) {
      const { up, down, share } = edges[at]
      const anchoring = ANCHORING * tightness[at] * tightness[at]
      const clearance = CLEARANCE * tightness[at]
      const wanted = anchoring * share + (1 - anchoring) * straightShare(points, edges[at], line, at)
      const allowed = clamp(wanted, clearance, 1 - clearance)
      line[at][0] = x[up] + allowed * (x[down] - x[up])
      line[at][1] = y[up] + allowed * (y[down] - y[up])
    }
  }
  return { edges, line }
}

export function corridorOf(points: Points, edges: CutEdge[]): Point3[] {
  const picks = [...edges.map(({ down }) => down), ...edges.map(({ up }) => up).toReversed()]
  const ring = picks.filter((pick, at) => pick !== picks[at - 1])
  return [...ring, ring[0]].map((pick) => [...placeOf(points, pick), points.z[pick]])
}
