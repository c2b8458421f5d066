import { extent, least } from 'd3-array'
import type { HorizonPick } from '../boreholes/records.ts'
import type { Points } from '../geometry/points.ts'

export type Pick = Omit<HorizonPick, 'horizon'>

/** One horizon's picks, in columns. */
export interface Picks extends Points {
  holeIds: (string | null)[]
}

export function picksOf(rows: Pick[]): Picks {
  const column = (axis: keyof Points): Float64Array => new Float64Array(rows.map((row) => row[axis]))
  return { x: column('x'), y: column('y'), z: column('z'), holeIds: rows.map(({ holeId }) => holeId) }
}

export function pickAt({ x, y, z, holeIds }: Picks, at: number): Pick {
  return { x: x[at], y: y[at], z: z[at], holeId: holeIds[at] }
}

export function takePicks({ x, y, z, holeIds }: Picks, rows: number[]): Picks {
  const take = (values: Float64Array): Float64Array => {
    const taken = new Float64Array(rows.length)
    for (let at = 0; at < rows.length; at++) taken[at] = values[rows[at]]
    return taken
  }
  return { x: take(x), y: take(y), z: take(z), holeIds: rows.map((row) => holeIds[row]) }
}

function isSamePick(first: Pick, second: Pick): boolean {
  return first.x === second.x && first.y === second.y && first.z === second.z
}

/** A pick that has been corrected since it was excluded is no longer the same one, and so counts again. */
export function withoutPicks(picks: Picks, excluded: Pick[]): Picks {
  if (excluded.length === 0) return picks
  const byEasting = Map.groupBy(excluded, ({ x }) => x)
  const isKept = (at: number): boolean =>
    !byEasting.get(picks.x[at])?.some((pick) => isSamePick(pick, pickAt(picks, at)))
  return takePicks(picks, [...picks.x.keys()].filter(isKept))
}

/** With elevations in the horizontal unit, as dips need. */
export function toScale({ x, y, z }: Points, verticalScale: number): Points {
  return { x, y, z: verticalScale === 1 ? z : z.map((level) => level * verticalScale) }
}

export interface PickChoice {
  horizon?: string
  hole?: string
  at?: number[]
}

/** A typed position may be rounded, so it stands for the nearest pick, if that is near. */
export function choosePicks<Row extends HorizonPick>(picks: Row[], { horizon, hole, at }: PickChoice): Row[] {
  const candidates = picks.filter(
    (pick) => pick.horizon === (horizon ?? pick.horizon) && pick.holeId === (hole ?? pick.holeId),
  )
  if (!at) return candidates
  const distanceOf = ({ x, y }: Row): number => Math.hypot(x - at[0], y - at[1])
  const nearest = least(candidates, distanceOf)
  const [west = 0, east = 0] = extent(candidates, ({ x }) => x)
  if (!nearest || distanceOf(nearest) > Math.max(0.01, (east - west) / 1000)) return []
  const there = candidates.filter((pick) => pick.x === nearest.x && pick.y === nearest.y)
  const level = at.length > 2 ? least(there, (pick) => Math.abs(pick.z - at[2]))?.z : undefined
  return there.filter((pick) => pick.z === (level ?? pick.z))
}

export function joinPicks(first: Picks, second: Picks): Picks {
  const join = (axis: keyof Points): Float64Array => {
    const joined = new Float64Array(first.x.length + second.x.length)
    joined.set(first[axis])
    joined.set(second[axis], first.x.length)
    return joined
  }
  return { x: join('x'), y: join('y'), z: join('z'), holeIds: first.holeIds.concat(second.holeIds) }
}

/** A number that changes with any of the picks, and not with their order. */
export function fingerprintOf({ x, y, z }: Points): number {
  const [xs, ys, zs] = [x, y, z].map((axis) => new Int32Array(axis.buffer, axis.byteOffset, 2 * axis.length))
  const mix = (hash: number, words: Int32Array, at: number): number =>
    Math.imul(Math.imul(hash ^ (hash >>> 15) ^ words[at], 0x2c1b3c6d) ^ words[at + 1], 0x297a2d39)
  let total = 0
  for (let at = 0; at < xs.length; at += 2) {
    const hash = mix(mix(mix(0, xs, at), ys, at), zs, at)
    total = (total + (hash ^ (hash >>> 15))) | 0
  }
  return total
}

export function placeOfPick({ holeId, x, y }: Omit<Pick, 'z'>): string {
  return holeId ?? `${x} ${y}`
}
