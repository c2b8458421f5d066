import { UserError, type Fix } from '../../common/notes.ts'
import { formatCount, tidyText } from '../../common/text.ts'

const MAX_ROWS = 2_000_000
const MAX_CELLS = 30_000_000

/** Text is trimmed, and a blank is ''. Only a workbook holds numbers as numbers. */
export type SheetCell = string | number

export interface Row {
  /** From 1, as an editor or a spreadsheet shows it. */
  line: number
  cells: SheetCell[]
}

/** The rows of a text file or of one sheet of a workbook, without the empty ones. */
export interface Sheet {
  file: string
  /** The sheet of a workbook, or the group of an AGS file. */
  name?: string
  rows: Row[]
  /** What parts the cells of a text file; ' ' stands for any white space. */
  separator?: string
}

/** Down a log, most cells repeat one of the row above. They share its text, to save memory. */
export function tidyCells(cells: SheetCell[], above: SheetCell[] = []): SheetCell[] {
  return cells.map((cell, at) =>
    cell === above[at] ? above[at] : cell === above[at + 1] ? above[at + 1] : tidyText(String(cell)),
  )
}

export function sourceOf({ file, name }: Pick<Sheet, 'file' | 'name'>): string {
  return name === undefined ? file : `${file} [${name}]`
}

/** A doubt about a table that only the user can settle. */
export function tableError(
  table: Pick<Sheet, 'file' | 'name'>,
  code: string,
  problem: string,
  ...fixes: Fix[]
): UserError {
  return new UserError(code, `${sourceOf(table)}: ${problem}`, {
    values: { file: table.file, sheet: table.name },
    fixes,
  })
}

export function assertWithinLimits(source: string, rows: number, cells: number): void {
  const limit =
    rows > MAX_ROWS ? `${formatCount(MAX_ROWS)} rows` : cells > MAX_CELLS && `${formatCount(MAX_CELLS)} cells`
  if (limit) throw new UserError('too-large', `${source} is past the limit of ${limit}. Split it into parts.`)
}

export interface AgsGroup {
  name: string
  headings: string[]
  units: SheetCell[]
  rows: Row[]
}
