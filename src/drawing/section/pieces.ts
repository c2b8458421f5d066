// Interpretation on a section. It is drawn in the accent colour, which nothing logged or modelled has.
import { RADIANS, planOf, type Point2 } from '../../geometry/points.ts'
import { bearingAlong, crossingsOf, lineLength, nearestOnLine, pointAlong } from '../../geometry/polyline.ts'
import { pieceTitle } from '../../model/piece-kinds.ts'
import type { StoredPiece } from '../../model/pieces.ts'
import { gradeOf } from '../../model/works/works.ts'
import type { Look, Mark } from '../drawing.ts'
import { circle, group, line, segment, arrowhead } from '../marks.ts'
import type { SectionFrame } from './frame.ts'
import type { PieceCut } from './section.ts'

/** A control this near the line, as a share of its length, was drawn on it. */
const ON_LINE = 1e-4

const DIP_TICK = 11

export const CONTROL_PEN: Look = { stroke: 'accent', strokeWidth: 2.2 }

export function cutPieces(
  pieces: (Pick<
    StoredPiece,
    'id' | 'kind' | 'stratum' | 'paths' | 'lies' | 'dip' | 'dipDirection' | 'enabled' | 'note'
  > & { contradicts: string[] })[],
  section: Point2[],
  buffer: number,
  groundAt: (x: number, y: number) => number,
  verticalScale: number,
): PieceCut[] {
  return pieces.flatMap((piece): PieceCut[] => {
    const {
      id,
      kind,
      stratum,
      paths: [path],
      lies = 'at',
      dip = 0,
      dipDirection = 0,
      enabled,
      contradicts,
    } = piece
    if (kind !== 'control' && kind !== 'dip' && kind !== 'contact') return []
    const title = [
      pieceTitle(piece),
      piece.note ?? [],
      contradicts.length > 0 ? `Contradicts ${contradicts.join(', ')}` : [],
    ]
      .flat()
      .join('\n')
    const shared = { id, stratum, lies, enabled, title, isFlagged: contradicts.length > 0, isOnLine: false }
    const places = path.map((point) => nearestOnLine(section, point))
    const points = path.map(([x, y, z], at): Point2 => [places[at].along, Number.isNaN(z) ? groundAt(x, y) : z])
    const farthest = places.reduce((most, { offset }) => Math.max(most, Math.abs(offset)), 0)
    if (kind === 'control' && farthest <= ON_LINE * lineLength(section)) return [{ ...shared, points, isOnLine: true }]
    const plan = planOf(path)
    const crossings = crossingsOf(plan, section).map(({ along }): PieceCut => {
      const at = pointAlong(plan, along)
      return {
        ...shared,
        points: [[nearestOnLine(section, at).along, kind === 'contact' ? groundAt(...at) : gradeOf(path)(along)]],
      }
    })
    if (crossings.length > 0 || kind === 'contact' || farthest > buffer) return crossings
    const across = (dipDirection - bearingAlong(section, places[0].along)) * RADIANS
    return [
      {
        ...shared,
        points,
        slope: kind === 'dip' ? (-Math.tan(dip * RADIANS) * Math.cos(across)) / verticalScale : undefined,
      },
    ]
  })
}

/** A ring where the top passes through, and an arrowhead towards it where it lies above or below. */
export function controlSymbol([x, y]: Point2, lies: PieceCut['lies'], look: Look): Mark {
  const pen = { ...look, strokeWidth: 1.5, dash: undefined, fill: 'paper' }
  const tip = lies === 'above' ? -7 : 7
  return lies === 'at' ? circle([x, y], 3.2, pen) : arrowhead([x, y + tip], 4, tip, pen)
}

export function pieceMarks(
  { points, slope, lies, enabled, isFlagged, title }: PieceCut,
  { toPixel }: SectionFrame,
  isSelected: boolean,
): Mark {
  const pixels = points.map(toPixel)
  const pen: Look = { ...CONTROL_PEN, stroke: isSelected ? 'highlight' : isFlagged ? 'fault' : 'accent', title }
  const opacity = enabled ? undefined : 0.35
  if (slope === undefined) {
    const stroke =
      pixels.length > 1 ? [line(pixels, { stroke: 'paper', strokeWidth: 4, opacity: 0.7 }), line(pixels, pen)] : []
    return group([...stroke, ...pixels.map((pixel) => controlSymbol(pixel, lies, pen))], { opacity })
  }
  const [[x, y], [aheadX, aheadY]] = [pixels[0], toPixel([points[0][0] + 1, points[0][1] + slope])]
  const reach = (DIP_TICK * (slope > 0 ? -1 : 1)) / Math.hypot(aheadX - x, aheadY - y)
  return group(
    [
      segment([x, y], [x + reach * (aheadX - x), y + reach * (aheadY - y)], { ...pen, strokeWidth: 1.5 }),
      circle([x, y], 2, { fill: pen.stroke, title }),
    ],
    { opacity },
  )
}
