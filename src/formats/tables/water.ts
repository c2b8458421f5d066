import { median } from 'd3-array'
import type { Piezometer, WaterReading, WaterStrike } from '../../boreholes/records.ts'
import { BadRow } from './cells.ts'
import { senseOfDepths, toDepth, toSignedDepth, type DepthSense } from './depths.ts'
import { writtenHoleId } from './positions.ts'
import { Reading, type KnownHoles } from './reading.ts'
import type { Row } from './sheet.ts'
import { matchField } from './vocabulary.ts'

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const DATE = /^(\d{1,4})[-/. ]+(\d{1,2}|[a-z]{3,})[-/., ]+(\d{1,4})(?:[T ]+(.+))?$/i
const TIME = /^(\d{1,2}):?(\d\d)(?::?\d\d(?:\.\d+)?)? ?([ap]m)?(?:Z|[-+][\d:]+)?$/i
/** Water that stands further from the collar than this, in metres or feet, is unusual. */
const USUAL_DEPTHS = [-3, 50]

export function readWaterStrikes(reading: Reading, holes: KnownHoles): WaterStrike[] {
  const rows = reading.eachRow((row) => ({
    line: row.line,
    holeId: holes.idOf(writtenHoleId(reading, row)),
    depth: reading.requiredLength(row, reading.columns.water_depth),
    roseTo: reading.length(row, reading.columns.rose_to),
  }))
  const sense = senseOfDepths(reading, rows, holes)
  return reading.mapSound(rows, ({ holeId, depth, roseTo }) => ({
    holeId,
    depth: toDepth(depth, sense, holeId, holes),
    roseTo: roseTo === null ? null : toSignedDepth(roseTo, sense, holeId, holes),
  }))
}

export function readPiezometers(reading: Reading, holes: KnownHoles): Piezometer[] {
  const { piezometer, zone_top, zone_base } = reading.columns
  return reading.eachRow((row) => {
    const [from, to] = [reading.requiredLength(row, zone_top), reading.requiredLength(row, zone_base)]
    if (to < from) throw new BadRow(`its base, ${to}, is above its top, ${from}`)
    return { holeId: holes.idOf(writtenHoleId(reading, row)), piezometer: reading.text(row, piezometer), from, to }
  })
}

/** AGS puts the day first. Elsewhere, some day past the twelfth must show the order. */
function isDayFirst(reading: Reading): boolean {
  const { table, columns, options } = reading
  if (options.dates || table.layout) return options.dates !== 'month-first'
  const dates = table.rows
    .map(({ cells }) => DATE.exec(String(cells[columns.date ?? -1])))
    .filter((parts) => parts !== null)
  const doubtful = dates.filter(
    ([, first, second]) => first.length < 3 && Number(second) > 0 && Number(first) !== Number(second),
  )
  const [dayFirst, monthFirst] = [1, 2].map((part) => doubtful.some((parts) => Number(parts[part]) > 12))
  if (doubtful.length === 0 || dayFirst !== monthFirst) return !monthFirst
  return reading.refuse(
    'date-order',
    `"${doubtful[0][0]}" may have the day or the month first.`,
    { when: 'If the day is', input: { dates: 'day-first' } },
    { when: 'If the month is', input: { dates: 'month-first' } },
  )
}

/** A cell that has lost its format shows the days since the end of 1899. */
function spreadsheetDate(written: string): string | undefined {
  if (!/^[2-6]\d{4}([.,]\d+)?$/.test(written)) return undefined
  const minutes = Math.round(1440 * Number(written.replace(',', '.')))
  return new Date(Date.UTC(1899, 11, 30, 0, minutes)).toISOString().slice(0, 16).replace('T00:00', '')
}

function timeOf(reading: Reading, row: Row, dayFirst: boolean): string {
  const written = reading.requiredText(row, reading.columns.date ?? -1)
  const [, first = '', second = '', third = '', clock] = DATE.exec(spreadsheetDate(written) ?? written) ?? []
  const named = MONTHS.indexOf(second.slice(0, 3).toLowerCase()) + 1
  const parts =
    first.length === 4
      ? [first, named || second, third]
      : dayFirst || named
        ? [third, named || second, first]
        : [third, first, second]
  const [year, month, day] = parts.map(Number)
  const [, hours = 0, minutes = 0, half] = TIME.exec(clock ?? reading.text(row, reading.columns.time) ?? '') ?? []
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours) % 24
  const date = new Date(Date.UTC(year < 50 ? 2000 + year : year, month - 1, day, hour, Number(minutes)))
  if (date.getUTCMonth() !== month - 1) throw new BadRow(`"${written}" is not a date`)
  return date.toISOString().slice(0, 16).replace('T00:00', '')
}

/** A "water level" is a depth to some and an elevation to others. Only one of the two may be likely. */
function senseOfReadings(reading: Reading, rows: WaterReading[], holes: KnownHoles): DepthSense {
  const { table, columns, options } = reading
  const { name, unit } = table.columns[columns.water_depth ?? -1] ?? {}
  if (name === undefined) return 'elevations'
  if (table.layout || /bg[ls]/i.test(unit) || !matchField('water_depth', name)?.doubtful)
    return (!table.layout && options.depths) || 'down'
  if (options.depths) return options.depths
  const asDepth = median(rows, ({ depth }) => depth) ?? 0
  const asLevel = median(rows, ({ holeId, depth }) => (holes.pathOf(holeId)?.collar[2] ?? NaN) - (depth ?? NaN))
  const [isDepth, isLevel] = [asDepth, asLevel ?? 0].map((depth) => depth > USUAL_DEPTHS[0] && depth < USUAL_DEPTHS[1])
  const fixes = [
    { when: 'If they are depths', input: { depths: 'down' } },
    { when: 'If they are elevations', input: { depths: 'elevations' } },
  ]
  const header = reading.header(columns.water_depth ?? -1)
  if (isDepth === isLevel) reading.refuse('depth-sense', `${header} may hold depths or elevations.`, ...fixes)
  reading.remark(
    'depth-sense',
    `${header} was taken to hold ${isDepth ? 'depths' : 'elevations'}.`,
    fixes[Number(isDepth)],
  )
  return isDepth ? 'down' : 'elevations'
}

export function readWaterReadings(reading: Reading, holes: KnownHoles): WaterReading[] {
  const { piezometer, water_depth, water_level = -1 } = reading.columns
  const [column, dayFirst] = [water_depth ?? water_level, isDayFirst(reading)]
  const rows = reading.eachRow((row) => ({
    line: row.line,
    holeId: holes.idOf(writtenHoleId(reading, row)),
    piezometer: reading.text(row, piezometer),
    time: timeOf(reading, row, dayFirst),
    depth: /^dry/i.test(String(row.cells[column])) ? null : reading.requiredLength(row, column),
  }))
  const sense = senseOfReadings(reading, rows, holes)
  return reading.mapSound(rows, (row) => ({
    ...row,
    depth: row.depth === null ? null : toSignedDepth(row.depth, sense, row.holeId, holes),
  }))
}
