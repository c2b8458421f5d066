import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import type { Interval } from '../boreholes/records.ts'
import { planDistance } from '../geometry/points.ts'
import type { ModelInputs } from './inputs.ts'
import { isLabelled } from './samples.ts'

/** A stretch of a hole that is short enough in plan to be taken as vertical. A vertical hole is one segment. */
export interface Segment {
  /** An index into the inputs' holes. */
  hole: number
  x: number
  y: number
  from: number
  to: number
  /** The labelled intervals, cut to the stretch. */
  intervals: Interval[]
}

/** How far a segment may wander in plan, unless that would cut a hole into more than `MOST_SEGMENTS`. */
const SEGMENT_METRES = 5
const MOST_SEGMENTS = 12

/** Cuts the stretch of a hole between two depths into segments. */
export function segmentsBetween(
  { path }: Hole,
  from: number,
  to: number,
  metre: number,
): Omit<Segment, 'hole' | 'intervals'>[] {
  const [start, end] = [positionAt(path, from), positionAt(path, to)]
  const wander = planDistance(start, end) / (metre * path.verticalScale)
  const count = Math.min(MOST_SEGMENTS, Math.floor(wander / SEGMENT_METRES) + 1)
  const depthAt = (segment: number): number => (segment === count ? to : from + ((to - from) * segment) / count)
  return Array.from({ length: count }, (_, segment) => {
    const [x, y] = positionAt(path, depthAt(segment + 0.5))
    return { x, y, from: depthAt(segment), to: depthAt(segment + 1) }
  })
}

export function loggedSegments({ holes, metre }: ModelInputs): Segment[] {
  return holes.flatMap((hole, index) => {
    const logged = hole.intervals.filter(isLabelled)
    if (logged.length === 0) return []
    const bottom = logged.reduce((deepest, { to }) => Math.max(deepest, to), -Infinity)
    return segmentsBetween(hole, logged[0].from, bottom, metre).flatMap((segment, _, all) => {
      const cut = (interval: Interval): Interval => ({
        ...interval,
        from: Math.max(interval.from, segment.from),
        to: Math.min(interval.to, segment.to),
      })
      const intervals = all.length === 1 ? logged : logged.map(cut).filter(isLabelled)
      return intervals.length > 0 ? [{ ...segment, hole: index, intervals }] : []
    })
  })
}
