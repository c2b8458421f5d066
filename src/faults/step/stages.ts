import { max, range } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import { Forward, forwardScratch, stateArray, type ForwardScratch, type NodeRange } from '../../learn/mesh/forward.ts'
import { placeNetwork, type Graph, type MeshNetwork } from '../../learn/mesh/network.ts'
import type { Arena } from '../../parallel/kernel.ts'
import { sharedArray } from '../../parallel/shared.ts'
import type { Task, ThreadPool } from '../../parallel/thread-pool.ts'
import { edgeDescriber, FEATURES, featureScratch, type FeatureScratch } from './features.ts'
import type { Ground } from './ground.ts'
import type { Mesh } from './mesh.ts'
import type { Screened } from './screening.ts'

const NODES_A_PART = 2048
/** So many nodes' features stay in the cache until the network has read them. */
const NODES_A_BATCH = 32

interface Workspace extends ForwardScratch, FeatureScratch {
  features: Float32Array
  hidden: Float32Array
  rows: Float32Array
}

export interface EdgeResults {
  /** The network's outputs, a row for each edge that it saw. */
  outputs: Float32Array
  /** Two numbers an edge: its fitted step, as a vector that points to the downthrown side. */
  steps: Float32Array
}

interface StageInput {
  /** 0 makes the features; the network's rounds follow. */
  stage: number
  memory: WebAssembly.Memory
  mesh: Omit<Mesh, 'pickOf' | 'edgeOf'>
  /** The part of it that the network sees, and the mesh's number for each node of that. Without them, all. */
  graph: Graph
  nodes?: Int32Array
  ground: Ground
  network: MeshNetwork
  state: Float32Array
  steps: Float32Array
  /** Each thread takes the next free one. */
  workspaces: Workspace[]
  workspacesTaken: Int32Array
}

function cutUp([from, to]: NodeRange, size: number): NodeRange[] {
  return range(from, to, size).map((node) => [node, Math.min(node + size, to)])
}

/** Stage 0 writes the state. A round only reads it, and returns the new rows of its part's edges. */
export const stageTask: Task<StageInput, Float32Array | null> = {
  name: 'step/stage',
  prepare({ stage, memory, mesh, graph, nodes, ground, network, state, steps, workspaces, workspacesTaken }) {
    const workspace = workspaces[Atomics.add(workspacesTaken, 0, 1)]
    const forward = new Forward(network, memory, workspace)
    const describe = edgeDescriber(mesh, ground, memory, workspace)
    const parts = cutUp([0, graph.nodes], NODES_A_PART)
    return (part) => {
      if (stage > 0) {
        forward.round(graph, parts[part], stage, state, workspace.hidden, workspace.rows)
        return workspace.rows.slice(0, edgesIn(graph, parts[part]) * network.width)
      }
      for (const batch of cutUp(parts[part], NODES_A_BATCH)) {
        if (!nodes) describe(batch, workspace.features, steps)
        for (let node = batch[0]; nodes && node < batch[1]; node++)
          describe([nodes[node], nodes[node] + 1], workspace.features, steps, edgesIn(graph, [batch[0], node]))
        forward.embed(graph, batch, workspace.features, workspace.hidden, state)
      }
      return null
    }
  },
}

function edgesIn({ firstEdge }: Graph, [from, to]: NodeRange): number {
  return firstEdge[to] - firstEdge[from]
}

function makeWorkspace(mesh: Mesh, graph: Graph, network: MeshNetwork, arena: Arena): Workspace {
  const [batch, part] = [NODES_A_BATCH, NODES_A_PART].map(
    (size) => max(cutUp([0, graph.nodes], size), (nodes) => edgesIn(graph, nodes)) ?? 0,
  )
  return {
    ...forwardScratch(network, arena),
    ...featureScratch(mesh.nodes, arena),
    features: arena.array(Float32Array, batch * FEATURES),
    hidden: arena.array(Float32Array, Math.max(2 * batch, part) * network.width),
    rows: arena.array(Float32Array, part * network.width),
  }
}

/** The last part that reads a part's rows: only neighbouring nodes' edges do. */
function lastReader({ firstEdge, target }: Screened['graph'], [from, to]: NodeRange): number {
  let last = from
  for (let edge = firstEdge[from]; edge < firstEdge[to]; edge++) last = Math.max(last, target[edge])
  return Math.floor(last / NODES_A_PART)
}

/**
 * Fits the steps and runs the network. `mesh` and `ground` lie in `arena`. The state takes most of the memory, so there
 * is only one: a part's new rows wait until no other part needs the old ones.
 */
export function runStages(
  { mesh, ground, arena, screened }: { mesh: Mesh; ground: Ground; arena: Arena; screened?: Screened },
  trained: MeshNetwork,
  pool: ThreadPool,
  progress: Progress,
): EdgeResults {
  const { pickOf: _pickOf, edgeOf: _edgeOf, ...sharedMesh } = mesh
  const graph = screened?.graph ?? sharedMesh
  const parts = cutUp([0, graph.nodes], NODES_A_PART)
  const freedBy = Map.groupBy(parts.keys(), (part) => Math.max(part, lastReader(graph, parts[part])))
  const network = placeNetwork(trained, arena)
  const state = stateArray(graph, network.width, arena)
  const steps = arena.array(Float32Array, mesh.edges * 2)
  const workspaces = Array.from({ length: Math.min(pool.size, parts.length || 1) }, () =>
    makeWorkspace(mesh, graph, network, arena),
  )
  const input = {
    memory: arena.memory,
    mesh: sharedMesh,
    graph,
    nodes: screened?.nodes,
    ground,
    network,
    state,
    steps,
    workspaces,
  }
  const forward = new Forward(network, arena.memory, workspaces[0])
  for (let stage = 0; stage <= network.rounds; stage++) {
    const waiting: (Float32Array | null)[] = []
    for (const rows of pool.run(
      stageTask,
      { ...input, stage, workspacesTaken: sharedArray(Int32Array, 1) },
      parts.length,
    )) {
      for (const part of freedBy.get(waiting.push(rows) - 1) ?? []) {
        const fresh = waiting[part]
        if (!fresh) continue
        state.set(fresh, graph.firstEdge[parts[part][0]] * network.width)
        forward.pool(graph, parts[part], state)
        waiting[part] = null
      }
      progress((stage + waiting.length / parts.length) / (network.rounds + 1))
    }
  }
  // Outputs are narrower than the rows that they come from, so they overwrite only rows already read.
  for (const nodes of parts) {
    forward.readOut(graph, nodes, state, workspaces[0].rows)
    state.set(
      workspaces[0].rows.subarray(0, edgesIn(graph, nodes) * network.outputs),
      graph.firstEdge[nodes[0]] * network.outputs,
    )
  }
  return { outputs: state.subarray(0, graph.edges * network.outputs), steps }
}
