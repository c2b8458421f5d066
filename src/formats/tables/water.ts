import { median } from 'd3-array'
import type { Piezometer, WaterReading, WaterStrike } from '../../boreholes/records.ts'
import { BadRow } from './cells.ts'
import { isDayFirst, timeOf } from './dates.ts'
import { senseOfDepths, toDepth, toSignedDepth, senseOfSpans, type DepthSense } from './depths.ts'
import { writtenHoleId } from './positions.ts'
import { Reading, type KnownHoles } from './reading.ts'
import { matchField } from './vocabulary.ts'

/** Water that stands further from the collar than this, in metres or feet, is unusual. */
const USUAL_DEPTHS = [-3, 50]

export function readWaterStrikes(reading: Reading, holes: KnownHoles): WaterStrike[] {
  const { water_depth, rose_to = -1 } = reading.columns
  const rows = reading.eachRow((row) => ({
    line: row.line,
    holeId: holes.idOf(writtenHoleId(reading, row)),
    depth: reading.requiredLength(row, water_depth),
    roseTo: reading.optionalNumber(row, rose_to) === null ? null : reading.length(row, rose_to),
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
  const zones = reading.eachRow((row) => ({
    line: row.line,
    holeId: holes.idOf(writtenHoleId(reading, row)),
    piezometer: reading.text(row, piezometer),
    from: reading.requiredLength(row, zone_top),
    to: reading.requiredLength(row, zone_base),
  }))
  const sense = senseOfSpans(reading, zones, holes)
  return reading.mapSound(zones, ({ line: _line, ...zone }) => {
    const [from, to] = [zone.from, zone.to].map((end) => toDepth(end, sense, zone.holeId, holes))
    if (to < from) throw new BadRow(`its base, ${zone.to}, is above its top, ${zone.from}`)
    return { ...zone, from, to }
  })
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
