import type { NodeRange } from '../../learn/mesh/forward.ts'
import { kernelLoader, type Arena } from '../../parallel/kernel.ts'
import { wasm } from './features.wasm.ts'
import type { Ground } from './ground.ts'
import type { Mesh } from './mesh.ts'

export const FEATURES = 72
const SCRATCH_BYTES = 42_000

/** See `assembly/features.kernel.ts`. */
interface FeatureKernel {
  bindMesh(...addressesThenNodes: number[]): void
  bindGround(...addresses: number[]): void
  bindOverall(spacing: number, scatter: number, rounding: number, misfitShare: number, typicalStep: number): void
  bindDip(east: number, north: number, slopeSpread: number): void
  bindScratch(scratch: number, marks: number): void
  describeEdges(from: number, to: number, rows: number, steps: number): void
}

const loadKernel = kernelLoader<FeatureKernel>(wasm)

/** One thread's working space. */
export interface FeatureScratch {
  windows: Uint8Array
  marks: Int32Array
}

export function featureScratch(nodes: number, arena: Arena): FeatureScratch {
  return { windows: arena.array(Uint8Array, SCRATCH_BYTES), marks: arena.array(Int32Array, nodes) }
}

const addresses = (...arrays: ArrayBufferView[]): number[] => arrays.map(({ byteOffset }) => byteOffset)

/** Fills `rows` with the features of a range's edges, and their places in `steps` with the fitted steps. */
export function edgeDescriber(
  mesh: Omit<Mesh, 'pickOf' | 'edgeOf'>,
  ground: Ground,
  memory: WebAssembly.Memory,
  scratch: FeatureScratch,
): (range: NodeRange, rows: Float32Array, steps: Float32Array, firstRow?: number) => void {
  const kernel = loadKernel(memory)
  const { spacing, scatter, wideScatter, gradient, wideGradient, spike, overall } = ground
  kernel.bindMesh(...addresses(mesh.firstEdge, mesh.target, mesh.links, mesh.x, mesh.y, mesh.z), mesh.nodes)
  kernel.bindGround(...addresses(spacing, scatter, wideScatter, ...gradient, ...wideGradient, spike))
  kernel.bindOverall(overall.spacing, overall.scatter, overall.rounding, overall.misfitShare, overall.typicalStep)
  kernel.bindDip(overall.east, overall.north, overall.slopeSpread)
  kernel.bindScratch(scratch.windows.byteOffset, scratch.marks.byteOffset)
  return ([from, to], rows, steps, firstRow = 0) =>
    kernel.describeEdges(from, to, rows.byteOffset + 4 * FEATURES * firstRow, steps.byteOffset)
}
