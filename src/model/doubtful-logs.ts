// The places where the model cannot show the logs as they were written.
import Flatbush from 'flatbush'
import type { Hole } from '../boreholes/holes.ts'
import { positionAt } from '../boreholes/path.ts'
import type { Interval } from '../boreholes/records.ts'
import type { Grid3 } from '../geometry/grid.ts'
import type { ModelInputs } from './inputs.ts'
import { isLabelled } from './samples.ts'

/** A point this close to a hole is in it. */
export const IN_HOLE_METRES = 0.05

/** Two logs of the same ground that differ. The depths are down the first hole. */
export interface Conflict {
  from: number
  to: number
  first: Interval
  second: Interval
}

function differ(first: Interval, second: Interval): boolean {
  return (['stratum', 'lithology'] as const).some(
    (label) => (first[label] ?? second[label]) !== (second[label] ?? first[label]),
  )
}

function conflictsBetween(hole: Hole, twin: Hole, tolerance: number): Conflict[] {
  const rise = hole.path.collar[2] - twin.path.collar[2]
  const conflicts: Conflict[] = []
  hole.intervals.forEach((first, at) => {
    for (let other = hole === twin ? at + 1 : 0; twin.intervals[other]?.from + rise < first.to; other++) {
      const second = twin.intervals[other]
      const [from, to] = [Math.max(first.from, second.from + rise), Math.min(first.to, second.to + rise)]
      if (to - from < 1e-6 || !differ(first, second)) continue
      const [here, there] = [positionAt(hole.path, (from + to) / 2), positionAt(twin.path, (from + to) / 2 - rise)]
      if (here.every((value, axis) => Math.abs(value - there[axis]) <= tolerance))
        conflicts.push({ from, to, first, second })
    }
  })
  return conflicts
}

/** Overlapping intervals of one hole, and holes on the same spot. */
export function findConflicts({ holes, metre, verticalScale }: ModelInputs): Conflict[] {
  if (holes.length === 0) return []
  const tolerance = IN_HOLE_METRES * metre * verticalScale
  const collars = new Flatbush(holes.length)
  for (const { path } of holes) collars.add(path.collar[0], path.collar[1])
  collars.finish()
  return holes.flatMap((hole, at) => {
    const [x, y] = hole.path.collar
    const twins = collars.search(x - tolerance, y - tolerance, x + tolerance, y + tolerance, (other) => other >= at)
    return twins.sort((a, b) => a - b).flatMap((twin) => conflictsBetween(hole, holes[twin], tolerance))
  })
}

/** The beds that lie between the centres of one level of cells and the next. Like intervals that touch are one bed. */
export function findThinBeds(holes: Hole[], { origin, cell }: Grid3): Interval[] {
  return holes.flatMap(({ path, intervals }) => {
    const beds: Interval[] = []
    for (const interval of intervals.filter(isLabelled)) {
      const last = beds.at(-1)
      if (last && interval.from <= last.to && !differ(last, interval)) last.to = Math.max(last.to, interval.to)
      else beds.push({ ...interval })
    }
    const centresUpTo = (depth: number): number =>
      Math.floor((positionAt(path, depth)[2] - origin[2]) / cell[2] + 0.5 + 1e-7)
    return beds.filter(({ from, to }) => centresUpTo(from) === centresUpTo(to))
  })
}
