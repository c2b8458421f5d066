import type { HolePath } from '../../boreholes/path.ts'
import type { Columns, TableField, TableLayout } from '../../boreholes/table-kinds.ts'
import { note, type Fix, type Note } from '../../common/notes.ts'
import type { Progress } from '../../common/progress.ts'
import { tidyLength } from '../../common/rounding.ts'
import { METRES_PER, type LengthUnit } from '../../common/units.ts'
import { BadRow, Cells, type NumberOptions } from './cells.ts'
import { metresOfUnit } from './headers.ts'
import { repeatFinder } from './repeats.ts'
import { tableError, type Row } from './sheet.ts'
import type { Table } from './table.ts'

/** What the user has said, where a file leaves room for doubt. */
export interface ReadingOptions extends NumberOptions {
  crs?: string
  units?: LengthUnit
  verticalUnits?: LengthUnit
  axes?: 'east-north' | 'north-east'
  depths?: 'down' | 'negative' | 'elevations'
  dips?: 'from-horizontal' | 'from-vertical'
  belowLimit?: 'bound' | 'skip' | 'half' | 'limit'
  dates?: 'day-first' | 'month-first'
}

export interface RejectedRow {
  line: number
  reason: string
}

export type Lined<Record> = Record & { line: number }

/** The holes that the project will have. */
export interface KnownHoles {
  /** The ID as its collar spells it. */
  idOf(written: string): string
  pathOf(holeId: string): HolePath | undefined
}

const VERTICAL_FIELDS: TableField[] = [
  'from',
  'to',
  'depth',
  'thickness',
  'water_depth',
  'rose_to',
  'zone_top',
  'zone_base',
  'water_level',
  'top_level',
  'base_level',
  'subsea',
  'z',
  'ground',
]
const ELEVATION_FIELDS = new Set<TableField>(['top_level', 'base_level', 'subsea', 'z', 'ground', 'water_level'])

/** One table on its way in, with the account of its rows. */
export class Reading extends Cells {
  readonly layout: TableLayout
  readonly columns: Columns
  readonly options: ReadingOptions
  /** It outlasts the rows, which are let go once they are read. */
  readonly rowCount: number
  readonly rejections: RejectedRow[] = []
  /** What was decided about the table as a whole. */
  readonly remarks: Note[] = []
  /** How many rows were rejected because another row, or another table, gives the same. */
  repeats = 0
  progress?: Progress
  /** What each column's numbers are multiplied by. */
  readonly #scales: number[]

  constructor(table: Table, layout: TableLayout, options: ReadingOptions) {
    super(table, options)
    this.layout = layout
    this.columns = layout.columns
    this.options = options
    this.rowCount = table.rows.length
    this.#scales = table.columns.map(() => 1)
  }

  /** Metres in the unit of each column of depths or elevations, where the user or the file states it. */
  verticalUnits(): Map<number, number> {
    const given = this.options.verticalUnits ?? this.options.units
    const stated = (field: TableField): number | undefined =>
      metresOfUnit(this.table.columns[this.columns[field] ?? -1]?.unit ?? '')
    const units = new Map<number, number>()
    const note = (column: number | undefined, metres: number | undefined): unknown =>
      column !== undefined && metres !== undefined && units.set(column, metres)
    for (const field of VERTICAL_FIELDS) {
      // "From (ft)" speaks for "To" as well.
      const alike = VERTICAL_FIELDS.filter((other) => ELEVATION_FIELDS.has(other) === ELEVATION_FIELDS.has(field))
      note(this.columns[field], given ? METRES_PER[given] : [field, ...alike].map(stated).find(Boolean))
    }
    for (const column of this.layout.kind === 'tops' ? this.layout.properties : []) {
      note(column, given ? METRES_PER[given] : metresOfUnit(this.table.columns[column].unit))
    }
    return units
  }

  convertDepthsTo(unit: LengthUnit): void {
    const units = [METRES_PER[unit], ...this.verticalUnits().values()]
    // "12 m" must not be read as a number of feet.
    if (units.some((metres) => metres !== 1)) this.trailingUnit = /(?<=\d) ?[°%]$/
    for (const [column, metres] of this.verticalUnits()) {
      const scale = metres / METRES_PER[unit]
      // The two feet differ by 2 mm in a kilometre, and files call both "ft".
      if (Math.abs(scale - 1) < 1e-5) continue
      this.#scales[column] = scale
      this.remark('unit-converted', `${this.header(column)} was converted to the project's unit, ${unit}.`)
    }
  }

  /** A depth or an elevation, in the project's unit. */
  length(row: Row, column: number | undefined): number | null {
    const value = this.number(row, column)
    const scale = this.#scales[column ?? 0]
    return value === null || scale === 1 ? value : tidyLength(value * scale)
  }

  requiredLength(row: Row, column = -1): number {
    const value = this.length(row, column)
    if (value === null) throw new BadRow(`${this.header(column)} has no value`)
    return value
  }

  reject(line: number, reason: string): void {
    this.rejections.push({ line, reason })
  }

  repeated(reason: string): BadRow {
    this.repeats++
    return new BadRow(reason)
  }

  /** Maps the items, one to a row, leaving out those for which `read` throws a `BadRow`. By default it rejects them. */
  mapSound<Item extends { line: number }, Record>(
    items: Item[],
    read: (item: Item) => Record,
    leftOut = (item: Item, reason: string): void => this.reject(item.line, reason),
  ): Record[] {
    const records: Record[] = []
    items.forEach((item, index) => {
      if (index % 20_000 === 0) this.progress?.(index / items.length)
      try {
        records.push(read(item))
      } catch (error) {
        if (!(error instanceof BadRow)) throw error
        leftOut(item, error.reason)
      }
    })
    return records
  }

  /** One record for each row that is sound and is no repeat of an earlier one. */
  eachRow<Record>(read: (row: Row) => Record): Record[] {
    const used = [...Object.values(this.columns), ...this.layout.properties, ...(this.layout.logs ?? [])]
    // Two tests at one depth may give one result, and differ only in their numbers.
    const telling = this.layout.kind === 'samples' ? [...this.table.columns.keys()] : used
    const headers = used.map((column) => this.table.columns[column].header)
    const earlierLike = repeatFinder(telling, this.table.rows.length)
    return this.mapSound(this.table.rows, (row) => {
      if (this.table.hasHeader && used.every((column, at) => row.cells[column] === headers[at]))
        throw new BadRow('it repeats the header')
      this.assertFits(row)
      const record = read(row)
      // A row that leaves its hole blank belongs to the hole above, so its cells alone do not make it a repeat.
      const carriesOn = row.cells[this.columns.hole_id ?? -1] === '' && this.layout.kind !== 'picks'
      const earlier = carriesOn ? undefined : earlierLike(row)
      if (earlier) throw this.repeated(`it repeats line ${earlier.line}`)
      return record
    })
  }

  /** The same table, for a second use that has notes to add but no say in which rows count as imported. */
  aside(): Reading {
    const aside = new Reading(this.table, this.layout, this.options)
    aside.#scales.splice(0, Infinity, ...this.#scales)
    aside.note = this.note.bind(this)
    return aside
  }

  remark(code: string, text: string, ...fixes: Fix[]): void {
    if (this.remarks.every((made) => made.text !== text)) this.remarks.push(note(code, text, { fixes }))
  }

  /** Stops the import, for a doubt that only the user can settle. */
  refuse(code: string, problem: string, ...fixes: Fix[]): never {
    throw tableError(this.table, code, problem, ...fixes)
  }
}
