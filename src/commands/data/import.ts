import { sum } from 'd3-array'
import { TABLE_KINDS } from '../../boreholes/table-kinds.ts'
import { counted, formatCount, someOf } from '../../common/text.ts'
import { writeCsv } from '../../formats/writers/csv.ts'
import { sourceOf } from '../../formats/tables/sheet.ts'
import type { ChangeSummary } from '../../importing/changes.ts'
import { importFiles } from '../../importing/import.ts'
import type { ImportInput } from '../../importing/options.ts'
import { previewImport, type ImportPreview } from '../../importing/preview.ts'
import { rejectedRows, rejectionLines, type ImportReport, type TableReport } from '../../importing/report.ts'
import type { Handler } from '../command.ts'
import { inWords } from '../wording.ts'

const EXAMPLES_SHOWN = 10

function describeTable(table: TableReport): string[] {
  const { file, sheet, kind, read, imported, rejected, columns, properties, logs, unused, notes } = table
  const fields = Object.entries(columns).map(([field, header]) => (field === header ? field : `${field}=${header}`))
  const list = (title: string, names: string[]): string[] =>
    names.length === 0 ? [] : [`${title}: ${someOf(names, 15)}`]
  const details = [
    ...list('Columns', fields),
    ...list('Properties', properties),
    ...list('Other logs', logs),
    ...list('Not used', unused),
    ...notes.map(inWords),
    ...rejectionLines(table),
  ]
  return [
    `${sourceOf({ file, name: sheet })}: ${TABLE_KINDS[kind].title.toLowerCase()}, ${counted(read, 'row')} read, ${formatCount(imported)} imported, ${formatCount(rejected)} rejected`,
    ...details.map((line) => `  ${line}`),
  ]
}

/** Many files of one sort, as cone tests are, take one entry. */
function describeTables(tables: TableReport[]): string[] {
  const sortOf = ({ kind, sheet, columns, rejected, notes }: TableReport, at: number): string =>
    rejected > 0 ? String(at) : JSON.stringify([kind, sheet, columns, notes])
  return [...Map.groupBy(tables, sortOf).values()].flatMap((alike) => {
    if (alike.length < 4) return alike.flatMap(describeTable)
    const [read, properties] = [
      sum(alike, (table) => table.read),
      [...new Set(alike.flatMap((table) => table.properties))],
    ]
    return describeTable({
      ...alike[0],
      file: someOf(
        alike.map(({ file }) => file),
        1,
      ),
      read,
      imported: read,
      properties,
    })
  })
}

function describeChanges({ table, examples, ...counts }: ChangeSummary): string[] {
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${formatCount(count)} ${what}`] : []))
  return [
    `${table.replace('_', ' ')}: ${parts.join(', ')}`,
    ...examples.slice(0, EXAMPLES_SHOWN).map((example) => `  ${example}`),
  ]
}

function describe({ tables, skipped, layers, changes, notes, dryRun }: ImportReport): string {
  return [
    ...describeTables(tables),
    ...skipped.map(
      ({ file, sheet, reason }) => `${sourceOf({ file, name: sheet })} was passed over: ${inWords(reason)}`,
    ),
    ...layers.map(({ name, kind, count }) => `${name}: ${kind}, ${formatCount(count)}`),
    '',
    ...changes.flatMap(describeChanges),
    ...notes.map(inWords),
    ...(dryRun ? ['This was a dry run: nothing was changed.'] : []),
  ]
    .join('\n')
    .trim()
}

export const importer: Handler<ImportInput, ImportReport> = { run: importFiles, describe }

export const preview: Handler<ImportInput, ImportPreview> = { run: previewImport }

export const rejected: Handler<ImportInput, { rejected: number }> = {
  async run(input, context) {
    const rows = rejectedRows(await importFiles({ ...input, dryRun: true }, context))
    context.deliver([{ name: 'rejected-rows.csv', content: writeCsv(rows) }])
    return { rejected: rows.count }
  },
}
