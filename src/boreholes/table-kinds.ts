// The kinds of table that users bring, and the fields that their columns can fill.

export const FIELD_TITLES = {
  hole_id: 'Hole ID',
  x: 'Easting',
  y: 'Northing',
  z: 'Elevation',
  ground: 'Ground level',
  longitude: 'Longitude',
  latitude: 'Latitude',
  from: 'From depth',
  to: 'To depth',
  thickness: 'Thickness',
  top_level: 'Top elevation',
  base_level: 'Base elevation',
  depth: 'Depth',
  subsea: 'Depth below sea level',
  stratum: 'Stratum',
  lithology: 'Lithology',
  description: 'Description',
  legend: 'Legend code',
  horizon: 'Horizon',
  azimuth: 'Azimuth',
  dip: 'Dip',
  inclination: 'Inclination',
  water_depth: 'Water depth',
  rose_to: 'Water rose to',
  water_level: 'Water elevation',
  piezometer: 'Piezometer',
  zone_top: 'Response zone top',
  zone_base: 'Response zone base',
  date: 'Date',
  time: 'Time',
  bound: 'Sign of a bound',
  property: 'Property name',
  value: 'Property value',
  top_of: 'Top of stratum',
  lies: 'At, above or below',
  line: 'Line number',
  strike: 'Strike',
  polarity: 'Polarity',
  tolerance: 'Tolerance',
  note: 'Note',
  enabled: 'Switched on',
} as const

export type TableField = keyof typeof FIELD_TITLES
export const FIELDS = Object.keys(FIELD_TITLES) as TableField[]

const POSITION: TableField[] = ['x', 'y', 'longitude', 'latitude']
const COLLAR: TableField[] = ['hole_id', ...POSITION, 'z', 'ground']
export const SPAN: TableField[] = ['from', 'to', 'thickness', 'top_level', 'base_level']
export const LABEL_FIELDS = ['stratum', 'lithology', 'description', 'legend'] as const
export type LabelField = (typeof LABEL_FIELDS)[number]

const PLACED: TableField[][] = [
  ['x', 'longitude'],
  ['y', 'latitude'],
]

interface KindDefinition {
  title: string
  fields: TableField[]
  /** It needs one field from each of these lists. */
  needs: TableField[][]
  /** The columns of a file with no header. */
  order: TableField[]
  /** Where a field has no column, the first of these that has one stands in. */
  standIns?: Partial<Record<TableField, TableField[]>>
  /** What any further column may be taken as. */
  further?: string
  /** A table that has these fields, and meets the needs, is of this kind. */
  signature?: TableField[]
}

