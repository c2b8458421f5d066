import { sum } from 'd3-array'
import type { Sample, WaterStrike } from '../../boreholes/records.ts'
import { tidyLength } from '../../common/rounding.ts'
import { formatCount } from '../../common/text.ts'
import { BadRow } from './cells.ts'
import { senseOfDepths, toDepth } from './depths.ts'
import { writtenHoleId } from './positions.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'
import type { Row } from './sheet.ts'

const MAX_VALUES = 5_000_000
const CENSORED = /^([<>≤≥])=?\s*(.+)$/

/** Null where the cell gives no value; a note says so unless the cell is blank. */
function measured(reading: Reading, row: Row, column: number): number | null {
  const value = reading.anyNumber(row, column)
  if (!Number.isNaN(value)) return value
  const [, sign, rest] = CENSORED.exec(String(row.cells[column])) ?? []
  const limit = sign ? reading.anyNumber(row, column, rest) : null
  const { belowLimit = 'skip' } = reading.options
  if (limit === null || Number.isNaN(limit)) {
    reading.note(row, 'no-number', `${reading.header(column)} is not a number, and was left out.`)
  } else if (belowLimit === 'skip') {
    reading.note(row, 'limit', `${reading.header(column)} gives only a limit, and was left out.`, {
      when: 'To keep it',
      input: { belowLimit: 'half' },
    })
  } else {
    return belowLimit === 'half' && '<≤'.includes(sign) ? limit / 2 : limit
  }
  return null
}

function atDepths<Record extends Lined<WaterStrike>>(reading: Reading, rows: Record[], holes: KnownHoles): Record[] {
  const sense = senseOfDepths(reading, rows, holes)
  return reading.sift(rows, (row) => Object.assign(row, { depth: toDepth(row.depth, sense, row.holeId, holes) }))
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

export function readSamples(reading: Reading, holes: KnownHoles): Sample[] {
  const { property, value } = reading.columns
  const isLong = property !== undefined && value !== undefined
  const columns = isLong ? [value] : reading.layout.properties
  const names = reading.table.columns.map(({ header }) =>
    reading.table.hasHeader ? header.replace(/^'/, '') : `column ${header}`,
  )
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
    const values = columns.map((column) => measured(reading, row, column))
    if (values.every((one) => one === null)) throw new BadRow('it has no measured value')
    return { line: row.line, holeId, depth, values, name: isLong ? reading.requiredText(row, property) : undefined }
  })
  const samples: Sample[] = []
  for (const { holeId, depth, values, name } of atDepths(reading, rows, holes)) {
    values.forEach(
      (one, at) => one !== null && samples.push({ holeId, depth, property: name ?? names[columns[at]], value: one }),
    )
  }
  return samples
}

export function readWaterStrikes(reading: Reading, holes: KnownHoles): WaterStrike[] {
  const rows = reading.eachRow((row) => ({
    line: row.line,
    holeId: holes.idOf(writtenHoleId(reading, row)),
    depth: reading.requiredLength(row, reading.columns.water_depth),
  }))
  return atDepths(reading, rows, holes)
}
