// Samples, picks and water strikes add to what is there, and replace their namesakes.
import type { Stored } from '../boreholes/records.ts'
import { counted } from '../common/text.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { streamRows, type DataRows, type Sourced } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import { compare, remarkOnMissing, type Batch, type Changes } from './changes.ts'
import type { ImportInput } from './options.ts'

type Pointwise = 'samples' | 'picks' | 'water_strikes'

interface Rules<Row> {
  /** The column by which the stored rows are fetched. */
  key: keyof Row & string
  /** A file can revise only the scopes that it has rows in. */
  scope: (row: Row) => string
  identity: (row: Row) => string
  value: (row: Row) => number
}

const RULES: { [Table in Pointwise]: Rules<Omit<DataRows[Table], 'source'>> } = {
  samples: {
    key: 'holeId',
    scope: ({ property, holeId }) => `${property}\n${holeId}`,
    identity: ({ depth, property, holeId }) => `${depth} ${property}\n${holeId}`,
    value: ({ value }) => value,
  },
  picks: {
    key: 'horizon',
    scope: ({ horizon }) => horizon,
    identity: ({ keeps, holeId, x, y, horizon }) => `${keeps ? holeId : `${x} ${y}`}\n${horizon}`,
    value: ({ z }) => z,
  },
  water_strikes: {
    key: 'holeId',
    scope: ({ holeId }) => holeId,
    identity: ({ depth, holeId }) => `${depth} ${holeId}`,
    value: ({ depth }) => depth,
  },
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

/** Where the rows name most of what an earlier table gave, they may be its revision, whose other rows the user can have removed. */
export function revisePoints<Table extends Pointwise>(
  project: Project,
  table: Table,
  batches: Batch<Omit<DataRows[Table], 'source'>>[],
  { removeMissing }: ImportInput,
): Changes {
  const { key, scope, identity, value } = RULES[table]
  const incoming = sourced(batches, (row) => `${value(row)} ${identity(row)}`) as DataRows[Table][]
  const had = new Map<string | null, number>()
  function* storedInScope(): Generator<Stored<DataRows[Table]>> {
    let scopes: Set<string> | undefined
    for (const row of streamRows(project, table, [key, new Set(incoming.map((one) => one[key] as string))])) {
      scopes ??= new Set(incoming.values().map(scope))
      if (!scopes.has(scope(row))) continue
      had.set(row.source, (had.get(row.source) ?? 0) + 1)
      yield row
    }
  }
  const changes = compare(table, storedInScope(), incoming, identity)
  const unnamed = Map.groupBy(changes.removed, ({ source }) => source)
  const again = new Set(batches.map(({ reading }) => sourceOf(reading.table)))
  const isRevised = (source: string | null): boolean => {
    const share = (unnamed.get(source)?.length ?? 0) / (had.get(source) ?? 1)
    return source !== null && (share < 0.5 || again.has(source))
  }
  const missing = changes.removed.filter(({ source }) => isRevised(source))
  if (!removeMissing && batches.length > 0) remarkOnMissing(batches[0].reading, table, missing)
  return { ...changes, removed: removeMissing ? missing : [] } as Changes
}
