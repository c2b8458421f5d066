// Reads the cells of one table as text and numbers, and keeps account of whatever it had to decide.
import { extent } from 'd3-array'
import { note, type Fix, type Note } from '../../common/notes.ts'
import { remembered } from '../../common/remembered.ts'
import { counted } from '../../common/text.ts'
import { isBlank, markShownBy, parseNumber, readsEitherWay, roughNumber, type DecimalMark } from './numbers.ts'
import { tableError, type Row } from './sheet.ts'
import type { Table } from './table.ts'

export interface NumberOptions {
  decimal?: DecimalMark
  /** The numbers that stand for no value, in place of the usual ones. */
  noData?: number[]
}

/** Thrown for a row that cannot be used. It is no Error, because a million stack traces would take seconds. */
export class BadRow {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

const USUAL_NO_DATA: number[] = [
  -99, -999, -999.25, -999.9, -999.99, -9999, -9999.9, -9999.99, -99999, -999999, -32768, 9999, 99999, 999999,
]
const LARGEST_MEASURE = 1e20

/** What an export puts before text that a spreadsheet would run. */
const FORMULA_GUARD = /^'(?=[=+\-@])/

const SUMMARY = /^((grand |sub-?)?totals?|totale|totaal|sum|summe|suma|average|mean|gesamt|razem|итого|合计):?$/i

export class Cells {
  readonly table: Table
  /** What may follow a number, as in "12.5 m", "45°" and "23%". */
  protected trailingUnit = /(?<=\d) ?(m|°|%)$/
  readonly #options: NumberOptions
  readonly #noData: Set<number>
  readonly #marks = new Map<number, DecimalMark>()
  readonly #ranges = new Map<number, number[]>()
  readonly #wordy = new Map<number, boolean>()
  readonly #notes = new Map<string, { code: string; fixes: Fix[]; count: number; line: number }>()

  constructor(table: Table, options: NumberOptions) {
    this.table = table
    this.#options = options
    this.#noData = new Set(options.noData ?? USUAL_NO_DATA)
  }

  /** Counts the rows to which one remark applies. */
  note(row: Pick<Row, 'line'>, code: string, remark: string, ...fixes: Fix[]): void {
    const noted = this.#notes.get(remark)
    if (noted) noted.count++
    else this.#notes.set(remark, { code, fixes, count: 1, line: row.line })
  }

  get notes(): Note[] {
    return [...this.#notes].map(([remark, { code, fixes, count, line }]) => {
      const rows = count === 1 ? `Line ${line}` : `${counted(count, 'row')}, from line ${line}`
      return note(code, `${rows}: ${remark}`, { values: { count, line }, fixes })
    })
  }

  header(column: number): string {
    const { header } = this.table.columns[column]
    return this.table.hasHeader && header ? `"${header}"` : `column ${column + 1}`
  }

