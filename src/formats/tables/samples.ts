import { sum } from 'd3-array'
import type { Sample, StoredSample } from '../../boreholes/records.ts'
import { tidyLength } from '../../common/rounding.ts'
import { formatCount } from '../../common/text.ts'
import { plainKey } from '../../common/words.ts'
import { BadRow } from './cells.ts'
import { senseOfDepths, toDepth } from './depths.ts'
import { writtenHoleId } from './positions.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'
import type { Row } from './sheet.ts'
import { isBlowCount } from './vocabulary.ts'

const MAX_VALUES = 5_000_000
const CENSORED = /^([<>≤≥])=?\s*(.+)$/
/** 50+, or 50 blows for less than the full drive. */
const REFUSAL = /^(\d+) ?(?:\+|(?:\/|for) ?(\d+) ?(?:mm|cm|in|")?)$/
/** The count at which a test is usually stopped. */
const REFUSAL_BLOWS = '50'

type Result = Pick<Sample, 'value' | 'bound'>

function boundIn(cell: string, isBlows: boolean): [sign?: string, limit?: string] {
  const [, sign, limit] = CENSORED.exec(cell) ?? []
  if (sign) return [sign, limit]
  const [, blows, drive] = REFUSAL.exec(cell) ?? []
  if (blows && (drive === undefined || isBlows)) return [drive === '300' ? '' : '>', blows]
  return isBlows && /^r(ef(usal)?)?\.?$/i.test(cell) ? ['>', REFUSAL_BLOWS] : []
}

/** Null where the cell gives no value; a note says so unless the cell is blank. `signs` may hold its < or >. */
function measured(reading: Reading, row: Row, column: number, name: string, signs?: number): Result | null {
  const plain = reading.anyNumber(row, column)
  const [sign = '', limit] = Number.isNaN(plain)
    ? boundIn(String(row.cells[column]), isBlowCount(plainKey(name)))
    : [reading.text(row, signs) ?? '']
  const value = limit === undefined && !Number.isNaN(plain) ? plain : reading.optionalNumber(row, column, limit)
  if (value === null) return null
  const bound = /[<≤]/.test(sign) ? '<' : /[>≥]/.test(sign) ? '>' : null
  const { belowLimit = 'bound' } = reading.options
  if (bound === null || belowLimit === 'limit') return { value, bound: null }
  if (belowLimit === 'half' && bound === '<') return { value: value / 2, bound: null }
  reading.note(
    row,
    'bound',
    `${reading.header(column)} gives only a limit, and was ${belowLimit === 'skip' ? 'left out' : 'kept as a bound'}.`,
  )
  return belowLimit === 'skip' ? null : { value, bound }
}

export function atDepths<Record extends Lined<{ holeId: string; depth: number }>>(
  reading: Reading,
  rows: Record[],
  holes: KnownHoles,
): Record[] {
  const sense = senseOfDepths(reading, rows, holes)
  return reading.mapSound(rows, (row) => Object.assign(row, { depth: toDepth(row.depth, sense, row.holeId, holes) }))
}

/** A sample with a top and a base lies at its middle. */
function sampleDepth(reading: Reading, row: Row): number {
  const { depth, from, to } = reading.columns
  const exact = reading.length(row, depth)
  // Laboratories often give a specimen's depth from the top of its sample, or as zero.
  if (exact !== null && (!reading.table.legend || exact >= (reading.length(row, from) ?? 0))) return exact
  const top = reading.requiredLength(row, from ?? depth)
  return tidyLength((top + (reading.length(row, to) ?? top)) / 2)
}

export function readSamples(reading: Reading, holes: KnownHoles): StoredSample[] {
  const { property, value } = reading.columns
  const isLong = property !== undefined && value !== undefined
  const columns = isLong ? [value] : reading.layout.properties
  const names = reading.table.columns.map((_, column) => reading.nameOf(column))
  // Our own exports give a property's bounds and exclusions in columns of their own.
  const beside = (ending: string): (number | undefined)[] =>
    columns.map((column) => names.indexOf(`${names[column]} ${ending}`)).map((at) => (at < 0 ? undefined : at))
  const [signs, reasons] = [isLong ? [reading.columns.bound] : beside('bound'), beside('excluded')]
  if (sum(reading.table.rows, ({ cells }) => columns.filter((column) => cells[column] !== '').length) > MAX_VALUES) {
    reading.refuse(
      'too-large',
      `it is past the limit of ${formatCount(MAX_VALUES)} measured values. Split it into parts.`,
      { when: 'To take fewer columns', input: { property: null } },
    )
  }
  const rows = reading.eachRow((row) => {
    const holeId = holes.idOf(writtenHoleId(reading, row))
    const depth = sampleDepth(reading, row)
    const name = isLong ? reading.requiredText(row, property) : undefined
    const results = columns.flatMap((column, at): StoredSample | [] => {
      const result = measured(reading, row, column, name ?? names[column], signs[at])
      return result
        ? { holeId, depth, property: name ?? names[column], ...result, excluded: reading.text(row, reasons[at]) }
        : []
    })
    if (results.length === 0) throw new BadRow('it has no measured value')
    return { line: row.line, holeId, depth, results }
  })
  return atDepths(reading, rows, holes).flatMap(({ depth, results }) =>
    results.map((result) => Object.assign(result, { depth })),
  )
}
