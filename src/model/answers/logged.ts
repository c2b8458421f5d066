import { sum } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import type { Interval } from '../../boreholes/records.ts'
import type { Point3 } from '../../geometry/points.ts'
import type { StratumPick, StratumRank } from '../inputs.ts'
import { holds, liesBelow, type MapUnit } from './map-units.ts'
import type { Quantity } from './measures.ts'

/** What a hole or a pick shows of a map unit. */
export interface LoggedMeasure {
  holeId: string | null
  quantity: Quantity
  logged: number
  at: Point3
}

/** A contact counts only where the log shows other rock right against it, so not at a gap or the hole's end. */
export function loggedMeasures(
  { id: holeId, path, ground, intervals }: Hole,
  unit: MapUnit,
  order: StratumRank[],
): LoggedMeasure[] {
  const kind = unit.strata.length > 0 ? 'stratum' : 'lithology'
  const isOther = (interval?: Interval): boolean => !!interval && interval[kind] !== null && !holds(unit, interval)
  const inside = intervals.filter((interval) => holds(unit, interval))
  if (inside.length === 0) {
    const isAbsent =
      intervals.length > 0 && intervals.every(isOther) && liesBelow(unit, intervals[intervals.length - 1], order)
    return isAbsent ? [{ holeId, quantity: 'thickness', logged: 0, at: path.collar }] : []
  }
  const [first, last] = [inside[0], inside[inside.length - 1]]
  const [top, base] = [positionAt(path, first.from), positionAt(path, last.to)]
  const isBuried = isOther(intervals.find(({ to }) => to === first.from))
  const hasTop = isBuried || first.from === 0
  const hasBase = isOther(intervals.find(({ from }) => from === last.to))
  const thickness = sum(inside, ({ from, to }) => positionAt(path, from)[2] - positionAt(path, to)[2])
  const all: (LoggedMeasure | false)[] = [
    hasTop && { holeId, quantity: 'top', logged: top[2], at: top },
    isBuried && { holeId, quantity: 'depth', logged: (ground ?? path.collar[2]) - top[2], at: top },
    hasTop && hasBase && { holeId, quantity: 'thickness', logged: thickness, at: top },
    hasBase && { holeId, quantity: 'base', logged: base[2], at: base },
  ]
  return all.filter((measure) => measure !== false)
}

/** What the picks show of a unit. Its base is the top of the next stratum, and a hole that has both gives a thickness. */
export function pickedMeasures(
  picks: StratumPick[],
  unit: MapUnit,
  order: StratumRank[],
  ground: (x: number, y: number) => number,
): LoggedMeasure[] {
  const strata = order.filter(({ intrusion }) => !intrusion).map(({ stratum }) => stratum)
  const ranks = unit.strata.map((stratum) => strata.indexOf(stratum)).filter((rank) => rank >= 0)
  const on = (surface: number): StratumPick[] =>
    picks.filter(({ stratum, isBase }) => strata.indexOf(stratum) + Number(isBase) === surface)
  const [tops, bases] = [on(Math.min(...ranks)), on(Math.max(...ranks) + 1)]
  const baseIn = new Map(bases.map(({ holeId, z }) => [holeId, z]))
  const measureOf = (quantity: Quantity, { holeId, x, y, z }: StratumPick, logged = z): LoggedMeasure => ({
    holeId,
    quantity,
    logged,
    at: [x, y, z],
  })
  return [
    ...tops.flatMap((pick) => [measureOf('top', pick), measureOf('depth', pick, ground(pick.x, pick.y) - pick.z)]),
    ...bases.map((pick) => measureOf('base', pick)),
    ...tops
      .filter(({ holeId }) => holeId !== null && baseIn.has(holeId))
      .map((pick) => measureOf('thickness', pick, pick.z - (baseIn.get(pick.holeId) as number))),
  ]
}

/** A hole that stopped above a unit shows that its top is lower, and its depth greater. */
export function stoppedShort(
  { id: holeId, path, ground, intervals }: Hole,
  unit: MapUnit,
  order: StratumRank[],
): (LoggedMeasure & { sign: string })[] {
  const last = intervals.findLast(({ stratum }) => stratum !== null)
  if (!last || intervals.some((interval) => holds(unit, interval)) || liesBelow(unit, last, order)) return []
  const at = positionAt(path, last.to)
  return [
    { holeId, quantity: 'top', logged: at[2], at, sign: '<' },
    { holeId, quantity: 'depth', logged: (ground ?? path.collar[2]) - at[2], at, sign: '>' },
  ]
}
