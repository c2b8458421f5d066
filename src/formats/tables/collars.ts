import { median } from 'd3-array'
import type { Collar } from '../../boreholes/records.ts'
import { tidyLength } from '../../common/rounding.ts'
import { counted } from '../../common/text.ts'
import { BadRow } from './cells.ts'
import { hasPosition, isInDegrees, driftCheck, readPosition, writtenHoleId } from './positions.ts'
import type { Lined, Reading } from './reading.ts'
import type { Row } from './sheet.ts'

/** On a grid of no more than this width, a hole may really be at the origin. */
const LOCAL_GRID_WIDTH = 50_000

function readCollar(reading: Reading, row: Row): Lined<Collar> {
  const holeId = writtenHoleId(reading, row)
  const [x, y] = readPosition(reading, row)
  const [z, ground] = [reading.length(row, reading.columns.z), reading.length(row, reading.columns.ground)]
  return { line: row.line, holeId, x, y, z, ground }
}

export function readCollars(reading: Reading): Lined<Collar>[] {
  const firstLines = new Map<string, number>()
  const collars = reading.eachRow((row) => readCollar(reading, row))
  const usual = median(collars, ({ x, y }) => Math.hypot(x, y) || undefined) ?? 0
  const isFarFromOrigin = usual > (isInDegrees(reading) ? 1 : LOCAL_GRID_WIDTH)
  return reading.mapSound(collars, (collar) => {
    if (isFarFromOrigin && collar.x === 0 && collar.y === 0)
      throw new BadRow('its position is 0, 0, which stands for none')
    const first = firstLines.get(collar.holeId)
    if (first !== undefined)
      throw reading.repeated(`hole ${collar.holeId} is already on line ${first}, with other values`)
    firstLines.set(collar.holeId, collar.line)
    return collar
  })
}

interface Mention extends Lined<Collar> {
  from: number
  to: number
}

/** Where the elevation changes down a hole it is each row's own: of the top, the middle or the base. */
function collarLevel(reading: Reading, mentions: Mention[], share: number | undefined): number | null {
  const known = mentions.filter(({ z }) => z !== null)
  if (known.length === 0) return null
  if (share === undefined) {
    const levels = new Set(known.map(({ z }) => z))
    if (levels.size > 1)
      reading.note(
        known[0],
        'levels-differ',
        'the elevation differs between the rows of one hole, so the shallowest row’s was used.',
      )
    return known[0].z
  }
  return tidyLength(levelAbove(known[0], share))
}

function levelAbove({ z, from, to }: Mention, share: number): number {
  return (z ?? NaN) + from + (share && share * (to - from))
}

/** How far down its interval each row's elevation is taken; undefined where it is the collar's. */
function elevationShare(holes: Mention[][]): number | undefined {
  const deep = holes.filter((mentions) => mentions.length > 1 && mentions[0].z !== mentions[1].z)
  const agree = (share: number): boolean =>
    deep.filter(([first, second]) => Math.abs(levelAbove(first, share) - levelAbove(second, share)) < 0.06).length >
    deep.length / 2
  return deep.length > holes.filter((mentions) => mentions.length > 1).length / 2 ? [0, 0.5, 1].find(agree) : undefined
}

/** What each sound row says of its hole. With `levels`, the elevation comes from that column. */
function readMentions(reading: Reading, levels: number | undefined): Mention[] {
  const { from, to, depth, top_level, base_level } = reading.columns
  const checkDrift = driftCheck(reading)
  const mention = (row: Row): Mention => {
    reading.assertFits(row)
    const { line, holeId, x, y, z, ground } = readCollar(reading, row)
    const [top, base] = [reading.length(row, from ?? depth ?? top_level), reading.length(row, to ?? base_level)]
    checkDrift(holeId, line, [x, y], top || (base ?? 0))
    return { line, holeId, x, y, z: z ?? reading.length(row, levels), ground, from: top ?? NaN, to: base ?? NaN }
  }
  const placed = reading.table.rows.filter((row) => hasPosition(reading, row))
  return reading.mapSound(placed, mention, () => {})
}

/** The collars that a table of logs, tops or samples gives on its rows. Its bad rows are reported with the rest. */
export function collarsOnRows(reading: Reading): Lined<Collar>[] {
  const { z, ground, from, depth, top_level } = reading.columns
  const hasLevel = z !== undefined || ground !== undefined
  const levelsAreTops = !hasLevel && top_level !== undefined && (from ?? depth) !== undefined
  const mentions = readMentions(reading, levelsAreTops ? top_level : undefined)
  const holes = [...Map.groupBy(mentions, ({ holeId }) => holeId).values()]
  const byLevel = top_level !== undefined && (from ?? depth) === undefined
  const sign = byLevel || mentions.filter((mention) => mention.from > mention.to).length > mentions.length / 2 ? -1 : 1
  for (const hole of holes) hole.sort((a, b) => sign * (a.from - b.from) || 0)
  const share = levelsAreTops ? 0 : sign > 0 ? elevationShare(holes) : undefined
  if (share !== undefined)
    reading.remark(
      'levels-of-rows',
      'The elevations are those of the rows, so each collar’s level was worked out from them.',
    )
  // A log in elevations needs no collar level: measured from its own top, every interval lies where the file says.
  const isInLevels =
    byLevel ||
    (sign < 0 && holes.filter((hole) => hole[0].from === 0 || hole.at(-1)?.to === 0).length <= holes.length / 2)
  if (!hasLevel && isInLevels) {
    for (const [first] of holes) first.z = Number.isNaN(first.from) ? null : first.from
    reading.remark(
      'no-collar-levels',
      'No column gives the collars’ levels, so depths are measured from the top of each log.',
    )
  }
  const wandering = holes.filter((hole) => hole.some(({ x, y }) => x !== hole[0].x || y !== hole[0].y))
  if (wandering.length > 0) {
    reading.remark(
      'positions-differ',
      `The position differs between the rows of ${counted(wandering.length, 'hole')} (first ${wandering[0][0].holeId}). ` +
        'The shallowest row’s was used; import a survey for a hole that is inclined.',
    )
  }
  return holes.map((hole) => {
    const { line, holeId, x, y } = hole[0]
    return { line, holeId, x, y, z: collarLevel(reading, hole, share), ground: hole[0].ground }
  })
}
