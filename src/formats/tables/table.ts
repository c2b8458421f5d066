// Finds the table in a sheet: past its titles, under its header and its row of units.
import { mode } from 'd3-array'
import type { TableLayout } from '../../boreholes/table-kinds.ts'
import type { Note } from '../../common/notes.ts'
import { findHeader, headersOf, isComment, isUnitsRow } from './header-row.ts'
import { splitHeader } from './headers.ts'
import { isBlank, isNumeric, roughNumber } from './numbers.ts'
import { unpackColumns } from './packed-columns.ts'
import type { AgsGroup, Row, Sheet, SheetCell } from './sheet.ts'

const HEADER_WITHIN_ROWS = 60
const SAMPLE_ROWS = 1000

export interface TableColumn {
  /** As written; without a header, the column's number from 1. */
  header: string
  /** The header without its case, punctuation and unit. */
  name: string
  unit: string
  /** Some of the cells that are not blank, from all the way down. */
  sample: SheetCell[]
}

export interface Table extends Sheet {
  columns: TableColumn[]
  hasHeader: boolean
  /** Where the format itself says how the table is to be read. */
  layout?: TableLayout
  /** Columns that the format's own reader has already made use of. */
  consulted?: number[]
  /** An AGS file's own description of each legend code. */
  legend?: Map<string, string>
  /** The CRS that the file states, as a code or WKT. */
  crs?: string
  /** Other names that the file gives its one hole, any of which may be the collar's. */
  aliases?: string[]
  /** It is from a GIS file, where it may have been a layer of points. */
  isLayer?: boolean
  hasPoints?: boolean
  cone?: { areaRatio?: number; waterDepth?: number }
  /** Every group of the AGS file that it is from, as written. */
  groups?: AgsGroup[]
  remarks?: Note[]
}

export function holdsNumbers({ sample }: TableColumn): boolean {
  return (
    sample.filter((cell) =>
      isNumeric(typeof cell === 'string' ? cell.replace(/^[<>≤≥]=?\s*|(?<=^\d+) ?(\+|\/ ?\d+ ?mm)$/, '') : cell),
    ).length >
    sample.length / 2
  )
}

export function isAllZero({ sample }: TableColumn): boolean {
  return sample.length > 0 && sample.every((cell) => roughNumber(cell) === 0)
}

/** A table whose headers the format itself gives. */
export function headedTable(sheet: Sheet, headers: string[], units: SheetCell[] = []): Table {
  return { ...sheet, hasHeader: true, columns: describeColumns(headers, units, sheet.rows) }
}

function describeColumns(headers: string[], units: SheetCell[], rows: Row[]): TableColumn[] {
  const step = Math.ceil(rows.length / SAMPLE_ROWS)
  return headers.map((header, column) => {
    const sample: SheetCell[] = []
    for (let at = 0; at < rows.length; at++) {
      if (isBlank(rows[at].cells[column])) continue
      sample.push(rows[at].cells[column])
      at += step - 1
    }
    return { header, ...splitHeader(header, String(units[column] ?? '')), sample }
  })
}

/** White space also parts the words of a name. After a number, in the last column, they can be put back together. */
function joinLastWords({ rows, separator }: Sheet, last: number): void {
  for (const row of separator === ' ' ? rows : []) {
    const { cells } = row
    if (cells.length > last + 1 && isNumeric(cells[last - 1]) && !isNumeric(cells[last]))
      row.cells = [...cells.slice(0, last), cells.slice(last).join(' ')]
  }
}

function withoutHeader(sheet: Sheet, top: Row[]): Table {
  if (
    top.some(
      ({ cells }) => cells.length > 4 && cells.slice(0, 3).every(isNumeric) && !cells.slice(3, 5).some(isNumeric),
    )
  )
    joinLastWords(sheet, 3)
  const width = mode(top.map(({ cells }) => cells.length))
  const first = top.findIndex((row) => row.cells.filter(isNumeric).length >= 2 && !isComment(row))
  const rows = sheet.rows.slice(Math.max(first, 0))
  const headers = Array.from({ length: width }, (_, column) => String(column + 1))
  return { ...sheet, rows, hasHeader: false, columns: describeColumns(headers, [], rows) }
}

/** `namedHeaders` are those that the user has said are there. */
export function findTable(sheet: Sheet, namedHeaders: string[] = []): Table {
  const top = sheet.rows.slice(0, HEADER_WITHIN_ROWS)
  if (top.length === 0) return { ...sheet, hasHeader: false, columns: [] }
  const at = findHeader(top, namedHeaders)
  if (at < 0) return withoutHeader(sheet, top)
  const headers = headersOf(sheet, at)
  joinLastWords(sheet, headers.length - 1)
  const units = sheet.rows.slice(at + 1, at + 2).find(isUnitsRow)
  const isRule = ({ cells }: Row): boolean => cells.every((cell) => /^[-=_+]*$/.test(String(cell)))
  const rows = sheet.rows.slice(at + (units ? 2 : 1)).filter((row, index) => index > 0 || !isRule(row))
  unpackColumns(headers, rows)
  return headedTable({ ...sheet, rows }, headers, units?.cells)
}
