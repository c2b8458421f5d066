import { TABLE_KINDS, type TableField, type TableKind } from '../boreholes/table-kinds.ts'
import { note, UserError, type Note } from '../common/notes.ts'
import { formatCount } from '../common/text.ts'
import type { Reading, RejectedRow } from '../formats/tables/reading.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { numberColumn, textColumn } from '../layers/columns.ts'
import type { FeatureLayer } from '../layers/layer.ts'
import type { Site } from '../project/site.ts'
import { adviceOn } from './advice.ts'
import { summarise, type ChangeSummary } from './changes.ts'
import type { ImportPlan } from './plan.ts'
import { siteNotes } from './site.ts'
import { problemWith, type FoundTable } from './tables.ts'

const REJECTIONS_SHOWN = 20

export interface TableReport {
  file: string
  sheet?: string
  kind: TableKind
  read: number
  imported: number
  rejected: number
  /** The header that each field was read from. */
  columns: Partial<Record<TableField, string>>
  properties: string[]
  logs: string[]
  unused: string[]
  notes: Note[]
  rejections: RejectedRow[]
}

export interface ImportReport {
  tables: TableReport[]
  skipped: { file: string; sheet?: string; reason: Note }[]
  layers: { name: string; kind: string; count: number }[]
  changes: ChangeSummary[]
  notes: Note[]
  dryRun: boolean
}

function reportOn({ remarks }: FoundTable, reading: Reading): TableReport {
  const { table, layout, rejections, rowCount } = reading
  const headerOf = (column: number): string => table.columns[column].header || String(column + 1)
  const used = new Set([...Object.values(layout.columns), ...layout.properties, ...(layout.logs ?? [])])
  const unused = [...table.columns.keys()].filter(
    (at) => !used.has(at) && !table.consulted?.includes(at) && table.columns[at].sample.length > 0,
  )
  return {
    file: table.file,
    sheet: table.name,
    kind: layout.kind,
    read: rowCount,
    imported: rowCount - rejections.length,
    rejected: rejections.length,
    columns: Object.fromEntries(Object.entries(layout.columns).map(([field, column]) => [field, headerOf(column)])),
    properties: layout.properties.map(headerOf),
    logs: layout.logs?.map(headerOf) ?? [],
    unused: unused.map(headerOf),
    notes: [...remarks, ...reading.remarks, ...reading.notes, ...adviceOn(reading, unused)],
    rejections: rejections.toSorted((a, b) => a.line - b.line),
  }
}

export function rejectionLines({
  file,
  sheet,
  rejections,
}: Pick<TableReport, 'file' | 'sheet' | 'rejections'>): string[] {
  const lines = rejections
    .slice(0, REJECTIONS_SHOWN)
    .map(({ line, reason }) => `${sourceOf({ file, name: sheet })}, line ${line}: ${reason}.`)
  const more = rejections.length - lines.length
  return more > 0 ? [...lines, `… and ${formatCount(more)} more.`] : lines
}

export function reportPlan(
  entries: FoundTable[],
  { readings, changes, site }: ImportPlan,
  before: Site,
): Omit<ImportReport, 'layers' | 'dryRun'> {
  return {
    tables: [...readings].map(([entry, reading]) => reportOn(entry, reading)),
    skipped: entries
      .filter((entry) => !readings.has(entry))
      .map((entry) => ({
        file: entry.table.file,
        sheet: entry.table.name,
        reason: (entry.corrected ? undefined : problemWith(entry)) ?? note('passed-over', 'you passed it over.'),
      })),
    changes: changes
      .map(summarise)
      .filter(({ added, changed, removed, unchanged }) => added + changed + removed + unchanged > 0),
    notes: siteNotes(before, site),
  }
}

/** A file of which no row can be used was misunderstood, and the import stops. */
export function assertSomeRowsRead(readings: Reading[]): void {
  for (const [file, own] of Map.groupBy(readings, ({ table }) => table.file)) {
    if (own.some(({ rowCount, rejections, repeats }) => rejections.length < rowCount || repeats > 0)) continue
    const lines = own.flatMap(({ table, rejections }) => rejectionLines({ file, sheet: table.name, rejections }))
    const text = `No row of ${file} can be read as ${TABLE_KINDS[own[0].layout.kind].title.toLowerCase()}, so nothing was imported.`
    throw new UserError('no-rows', [text, ...lines.slice(0, 5)].join('\n'), { values: { file } })
  }
}

/** The file, line and reason of every row that is rejected. */
export function rejectedRows({ tables }: ImportReport): FeatureLayer {
  const rows = tables.flatMap(({ file, sheet, rejections }) =>
    rejections.map((rejection) => ({ file, sheet, ...rejection })),
  )
  const columns = [
    textColumn('file', rows, ({ file }) => file),
    textColumn('sheet', rows, ({ sheet }) => sheet ?? null),
    numberColumn('line', rows, ({ line }) => line, 'integer'),
    textColumn('reason', rows, ({ reason }) => reason),
  ]
  return { kind: 'features', count: rows.length, columns }
}
