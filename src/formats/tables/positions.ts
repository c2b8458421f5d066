import { remembered } from '../../common/remembered.ts'
import { METRES_PER } from '../../common/units.ts'
import { planDistance, type Point2 } from '../../geometry/points.ts'
import { BadRow } from './cells.ts'
import { isBlank } from './numbers.ts'
import type { Reading } from './reading.ts'
import type { Row } from './sheet.ts'

const PART = String.raw`(\d+(?:[.,]\d+)?)`
/** 55°51'30"N, 4:15:02.1 W and -4 15 02. */
const SEXAGESIMAL = new RegExp(
  String.raw`^([-+NSEW]?)\s*${PART}(?:[°º:\s]+${PART}(?:['′’:\s]+${PART})?)?[°º'′’"″”\s]*([NSEW]?)$`,
  'i',
)

function degrees(reading: Reading, row: Row, column: number): number {
  const cell = String(row.cells[column] ?? '')
  const [, before, ...rest] = SEXAGESIMAL.exec(cell) ?? []
  if (before === undefined) return reading.requiredNumber(row, column)
  const [whole, minutes, seconds] = rest.slice(0, 3).map((part) => Number(part?.replace(',', '.') ?? 0))
  if (minutes >= 60 || seconds > 60) throw new BadRow(`${reading.header(column)} is "${cell}", which is not an angle`)
  return (/[-SW]/i.test(before + rest[3]) ? -1 : 1) * (whole + minutes / 60 + seconds / 3600)
}

export function isPlaced({ columns }: Reading): boolean {
  return 'x' in columns || 'longitude' in columns
}

export function isInDegrees({ columns }: Reading): boolean {
  return !('x' in columns && 'y' in columns)
}

export function positionColumns(reading: Reading): [east: number, north: number] {
  const { x = -1, y = -1, longitude = -1, latitude = -1 } = reading.columns
  const [first, second] = isInDegrees(reading) ? [longitude, latitude] : [x, y]
  return reading.options.axes === 'north-east' ? [second, first] : [first, second]
}

export function hasPosition(reading: Reading, { cells }: Row): boolean {
  return !positionColumns(reading).every((column) => isBlank(cells[column]))
}

/** In the file's own coordinates, eastward first. */
export function readPosition(reading: Reading, row: Row): Point2 {
  const [east, north] = positionColumns(reading)
  if (isInDegrees(reading)) return [degrees(reading, row, east), degrees(reading, row, north)]
  return [reading.requiredNumber(row, east), reading.requiredNumber(row, north)]
}

/** No resurvey moves a hole this far, in metres or feet. */
export const FAR = 100
const METRES_PER_DEGREE = 111_000

/** Gives a check that rejects a row further from its hole's first than its depth explains: an ID used twice. */
export function driftCheck(reading: Reading): (holeId: string, line: number, position: Point2, depth: number) => void {
  const firsts = new Map<string, { line: number; position: Point2; depth: number }>()
  const scale = isInDegrees(reading) ? METRES_PER_DEGREE : 1
  return (holeId, line, position, depth) => {
    const first = remembered(firsts, holeId, () => ({ line, position, depth }))
    const away = scale * planDistance(position, first.position)
    // The depths may be in metres and the positions in feet.
    if (away > FAR + (Math.abs(depth || 0) + Math.abs(first.depth || 0)) / METRES_PER.ft)
      throw new BadRow(`hole ${holeId} is somewhere else on line ${first.line}, so this one needs an ID of its own`)
  }
}

/** A flat table with no IDs tells its holes apart by their positions. */
export function writtenHoleId(reading: Reading, row: Row): string {
  const { hole_id } = reading.columns
  return hole_id === undefined ? readPosition(reading, row).join(' ') : reading.requiredText(row, hole_id)
}