const DEFINITIONS = {
  collars: {
    title: 'Collars',
    fields: [...COLLAR, 'azimuth', 'dip', 'inclination'],
    needs: [['hole_id'], ...PLACED],
    order: ['hole_id', 'x', 'y', 'z'],
    standIns: { z: ['ground', 'top_level'] },
  },
  intervals: {
    title: 'Intervals',
    fields: ['hole_id', ...SPAN, ...LABEL_FIELDS],
    needs: [['hole_id'], SPAN],
    order: ['hole_id', 'from', 'to', 'stratum', 'lithology'],
    standIns: { stratum: ['horizon'] },
    further: 'Measured property',
  },
  flat: {
    title: 'Intervals with coordinates',
    fields: [...COLLAR, ...SPAN, ...LABEL_FIELDS],
    needs: [...PLACED, SPAN],
    order: ['hole_id', 'x', 'y', 'z', 'from', 'to', 'stratum', 'lithology'],
    standIns: { z: ['ground'], stratum: ['horizon'] },
    further: 'Measured property',
  },
  samples: {
    title: 'Samples',
    fields: [...COLLAR, 'depth', 'from', 'to', 'property', 'value', 'bound'],
    needs: [['hole_id'], ['depth', 'from']],
    order: ['hole_id', 'depth'],
    standIns: { z: ['ground'] },
    further: 'Measured property',
  },
  surveys: {
    title: 'Surveys',
    fields: ['hole_id', 'depth', 'to', 'azimuth', 'dip', 'inclination'],
    needs: [['hole_id'], ['depth'], ['azimuth'], ['dip', 'inclination']],
    order: ['hole_id', 'depth', 'azimuth', 'dip'],
    standIns: { depth: ['from', 'to'] },
  },
  picks: {
    title: 'Picks',
    fields: [...POSITION, 'z', 'subsea', 'horizon', 'hole_id'],
    needs: [...PLACED, ['z', 'subsea']],
    order: ['x', 'y', 'z', 'horizon'],
    standIns: { z: ['top_level', 'ground'], horizon: ['stratum', 'lithology'] },
  },
  tops: {
    title: 'Formation tops',
    fields: [...COLLAR, 'horizon', 'depth', 'top_level', 'subsea'],
    needs: [['hole_id']],
    order: ['hole_id', 'horizon', 'depth'],
    standIns: { horizon: ['stratum'], depth: ['from'], z: ['ground'] },
    further: 'Depths of one horizon',
  },
  water: {
    title: 'Water strikes',
    fields: ['hole_id', 'water_depth', 'rose_to'],
    needs: [['hole_id'], ['water_depth']],
    order: ['hole_id', 'water_depth'],
    standIns: { water_depth: ['depth'] },
  },
  controls: {
    title: 'Control points',
    fields: [...POSITION, 'z', 'top_of', 'lies', 'line', 'tolerance', 'note', 'enabled'],
    needs: [...PLACED, ['z'], ['top_of']],
    order: ['x', 'y', 'z', 'top_of'],
    standIns: { z: ['top_level'], top_of: ['stratum', 'horizon'], note: ['description'] },
    signature: ['top_of'],
  },
  dips: {
    title: 'Dips of the bedding',
    fields: [
      ...POSITION,
      'z',
      'hole_id',
      'depth',
      'dip',
      'azimuth',
      'strike',
      'polarity',
      'stratum',
      'tolerance',
      'note',
      'enabled',
    ],
    needs: [['x', 'longitude', 'hole_id'], ['y', 'latitude', 'depth'], ['dip'], ['azimuth', 'strike']],
    order: ['x', 'y', 'z', 'dip', 'azimuth', 'stratum'],
    standIns: { z: ['ground'], stratum: ['horizon'], note: ['description'] },
  },
  curves: {
    title: 'Cone tests and geophysical logs',
    fields: [...COLLAR, 'depth'],
    needs: [['hole_id'], ['depth']],
    order: ['hole_id', 'depth'],
    standIns: { z: ['ground'] },
    further: 'Curve',
  },
  'other-logs': {
    title: 'Other logs down the hole',
    fields: ['hole_id', 'from', 'to', 'depth'],
    needs: [['hole_id'], ['from', 'depth']],
    order: ['hole_id', 'from', 'to'],
  },
  piezometers: {
    title: 'Response zones',
    fields: ['hole_id', 'piezometer', 'zone_top', 'zone_base'],
    needs: [['hole_id'], ['zone_top'], ['zone_base']],
    order: ['hole_id', 'zone_top', 'zone_base', 'piezometer'],
    standIns: { zone_top: ['from'], zone_base: ['to'] },
  },
  'water-readings': {
    title: 'Water readings',
    fields: ['hole_id', 'piezometer', 'date', 'time', 'water_depth', 'water_level'],
    needs: [['hole_id'], ['date'], ['water_depth', 'water_level']],
    order: ['hole_id', 'date', 'water_depth', 'piezometer'],
    standIns: { water_depth: ['depth'], water_level: ['z'], date: ['time'] },
  },
} satisfies Record<string, KindDefinition>

export type TableKind = keyof typeof DEFINITIONS
export const TABLE_KINDS: Record<TableKind, KindDefinition> = DEFINITIONS
export const KINDS = Object.keys(TABLE_KINDS) as TableKind[]

export function needsPosition(kind: TableKind): boolean {
  return TABLE_KINDS[kind].needs.includes(PLACED[0])
}

/** The number of the column that fills each field, from 0. */
export type Columns = Partial<Record<TableField, number>>

/** How one table is to be read. */
export interface TableLayout {
  kind: TableKind
  columns: Columns
  /** The columns that each hold a measured property or, in formation tops, a horizon. */
  properties: number[]
  /** The columns that each hold another log, such as weathering. */
  logs?: number[]
}

export function takesLogs(kind: TableKind): boolean {
  return ['intervals', 'flat', 'samples', 'other-logs'].includes(kind)
}

/** The fields that the layout still needs. */
export function missingFields({ kind, columns, properties }: TableLayout): TableField[] {
  const needs = [...TABLE_KINDS[kind].needs]
  if (kind === 'tops' && properties.length === 0) needs.push(['horizon'], ['depth', 'top_level', 'subsea'])
  if (kind === 'samples' && properties.length === 0) needs.push(['property'], ['value'])
  const pairs: TableField[][] = [
    ['x', 'y'],
    ['longitude', 'latitude'],
  ]
  const begun = pairs.filter((pair) => pair.some((field) => field in columns))
  if (!begun.some((pair) => pair.every((field) => field in columns)))
    needs.push(...(begun[0] ?? []).map((field) => [field]))
  return [...new Set(needs.filter((choices) => !choices.some((field) => field in columns)).map(([field]) => field))]
}

/** The sorts of name that the user can rename and merge. */
export const LABEL_KINDS = ['stratum', 'lithology', 'horizon', 'property'] as const
export type LabelKind = (typeof LABEL_KINDS)[number]

/** The layers that hold what users bring, and that they can edit. */
export const DATA_LAYERS = [
  'collars',
  'intervals',
  'samples',
  'surveys',
  'picks',
  'curves',
  'other-logs',
  'water-strikes',
  'piezometers',
  'water-readings',
  'legend-codes',
  'overrides',
] as const
export type DataLayer = (typeof DATA_LAYERS)[number]
