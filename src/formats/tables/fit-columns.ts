// Once a table's kind is known, some of its columns stand in for others and some are spare.
import {
  needsPosition,
  SPAN,
  TABLE_KINDS,
  type Columns,
  type TableField,
  type TableKind,
} from '../../boreholes/table-kinds.ts'
import { distinctCount, hasVagueId } from './kinds.ts'
import { roughNumber } from './numbers.ts'
import { isAllZero, type Table } from './table.ts'
import { matchField } from './vocabulary.ts'

function move(found: Columns, source: TableField, field: TableField): void {
  if (field in found || !(source in found)) return
  found[field] = found[source]
  delete found[source]
}

export function drop(found: Columns, ...fields: TableField[]): void {
  for (const field of fields) delete found[field]
}

function isFilled({ columns }: Table, column?: number): boolean {
  return column !== undefined && columns[column].sample.length > 0 && !isAllZero(columns[column])
}

/** Keeps one pair of coordinates, the grid's if it is filled in. Returns whether the rows are to be placed. */
function choosePosition(table: Table, kind: TableKind, found: Columns): boolean {
  const isHeaded = (field: TableField, column = -1): boolean =>
    matchField(field, table.columns[column]?.name ?? '') !== undefined
  if (isHeaded('longitude', found.x) && isHeaded('latitude', found.y)) {
    Object.assign(found, { longitude: found.x, latitude: found.y })
    drop(found, 'x', 'y')
  }
  const inDegrees = 'longitude' in found && 'latitude' in found
  const onGrid = 'x' in found && 'y' in found && (isFilled(table, found.x) || !isFilled(table, found.longitude))
  const needed = needsPosition(kind)
  if (onGrid || !inDegrees) drop(found, 'longitude', 'latitude')
  if (!onGrid && (inDegrees || !needed)) drop(found, 'x', 'y')
  return onGrid || inDegrees || needed
}

function lacking(found: Columns): (...fields: TableField[]) => boolean {
  return (...fields) => fields.every((field) => !(field in found))
}

/** A lone depth is the end of the interval that is missing. With no depth, elevations down a hole are its tops. */
function fillSpan(table: Table, found: Columns): void {
  const lacks = lacking(found)
  if ((lacks('from') || lacks('to', 'thickness')) && (lacks('top_level') || lacks('base_level'))) {
    const startsAtZero = table.rows.some(({ cells }) => roughNumber(cells[found.depth ?? -1]) === 0)
    move(found, 'depth', 'to' in found || (startsAtZero && lacks('from')) ? 'from' : 'to')
  }
  const place = [found.hole_id, found.x, found.y]
  if (lacks(...SPAN) && distinctCount(table, ...place, found.z) > distinctCount(table, ...place))
    move(found, 'z', 'top_level')
}

function fillLabels({ columns }: Table, found: Columns): void {
  if ('legend' in found && columns[found.lithology ?? -1]?.name.startsWith('geol')) move(found, 'lithology', 'stratum')
  if (found.description === undefined || !lacking(found)('stratum', 'lithology', 'legend', 'horizon')) return
  // A few short words are labels, if they are said over and over or are headed as the lithology's.
  const { name, sample } = columns[found.description]
  const isFew = new Set(sample).size <= (/lith|litol/.test(name) ? 40 : Math.min(40, sample.length / 3))
  if (isFew && sample.every((cell) => String(cell).length <= 40)) move(found, 'description', 'lithology')
}

function fillByStandIns(table: Table, kind: TableKind, found: Columns, placed: boolean): void {
  const lacks = lacking(found)
  if (kind === 'picks' && !isFilled(table, found.horizon)) drop(found, 'horizon')
  if (kind === 'picks' && lacks('z', 'top_level', 'hole_id')) move(found, 'depth', 'subsea')
  if (kind === 'picks' && hasVagueId(table, found)) {
    const { sample } = table.columns[found.hole_id ?? 0]
    if (new Set(sample).size <= sample.length / 2 && lacks('stratum')) move(found, 'hole_id', 'horizon')
  }
  if (kind === 'tops' && !placed && lacks('depth', 'from')) move(found, 'z', 'top_level')
  if (kind === 'intervals' || kind === 'flat') {
    fillSpan(table, found)
    fillLabels(table, found)
  }
  if (!isFilled(table, found.z) && isFilled(table, found.ground)) drop(found, 'z')
  for (const [field, sources] of Object.entries(TABLE_KINDS[kind].standIns ?? {}))
    for (const source of sources) move(found, source, field as TableField)
}

/** Of two ways to say one thing, the plainer is kept. */
function dropSpares(kind: TableKind, found: Columns, placed: boolean): void {
  if (!placed) drop(found, 'z', 'ground')
  if ('from' in found && 'to' in found) {
    drop(found, 'thickness', 'base_level')
    if ('z' in found || !placed) drop(found, 'top_level')
  } else if ('top_level' in found && 'base_level' in found) drop(found, 'from', 'to', 'thickness')
  if (kind === 'tops' && 'depth' in found) drop(found, 'top_level', 'subsea')
  if (kind === 'samples' && !('from' in found)) drop(found, 'to')
  if (kind === 'picks' && 'z' in found) drop(found, 'subsea')
  if (!('property' in found && 'value' in found)) drop(found, 'property', 'value')
  if (kind === 'surveys' && 'from' in found) drop(found, 'to')
  if (!('value' in found)) drop(found, 'bound')
  if (kind === 'collars' && !('azimuth' in found)) drop(found, 'dip', 'inclination')
}

/** Changes `found` in place. */
export function fitColumns(table: Table, kind: TableKind, found: Columns): void {
  const placed = choosePosition(table, kind, found)
  fillByStandIns(table, kind, found, placed)
  dropSpares(kind, found, placed)
}
