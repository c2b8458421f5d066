// Guesses which column fills which field.
import { FIELDS, type Columns, type TableField } from '../../boreholes/table-kinds.ts'
import { plainKey } from '../../common/words.ts'
import { holdsNumbers, isAllZero, type Table, type TableColumn } from './table.ts'
import { matchField, qualifiedField } from './vocabulary.ts'

/** What the user has said: this field is under this header, in whichever table has it. */
export type Mapping = [field: TableField, header: string]

const TEXT_FIELDS = new Set<TableField>([
  'hole_id',
  'stratum',
  'lithology',
  'description',
  'legend',
  'horizon',
  'property',
  'top_of',
  'lies',
  'note',
  'piezometer',
  'date',
  'time',
  'bound',
])
const LEVEL_FIELDS = new Set<TableField>(['z', 'ground', 'top_level', 'base_level'])
const UNLIKELY = 100

/** -1 where there is none. */
export function columnHeaded({ columns }: Table, header: string): number {
  const exact = columns.findIndex((column) => column.header === header.trim())
  const key = plainKey(header)
  return exact >= 0 || key === '' ? exact : columns.findIndex((column) => plainKey(column.header) === key)
}

/** Whether the header names no field as it stands, but would name this one without some of its words. */
export function isQualified(field: TableField, { header, name }: TableColumn): boolean {
  return qualifiedField(header) === field && !FIELDS.some((any) => matchField(any, name))
}

/** Lower is likelier; undefined where the column cannot be this field. */
export function rankOf(field: TableField, column: TableColumn): number | undefined {
  const rank = rankByName(field, column)
  // Databases fill a column that nobody used with zeros.
  return rank !== undefined && LEVEL_FIELDS.has(field) && isAllZero(column) ? rank + 4 * UNLIKELY : rank
}

function rankByName(field: TableField, column: TableColumn): number | undefined {
  const match = matchField(field, column.name)
  if (!match) return holdsNumbers(column) && isQualified(field, column) ? 3 * UNLIKELY : undefined
  const suits = column.sample.length > 0 && holdsNumbers(column) !== TEXT_FIELDS.has(field)
  if (suits || (field === 'hole_id' && column.sample.length > 0)) return match.rank + (match.doubtful ? UNLIKELY : 0)
  if (match.doubtful) return undefined
  // Labels may be numeric codes. Words under "Top" are rather names, but under "from" they are mistakes to report.
  if (column.sample.length === 0) return 2 * UNLIKELY + match.rank
  return TEXT_FIELDS.has(field) ? match.rank : match.rank === 0 ? UNLIKELY : undefined
}

export function mappedColumns(table: Table, mappings: Mapping[]): Columns {
  const found = mappings.map(([field, header]) => [field, columnHeaded(table, header)] as const)
  return Object.fromEntries(found.filter(([, column]) => column >= 0))
}

/** Gives each field its likeliest column, and each column at most one field, beyond those that are `given`. */
export function guessColumns(table: Table, given: Columns, fields: TableField[] = FIELDS): Columns {
  const candidates = fields.flatMap((field) =>
    table.columns.flatMap((column, index) => {
      const rank = rankOf(field, column)
      return rank === undefined ? [] : [{ field, index, rank }]
    }),
  )
  const columns = { ...given }
  const taken = new Set(Object.values(given))
  // "Geology" is the lithology unless something else is.
  const order = ({ field, rank }: (typeof candidates)[number]): number =>
    rank + (field === 'stratum' && rank >= UNLIKELY ? 10 : 0)
  for (const { field, index } of candidates.sort((a, b) => order(a) - order(b))) {
    if (field in columns || taken.has(index)) continue
    columns[field] = index
    taken.add(index)
  }
  return columns
}
