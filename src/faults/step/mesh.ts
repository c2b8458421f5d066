import type { Points } from '../../geometry/points.ts'
import { OUTSIDE, nextSide, oppositeSide, type Triangulation } from '../../geometry/triangulation.ts'
import { LINKS, type Graph } from '../../learn/mesh/network.ts'
import type { Arena } from '../../parallel/kernel.ts'

/**
 * The triangulation as a graph of directed edges. Each is linked to itself, its reverse, the next and the previous
 * edge of the triangle on its right, and the picks at its two ends.
 */
export interface Mesh extends Graph, Points {
  /** The pick at each node. */
  pickOf: Int32Array
  /** The node that each edge leads to. */
  target: Int32Array
  /** At `3 * t + k`, the edge from corner k of triangle t to its next corner. */
  edgeOf: Int32Array
}

/** Numbers the picks as the triangles meet them, which keeps neighbours close in memory. */
function numberNodes(picks: number, corners: Uint32Array): { nodeOf: Int32Array; pickOf: Int32Array } {
  const nodeOf = new Int32Array(picks).fill(-1)
  const pickOf = new Int32Array(picks)
  let nodes = 0
  for (let side = 0; side < corners.length; side++) {
    if (nodeOf[corners[side]] >= 0) continue
    pickOf[nodes] = corners[side]
    nodeOf[corners[side]] = nodes++
  }
  return { nodeOf, pickOf: pickOf.subarray(0, nodes) }
}

function groupEdges({ corners, neighbours }: Triangulation, nodeOf: Int32Array, firstEdge: Int32Array): void {
  for (let side = 0; side < corners.length; side++) {
    firstEdge[nodeOf[corners[side]] + 1]++
    if (neighbours[side] === OUTSIDE) firstEdge[nodeOf[corners[nextSide(side)]] + 1]++
  }
  for (let node = 1; node < firstEdge.length; node++) firstEdge[node] += firstEdge[node - 1]
}

export function buildMesh(points: Points, triangulation: Triangulation, arena: Arena): Mesh {
  const { corners } = triangulation
  const { nodeOf, pickOf } = numberNodes(points.x.length, corners)
  const nodes = pickOf.length
  const firstEdge = arena.array(Int32Array, nodes + 1)
  groupEdges(triangulation, nodeOf, firstEdge)
  const edges = firstEdge[nodes]
  const free = firstEdge.slice()
  const edgeOf = new Int32Array(corners.length)
  for (let side = 0; side < corners.length; side++) edgeOf[side] = free[nodeOf[corners[side]]]++

  const links = arena.array(Int32Array, LINKS * edges)
  const target = arena.array(Int32Array, edges)
  const link = (edge: number, reverse: number, next: number, previous: number, from: number, to: number): void => {
    const at = LINKS * edge
    links[at] = edge
    links[at + 1] = reverse
    links[at + 2] = next
    links[at + 3] = previous
    links[at + 4] = edges + from
    links[at + 5] = edges + to
    target[edge] = to
  }
  for (let side = 0; side < corners.length; side++) {
    const next = nextSide(side)
    const from = nodeOf[corners[side]]
    const to = nodeOf[corners[next]]
    const opposite = oppositeSide(triangulation, side)
    const reverse = opposite === OUTSIDE ? free[to]++ : edgeOf[opposite]
    link(edgeOf[side], reverse, edgeOf[next], edgeOf[nextSide(next)], from, to)
    if (opposite === OUTSIDE) link(reverse, edgeOf[side], edges + nodes, edges + nodes, to, from)
  }
  const [x, y, z] = [points.x, points.y, points.z].map((values) => {
    const placed = arena.array(Float64Array, nodes)
    for (let node = 0; node < nodes; node++) placed[node] = values[pickOf[node]]
    return placed
  })
  return { nodes, edges, firstEdge, links, target, pickOf, edgeOf, x, y, z }
}

/** Replaces each node's value by the mean of itself and its neighbours, so many times over. */
export function diffuse({ nodes, firstEdge, target }: Mesh, values: Float64Array, times: number): Float64Array {
  let current = values
  for (let time = 0; time < times; time++) {
    const next = new Float64Array(nodes)
    for (let node = 0; node < nodes; node++) {
      const end = firstEdge[node + 1]
      let sum = current[node]
      for (let edge = firstEdge[node]; edge < end; edge++) sum += current[target[edge]]
      next[node] = sum / (1 + end - firstEdge[node])
    }
    current = next
  }
  return current
}
