// Cells as spreadsheets put them on the clipboard.
import Papa from 'papaparse'
import type { GridCell } from './state.ts'

/** A spreadsheet would take text that starts so for a formula, unless an apostrophe comes first. */
const FORMULA = /^[=+\-@\t\r]/

export function cellsAsText(rows: GridCell[][]): string {
  return Papa.unparse(rows, { delimiter: '\t', escapeFormulae: FORMULA })
}

export function cellsOfText(text: string): string[][] {
  const { data } = Papa.parse<string[]>(text.replace(/\r?\n$/, ''), { delimiter: '\t' })
  return data.map((row) =>
    row.map((cell) => (cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell)),
  )
}
