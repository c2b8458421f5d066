// What incoming intervals do to the logs. Holes that the files do not mention are never touched.
import { sort, sum } from 'd3-array'
import { combineLogs, logsMeet, splitByCover } from '../boreholes/overlay.ts'
import type { LoggedInterval, OtherLog } from '../boreholes/records.ts'
import { LABEL_FIELDS, type LabelField } from '../boreholes/table-kinds.ts'
import { counted } from '../common/text.ts'
import type { Lined, Reading } from '../formats/tables/reading.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { matchField } from '../formats/tables/vocabulary.ts'
import { selectRows } from '../project/data-tables.ts'
import type { Project } from '../project/project.ts'
import { compare, remarkOnMissing, type Batch, type Changes } from './changes.ts'
import { lithologyDeriver } from './legend.ts'
import type { ImportInput } from './options.ts'
import { sourced } from './points.ts'

/** So that the stored logs are never all in memory beside their revisions. */
const HOLES_AT_ONCE = 200

/** Where two tables give one log, that with a "Lithology" has a better claim than that with a mere "Code". */
export function certainLabels({ table, columns }: Pick<Reading, 'table' | 'columns'>): number {
  return LABEL_FIELDS.filter(
    (label) => label in columns && !matchField(label, table.columns[columns[label] ?? 0].name)?.doubtful,
  ).length
}

interface LogTable {
  reading: Reading
  logs: Map<string, Lined<LoggedInterval>[]>
  labels: LabelField[]
  /** What is stored of the same logs, at depths that the table does not cover. */
  missing: LoggedInterval[]
}

/** The tables of one import are put together before they revise the project, so that neither undoes the other. */
function revisedLog(
  holeId: string,
  stored: LoggedInterval[],
  tables: LogTable[],
  removeMissing: boolean,
): LoggedInterval[] {
  let log: LoggedInterval[] = []
  const given: LogTable[] = []
  for (const table of tables) {
    const part = table.logs.get(holeId)
    if (!part) continue
    const repeats = (label: LabelField): boolean => label !== 'description' && table.labels.includes(label)
    const rival = given.find(
      ({ logs, labels }) =>
        (labels.some(repeats) || table.labels.length === 0) && logsMeet(logs.get(holeId) ?? [], part),
    )
    if (rival) {
      for (const { line } of part)
        table.reading.reject(
          line,
          table.reading.repeated(`${sourceOf(rival.reading.table)} already gives the log of ${holeId}`).reason,
        )
    } else {
      log = combineLogs(log, part, table.labels)
      given.push(table)
    }
  }
  const labels = [...new Set(given.flatMap((table) => table.labels))]
  if (removeMissing || stored.length === 0) return combineLogs(stored, log, labels)
  const [covered, rest] = splitByCover(stored, log)
  const sources = new Set(covered.map(({ source }) => source))
  const isMissing = (row: LoggedInterval): boolean =>
    sources.has(row.source) && labels.some((label) => row[label] !== null)
  given[0].missing.push(...rest.filter(isMissing))
  return [...combineLogs(covered, log, labels), ...rest]
}

export function reviseIntervals(
  project: Project,
  batches: Batch<Lined<LoggedInterval>>[],
  { removeMissing }: ImportInput,
): Changes {
  const tables = sort(batches, ({ reading }) => -certainLabels(reading)).map(({ reading, rows }) => ({
    reading,
    logs: Map.groupBy(rows, ({ holeId }) => holeId),
    labels: LABEL_FIELDS.filter((label) => rows.some((row) => row[label] !== null)),
    missing: [],
  }))
  const holes = [...new Set(tables.flatMap(({ logs }) => [...logs.keys()]))]
  const parts: Changes<'intervals'>[] = []
  const [derive, counts] = [lithologyDeriver(project), new Map<string | null, number>()]
  for (let first = 0; first < holes.length; first += HOLES_AT_ONCE) {
    const some = holes.slice(first, first + HOLES_AT_ONCE)
    const stored = selectRows(project, 'intervals', ['holeId', some])
    const asLogged = stored.map((row) =>
      row.derived === 'description' ? { ...row, lithology: null, derived: null } : row,
    )
    const storedLogs = Map.groupBy(asLogged, ({ holeId }) => holeId)
    const revised = some.flatMap((holeId) =>
      derive(revisedLog(holeId, storedLogs.get(holeId) ?? [], tables, removeMissing)),
    )
    for (const { source, derived } of revised)
      if (derived === 'description') counts.set(source, 1 + (counts.get(source) ?? 0))
    parts.push(compare('intervals', stored, revised, ({ holeId, from }) => `${from} ${holeId}`))
  }
  for (const { reading, missing } of tables) {
    remarkOnMissing(reading, 'intervals', missing)
    const count = counts.get(sourceOf(reading.table))
    if (count)
      reading.remark(
        'derived',
        `${counted(count, 'interval has', 'intervals have')} a lithology taken from the description, and marked as derived.`,
      )
  }
  return {
    table: 'intervals',
    added: parts.flatMap(({ added }) => added),
    changed: parts.flatMap(({ changed }) => changed),
    removed: parts.flatMap(({ removed }) => removed),
    unchanged: sum(parts, ({ unchanged }) => unchanged),
  }
}

/** A stretch of another log replaces what that log had there. */
export function reviseOtherLogs(project: Project, batches: Batch<OtherLog>[], { removeMissing }: ImportInput): Changes {
  const logOf = ({ log, holeId }: OtherLog): string => `${log}\n${holeId}`
  const incoming = sourced(batches, (row) => `${row.from} ${row.value} ${logOf(row)}`)
  const logs = Map.groupBy(incoming, logOf)
  const stored = selectRows(project, 'other_logs', ['holeId', new Set(incoming.map(({ holeId }) => holeId))]).filter(
    (row) => logs.has(logOf(row)),
  )
  const kept = [...Map.groupBy(removeMissing ? [] : stored, logOf)].flatMap(([key, old]) => {
    const fresh = logs.get(key) ?? []
    const depths = new Set(fresh.map(({ from }) => from))
    return [
      ...splitByCover(
        old,
        fresh.filter(({ from, to }) => to > from),
      )[1],
      ...old.filter(({ from, to }) => from === to && !depths.has(from)),
    ]
  })
  return compare('other_logs', stored, [...incoming, ...kept], (row) => `${row.from} ${logOf(row)}`)
}
