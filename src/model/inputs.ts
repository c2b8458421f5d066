import { sum } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import type { HorizonPick } from '../boreholes/records.ts'
import { metresIn, verticalScale, type Units } from '../common/units.ts'
import type { Fault } from '../faults/fault-surface.ts'
import type { DrilledSite } from '../faults/fitting/contacts.ts'
import type { Grid2 } from '../geometry/grid.ts'
import type { Point2, Points } from '../geometry/points.ts'
import { NO_INTERPRETATION, type Interpretation } from './interpretation.ts'
import type { MethodName } from './methods.ts'

/** The values of a property at the nodes of somebody else's model of it. */
export interface PropertyGrid extends Points {
  property: string
  value: Float64Array
}

/** How a stratum's base lies: parallel to the surfaces next to it, cutting across them, or hanging from the ground. */
export const RELATIONS = ['conformable', 'erosional', 'follows-ground'] as const
export type Relation = (typeof RELATIONS)[number]

export interface StratumRank {
  stratum: string
  /** An intrusion stands outside the order. */
  intrusion: boolean
  /** Only where the user has chosen one. */
  relation?: Relation
}

/** A pick of a stratum's top, or of its base. */
export interface StratumPick extends HorizonPick {
  stratum: string
  isBase: boolean
}

/** All that a model is made from. To leave holes out, use `withoutPlaces` and `withOwnThrows`. */
export interface ModelInputs {
  holes: Hole[]
  /** Only `surfaces` takes these. */
  picks: StratumPick[]
  /** The length between samples down a hole. */
  step: number
  /** Vertical units in one metre. */
  metre: number
  /** Horizontal units in one vertical unit. */
  verticalScale: number
  /** Ground levels, NaN where there is none. */
  terrain: { grid: Grid2; values: Float32Array } | null
  /** Rings; a point inside an odd number of them is inside the site. */
  boundary: Point2[][] | null
  faults: Fault[]
  /** With the holes, what their throws are measured from. Empty without faults. */
  imported: Pick<DrilledSite, 'picks' | 'excluded'>
  /** Youngest first, as far as the user has set it. The logs place the other strata. */
  order: StratumRank[]
  propertyGrids: PropertyGrid[]
  interpretation: Interpretation
}

export interface ModelSettings {
  method: MethodName
  trees: number
  seed: number
  /** Whether the second stage sees the properties. */
  properties: boolean
}

const STEP_METRES = 0.5
const FEWEST_SAMPLES = 2000
const MOST_SAMPLES = 300_000

/** Half a metre, halved where the logs are very short and doubled where they would give too many samples. */
function stepFor(holes: Hole[], metre: number): number {
  const length = sum(holes, ({ intervals }) => sum(intervals, ({ from, to }) => to - from))
  let step = STEP_METRES * metre
  while (length / step < FEWEST_SAMPLES && step > 0.2 * metre) step /= 2
  while (length / step > MOST_SAMPLES) step *= 2
  return step
}

/** The inputs of a site that has nothing but holes. */
export function inputsOfHoles(holes: Hole[], units: Units = { horizontalUnit: null, verticalUnit: null }): ModelInputs {
  const metre = 1 / metresIn(units.verticalUnit ?? units.horizontalUnit)
  const scales = { metre, step: stepFor(holes, metre), verticalScale: verticalScale(units) }
  return {
    holes,
    picks: [],
    ...scales,
    terrain: null,
    boundary: null,
    faults: [],
    imported: { picks: new Map(), excluded: [] },
    order: [],
    propertyGrids: [],
    interpretation: NO_INTERPRETATION,
  }
}
