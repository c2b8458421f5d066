// Guesses what kind of table this is, from the fields that its columns seem to hold and from how its rows repeat.
import { pairs } from 'd3-array'
import { isSharpTurn } from '../../boreholes/check/logs.ts'
import {
  KINDS,
  missingFields,
  TABLE_KINDS,
  type Columns,
  type TableField,
  type TableKind,
} from '../../boreholes/table-kinds.ts'
import { roughNumber } from './numbers.ts'
import { holdsNumbers, type Table, type TableColumn } from './table.ts'
import { coneQuantity, isBookkeeping, isFinalDepth, isOtherLog, matchField } from './vocabulary.ts'

const ROWS_COMPARED = 5000
const PLACES: TableField[] = [
  'hole_id',
  'from',
  'to',
  'thickness',
  'top_level',
  'base_level',
  'depth',
  'z',
  'ground',
  'subsea',
]

export function distinctCount({ rows }: Table, ...columns: (number | undefined)[]): number {
  return new Set(
    rows.slice(0, ROWS_COMPARED).map(({ cells }) => columns.map((column = -1) => cells[column]).join('\n')),
  ).size
}

export function unusedColumns({ columns }: Table, used: Columns): number[] {
  const taken = new Set(Object.values(used))
  return [...columns.keys()].filter(
    (at) => !taken.has(at) && columns[at].sample.length > 0 && !isBookkeeping(columns[at].name),
  )
}

/** The columns of numbers that are left, and that do not say where a row is. */
export function propertyColumns(table: Table, used: Columns): number[] {
  const isPlace = (at: number): boolean =>
    PLACES.some((field) => matchField(field, table.columns[at].name)?.doubtful === false)
  return unusedColumns(table, used).filter((at) => holdsNumbers(table.columns[at]) && !isPlace(at))
}

function isVague({ columns }: Table, found: Columns, field: TableField): boolean {
  return matchField(field, columns[found[field] ?? -1]?.name ?? '')?.doubtful === true
}

/** Whether the hole column is headed only "id", "name" or the like, and so may name something else. */
export function hasVagueId(table: Table, found: Columns): boolean {
  return isVague(table, found, 'hole_id')
}

interface Clues {
  has: (...fields: TableField[]) => boolean
  /** Whether the column changes within a hole, as a collar's own values do not. */
  varies: (column?: number) => boolean
  placed: boolean
  named: boolean
  repeats: boolean
  properties: number
}

function cluesOf(table: Table, found: Columns): Clues {
  const has = (...fields: TableField[]): boolean => fields.some((field) => field in found)
  const holes = distinctCount(table, found.hole_id)
  return {
    has,
    varies: (column) => distinctCount(table, found.hole_id, column) >= 1.2 * holes,
    placed: (has('x') && has('y')) || (has('longitude') && has('latitude')),
    named: has('horizon', 'stratum'),
    // Some logs name each hole only on its first row.
    repeats:
      has('hole_id') &&
      holes - Number(table.rows.some(({ cells }) => cells[found.hole_id ?? -1] === '')) <
        0.8 * Math.min(table.rows.length, ROWS_COMPARED),
    properties: propertyColumns(table, found).length + Number(has('property') && has('value')),
  }
}

/** A table with a position and one row for each ID. */
function kindOfPoints(table: Table, found: Columns, { has }: Clues): TableKind {
  const title = table.name ?? table.file
  if (/collar|header/i.test(title) || (!has('horizon') && table.columns.some(({ name }) => isFinalDepth(name))))
    return 'collars'
  // A "Unit" that never changes may well be "m".
  const isOneStratum = distinctCount(table, found.stratum) === 1 && !isVague(table, found, 'stratum')
  const isOneHorizon = has('horizon') || (has('stratum') && (isOneStratum || hasVagueId(table, found)))
  const isNumbered =
    hasVagueId(table, found) && table.columns.length === 4 && found.hole_id === 3 && holdsNumbers(table.columns[3])
  if ((isOneHorizon || isNumbered || /pick|horizon/i.test(title)) && has('z', 'subsea', 'top_level')) return 'picks'
  return isOneHorizon && has('depth', 'from') ? 'tops' : 'collars'
}

/** A table of rows down holes, each at one depth or level. */
function kindDownHoles(
  table: Table,
  found: Columns,
  { has, varies, placed, named, properties }: Clues,
): TableKind | undefined {
  const log = placed ? 'flat' : 'intervals'
  if (has('to', 'base_level') && (named || has('lithology', 'description'))) return log
  if (has('lithology') && !named && (has('from', 'top_level') || (has('depth') && properties === 0))) return log
  if (has('thickness') && (named || has('lithology')) && !has('depth', 'top_level') && !varies(found.z)) return log
  if (placed && named && (has('top_level', 'subsea') || varies(found.z))) return 'picks'
  if (
    has('depth') &&
    properties > 0 &&
    !has('horizon') &&
    (!named || properties > 2) &&
    (!placed || varies(found.depth))
  )
    return 'samples'
  if (named && has('depth', 'from', 'z', 'top_level', 'subsea')) return 'tops'
  if (has('water_depth') && !placed) return 'water'
  if (has('from') && properties > 0) return 'samples'
  if (placed && hasVagueId(table, found) && varies(found.x)) return 'picks'
  if (placed && [found.lithology, found.stratum, found.from, found.to].some(varies)) return 'flat'
  return placed ? 'collars' : undefined
}

