import type { TableLayout } from '../boreholes/table-kinds.ts'
import { UserError, type Note } from '../common/notes.ts'
import type { Row } from '../formats/tables/sheet.ts'
import { importEntries } from './import.ts'
import type { ImportContext, ImportInput } from './options.ts'
import type { ImportReport, TableReport } from './report.ts'
import { gatherTables, problemWith, type FoundTable } from './tables.ts'

const PREVIEW_ROWS = 30
const REJECTIONS_SENT = 200

export interface TablePreview {
  file: string
  sheet?: string
  headers: string[]
  rows: Row[]
  rowCount: number
  layout?: TableLayout
  problem?: Note
  outcome?: TableReport
}

export interface ImportPreview {
  tables: TablePreview[]
  /** What the import would do or, where it would stop, why. */
  report?: ImportReport
  problem?: Note
}

function previewOf(entry: FoundTable): TablePreview {
  const { table, layout, corrected } = entry
  const { file, name: sheet, columns, rows } = table
  const headers = columns.map(({ header }) => (table.hasHeader ? header : ''))
  const problem = corrected && !layout ? undefined : problemWith(entry)
  return { file, sheet, headers, rows: rows.slice(0, PREVIEW_ROWS), rowCount: rows.length, layout, problem }
}

export async function previewImport(input: ImportInput, context: ImportContext): Promise<ImportPreview> {
  let tables: TablePreview[] = []
  try {
    const entries = await gatherTables(input, context)
    tables = entries.map(previewOf)
    const report = await importEntries(entries, { ...input, dryRun: true }, context)
    for (const table of report.tables) table.rejections = table.rejections.slice(0, REJECTIONS_SENT)
    tables
      .filter(({ layout, problem }) => layout && !problem)
      .forEach((table, at) => (table.outcome = report.tables[at]))
    return { tables, report }
  } catch (error) {
    if (error instanceof UserError) return { tables, problem: error.note }
    throw error
  }
}
