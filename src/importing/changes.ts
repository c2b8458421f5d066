// What an import would do to one table of the project. Rows that stay the same are not touched.
import type { Stored } from '../boreholes/records.ts'
import { counted, someOf } from '../common/text.ts'
import { Reading } from '../formats/tables/reading.ts'
import {
  deleteRows,
  insertRows,
  keysOf,
  SHOWN_COLUMNS,
  updateRows,
  type DataRows,
  type DataTable,
} from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'

const EXAMPLES = 100
const NAMING_KEYS: string[] = [
  'holeId',
  'from',
  'depth',
  'property',
  'code',
  'horizon',
  'log',
  'piezometer',
  'time',
  'file',
  'name',
]

export interface Batch<Row> {
  reading: Reading
  rows: Row[]
}

export interface Changes<Table extends DataTable = DataTable> {
  table: Table
  added: DataRows[Table][]
  changed: { before: Stored<DataRows[Table]>; after: DataRows[Table] }[]
  removed: Stored<DataRows[Table]>[]
  unchanged: number
}

export interface ChangeSummary {
  table: DataTable
  added: number
  changed: number
  removed: number
  unchanged: number
  /** Some of the rows that change or go, in words. */
  examples: string[]
}

function isSame(first: unknown, second: unknown): boolean {
  return first === second || (first instanceof Uint8Array && Buffer.compare(first, second as Uint8Array) === 0)
}

/** Pairs each incoming row with a stored one of the same identity. Stored rows left over count as removed. */
export function compare<Table extends DataTable>(
  table: Table,
  stored: Iterable<Stored<DataRows[Table]>>,
  incoming: DataRows[Table][],
  identity: (row: DataRows[Table]) => string,
): Changes<Table> {
  type Row = DataRows[Table]
  const keys = keysOf(table).filter((key) => key !== 'source' && key !== 'excluded')
  const changes: Changes<Table> = { table, added: [], changed: [], removed: [], unchanged: 0 }
  let namesakes: Map<string, number[]> | undefined
  const isPaired = new Uint8Array(incoming.length)
  const takePartner = (old: Row, suits: (row: Row) => boolean): Row | undefined => {
    namesakes ??= Map.groupBy(incoming.keys(), (at) => identity(incoming[at]))
    const free = namesakes.get(identity(old)) ?? []
    const found = free.findIndex((at) => suits(incoming[at]))
    if (found < 0) return undefined
    const [at] = free.splice(found, 1)
    isPaired[at] = 1
    return incoming[at]
  }
  // Only the stored rows that differ are kept in memory.
  const differing: Stored<Row>[] = []
  for (const old of stored) {
    if (takePartner(old, (row) => keys.every((key) => isSame(old[key], row[key])))) changes.unchanged++
    else differing.push(old)
  }
  for (const before of differing) {
    const after = takePartner(before, () => true)
    if (after) changes.changed.push({ before, after })
    else changes.removed.push(before)
  }
  return { ...changes, added: incoming.filter((_, at) => !isPaired[at]) }
}

/** Says which stored rows the table seems to have dropped. Only the user can tell a revision from an addition. */
export function remarkOnMissing(reading: Reading, table: DataTable, rows: object[]): void {
  if (rows.length === 0) return
  const names = rows.map((row, at) => (at < 5 ? `(${rowName(table, row)})` : ''))
  const text = `The project keeps ${counted(rows.length, 'earlier row')} that this table does not have: ${someOf(names, 5)}.`
  reading.remark('rows-kept', text, { when: 'If it replaces them', input: { removeMissing: true } })
}

export function applyChanges(
  project: Project,
  { table, added, changed, removed }: Changes,
  report: (fraction: number) => void,
): void {
  deleteRows(project, table, removed)
  updateRows(
    project,
    table,
    changed.map(({ before, after }) => ({ ...after, id: before.id })),
  )
  insertRows(project, table, added, report)
}

function cell(row: object, key: string): string {
  return String((row as Record<string, string | number | null>)[key] ?? 'blank').slice(0, 60)
}

function rowName(table: DataTable, row: object): string {
  return SHOWN_COLUMNS[table]
    .filter(({ key }) => NAMING_KEYS.includes(key) || (table === 'picks' && key !== 'z'))
    .map(({ key }) => cell(row, key))
    .filter((text) => text !== 'blank')
    .join(', ')
}

export function summarise({ table, added, changed, removed, unchanged }: Changes): ChangeSummary {
  const columns = SHOWN_COLUMNS[table].filter(({ key }) => key !== 'legend')
  const edits = changed.slice(0, EXAMPLES).map(({ before, after }) => {
    const different = columns.filter(({ key }) => cell(before, key) !== cell(after, key))
    return `${rowName(table, before)}: ${different.map(({ name, key }) => `${name} ${cell(before, key)} → ${cell(after, key)}`).join('; ') || 'revised'}`
  })
  const examples = [...edits, ...removed.slice(0, EXAMPLES).map((row) => `${rowName(table, row)}: removed`)]
  return { table, added: added.length, changed: changed.length, removed: removed.length, unchanged, examples }
}
