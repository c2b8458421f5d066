// What a section shows. Points are a distance along its line, then a level.
import type { Units } from '../../common/units.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { Colour } from '../../layers/style.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { Legend } from '../legend/legend.ts'
import type { LogInterval } from '../log.ts'
import type { Track } from '../tracks.ts'

/** Entropy and properties are drawn in this many bands. */
export const SECTION_BANDS = 10

export interface ValueBand {
  /** The middle of the band, from 0 to 1. */
  share: number
  rings: Point2[][]
}

/** The top of one bed. */
export interface ContactCut {
  stratum: string
  known: Point2[][]
  /** Far from any hole, or below them all. */
  extrapolated: Point2[][]
}

export interface ModelCut {
  rocks: { rock: RockClass; rings: Point2[][] }[]
  /** As a share of the grid's greatest. */
  entropy: ValueBand[]
  property?: { name: string; range: [low: number, high: number]; bands: ValueBand[] }
  /** Of cells, it is empty unless they were asked for. */
  extrapolated: Point2[][]
  /** Absent where the model is drawn as cells. */
  surfaces?: {
    realisation?: number
    strata: ModelCut['rocks']
    contacts: ContactCut[]
    /** Around the contacts' 90% ranges. */
    ranges: Point2[][]
    /** The stratum, where they are of its top alone. */
    rangeOf?: string
  }
}

/** A control, a dip, or the place where a line of interpretation crosses the section. */
export interface PieceCut {
  id: number
  stratum: string | null
  points: Point2[]
  lies: 'at' | 'above' | 'below'
  /** Of a dip: how far the beds rise in one unit along the section. */
  slope?: number
  /** Whether it lies in the section's plane, and so can be dragged there. */
  isOnLine: boolean
  enabled: boolean
  isFlagged: boolean
  title: string
}

export interface ProjectedLog {
  holeId: string
  /** How far the head of the log lies off the line, and which way, such as `NE`. */
  offset: number
  side: string
  head: Point2
  intervals: (LogInterval & { path: Point2[] })[]
  strikes: { depth: number; at: Point2 }[]
}

export interface FaultCut {
  name: string
  /** Where it ends upwards. */
  along: number
  top: number
  /** From there down. */
  path: Point2[]
  /** How far the side towards the line's end drops; negative where the other does, and 0 where that is not known. */
  drop: number
  /** One standard error, where `drop` was measured at this place. Without it, `drop` is assumed from elsewhere on the fault. */
  uncertainty?: number
}

export interface Section {
  name: string
  line: Point2[]
  buffer: number
  units: Units
  legend: Legend
  levels: [low: number, high: number]
  ground: Point2[][]
  /** The ground where there is no terrain and no collar near. */
  guessedGround: Point2[][]
  /** Nearest to the line first. */
  logs: ProjectedLog[]
  /** How many more lie within the buffer. */
  omittedLogs: number
  picks: { name: string; colour: Colour; points: Point2[] }[]
  faults: (FaultCut & { caption: string })[]
  model: ModelCut | null
  pieces: PieceCut[]
  /** The ground that they take out. */
  works: { name: string; rings: Point2[][] }[]
  /** What the axis calls distances, and the first of them. Without it, they are along the section from 0. */
  axis?: { name: string; start: number }
  /** One scale serves all holes. `levels` are pairs of depth and level. */
  track?: {
    name: string
    scale?: [low: number, high: number]
    beside: { holeId: string; track: Track; levels: Point2[] }[]
  }
  water?: { basis: string; paths: Point2[][] }
}
