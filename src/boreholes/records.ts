/** What users bring. Depths are lengths down the hole, and null is a value that nobody gave. */
export interface Collar {
  holeId: string
  x: number
  y: number
  /** The level that depths are measured from. */
  z: number | null
  ground: number | null
}

export interface Interval {
  holeId: string
  from: number
  to: number
  stratum: string | null
  lithology: string | null
}

/** An interval with the logger's own words, which the models do without. */
export interface LoggedInterval extends Interval {
  description: string | null
  /** The AGS legend code that the lithology came from. */
  legend: string | null
  /** What the lithology was worked out from, where nobody logged one. */
  derived: 'description' | 'cone test' | null
  /** The table that it was imported from. */
  source: string | null
}

/** A stretch of a log that stands beside the geology, such as weathering or RQD. An observation has no length. */
export interface OtherLog {
  holeId: string
  from: number
  to: number
  log: string
  value: string
}

export interface WaterStrike {
  holeId: string
  depth: number
  /** The depth that the water then rose to. */
  roseTo: number | null
}

/** The response zone of a standpipe or a piezometer. */
export interface Piezometer {
  holeId: string
  /** It tells the instruments of one hole apart. */
  piezometer: string | null
  from: number
  to: number
}

export interface WaterReading {
  holeId: string
  piezometer: string | null
  /** As 2024-03-31 or 2024-03-31T14:05. */
  time: string
  /** Null where it was dry. */
  depth: number | null
}

export interface LegendCode {
  code: string
  description: string | null
  lithology: string | null
}

export interface Sample {
  holeId: string
  depth: number
  property: string
  value: number
  /** Where the true value lies beyond `value`, as that of an SPT refusal does. */
  bound?: '<' | '>' | null
}

export interface StoredSample extends Sample {
  /** Why the user has left it out. */
  excluded: string | null
}

/** Close readings of one property down a hole, as a cone or a geophysical tool gives them. Depths ascend. */
export interface Curve {
  holeId: string
  property: string
  /** Where the name does not hold it. */
  unit: string | null
  depths: Float64Array
  values: Float64Array
}

export interface Survey {
  holeId: string
  depth: number
  azimuth: number
  /** Degrees below the horizontal. */
  dip: number
}

export interface HorizonPick {
  horizon: string
  x: number
  y: number
  z: number
  holeId: string | null
}

/** A formation top moves with its hole. It keeps its depth or, if it was given as an elevation, its level. */
export interface StoredPick extends HorizonPick {
  depth: number | null
  keeps: 'depth' | 'level' | null
}

export interface BoreholeRecords {
  collars: Collar[]
  intervals: Interval[]
  samples: Sample[]
  surveys: Survey[]
}

/** With the number of its row in the project. */
export type Stored<Row> = Row & { id: number }

export const WATER_STATISTICS = ['highest', 'median', 'latest', 'lowest'] as const

export type WaterStatistic = (typeof WATER_STATISTICS)[number]
