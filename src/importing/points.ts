// Rows that stand alone, such as samples and picks, add to what is there, and replace their namesakes.
import type { Stored } from '../boreholes/records.ts'
import { counted } from '../common/text.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { streamRows, type DataRows, type DataTable, type Sourced } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import { compare, remarkOnMissing, type Batch, type Changes } from './changes.ts'
import type { ImportInput } from './options.ts'

type Incoming<Table extends DataTable> = Omit<DataRows[Table], 'source'>

/** How the rows of one table of the project revise those that it has. */
export interface Revision<Table extends DataTable> {
  table: Table
  /** The column by which the stored rows are fetched. */
  key: keyof Incoming<Table> & string
  /** A file can revise only the scopes that it has rows in. */
  scope(row: Incoming<Table>): string
  /** What tells the rows of one scope apart. */
  place(row: Incoming<Table>): string | number | null
  /** Of rows in one place, those that have the same are taken once. */
  value(row: Incoming<Table>): string | number | null
}

export const SAMPLES: Revision<'samples'> = {
  table: 'samples',
  key: 'holeId',
  scope: ({ property, holeId }) => `${property}\n${holeId}`,
  place: ({ depth }) => depth,
  value: ({ value }) => value,
}

export const PICKS: Revision<'picks'> = {
  table: 'picks',
  key: 'horizon',
  scope: ({ horizon }) => horizon,
  place: ({ keeps, holeId, x, y }) => (keeps ? holeId : `${x} ${y}`),
  value: ({ z }) => z,
}

/** Marks each row with its table. What an earlier table of this import gave too is taken once. */
export function sourced<Row extends object>(batches: Batch<Row>[], identity: (row: Row) => string): Sourced<Row>[] {
  const seen = new Set<string>()
  return batches.flatMap(({ reading, rows }, index) => {
    const source = sourceOf(reading.table)
    const fresh = index === 0 ? rows : rows.filter((row) => !seen.has(identity(row)))
    const repeats = rows.length - fresh.length
    if (repeats > 0)
      reading.remark('repeats', `${counted(repeats, 'value')} came in another table too, and went in once.`)
    if (index + 1 < batches.length) for (const row of fresh) seen.add(identity(row))
    return fresh.map((row) => Object.assign(row, { source }))
  })
}

/** Rows that name most of what an earlier table gave may be its revision. The user can have its other rows removed. */
export function revisePoints<Table extends DataTable>(
  project: Project,
  revision: Revision<Table>,
  batches: Batch<Incoming<Table>>[],
  { removeMissing }: Pick<ImportInput, 'removeMissing'>,
): Changes {
  type Row = Sourced<Stored<DataRows[Table]>>
  const { table, key } = revision
  const scope = (row: Incoming<Table>): string => revision.scope(row)
  const identity = (row: Incoming<Table>): string => `${revision.place(row)}\n${scope(row)}`
  const incoming = sourced(batches, (row) => `${revision.value(row)} ${identity(row)}`) as unknown as Row[]
  const had = new Map<string | null, number>()
  function* storedInScope(): Generator<Row> {
    let scopes: Set<string> | undefined
    for (const row of streamRows(project, table, [
      key,
      new Set(incoming.map((one) => one[key] as string)),
    ]) as Iterable<Row>) {
      scopes ??= new Set(incoming.values().map(scope))
      if (!scopes.has(scope(row))) continue
      had.set(row.source, (had.get(row.source) ?? 0) + 1)
      yield row
    }
  }
  const changes = compare(table, storedInScope(), incoming, identity)
  const lacking = changes.removed as Row[]
  const unnamed = Map.groupBy(lacking, ({ source }) => source)
  const again = new Set(batches.map(({ reading }) => sourceOf(reading.table)))
  const isRevised = (source: string | null): boolean => {
    const share = (unnamed.get(source)?.length ?? 0) / (had.get(source) ?? 1)
    return source !== null && (share < 0.5 || again.has(source))
  }
  const missing = lacking.filter(({ source }) => isRevised(source))
  if (!removeMissing && batches.length > 0) remarkOnMissing(batches[0].reading, table, missing)
  return { ...changes, removed: removeMissing ? missing : [] } as unknown as Changes
}
