// Control points and dips, one to a row.
import { positionAt } from '../../boreholes/path.ts'
import type { Point3 } from '../../geometry/points.ts'
import type { Piece } from '../../model/pieces.ts'
import { BadRow } from './cells.ts'
import { toDepth } from './depths.ts'
import { readPosition, writtenHoleId } from './positions.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'

export type PieceRow = Lined<
  Omit<Piece, 'paths' | 'source'> & { x: number; y: number; z: number; holeId: null; path: string | null }
>

export function liesOf(text: string | null | undefined): Piece['lies'] {
  return (['at', 'above', 'below'] as const).find((word) => word === (text?.toLowerCase() ?? 'at'))
}

/** Spreadsheets write true and false in the user's language. Undefined for any other word. */
export function isSwitchedOn(text: string | null): boolean | undefined {
  if (/^(0|n|no|f|false|off|falsch|faux|falso|onwaar|fałsz|ложь)$/i.test(text ?? '')) return false
  return /^(-?1|y|yes|t|true|on|x|wahr|vrai|verdade[ri]+o|vero|waar|prawda|истина)$/i.test(text ?? '1') || undefined
}

/** Strike follows the right-hand rule. */
export function directionOfStrike(strike: number): number {
  return strike < 0 || strike > 360 ? NaN : (strike + 90) % 360
}

/** A dip from core is placed by its hole and depth, and so needs `holes`. */
export function readPieceRows(reading: Reading, holes?: KnownHoles): PieceRow[] {
  const { columns } = reading
  const isDips = reading.layout.kind === 'dips'
  if (isDips && columns.azimuth === undefined)
    reading.remark('strike', 'Strikes were read by the right-hand rule: the beds dip to the right of them.')
  return reading.eachRow((row): PieceRow => {
    const position = (): number[] => {
      if (!holes) return [...readPosition(reading, row), reading.length(row, columns.z) ?? NaN]
      const holeId = holes.idOf(writtenHoleId(reading, row))
      const path = holes.pathOf(holeId)
      if (!path) throw new BadRow(`hole ${holeId} has no collar`)
      return positionAt(
        path,
        toDepth(reading.requiredLength(row, columns.depth), reading.options.depths ?? 'down', holeId, holes),
      )
    }
    const [x, y, z] = position()
    const enabled = isSwitchedOn(reading.text(row, columns.enabled))
    if (enabled === undefined) throw new BadRow(`${reading.header(columns.enabled ?? -1)} must be "yes" or "no"`)
    const shared = {
      line: row.line,
      x,
      y,
      z,
      holeId: null,
      path: reading.text(row, columns.line),
      stratum: reading.text(row, isDips ? columns.stratum : columns.top_of),
      tolerance: reading.number(row, columns.tolerance),
      note: reading.text(row, columns.note),
      enabled,
    }
    if (!isDips) {
      const lies = liesOf(reading.text(row, columns.lies))
      if (!lies) throw new BadRow(`${reading.header(columns.lies ?? -1)} must be "at", "above" or "below"`)
      return { ...shared, kind: 'control', lies }
    }
    if ((reading.number(row, columns.polarity) ?? 1) < 0)
      reading.remark(
        'overturned',
        'The model has no overturned beds, so those of negative polarity count as the right way up.',
      )
    const dipDirection =
      columns.azimuth === undefined
        ? directionOfStrike(reading.requiredNumber(row, columns.strike ?? -1))
        : reading.requiredNumber(row, columns.azimuth)
    return { ...shared, kind: 'dip', dip: reading.requiredNumber(row, columns.dip ?? -1), dipDirection }
  })
}

/** Control points that name one line, and one stratum, are the points of that line. */
export function joinPieceRows(rows: PieceRow[], source: string, rowName = 'line'): (Piece & { place: string })[] {
  const lines = Map.groupBy(rows, (row) =>
    row.path === null || row.kind === 'dip' ? row : `${row.path}\n${row.stratum}`,
  )
  return Array.from(lines.values(), (points) => {
    const { line, x: _x, y: _y, z: _z, holeId: _holeId, path: _path, ...piece } = points[0]
    return {
      ...piece,
      paths: [points.map(({ x, y, z }): Point3 => [x, y, z])],
      source,
      place: `${source}, ${rowName} ${line}`,
    }
  })
}