  /** What the column's property or log is called. */
  nameOf(column: number): string {
    const { header } = this.table.columns[column]
    return this.table.hasHeader ? header.replace(/^'/, '') : `column ${header}`
  }

  /** Refuses a row of totals, and one whose cells have slipped along and lie under the wrong headers. */
  assertFits({ cells }: Row): void {
    const { columns, separator } = this.table
    if (SUMMARY.test(String(cells[0] || cells[1]))) throw new BadRow('it sums up the other rows')
    if (cells.length === columns.length) return
    const tooMany = cells.slice(columns.length).some((cell) => cell !== '')
    if (tooMany || (separator === ' ' && cells.length < columns.length)) {
      const hint = tooMany
        ? `; put quotes around a value that holds a ${separator === ' ' ? 'space' : 'separator'}`
        : ''
      throw new BadRow(`it has ${counted(cells.length, 'value')} for ${counted(columns.length, 'column')}${hint}`)
    }
  }

  text({ cells }: Row, column: number | undefined): string | null {
    const cell = column === undefined ? '' : String(cells[column] ?? '')
    // NA and ND may be the codes of strata, so fewer words count as blank here than among numbers.
    if (cell === 'NA' && this.#holdsWords(column ?? 0)) return null
    return cell === '' || /^(null|<null>|nan|#?n\/a|-)$/i.test(cell) ? null : cell.replace(FORMULA_GUARD, '')
  }

  requiredText(row: Row, column: number): string {
    const text = this.text(row, column)
    if (text === null) throw new BadRow(`${this.header(column)} is blank`)
    return text
  }

  /** Null for a blank, and NaN for what is no number. */
  anyNumber(row: Row, column: number, cell = row.cells[column]): number | null {
    if (isBlank(cell)) return null
    const value = typeof cell === 'number' ? cell : this.#parse(row, column, cell)
    if (!this.#standsForNoData(column, value)) return value
    this.note(row, 'no-data', `${value} in ${this.header(column)} was taken as no value.`, {
      when: 'If it is a real one',
      input: { noData: 'none' },
    })
    return null
  }

  /** For a value that its row can do without: what is no number is left out, with a note. */
  optionalNumber(row: Row, column: number, cell?: string): number | null {
    const value = this.anyNumber(row, column, cell)
    if (!Number.isNaN(value)) return value
    this.note(row, 'no-number', `${this.header(column)} is not a number, and was left out.`)
    return null
  }

  number(row: Row, column: number | undefined): number | null {
    if (column === undefined) return null
    const value = this.anyNumber(row, column)
    if (Number.isNaN(value)) throw new BadRow(`${this.header(column)} is "${row.cells[column]}", which is not a number`)
    return value
  }

  requiredNumber(row: Row, column: number): number {
    const value = this.number(row, column)
    if (value === null) throw new BadRow(`${this.header(column)} has no value`)
    return value
  }

  /** As against short codes. */
  #holdsWords(column: number): boolean {
    return remembered(this.#wordy, column, () => {
      const { sample } = this.table.columns[column]
      return sample.filter((cell) => String(cell).length > 4).length >= sample.length / 2
    })
  }

  #parse(row: Row, column: number, cell: string): number {
    const value = this.#parseBare(row, column, cell)
    if (!Number.isNaN(value) || !this.trailingUnit.test(cell)) return value
    return this.#parseBare(row, column, cell.replace(this.trailingUnit, ''))
  }

  #parseBare(row: Row, column: number, text: string): number {
    if (!readsEitherWay(text)) return roughNumber(text)
    const mark = this.#options.decimal ?? remembered(this.#marks, column, () => this.#markOf(row, column, text))
    return parseNumber(text, mark)
  }

  /** Goes by the column's other numbers, then by the table's, then by the separator. */
  #markOf(row: Row, column: number, text: string): DecimalMark {
    const { rows, columns, separator } = this.table
    const own = new Set(rows.map(({ cells }) => markShownBy(cells[column])).filter((mark) => mark !== undefined))
    const shown =
      own.size > 0
        ? own
        : new Set(columns.flatMap(({ sample }) => sample.map(markShownBy).filter((mark) => mark !== undefined)))
    if (shown.size === 1) return [...shown][0]
    const hasCommas = rows.some(({ cells }) => String(cells[column]).includes(','))
    if (!hasCommas && separator !== ';') return 'point'
    const [point, comma] = [parseNumber(text, 'point'), parseNumber(text, 'comma')]
    throw tableError(
      this.table,
      'decimal-mark',
      `on line ${row.line}, "${text}" in ${this.header(column)} may be ${point} or ${comma}.`,
      { when: `If it is ${point}`, input: { decimal: 'point' } },
      { when: `If it is ${comma}`, input: { decimal: 'comma' } },
    )
  }

  /** -999 is a real level among levels near -1000, so a usual stand-in counts only far from the column's values. */
  #standsForNoData(column: number, value: number): boolean {
    if (Math.abs(value) > LARGEST_MEASURE) return true
    if (!this.#noData.has(value)) return false
    if (this.#options.noData) return true
    const [low, high] = remembered(this.#ranges, column, () => {
      const values = this.table.rows.map(({ cells }) => roughNumber(cells[column]))
      return extent(
        values.filter((other) => !this.#noData.has(other) && Math.abs(other) <= LARGEST_MEASURE),
      ) as number[]
    })
    if (low === undefined) return Math.abs(value) > 99
    const margin = Math.max(0.5 * (high - low), 0.5 * Math.abs(value))
    return (value < 0 && low >= 0) || value < low - margin || value > high + margin
  }
}
