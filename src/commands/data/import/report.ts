import { KIND_TITLES, type Field, type Kind } from '../../../boreholes/table-kinds.ts'
import { counted, formatCount, someOf } from '../../../common/text.ts'
import { UserError } from '../../../common/notes.ts'
import type { Reading, Rejection } from '../../../formats/tables/reading.ts'
import { sourceOf } from '../../../formats/tables/sheet.ts'
import type { Site } from '../../../project/site.ts'
import { adviceOn } from './advice.ts'
import { summarise, type ChangeSummary } from './changes.ts'
import { problemWith, type Entry } from './gather.ts'
import type { Plan } from './plan.ts'

const REJECTIONS_SHOWN = 20
const EXAMPLES_SHOWN = 10

export interface TableReport {
  file: string
  sheet?: string
  kind: Kind
  read: number
  imported: number
  rejected: number
  /** The header that each field was read from. */
  columns: Partial<Record<Field, string>>
  properties: string[]
  unused: string[]
  notes: string[]
  rejections: Rejection[]
}

export interface ImportReport {
  tables: TableReport[]
  skipped: { file: string; sheet?: string; reason: string }[]
  layers: { name: string; kind: string; count: number }[]
  changes: ChangeSummary[]
  notes: string[]
  dryRun: boolean
}

function reportOn({ remarks }: Entry, reading: Reading): TableReport {
  const { table, layout, rejections, rowCount } = reading
  const headerOf = (column: number): string => table.columns[column].header || String(column + 1)
  const used = new Set([...Object.values(layout.columns), ...layout.properties])
  const unused = [...table.columns.keys()].filter((at) => !used.has(at) && table.columns[at].sample.length > 0)
  return {
    file: table.file,
    sheet: table.name,
    kind: layout.kind,
    read: rowCount,
    imported: rowCount - rejections.length,
    rejected: rejections.length,
    columns: Object.fromEntries(Object.entries(layout.columns).map(([field, column]) => [field, headerOf(column)])),
    properties: layout.properties.map(headerOf),
    unused: unused.map(headerOf),
    notes: [...remarks, ...reading.remarks, ...reading.notes, ...adviceOn(reading, unused)],
    rejections: rejections.toSorted((a, b) => a.line - b.line),
  }
}

function siteNotes(before: Site, after: Site): string[] {
  return [
    !before.crs && after.crs && `The project is now in ${after.crs.name}.`,
    after.verticalUnit !== before.verticalUnit &&
      `The project's depths and elevations are now in ${after.verticalUnit}.`,
  ].filter((note) => typeof note === 'string')
}

function rejectionLines({ file, sheet, rejections }: TableReport): string[] {
  const lines = rejections
    .slice(0, REJECTIONS_SHOWN)
    .map(({ line, reason }) => `${sourceOf({ file, name: sheet })}, line ${line}: ${reason}.`)
  const more = rejections.length - lines.length
  return more > 0 ? [...lines, `… and ${formatCount(more)} more; --json lists them all.`] : lines
}

export function reportPlan(
  entries: Entry[],
  { readings, changes, site }: Plan,
  before: Site,
): Omit<ImportReport, 'layers' | 'dryRun'> {
  return {
    tables: [...readings].map(([entry, reading]) => reportOn(entry, reading)),
    skipped: entries
      .filter((entry) => !readings.has(entry))
      .map((entry) => ({
        file: entry.table.file,
        sheet: entry.table.name,
        reason: entry.corrected ? 'you passed it over.' : (problemWith(entry) ?? ''),
      })),
    changes: changes
      .map(summarise)
      .filter(({ added, changed, removed, unchanged }) => added + changed + removed + unchanged > 0),
    notes: siteNotes(before, site),
  }
}

/** A file of which no row can be used was misunderstood, and the import stops. */
export function assertSomeRowsRead(tables: TableReport[]): void {
  for (const [file, own] of Map.groupBy(tables, (table) => table.file)) {
    const isRepeat = ({ reason }: Rejection): boolean => reason.includes('already gives')
    if (own.some(({ imported, rejections }) => imported > 0 || rejections.some(isRepeat))) continue
    throw new UserError(
      [
        `No row of ${file} can be read as ${KIND_TITLES[own[0].kind].toLowerCase()}, so nothing was imported.`,
        ...own.flatMap(rejectionLines).slice(0, 5),
      ].join('\n'),
    )
  }
}

function describeTable(table: TableReport): string[] {
  const { file, sheet, kind, read, imported, rejected, columns, properties, unused, notes } = table
  const fields = Object.entries(columns).map(([field, header]) => (field === header ? field : `${field}=${header}`))
  const list = (title: string, names: string[]): string[] =>
    names.length === 0 ? [] : [`${title}: ${someOf(names, 15)}`]
  const details = [
    ...list('Columns', fields),
    ...list('Properties', properties),
    ...list('Not used', unused),
    ...notes,
    ...rejectionLines(table),
  ]
  return [
    `${sourceOf({ file, name: sheet })}: ${KIND_TITLES[kind].toLowerCase()}, ${counted(read, 'row')} read, ${formatCount(imported)} imported, ${formatCount(rejected)} rejected`,
    ...details.map((line) => `  ${line}`),
  ]
}

function describeChanges({ table, examples, ...counts }: ChangeSummary): string[] {
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${formatCount(count)} ${what}`] : []))
  return [
    `${table.replace('_', ' ')}: ${parts.join(', ')}`,
    ...examples.slice(0, EXAMPLES_SHOWN).map((example) => `  ${example}`),
  ]
}

export function describeImport({ tables, skipped, layers, changes, notes, dryRun }: ImportReport): string {
  return [
    ...tables.flatMap(describeTable),
    ...skipped.map(({ file, sheet, reason }) => `${sourceOf({ file, name: sheet })} was passed over: ${reason}`),
    ...layers.map(({ name, kind, count }) => `${name}: ${kind}, ${formatCount(count)}`),
    '',
    ...changes.flatMap(describeChanges),
    ...notes,
    ...(dryRun ? ['This was a dry run: nothing was changed.'] : []),
  ]
    .join('\n')
    .trim()
}
