// Settles how a table is to be read: its kind, and the columns that the kind uses.
import { pairs } from 'd3-array'
import { TABLE_KINDS, takesLogs, type Columns, type TableKind, type TableLayout } from '../../boreholes/table-kinds.ts'
import { guessColumns, mappedColumns, type Mapping } from './columns.ts'
import { drop, fitColumns } from './fit-columns.ts'
import { guessKind, otherLogColumns, propertyColumns, unusedColumns } from './kinds.ts'
import { isBlank, roughNumber } from './numbers.ts'
import { holdsNumbers, type Table, type TableColumn } from './table.ts'

function ofKind(kind: TableKind, found: Columns): Columns {
  return Object.fromEntries(
    TABLE_KINDS[kind].fields.filter((field) => field in found).map((field) => [field, found[field]]),
  )
}

/** Whether the column only numbers the rows, or the layers down each hole. */
export function isCounter({ rows, columns }: Table, column: number): boolean {
  if (rows.length < 2 || !holdsNumbers(columns[column])) return false
  const counts = rows.slice(0, 5000).map(({ cells }) => roughNumber(cells[column]))
  return (
    counts[0] <= 1 &&
    pairs(counts).every(([above, below]) => below === above + 1 || below === counts[0]) &&
    counts.includes(counts[0] + 1)
  )
}

function dropMisleading(table: Table, found: Columns, mapped: Columns, givenKind?: TableKind): void {
  // Down a hole, a lone "Y" is yttrium and a lone "N" is a count of blows.
  if ('x' in found !== 'y' in found && ('depth' in found || 'from' in found) && givenKind !== 'flat')
    drop(found, 'x', 'y')
  for (const field of ['stratum', 'lithology'] as const) {
    const column = found[field]
    if (column !== undefined && !(field in mapped) && table.columns[column].name !== field && isCounter(table, column))
      drop(found, field)
  }
  // Lists of formation tops have a column for the base, and seldom fill it.
  const [tops, bases] = [found.from, found.to].map(
    (column = -1) => table.rows.filter(({ cells }) => !isBlank(cells[column])).length,
  )
  if ('stratum' in found && !('to' in mapped) && bases < tops / 2) drop(found, 'to')
}

/** Horizons have many picks each, and are named by words or whole numbers. A column of IDs has few repeats. */
function namesHorizons(column: TableColumn): boolean {
  const distinct = new Set(column.sample).size
  if (!holdsNumbers(column)) return distinct <= column.sample.length / 2
  return (
    distinct > 1 &&
    distinct <= column.sample.length / 4 &&
    column.sample.every((cell) => Number.isInteger(roughNumber(cell)))
  )
}

/** Three numbers in a row are x, y and z. Any other table needs its kind to be given. */
function headerlessLayout({ columns }: Table, kind?: TableKind): TableLayout | undefined {
  if (kind !== undefined && kind !== 'picks') {
    const order = TABLE_KINDS[kind].order.slice(0, columns.length)
    const further = [...columns.keys()].slice(order.length)
    const named = Object.fromEntries(order.map((field, column) => [field, column]))
    if (kind === 'other-logs') return { kind, columns: named, properties: [], logs: further }
    return { kind, columns: named, properties: kind === 'samples' || kind === 'curves' ? further : [] }
  }
  const x = columns.findIndex(holdsNumbers)
  if (x < 0 || x > 1 || columns.length < x + 3 || !columns.slice(x, x + 3).every(holdsNumbers)) return undefined
  const position: Columns = { x, y: x + 1, z: x + 2 }
  if (x === 1) {
    const isCollars = kind === undefined && new Set(columns[0].sample).size === columns[0].sample.length
    if (isCollars) return { kind: 'collars', columns: { hole_id: 0, ...position }, properties: [] }
    // Repeated names may be holes, with depths and angles after them.
    return kind && { kind, columns: { ...position, horizon: 0 }, properties: [] }
  }
  const isNamed = columns.length > 3 && columns[3].sample.length > 0 && namesHorizons(columns[3])
  return { kind: 'picks', columns: isNamed ? { ...position, horizon: 3 } : position, properties: [] }
}

/** Undefined where the table is of no kind that is known. `holeColumn` overrules the guess, but not the user. */
export function guessLayout(
  table: Table,
  mappings: Mapping[],
  givenKind?: TableKind,
  holeColumn?: number,
): TableLayout | undefined {
  const mapped = mappedColumns(table, mappings)
  if (table.layout) {
    const { kind, columns, properties, logs } = table.layout
    const own = ofKind(kind, mapped)
    const kept = Object.entries(columns).filter(([, column]) => !Object.values(own).includes(column))
    return {
      kind,
      columns: { ...Object.fromEntries(kept), ...own },
      properties,
      logs: logs?.filter((at) => !Object.values(own).includes(at)),
    }
  }
  if (!table.hasHeader) {
    const usual = headerlessLayout(table, givenKind)
    if (Object.keys(mapped).length === 0) return usual
    // Naming only the fourth column leaves the first three as they were.
    const isFree = ([field, column]: [string, number]): boolean =>
      !(field in mapped) && !Object.values(mapped).includes(column)
    if (!('x' in mapped || 'hole_id' in mapped))
      Object.assign(mapped, Object.fromEntries(Object.entries(usual?.columns ?? {}).filter(isFree)))
  }
  const found = guessColumns(table, holeColumn === undefined ? mapped : { hole_id: holeColumn, ...mapped })
  dropMisleading(table, found, mapped, givenKind)
  const kind = givenKind ?? guessKind(table, found)
  if (kind === undefined) return undefined
  fitColumns(table, kind, found)
  const columns = ofKind(kind, found)
  const isWide =
    kind === 'curves' || (kind === 'samples' && !('value' in columns)) || (kind === 'tops' && !('horizon' in columns))
  const hasSpans = kind !== 'samples' || ('from' in columns && 'to' in columns)
  const logs =
    kind === 'other-logs'
      ? unusedColumns(table, columns)
      : takesLogs(kind) && hasSpans
        ? otherLogColumns(table, columns)
        : []
  return { kind, columns, properties: isWide ? propertyColumns(table, columns) : [], logs }
}
