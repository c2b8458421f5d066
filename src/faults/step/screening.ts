// Most of a large horizon is plainly unbroken. The network, which takes most of the time, is run only around the rest.
import { range } from 'd3-array'
import { LINKS, type Graph } from '../../learn/mesh/network.ts'
import { Arena } from '../../parallel/kernel.ts'
import type { Mesh } from './mesh.ts'

/** In scatters: an edge that misfits by less is no sign of a step. */
const STRAINED = 6
/** The network is run on so many rings of picks around a strained edge. */
const RINGS = 2

/** The part of a mesh that the network sees. */
export interface Screened {
  graph: Graph & Pick<Mesh, 'target'>
  /** The mesh's number for each of its nodes. */
  nodes: Int32Array
  /** Its own number for each edge of the mesh; past the last, for one that it leaves out. */
  rowOf: Int32Array
}

export function screenMesh(mesh: Mesh, strain: Float64Array, arena: Arena): Screened {
  const { firstEdge, target, links } = mesh
  const rings = new Uint8Array(mesh.nodes)
  for (let node = 0; node < mesh.nodes; node++) rings[node] = strain[node] > STRAINED ? 0 : RINGS + 1
  for (let ring = 0; ring < RINGS; ring++) {
    for (let node = 0; node < mesh.nodes; node++) {
      if (rings[node] !== ring) continue
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
        rings[target[edge]] = Math.min(rings[target[edge]], ring + 1)
    }
  }
  const kept = range(mesh.nodes).filter((node) => rings[node] <= RINGS)
  const [nodes, starts] = [arena.array(Int32Array, kept.length), arena.array(Int32Array, kept.length + 1)]
  nodes.set(kept)
  kept.forEach((node, at) => (starts[at + 1] = starts[at] + firstEdge[node + 1] - firstEdge[node]))
  const edges = starts[kept.length]
  // What is left out is missing, as the ground beyond the hull is.
  const rowOf = new Int32Array(mesh.edges + mesh.nodes + 1).fill(edges + kept.length)
  kept.forEach((node, at) => {
    rowOf[mesh.edges + node] = edges + at
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++)
      rowOf[edge] = starts[at] + edge - firstEdge[node]
  })
  const graph = {
    nodes: kept.length,
    edges,
    firstEdge: starts,
    links: arena.array(Int32Array, LINKS * edges),
    target: arena.array(Int32Array, edges),
  }
  kept.forEach((node, at) => {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      for (let link = 0; link < LINKS; link++)
        graph.links[LINKS * rowOf[edge] + link] = rowOf[links[LINKS * edge + link]]
      graph.target[rowOf[edge]] = rings[target[edge]] <= RINGS ? rowOf[mesh.edges + target[edge]] - edges : at
    }
  })
  return { graph, nodes, rowOf }
}
