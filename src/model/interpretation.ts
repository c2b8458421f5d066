// What a geologist tells the model beyond the logs. Each piece has a tolerance: how far out it may be, nine times in ten.
import type { Grid2 } from '../geometry/grid.ts'
import type { Point2 } from '../geometry/points.ts'

/** The top of a stratum passes through this point, or above or below it. A drawn line is a run of these. */
export interface Control {
  x: number
  y: number
  z: number
  stratum: string
  lies: 'at' | 'above' | 'below'
  /** In the vertical unit. */
  tolerance: number
}

export interface BeddingDip {
  x: number
  y: number
  z: number
  dip: number
  dipDirection: number
  /** Without one, it is that of the largest conformable series. */
  stratum: string | null
  /** In degrees. */
  tolerance: number
}

/** The stratum lies at the ground inside an odd number of the rings. */
export interface Outcrop {
  stratum: string
  rings: Point2[][]
  /** Of the level of its edges, in the vertical unit. */
  tolerance: number
}

/** Where the top of a stratum meets the ground. */
export interface MappedContact {
  stratum: string
  line: Point2[]
  tolerance: number
}

/** The stratum is absent outside the rings, but where a hole logs it. */
export interface StratumLimit {
  stratum: string
  rings: Point2[][]
}

/** Somebody else's top of a stratum, whose shape the model takes and whose level the holes correct. */
export interface GuideSurface {
  stratum: string
  grid: Grid2
  values: Float32Array
}

export interface Interpretation {
  controls: Control[]
  dips: BeddingDip[]
  outcrops: Outcrop[]
  contacts: MappedContact[]
  limits: StratumLimit[]
  guides: GuideSurface[]
}

export const NO_INTERPRETATION: Interpretation = {
  controls: [],
  dips: [],
  outcrops: [],
  contacts: [],
  limits: [],
  guides: [],
}
