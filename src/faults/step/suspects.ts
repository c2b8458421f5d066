import { median } from 'd3-array'
import { OUTSIDE, nextSide, type Triangulation } from '../../geometry/triangulation.ts'
import { logistic } from '../../learn/platt.ts'
import { badPickLogOdds } from './detector.ts'
import type { Ground } from './ground.ts'
import type { Mesh } from './mesh.ts'
import type { Screened } from './screening.ts'

/** Checking a log costs little, so a pick is listed before it is more likely wrong than right. */
const LISTED_FROM = 0.2

export interface SuspectPick {
  /** The index among the points. */
  pick: number
  /** The elevation that its neighbours suggest. */
  expected: number
  /** Its own elevation less that. */
  offBy: number
  /** That the pick is wrong. */
  probability: number
}

/** Each neighbour carries its elevation over along the dip. The median ignores those beyond a fault. */
function expectedElevation(
  { firstEdge, target, x, y, z }: Mesh,
  { gradient: [east, north] }: Ground,
  node: number,
): number {
  const carried = Array.from(target.subarray(firstEdge[node], firstEdge[node + 1]), (from) => {
    const rise = (east[from] + east[node]) * (x[node] - x[from]) + (north[from] + north[node]) * (y[node] - y[from])
    return z[from] + rise / 2
  })
  return median(carried) ?? z[node]
}

export function findSuspects(mesh: Mesh, ground: Ground, outputs: Float32Array, screened?: Screened): SuspectPick[] {
  const suspects: SuspectPick[] = []
  const graph = screened?.graph ?? mesh
  for (let seen = 0; seen < graph.nodes; seen++) {
    const probability = logistic(badPickLogOdds(outputs, graph.firstEdge, seen))
    if (probability < LISTED_FROM) continue
    const node = screened?.nodes[seen] ?? seen
    const expected = expectedElevation(mesh, ground, node)
    suspects.push({ pick: mesh.pickOf[node], expected, offBy: mesh.z[node] - expected, probability })
  }
  return suspects.toSorted((a, b) => b.probability - a.probability)
}

/** A fault that passes a suspect pick must go on beyond it, so no triangle at the pick is likelier than all around. */
export function clearRings(
  suspects: SuspectPick[],
  { corners, neighbours }: Triangulation,
  probability: Float32Array,
): void {
  const beyond = new Map(suspects.map(({ pick }) => [pick, 0]))
  const sides: number[] = []
  for (let side = 0; side < corners.length; side++) {
    const likeliest = beyond.get(corners[side])
    if (likeliest === undefined) continue
    sides.push(side)
    const outer = neighbours[nextSide(side)]
    if (outer !== OUTSIDE) beyond.set(corners[side], Math.max(likeliest, probability[outer]))
  }
  for (const side of sides) {
    const triangle = Math.floor(side / 3)
    probability[triangle] = Math.min(probability[triangle], beyond.get(corners[side]) ?? 1)
  }
}
