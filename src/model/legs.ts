import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import type { Interval } from '../boreholes/records.ts'
import type { ModelInputs } from './inputs.ts'
import { isLabelled } from './samples.ts'

/** A stretch of a hole that is short enough in plan to be taken as vertical. A vertical hole is one leg. */
export interface Leg {
  /** An index into the inputs' holes. */
  hole: number
  x: number
  y: number
  from: number
  to: number
  /** The labelled intervals, cut to the stretch. */
  intervals: Interval[]
}

/** How far a leg may wander in plan, unless that would cut a hole into more than `MOST_LEGS`. */
const LEG_METRES = 5
const MOST_LEGS = 12

/** Cuts the stretch of a hole between two depths into legs. */
export function legsBetween(
  { path }: Hole,
  from: number,
  to: number,
  metre: number,
): Omit<Leg, 'hole' | 'intervals'>[] {
  const [start, end] = [positionAt(path, from), positionAt(path, to)]
  const wander = Math.hypot(end[0] - start[0], end[1] - start[1]) / (metre * path.verticalScale)
  const count = Math.min(MOST_LEGS, Math.floor(wander / LEG_METRES) + 1)
  const depthAt = (leg: number): number => (leg === count ? to : from + ((to - from) * leg) / count)
  return Array.from({ length: count }, (_, leg) => {
    const [x, y] = positionAt(path, depthAt(leg + 0.5))
    return { x, y, from: depthAt(leg), to: depthAt(leg + 1) }
  })
}

export function loggedLegs({ holes, metre }: ModelInputs): Leg[] {
  return holes.flatMap((hole, index) => {
    const logged = hole.intervals.filter(isLabelled)
    if (logged.length === 0) return []
    const bottom = logged.reduce((deepest, { to }) => Math.max(deepest, to), -Infinity)
    return legsBetween(hole, logged[0].from, bottom, metre).flatMap((leg, _, all) => {
      const cut = (interval: Interval): Interval => ({
        ...interval,
        from: Math.max(interval.from, leg.from),
        to: Math.min(interval.to, leg.to),
      })
      const intervals = all.length === 1 ? logged : logged.map(cut).filter(isLabelled)
      return intervals.length > 0 ? [{ ...leg, hole: index, intervals }] : []
    })
  })
}
