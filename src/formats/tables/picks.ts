import type { StoredPick } from '../../boreholes/records.ts'
import { topPosition } from '../../boreholes/tops.ts'
import { bareName } from '../../common/file-names.ts'
import { BadRow } from './cells.ts'
import { senseOfDepths, toDepth } from './depths.ts'
import { isStacked } from './kinds.ts'
import { roughNumber } from './numbers.ts'
import { positionColumns, readPosition, writtenHoleId } from './positions.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'

/** What a depth below sea level is multiplied by to make an elevation. Some programs have done so already. */
function subseaSign(reading: Reading, column: number): number {
  const { sample } = reading.table.columns[column]
  const sign = sample.filter((cell) => roughNumber(cell) < 0).length > sample.length / 2 ? 1 : -1
  const taken = `${reading.header(column)} was taken as`
  const asLevel = { when: 'If it is an elevation', input: { map: { z: reading.table.columns[column].header } } }
  if (sign < 0) reading.remark('subsea', `${taken} a depth below the datum.`, asLevel)
  else reading.remark('subsea', `${taken} an elevation, as it is mostly negative.`)
  return sign
}

/** One horizon has one level at each place. Several are several horizons, or samples down holes. */
function assertOneSurface(reading: Reading): void {
  const { table, columns } = reading
  if (!isStacked(table, positionColumns(reading), columns.z ?? columns.subsea)) return
  reading.refuse(
    'stacked-picks',
    'it has several levels at each position, so it is not one horizon.',
    { when: 'If a column names the horizons', input: { map: { horizon: null } } },
    { when: 'If it is a log', input: { as: 'flat', map: { lithology: null } } },
  )
}

export function readPicks(reading: Reading): Lined<StoredPick>[] {
  const { z, subsea = -1, horizon, hole_id } = reading.columns
  const { file, name } = reading.table
  const onlyHorizon = name ?? bareName(file)
  if (horizon === undefined) {
    assertOneSurface(reading)
    reading.remark('no-horizon', `No column names the horizon, so it is called "${onlyHorizon}".`, {
      when: 'If one does',
      input: { map: { horizon: null } },
    })
  }
  const sign = z === undefined ? subseaSign(reading, subsea) : reading.options.depths === 'down' ? -1 : 1
  return reading.eachRow((row) => {
    const [x, y] = readPosition(reading, row)
    return {
      line: row.line,
      x,
      y,
      z: sign * reading.requiredLength(row, z ?? subsea) + 0,
      horizon: horizon === undefined ? onlyHorizon : reading.requiredText(row, horizon),
      holeId: reading.text(row, hole_id),
      depth: null,
      keeps: null,
    }
  })
}

/** One top to a row, or one row to a hole with a column for each horizon. */
export function readTops(reading: Reading, holes: KnownHoles): StoredPick[] {
  const { horizon, depth, top_level, subsea } = reading.columns
  const isWide = horizon === undefined
  const column = depth ?? top_level ?? subsea
  const sign = !isWide && subsea !== undefined && column === subsea ? subseaSign(reading, subsea) : 1
  const rows = reading.eachRow((row) => {
    const holeId = holes.idOf(writtenHoleId(reading, row))
    const tops = isWide
      ? reading.layout.properties.flatMap((at) => {
          const value = reading.length(row, at)
          return value === null ? [] : [{ holeId, horizon: reading.table.columns[at].header, depth: value }]
        })
      : [{ holeId, horizon: reading.requiredText(row, horizon), depth: sign * reading.requiredLength(row, column) }]
    if (tops.length === 0) throw new BadRow('it has no tops')
    return { line: row.line, holeId, tops }
  })
  const sense =
    isWide || column === depth
      ? senseOfDepths(
          reading,
          rows.flatMap(({ tops }) => tops),
          holes,
        )
      : 'elevations'
  const keeps = sense === 'elevations' ? 'level' : 'depth'
  const located = reading.mapSound(rows, ({ holeId, tops }) => {
    const path = holes.pathOf(holeId)
    if (!path) throw new BadRow(`hole ${holeId} has no collar`)
    return tops.map((top): StoredPick => {
      const down = keeps === 'depth' ? toDepth(top.depth, sense, holeId, holes) : null
      const [x, y, z] = topPosition(path, down, top.depth)
      if (Number.isNaN(z)) throw new BadRow(`the collar of ${holeId} has no level to measure from`)
      return { x, y, z, horizon: top.horizon, holeId, depth: down, keeps }
    })
  })
  return located.flat()
}
