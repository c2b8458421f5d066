// Where a piece of interpretation says one thing and a log another. The model follows the log.
import { bisectLeft } from 'd3-array'
import KDBush from 'kdbush'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import { clamp } from '../common/clamp.ts'
import { planOf, type Point3 } from '../geometry/points.ts'
import { distancesAlong, nearestOnLine } from '../geometry/polyline.ts'
import { spansAt } from '../geometry/rings.ts'
import { extentAround, widened } from '../geometry/extent.ts'
import type { ModelInputs } from './inputs.ts'
import { toleranceOf, type Piece } from './pieces.ts'

/** Farther from a hole than this, any level is a matter of opinion. Nearer, a contact may slope away at 45°. */
const NEAR_METRES = 25

export interface Contradiction {
  holeId: string
  /** Completes "Hole A …". */
  logs: string
}

/** The points between which a hole has the top of a stratum. Either may be missing. */
function bracketOf({ path, intervals }: Hole, stratum: string, order: string[]): { upper?: Point3; lower?: Point3 } {
  const rank = order.indexOf(stratum)
  const ranked = intervals.filter(
    (interval) => interval.stratum === stratum || (rank >= 0 && order.includes(interval.stratum ?? '')),
  )
  const first = ranked.findIndex((interval) => order.indexOf(interval.stratum ?? '') >= rank)
  const younger = first < 0 ? ranked.at(-1) : ranked[first - 1]
  return {
    upper: younger && positionAt(path, younger.to),
    lower: ranked[first] && positionAt(path, ranked[first].from),
  }
}

/** Gives a check of one piece. `order` lists the layered strata, youngest first. */
export function contradictionFinder(
  { holes, picks, metre, verticalScale }: ModelInputs,
  order: string[],
): (piece: Piece) => Contradiction[] {
  const near = NEAR_METRES * metre * verticalScale
  const index = new KDBush(holes.length)
  for (const { path } of holes) index.add(path.collar[0], path.collar[1])
  index.finish()
  const inclined = holes.filter(({ path }) => path.stations.length > 0)

  const topsOf = Map.groupBy(picks, ({ holeId }) => holeId)

  function ofLine(hole: Hole, piece: Piece): string | undefined {
    const {
      stratum,
      paths: [path],
      lies = 'at',
      kind,
    } = piece
    const { x, y, z } = topsOf.get(hole.id)?.find((pick) => pick.stratum === stratum && !pick.isBase) ?? {}
    const picked = z === undefined ? undefined : ([x, y, z] as Point3)
    const { upper = picked, lower = picked } = picked ? {} : bracketOf(hole, stratum as string, order)
    const misses = (point: Point3 | undefined, sign: number): boolean => {
      if (!point) return false
      const { offset, level } = nearestWithLevel(path, point)
      const drawn = kind === 'contact' ? hole.path.collar[2] : level
      return offset <= near && sign * (drawn - point[2]) > toleranceOf(piece, metre) + offset / verticalScale
    }
    const levelOf = (point?: Point3): number => Number(point?.[2].toFixed(2))
    if (lies !== 'below' && misses(upper, 1)) return `has younger ground than ${stratum} down to ${levelOf(upper)}`
    return lies !== 'above' && misses(lower, -1)
      ? `is in ${stratum} or older ground from ${levelOf(lower)} down`
      : undefined
  }

  function ofArea({ path: { collar }, intervals }: Hole, piece: Piece): string | undefined {
    const isInside = spansAt(piece.paths.map(planOf), collar[1]).some(
      ([west, east]) => west <= collar[0] && collar[0] <= east,
    )
    const isLogged = intervals.some(({ stratum }) => stratum === piece.stratum)
    if (piece.kind === 'limit') return !isInside && isLogged ? `logs ${piece.stratum} outside the limit` : undefined
    const shallow = intervals.filter(({ from, stratum }) => stratum !== null && from <= toleranceOf(piece, metre))
    const differs = shallow.length > 0 && shallow.every(({ stratum }) => stratum !== piece.stratum)
    return isInside && differs ? `logs ${shallow[0].stratum} at the ground` : undefined
  }

  return (piece) => {
    const extent = extentAround(piece.paths.flatMap(planOf))
    if (!extent || !piece.enabled || piece.kind === 'dip') return []
    const nearby = new Set([...index.range(...widened(extent, near)).map((at) => holes[at]), ...inclined])
    const check = piece.kind === 'control' || piece.kind === 'contact' ? ofLine : ofArea
    return (piece.kind === 'limit' ? holes : [...nearby]).flatMap((hole) => {
      const logs = check(hole, piece)
      return logs === undefined ? [] : { holeId: hole.id, logs }
    })
  }
}

function nearestWithLevel(path: Point3[], [x, y]: Point3): { offset: number; level: number } {
  if (path.length === 1) return { offset: Math.hypot(path[0][0] - x, path[0][1] - y), level: path[0][2] }
  const line = planOf(path)
  const { along } = nearestOnLine(line, [x, y])
  const distances = distancesAlong(line)
  const to = clamp(bisectLeft(distances, along), 1, path.length - 1)
  const share = clamp((along - distances[to - 1]) / (distances[to] - distances[to - 1]) || 0, 0, 1)
  const [east, north, level] = path[to].map((value, axis) => path[to - 1][axis] + share * (value - path[to - 1][axis]))
  return { offset: Math.hypot(east - x, north - y), level }
}
