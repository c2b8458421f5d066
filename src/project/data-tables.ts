// The tables of what users bring, and the one way that their rows are read and written.
import type { Statement } from 'better-sqlite3'
import type {
  Collar,
  Curve,
  Interval,
  LegendCode,
  LoggedInterval,
  OtherLog,
  Piezometer,
  Stored,
  StoredPick,
  StoredSample,
  Survey,
  WaterReading,
  WaterStrike,
} from '../boreholes/records.ts'
import type { DataLayer } from '../boreholes/table-kinds.ts'
import { UserError } from '../common/notes.ts'
import type { Project } from './project.ts'

export type Sourced<Row> = Row & { source: string | null }

export interface DataRows {
  collars: Collar
  intervals: LoggedInterval
  samples: Sourced<StoredSample>
  curves: Omit<Curve, 'depths' | 'values'> & { readings: Uint8Array }
  other_logs: Sourced<OtherLog>
  piezometers: Sourced<Piezometer>
  water_readings: Sourced<WaterReading>
  ags_groups: { file: string; name: string; content: string }
  surveys: Survey
  picks: Sourced<StoredPick>
  water_strikes: Sourced<WaterStrike>
  legend_codes: LegendCode
  overrides: Interval
  units: Interval
}
export type DataTable = keyof DataRows

const SQL_NAMES: Record<string, string> = { holeId: 'hole_id', from: 'from_depth', to: 'to_depth', roseTo: 'rose_to' }
const ROWS_PER_INSERT = 200

function sqlNameOf(key: string): string {
  return SQL_NAMES[key] ?? key
}

export interface DataColumn {
  /** As exports and the tables show it. */
  name: string
  /** The record's property. */
  key: string
  sql: string
  type: 'text' | 'real'
  required: boolean
}

function column(key: string, type: DataColumn['type'], required = true): DataColumn {
  return { name: sqlNameOf(key).replace('_depth', ''), key, sql: sqlNameOf(key), type, required }
}

const hole = column('holeId', 'text')
const numbers = (...keys: string[]): DataColumn[] => keys.map((key) => column(key, 'real'))
const labels = (...keys: string[]): DataColumn[] => keys.map((key) => column(key, 'text', false))

export const SHOWN_COLUMNS: Record<DataTable, DataColumn[]> = {
  collars: [hole, ...numbers('x', 'y'), column('z', 'real', false), column('ground', 'real', false)],
  intervals: [hole, ...numbers('from', 'to'), ...labels('stratum', 'lithology', 'description', 'legend', 'derived')],
  samples: [hole, ...numbers('depth'), column('property', 'text'), ...numbers('value'), ...labels('bound', 'excluded')],
  curves: [hole, column('property', 'text'), ...labels('unit')],
  other_logs: [hole, ...numbers('from', 'to'), column('log', 'text'), column('value', 'text')],
  surveys: [hole, ...numbers('depth', 'azimuth', 'dip')],
  picks: [...numbers('x', 'y', 'z'), column('horizon', 'text'), ...labels('holeId')],
  water_strikes: [hole, ...numbers('depth'), column('roseTo', 'real', false)],
  piezometers: [hole, ...labels('piezometer'), ...numbers('from', 'to')],
  water_readings: [hole, ...labels('piezometer'), column('time', 'text'), column('depth', 'real', false)],
  overrides: [hole, ...numbers('from', 'to'), ...labels('stratum', 'lithology')],
  units: [hole, ...numbers('from', 'to'), ...labels('stratum', 'lithology')],
  ags_groups: [column('file', 'text'), column('name', 'text')],
  legend_codes: [column('code', 'text'), ...labels('description', 'lithology')],
}

export function tableOfLayer(layer: DataLayer): DataTable {
  return layer.replace('-', '_') as DataTable
}

export function columnNamed(table: DataTable, name: string): DataColumn {
  const found = SHOWN_COLUMNS[table].find((candidate) => candidate.name === name)
  if (found) return found
  throw new UserError(
    'unknown-column',
    `There is no column "${name}". The columns are: ${SHOWN_COLUMNS[table].map((one) => one.name).join(', ')}.`,
  )
}

const UNSHOWN_KEYS: Partial<Record<DataTable, string[]>> = {
  intervals: ['source'],
  samples: ['source'],
  picks: ['depth', 'keeps', 'source'],
  water_strikes: ['source'],
  curves: ['readings'],
  other_logs: ['source'],
  piezometers: ['source'],
  water_readings: ['source'],
  ags_groups: ['content'],
}

export function keysOf<Table extends DataTable>(table: Table): (keyof DataRows[Table] & string)[] {
  return [...SHOWN_COLUMNS[table].map(({ key }) => key), ...(UNSHOWN_KEYS[table] ?? [])] as never
}

