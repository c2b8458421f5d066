import { unzipSync, zipSync } from 'fflate'
import readXlsx from 'read-excel-file/universal'
import { MEGABYTE } from '../../common/file-limits.ts'
import { toFigures } from '../../common/rounding.ts'
import { UserError } from '../../common/notes.ts'
import { tidyText } from '../../common/text.ts'
import { assertWithinLimits, type SheetCell, type Sheet } from './sheet.ts'

const MAX_UNPACKED_MEGABYTES = 400

/** Reads only the archive's directory. */
function assertUnpackedSize(file: string, bytes: Uint8Array): void {
  let unpacked = 0
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpacked += originalSize
      return false
    },
  })
  if (unpacked <= MAX_UNPACKED_MEGABYTES * MEGABYTE) return
  throw new UserError(
    'too-large',
    `${file} unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB. Save its sheets as CSV.`,
  )
}

/** The reader fills out every sheet to a rectangle, so one stray cell far down and across would exhaust the memory. */
function assertExtent(file: string, xml: Uint8Array): void {
  let [rows, lastColumn] = [0, '']
  for (const [, column, row] of Buffer.from(xml.buffer, xml.byteOffset, xml.length)
    .toString('latin1')
    .matchAll(/ r="([A-Z]+)(\d+)"[^>/]*>/g)) {
    rows = Math.max(rows, Number(row))
    if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
      lastColumn = column
  }
  assertWithinLimits(
    file,
    rows,
    rows * lastColumn.split('').reduce((count, letter) => 26 * count + letter.charCodeAt(0) - 64, 0),
  )
}

/** The workbook without its pictures and its compression, once it is known to be within the limits. */
function checked(file: string, bytes: Uint8Array): ArrayBuffer {
  assertUnpackedSize(file, bytes)
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) })
  for (const [name, xml] of Object.entries(parts)) if (name.includes('worksheets/')) assertExtent(file, xml)
  return zipSync(parts, { level: 0 }).buffer
}

function toCell(value: unknown): SheetCell {
  // A spreadsheet shows 15 digits; the rest is the noise of its formulas.
  if (typeof value === 'number') return Number.isInteger(value) ? value : toFigures(value, 15)
  if (value instanceof Date)
    return (
      new Date(Math.round(value.getTime() / 60_000) * 60_000)
        .toJSON()
        ?.slice(0, 16)
        .replace(/T00:00$|^1899-12-3\dT/, '') ?? ''
    )
  if (typeof value === 'boolean') return String(value)
  return typeof value === 'string' ? tidyText(value) : ''
}

export async function readWorkbook(file: string, bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const sheets = await readXlsx(checked(file, bytes))
    return sheets.map(({ sheet: name, data }) => {
      const rows = data.map((values, index) => ({ line: index + 1, cells: values.map(toCell) }))
      return { file, name, rows: rows.filter(({ cells }) => cells.some((cell) => cell !== '')) }
    })
  } catch (cause) {
    if (cause instanceof UserError) throw cause
    throw new UserError(
      'damaged-file',
      `${file} is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.`,
      { cause },
    )
  }
}
