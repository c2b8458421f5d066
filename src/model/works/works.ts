// What is to be built, and the ground that it takes out.
import { sum, pairs } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { pointText } from '../../common/text.ts'
import { selfCrossing } from '../../geometry/overlaps.ts'
import { movedOn, planOf, withoutRepeats, twiceArea, type Point2, type Point3 } from '../../geometry/points.ts'
import { bearingAlong, distancesAlong, nearestOnLine, pointAlong, valueOn } from '../../geometry/polyline.ts'
import { isInside } from '../../geometry/rings.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { meshLevels } from './design-surface.ts'

/** Its sides slope out from the outline of its floor, `batter` across for one up. */
export interface Excavation {
  kind: 'excavation'
  outline: Point2[]
  floor: number
  batter: number
}

/** All that lies above a surface is dug out, or all that lies inside a closed mesh. */
export interface DesignSurface {
  kind: 'surface'
  mesh: TriangleMesh
  isClosed: boolean
}

/** `line` is a tunnel's axis or the middle of a road's formation, and `start` the chainage of its first point. */
export type Alignment = { line: Point3[]; start: number } & (
  | { kind: 'tunnel'; diameter: number }
  | { kind: 'road'; width: number; batter: number }
)

export type WorksShape = Excavation | DesignSurface | Alignment

export type Works = WorksShape & { name: string }

/** The levels between which the ground is dug out. An open cut has no roof, and its `high` is infinite. */
export type DugSpan = [low: number, high: number]

export function isAlignment(shape: WorksShape): shape is Alignment {
  return shape.kind === 'tunnel' || shape.kind === 'road'
}

export function uncrossed(points: Point2[]): Point2[] {
  const outline = withoutRepeats([...points, ...points.slice(0, 1)]).slice(0, -1)
  const crossing = selfCrossing([outline])
  if (crossing)
    throw new UserError(
      'crossed-outline',
      `The outline crosses itself at ${pointText(crossing)}. Give its corners in order around it.`,
      { values: { at: crossing } },
    )
  return outline
}

/** Anticlockwise. */
export function checkedOutline(points: Point2[]): Point2[] {
  const outline = uncrossed(points)
  const area = sum(pairs(outline), ([from, to]) => twiceArea(outline[0], from, to))
  if (Math.abs(area) < 1e-6)
    throw new UserError('empty-outline', 'An outline needs three corners that are not in a line.')
  return area > 0 ? outline : outline.toReversed()
}

export function checkedAlignment(points: Point3[]): Point3[] {
  const line = withoutRepeats(points)
  if (line.length < 2) throw new UserError('short-line', 'An alignment needs at least two different points.')
  return line
}

/** The design level at a distance along an alignment. */
export function gradeOf(line: Point3[]): (along: number) => number {
  const profile = distancesAlong(planOf(line)).map((along, at): Point2 => [along, line[at][2]])
  return (along) => valueOn(profile, along)
}

/** `verticalScale` brings elevations to the unit of x and y, in which diameters and widths are. */
export function cutAcross(alignment: Alignment, grade: number, offset: number, verticalScale: number): DugSpan | null {
  if (alignment.kind === 'tunnel') {
    const half = Math.sqrt((alignment.diameter / 2) ** 2 - offset ** 2) / verticalScale
    return half > 0 ? [grade - half, grade + half] : null
  }
  return battered(grade, Math.abs(offset) - alignment.width / 2, alignment.batter * verticalScale)
}

function battered(floor: number, outside: number, run: number): DugSpan | null {
  return outside <= 0 ? [floor, Infinity] : run > 0 ? [floor + outside / run, Infinity] : null
}

/** The cuts at any place, from the lowest up. Battered sides rise without end, so most of a cut may be in the air. */
export function cutsOf(shape: WorksShape, verticalScale: number): (x: number, y: number) => DugSpan[] {
  const listed = (cut: DugSpan | null): DugSpan[] => (cut ? [cut] : [])
  if (shape.kind === 'surface') {
    const levelsAt = meshLevels(shape.mesh)
    return (x, y) =>
      levelsAt(x, y).flatMap((level, at, levels): DugSpan[] =>
        at % 2 ? [] : [[level, levels[at + 1] ?? (shape.isClosed ? level : Infinity)]],
      )
  }
  if (shape.kind === 'excavation') {
    const { outline, floor, batter } = shape
    const closed = [...outline, outline[0]]
    return (x, y) =>
      listed(
        battered(
          floor,
          isInside([outline], x, y) ? 0 : Math.abs(nearestOnLine(closed, [x, y]).offset),
          batter * verticalScale,
        ),
      )
  }
  const [plan, grade] = [planOf(shape.line), gradeOf(shape.line)]
  const ends = [plan.slice(0, 2), plan.slice(-2).reverse()]
  const length = distancesAlong(plan)[plan.length - 1]
  return (x, y) => {
    const { along, offset } = nearestOnLine(plan, [x, y])
    // Its ends are square.
    const [[endX, endY], [nextX, nextY]] = ends[along < length / 2 ? 0 : 1]
    const isPast =
      (along === 0 || along >= length - 1e-9) && (x - endX) * (nextX - endX) + (y - endY) * (nextY - endY) < -1e-6
    return isPast ? [] : listed(cutAcross(shape, grade(along), offset, verticalScale))
  }
}

/** A line square across an alignment, from its left to its right. */
export function lineAcross(line: Point3[], along: number, reach: number): Point2[] {
  const plan = planOf(line)
  const bearing = bearingAlong(plan, along)
  return [-90, 90].map((turn) => movedOn(pointAlong(plan, along), bearing + turn, reach))
}