/** The tables whose every row is down a hole. */
export const DOWNHOLE_TABLES = (Object.keys(SHOWN_COLUMNS) as DataTable[]).filter(
  (table) => table !== 'collars' && SHOWN_COLUMNS[table][0] === hole,
)

export function hasRows({ db }: Project, table: DataTable | 'faults' | 'sections'): boolean {
  return db.prepare(`SELECT 1 FROM ${table} LIMIT 1`).get() !== undefined
}

/** The logs that models and drawings go by: as the unit rules make them or, with none, as logged. */
export function logTable(project: Project): 'units' | 'intervals' {
  return hasRows(project, 'units') ? 'units' : 'intervals'
}

type Among<Table extends DataTable> = [key: (keyof DataRows[Table] & string) | 'id', values: Iterable<string | number>]

function selection<Table extends DataTable>(
  { db }: Project,
  table: Table,
  among?: Among<Table>,
): Statement<unknown[], Stored<DataRows[Table]>> {
  const columns = keysOf(table)
    .map((key) => `${sqlNameOf(key)} AS "${key}"`)
    .join(', ')
  const where = among ? `WHERE ${sqlNameOf(among[0])} IN (SELECT value FROM json_each(?))` : ''
  const select = db.prepare<unknown[], Stored<DataRows[Table]>>(
    `SELECT id, ${columns} FROM ${table} ${where} ORDER BY id`,
  )
  return among ? select.bind(JSON.stringify([...among[1]])) : select
}

/** In the order they were added; with `among`, only the rows that have one of these values. */
export function selectRows<Table extends DataTable>(
  project: Project,
  table: Table,
  among?: Among<Table>,
): Stored<DataRows[Table]>[] {
  return selection(project, table, among).all()
}

/** The same, one at a time. The project can do nothing else until the last is taken. */
export function streamRows<Table extends DataTable>(
  project: Project,
  table: Table,
  among: Among<Table>,
): Iterable<Stored<DataRows[Table]>> {
  return selection(project, table, among).iterate()
}

/** The rows that have all these values and, if any `ids` are given, one of those. */
export function findRows(
  { db }: Project,
  table: DataTable,
  values: [DataColumn, unknown][],
  ids: number[] = [],
): number[] {
  const tests = [
    ...values.map(([{ sql }]) => `${sql} IS ?`),
    `(:ids = '[]' OR id IN (SELECT value FROM json_each(:ids)))`,
  ]
  const select = db.prepare<unknown[], number>(`SELECT id FROM ${table} WHERE ${tests.join(' AND ')}`)
  return select.pluck().all(...values.map(([, value]) => value), { ids: JSON.stringify(ids) })
}

export function columnValues({ db }: Project, table: DataTable, { sql }: DataColumn): unknown[] {
  return db.prepare(`SELECT ${sql} FROM ${table} ORDER BY id`).pluck().all()
}

/** A value that a row leaves out is stored as null. Returns the id of the last. */
export function insertRows<Table extends DataTable>(
  { db }: Project,
  table: Table,
  rows: Partial<DataRows[Table]>[],
  report?: (fraction: number) => void,
): number {
  let last = 0
  const keys = keysOf(table)
  const sql = (count: number): string =>
    `INSERT INTO ${table} (${keys.map(sqlNameOf).join()}) VALUES ${Array<string>(count)
      .fill(`(${keys.map(() => '?').join()})`)
      .join()}`
  // Many rows to a statement, because AUTOINCREMENT does its own bookkeeping once for each.
  const full = db.prepare(sql(ROWS_PER_INSERT))
  for (let first = 0; first < rows.length; first += ROWS_PER_INSERT) {
    const count = Math.min(ROWS_PER_INSERT, rows.length - first)
    const values: unknown[] = []
    for (let at = first; at < first + count; at++) for (const key of keys) values.push(rows[at][key] ?? null)
    const insert = count === ROWS_PER_INSERT ? full : db.prepare(sql(count))
    last = Number(insert.run(values).lastInsertRowid)
    report?.(first / rows.length)
  }
  return last
}

export function updateRows<Table extends DataTable>(
  { db }: Project,
  table: Table,
  rows: Stored<DataRows[Table]>[],
): void {
  const keys = keysOf(table)
  const update = db.prepare(`UPDATE ${table} SET ${keys.map((key) => `${sqlNameOf(key)} = ?`).join()} WHERE id = ?`)
  for (const row of rows) update.run(...keys.map((key) => row[key] ?? null), row.id)
}

/** Returns how many there were. */
export function deleteRows(
  { db }: Project,
  table: DataTable | 'interpretation' | 'excluded_picks' | 'rejected_traces',
  rows: (number | { id: number })[],
): number {
  const ids = rows.map((row) => (typeof row === 'number' ? row : row.id))
  return db.prepare(`DELETE FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`).run(JSON.stringify(ids))
    .changes
}