/** Whether the rows have several levels at each of the places that these columns give. */
export function isStacked(table: Table, place: (number | undefined)[], level: number | undefined): boolean {
  return distinctCount(table, ...place, level) >= 1.5 * distinctCount(table, ...place)
}

function kindWithoutIds(table: Table, found: Columns, { has, named }: Clues): TableKind | undefined {
  const place = [found.x, found.y, found.longitude, found.latitude]
  return has('lithology') && !named && isStacked(table, place, found.z ?? found.depth) ? 'flat' : 'picks'
}

/** An azimuth and a dip beside the name of a hole are the hole's own. */
function isBedding(table: Table, found: Columns, { has, placed }: Clues): boolean {
  if (!has('dip') || !has('azimuth', 'strike')) return false
  if (has('polarity') || !has('azimuth')) return true
  const isDipDirection = table.columns[found.azimuth ?? -1].name.startsWith('dip')
  const hasLength = has('depth') || table.columns.some(({ name }) => isFinalDepth(name))
  return placed && !hasLength && (!has('hole_id') || (isDipDirection && hasVagueId(table, found)))
}

const STRUCTURES = /joint|bedding|fault|foliation|vein|fracture|shear|cleavage|structur|discont|defect/i

/** Joints and bedding have a depth, an azimuth and a dip too. But they are named so, or point every way. */
function isStructures(table: Table, found: Columns): boolean {
  const isNamedSo = ({ header, sample }: TableColumn): boolean =>
    STRUCTURES.test(header) || sample.filter((cell) => STRUCTURES.test(String(cell))).length > sample.length / 2
  const others = unusedColumns(table, {}).filter((at) => at !== found.hole_id)
  if (others.some((at) => isNamedSo(table.columns[at]))) return true
  const stations = table.rows.slice(0, ROWS_COMPARED).map(({ cells }) => {
    const [azimuth, angle] = [found.azimuth, found.dip ?? found.inclination].map((at = -1) => roughNumber(cells[at]))
    return { holeId: cells[found.hole_id ?? -1], azimuth, dip: 'dip' in found ? angle : 90 - angle }
  })
  const steps = pairs(stations).filter(([above, below]) => above.holeId === below.holeId)
  const turns = steps.filter(([above, below]) =>
    'dip' in found ? isSharpTurn(above, below) : Math.abs(above.dip - below.dip) > 15,
  )
  return steps.length >= 3 && turns.length > steps.length / 2
}

function kindOfWater({ columns }: Table, found: Columns, { has, placed }: Clues): TableKind | undefined {
  if (placed || !has('hole_id') || has('lithology', 'stratum')) return undefined
  const isStrike = /strike|struck/.test(columns[found.water_depth ?? -1]?.name ?? '')
  if (has('date') && has('water_depth', 'water_level') && !isStrike) return 'water-readings'
  return has('zone_top') && has('zone_base') ? 'piezometers' : undefined
}

/** The columns that are left, and that are headed as logs beside the geology are. */
export function otherLogColumns(table: Table, used: Columns): number[] {
  return unusedColumns(table, used).filter((at) => isOtherLog(table.columns[at].name))
}

export function guessKind(table: Table, found: Columns): TableKind | undefined {
  const signed = KINDS.find(
    (kind) =>
      TABLE_KINDS[kind].signature?.every((field) => field in found) &&
      missingFields({ kind, columns: found, properties: [] }).length === 0,
  )
  if (signed) return signed
  const clues = cluesOf(table, found)
  const { has, placed, named, repeats, properties } = clues
  const isOneRowEach = placed && has('hole_id') && !repeats
  if (isBedding(table, found, clues)) return 'dips'
  if (has('azimuth') && has('dip', 'inclination') && has('hole_id') && (!placed || (repeats && has('depth'))))
    return isStructures(table, found) ? 'other-logs' : 'surveys'
  const water = kindOfWater(table, found, clues)
  if (water) return water
  const quantities = table.columns.map(({ name }) => coneQuantity(name))
  if (has('hole_id') && has('depth') && quantities.includes('resistance') && quantities.includes('friction'))
    return 'curves'
  const hasSpans = (has('from') && has('to', 'thickness')) || (has('top_level') && has('base_level'))
  if (hasSpans && (!isOneRowEach || named || has('lithology'))) {
    const words = unusedColumns(table, found).filter((at) => !holdsNumbers(table.columns[at])).length
    const isLabelled = named || has('lithology', 'legend')
    const isWorded = otherLogColumns(table, found).some((at) => !holdsNumbers(table.columns[at]))
    if (isWorded && !isLabelled && !placed && has('from') && has('to') && properties === 0) return 'other-logs'
    const isLog = isLabelled || has('description') || properties <= words - Number(isWorded)
    return isLog ? (placed ? 'flat' : 'intervals') : 'samples'
  }
  if (!has('hole_id')) return placed ? kindWithoutIds(table, found, clues) : undefined
  return isOneRowEach ? kindOfPoints(table, found, clues) : kindDownHoles(table, found, clues)
}
