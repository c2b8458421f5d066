// A table in the app asks once for the order of its rows, then for whichever rows are in view.
import type { DataLayer } from '../boreholes/table-kinds.ts'
import { parseFilter } from '../layers/row-filter.ts'
import { columnNamed, SHOWN_COLUMNS, tableOfLayer, type DataColumn } from './data-tables.ts'
import { Project } from './project.ts'

type Cell = string | number | null

export interface RowOrder {
  table: DataLayer
  sort?: { column: string; descending: boolean }
  filters: [column: string, typed: string][]
}

function condition({ sql, type }: DataColumn, text: string): [test: string, ...values: Cell[]] {
  const filter = parseFilter(text, type !== 'text')
  if (filter.kind === 'blank') return [`${sql} IS NULL`]
  if (filter.kind === 'range') return [`${sql} BETWEEN ? AND ?`, filter.low, filter.high]
  if (filter.kind === 'equal') return [`${sql} = ?`, filter.text]
  // SQLite's own lower() knows only ASCII, but is several times faster.
  return [`instr(${/^[ -~]*$/.test(filter.text) ? 'lower' : 'lower_case'}(${sql}), ?)`, filter.text]
}

export function orderRows(
  { db }: Project,
  { table: layer, sort, filters }: RowOrder,
): { ids: Uint32Array; columns: DataColumn[] } {
  const table = tableOfLayer(layer)
  db.function('lower_case', (text: unknown) => (typeof text === 'string' ? text.toLowerCase() : null))
  const conditions = filters.map(([name, text]) => condition(columnNamed(table, name), text))
  const where = conditions.map(([test]) => test).join(' AND ') || 'true'
  const sorted = sort && columnNamed(table, sort.column)
  const first = sorted
    ? `${sorted.sql} ${sorted.type === 'text' ? 'COLLATE NOCASE' : ''} ${sort.descending ? 'DESC' : ''} NULLS LAST,`
    : ''
  // Rows added later belong in their place down the hole.
  const depth = SHOWN_COLUMNS[table].find(({ key }) => key === 'from' || key === 'depth')
  const select = db.prepare<Cell[], number>(
    `SELECT id FROM ${table} WHERE ${where} ORDER BY ${first} ${depth ? `hole_id, ${depth.sql},` : ''} id`,
  )
  return {
    ids: Uint32Array.from(select.pluck().all(...conditions.flatMap(([, ...values]) => values))),
    columns: SHOWN_COLUMNS[table],
  }
}

/** Each row is its id, then its cells. */
export function readPage(
  { db }: Project,
  { table: layer, ids }: { table: DataLayer; ids: number[] },
): { rows: [number, ...Cell[]][] } {
  const table = tableOfLayer(layer)
  const columns = SHOWN_COLUMNS[table].map(({ sql }) => sql).join()
  const select = db.prepare<[string], [number, ...Cell[]]>(
    `SELECT id, ${columns} FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`,
  )
  return { rows: select.raw().all(JSON.stringify(ids)) }
}
