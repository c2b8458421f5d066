import type { MeshNetwork, MeshShape } from '../../learn/mesh/network.ts'
import type { PlattScaling } from '../../learn/platt.ts'

/** What the network says of each edge, as log-odds. */
export const OUTPUT = {
  /** Averaged over a triangle's edges: a fault touches the triangle. */
  faulted: 0,
  /** The edge leads from a fault's upthrown side over its middle line. */
  descends: 1,
  /** How far along the edge that line lies. */
  crossing: 2,
  /** Averaged over the edges that leave a pick: the pick is wrong. */
  badPick: 3,
  /** A fault or its zone touches the edge. Only training uses it. */
  touched: 4,
} as const
export const OUTPUTS = 8

export interface StepDetector {
  network: MeshNetwork
  calibration: PlattScaling
  /** The probability from which a triangle counts as faulted, unless the user sets another. */
  threshold: number
}

/** As JSON holds it, with the weights as 16-bit floats in base 64. */
export interface StoredDetector extends Omit<StepDetector, 'network'> {
  shape: MeshShape
  weights: string
}

export function storeDetector({ network: { weights, ...shape }, ...rest }: StepDetector): StoredDetector {
  return { ...rest, shape, weights: Buffer.from(Float16Array.from(weights).buffer).toString('base64') }
}

export function restoreDetector({ shape, weights, ...rest }: StoredDetector): StepDetector {
  const halves = new Float16Array(Uint8Array.from(Buffer.from(weights, 'base64')).buffer)
  return { ...rest, network: { ...shape, weights: Float32Array.from(halves) } }
}

export function triangleLogOdds(outputs: Float32Array, edgeOf: Int32Array, triangle: number): number {
  let sum = 0
  for (let side = 3 * triangle; side < 3 * triangle + 3; side++) sum += outputs[OUTPUTS * edgeOf[side] + OUTPUT.faulted]
  return sum / 3
}

export function badPickLogOdds(outputs: Float32Array, firstEdge: Int32Array, node: number): number {
  let sum = 0
  for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) sum += outputs[OUTPUTS * edge + OUTPUT.badPick]
  return sum / (firstEdge[node + 1] - firstEdge[node])
}
