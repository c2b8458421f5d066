// The fitted surfaces, as plain data. Each is a weighted mean of a few terms, and each term hangs a kriged field from a
// reference: the datum, the ground, a surface above, the shared shape of a series, or a guide.
import { clamp } from '../../common/clamp.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { KrigedField } from '../../geostatistics/field.ts'
import type { ScatteredValues } from '../../geostatistics/inverse-distance.ts'
import type { Misfits } from '../../geostatistics/misfits.ts'
import type { Relation } from '../inputs.ts'
import type { GuideSurface } from '../interpretation.ts'

export interface Reference {
  /** `contact` is a surface as younger ones have cut it, and `surface` as it was before. */
  kind: 'datum' | 'contact' | 'surface' | 'structure' | 'guide'
  /** Contact 0 is the ground. */
  index: number
}

/** A field is asinh(distance below the reference / softness), so that thin beds vary less; or, at 0, the distance. */
export interface Scale {
  softness: number
  /** The largest value that a hole shows. */
  largest: number
}

export interface Term<Field = KrigedField | ScatteredValues> {
  reference: Reference
  weight: number
  scale: Scale
  field: Field
}

export interface PileSurface {
  relation: Relation
  /** The first is the heaviest that is kriged, and gives the error. */
  terms: [Term<KrigedField>, ...Term[]]
  /** What control points, and holes that stopped far under it, add to the terms. */
  bend: KrigedField | null
  /** What the holes left out showed that the error must be multiplied by, overall and (as a variance) around each. */
  errorScale: number
  localErrors: { x: Float64Array; y: Float64Array; squared: Float64Array }
  /** `isFact` is 0 for interpretation, which leaves the error as it is. */
  contacts: Misfits & { isFact: Uint8Array }
  /** How far the surface may move down and up at each before it would contradict the hole. */
  bounds: Misfits & { down: Float64Array; up: Float64Array }
  /** Past this thickness, which is the most that any hole has, a patchy stratum above it thickens little more. */
  thickest: number
  /** The stratum above it thins to nothing towards the edge of these rings, over this width. */
  limit: { rings: Point2[][]; width: number } | null
}

export interface Pile {
  /** The name by which faults know the top of each stratum. */
  horizons: string[]
  /** The usual distance from one hole to the next. */
  spacing: number
  /** The shared shape of each conformable series, and the surfaces in it. */
  structures: { members: number[]; field: KrigedField }[]
  guides: GuideSurface[]
  /** Surface k is at k - 1. */
  surfaces: PileSurface[]
}

export function toField(distance: number, { softness }: Scale): number {
  return softness ? Math.asinh(distance / softness) : distance
}

/** The sinh and cosh of every 64th of a unit. Each draw of each surface needs both, and `Math.exp` was most of its cost. */
const STEPS_A_UNIT = 64
const MOST_STEPS = 40 * STEPS_A_UNIT
const [SINH, COSH] = [Math.sinh, Math.cosh].map((of) =>
  new Float64Array(2 * MOST_STEPS + 1).map((_, at) => of((at - MOST_STEPS) / STEPS_A_UNIT)),
)

/** Past the largest that any hole shows, the distance levels off. */
export function fromField(value: number, { softness, largest }: Scale): number {
  if (!softness) return value
  const held = clamp(value, -largest, largest)
  const step = (held * STEPS_A_UNIT + MOST_STEPS + 0.5) | 0
  const rest = held - (step - MOST_STEPS) / STEPS_A_UNIT
  const square = rest * rest
  const odd = rest + rest * square * (1 / 6 + square * (1 / 120))
  const even = 1 + square * (1 / 2 + square * (1 / 24))
  const sinh = SINH[step] * even + COSH[step] * odd
  if (held === value) return softness * sinh
  return softness * (sinh + ((value - held) * (COSH[step] * even + SINH[step] * odd)) / (1 + Math.abs(value - held)))
}

/** Numbers the references, so that their levels at a place fit in one array. The ground is slot 0. */
export class Slots {
  readonly count: number
  readonly #first: Record<Reference['kind'], number>

  constructor(strata: number, structures: number, guides: number) {
    const guide = 2 * strata + structures
    this.#first = { contact: 0, surface: strata, structure: 2 * strata, guide, datum: guide + guides }
    this.count = guide + guides + 1
  }

  of({ kind, index }: Reference): number {
    return this.#first[kind] + index
  }
}
