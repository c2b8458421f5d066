import type { Layout } from '../../../boreholes/table-kinds.ts'
import { UserError } from '../../../common/notes.ts'
import type { Row } from '../../../formats/tables/sheet.ts'
import type { Context } from '../../command.ts'
import type { ImportInput } from '../import-input.ts'
import { gatherTables, problemWith, type Entry } from './gather.ts'
import { importEntries } from './import.ts'
import type { ImportReport, TableReport } from './report.ts'

const PREVIEW_ROWS = 30
const REJECTIONS_SENT = 200

export interface TablePreview {
  file: string
  sheet?: string
  headers: string[]
  rows: Row[]
  rowCount: number
  layout?: Layout
  problem?: string
  outcome?: TableReport
}

export interface ImportPreview {
  tables: TablePreview[]
  /** What the import would do or, where it would stop, why. */
  report?: ImportReport
  problem?: string
}

function previewOf(entry: Entry): TablePreview {
  const { table, layout, corrected } = entry
  const { file, name: sheet, columns, rows } = table
  const headers = columns.map(({ header }) => (table.hasHeader ? header : ''))
  const problem = corrected && !layout ? undefined : problemWith(entry)
  return { file, sheet, headers, rows: rows.slice(0, PREVIEW_ROWS), rowCount: rows.length, layout, problem }
}

export async function run(input: ImportInput, context: Context): Promise<ImportPreview> {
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
    if (error instanceof UserError) return { tables, problem: error.message }
    throw error
  }
}
