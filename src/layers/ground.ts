// The ground as designers take it into their own programs.
import type { Point3 } from '../geometry/points.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { Colour } from './style.ts'

export interface GroundUnit {
  name: string
  colour: Colour
}

/** A stretch of a hole, by depths down it. */
export interface HoleBed {
  from: number
  to: number
  /** Null where nothing was logged. */
  unit: string | null
  lithology: string | null
  description: string | null
  /** Where `from` and `to` lie. */
  ends: [Point3, Point3]
}

export interface GroundHole {
  id: string
  collar: Point3
  beds: HoleBed[]
  /** The model's units below the end of the hole, each with the level of its base. */
  beneath: { unit: string; base: number }[]
}

export interface LogLayer {
  kind: 'logs'
  job: string
  client?: string
  /** From the youngest to the oldest. */
  units: GroundUnit[]
  holes: GroundHole[]
  /** True where the holes were never drilled, and their logs are the model's. */
  isVirtual: boolean
}

export interface Solid extends GroundUnit {
  /** Closed, and wound anticlockwise from outside. */
  mesh: TriangleMesh
  /** Its highest surface, wherever it is present. */
  top: TriangleMesh
  /** Named sets of named values, such as its design values. */
  properties: Record<string, [name: string, value: string | number][]>
}

export interface SolidLayer {
  kind: 'solids'
  job: string
  /** Which model it is, and how closely the solids follow it. */
  about: string
  solids: Solid[]
  logs: LogLayer
}
