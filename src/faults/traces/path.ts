import type { Point2, Point3, Points } from '../../geometry/points.ts'
import { pointBetween } from '../../geometry/polyline.ts'
import type { Gate } from './chains.ts'

const RELAXATIONS = 12
/** How many gates to either side straighten each one. */
const REACH = 4
/** How strongly a point is held where the detector placed it. */
const ANCHORING = 0.12
/** The share of a gate that the line keeps clear of each pick. */
const CLEARANCE = 0.07

/** A chain of gates, with a point in each. */
export interface Path {
  gates: Gate[]
  line: Point2[]
}

export function placeOf({ x, y }: Points, pick: number): Point2 {
  return [x[pick], y[pick]]
}

function widthOf({ x, y }: Points, { up, down }: Gate): number {
  return Math.sqrt((x[up] - x[down]) ** 2 + (y[up] - y[down]) ** 2)
}

/** The median width of some gates: the spacing of the picks there. */
export function spacingOf(points: Points, gates: Gate[]): number {
  return gates.map((gate) => widthOf(points, gate)).sort((a, b) => a - b)[(gates.length - 1) >> 1]
}

/** Where chords between the points before and after a gate cross it. At an end, the chords run on into it. */
function straightShare({ x, y }: Points, { up, down, share }: Gate, line: Point2[], at: number): number {
  const last = line.length - 1
  let sum = 0
  let weight = 0
  for (let reach = 1; reach <= REACH; reach++) {
    const from = line[at === 0 ? 1 : Math.max(0, at - (at === last ? 2 + 2 * reach : reach))]
    const to = line[at === last ? last - 1 : Math.min(last, at + (at === 0 ? 2 + 2 * reach : reach))]
    const east = to[0] - from[0]
    const north = to[1] - from[1]
    // A chord counts by how squarely it meets the gate, which also spares dividing by nothing.
    const across = (x[down] - x[up]) * north - (y[down] - y[up]) * east
    const scale = Math.sign(across) / (Math.sqrt(east * east + north * north) || 1)
    sum += scale * ((from[0] - x[up]) * north - (from[1] - y[up]) * east)
    weight += scale * across
  }
  return weight > 0 ? sum / weight : share
}

/** The smoothest line that leaves every pick on its own side. */
export function threadGates(points: Points, gates: Gate[]): Path {
  const { x, y } = points
  const line = gates.map(({ up, down, share }) => pointBetween(placeOf(points, up), placeOf(points, down), share))
  const spacing = spacingOf(points, gates)
  // A long gate, as on the hull, says little of where the fault is, and must not pull the line aside.
  const tightness = gates.map((gate) => Math.min(1, spacing / widthOf(points, gate)))
  for (let pass = 0; pass < RELAXATIONS && gates.length > 2; pass++) {
    for (let at = 0; at < gates.length; at++) {
      const { up, down, share } = gates[at]
      const anchoring = ANCHORING * tightness[at] * tightness[at]
      const clearance = CLEARANCE * tightness[at]
      const wanted = anchoring * share + (1 - anchoring) * straightShare(points, gates[at], line, at)
      const allowed = Math.min(1 - clearance, Math.max(clearance, wanted))
      line[at][0] = x[up] + allowed * (x[down] - x[up])
      line[at][1] = y[up] + allowed * (y[down] - y[up])
    }
  }
  return { gates, line }
}

export function corridorOf(points: Points, gates: Gate[]): Point3[] {
  const picks = [...gates.map(({ down }) => down), ...gates.map(({ up }) => up).toReversed()]
  const ring = picks.filter((pick, at) => pick !== picks[at - 1])
  return [...ring, ring[0]].map((pick) => [...placeOf(points, pick), points.z[pick]])
}
