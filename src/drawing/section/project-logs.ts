import { joinIntervals, type Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { azimuthOf, compassPoint, type Point2, type Point3 } from '../../geometry/points.ts'
import { nearestOnLine, pointAlong } from '../../geometry/polyline.ts'
import { trackOf } from '../hole-track.ts'
import type { PickedHorizon } from '../picked-horizons.ts'
import type { ProjectedLog, Section } from './section.ts'

/** The logs within `buffer` of a line, moved square onto it. An inclined hole shows only where it is that near. */
export function projectLogs(
  holes: Hole[],
  strikesOf: (holeId: string) => number[],
  line: Point2[],
  buffer: number,
): ProjectedLog[] {
  const isNear = (point: Point3): boolean => Math.abs(nearestOnLine(line, point).offset) <= buffer
  const project = (point: Point3): Point2 => [nearestOnLine(line, point).along, point[2]]
  const logs = holes.flatMap(({ id, path, intervals }): ProjectedLog[] => {
    if (path.stations.length === 0 && !isNear(path.collar)) return []
    const near = joinIntervals(intervals)
      .map((interval) => ({ ...interval, track: trackOf(path, interval.from, interval.to) }))
      .filter(({ track }) => track.some(isNear))
    const head = isNear(path.collar) ? path.collar : near[0]?.track.find(isNear)
    if (!head) return []
    const { along, offset } = nearestOnLine(line, head)
    const [x, y] = pointAlong(line, along)
    return [
      {
        holeId: id,
        offset: Math.abs(offset),
        side: compassPoint(azimuthOf(head[0] - x, head[1] - y), 8),
        head: project(head),
        intervals: near.map(({ track, ...interval }) => ({ ...interval, path: track.map(project) })),
        strikes: strikesOf(id)
          .filter((depth) => isNear(positionAt(path, depth)))
          .map((depth) => ({ depth, at: project(positionAt(path, depth)) })),
      },
    ]
  })
  return logs.sort((a, b) => a.offset - b.offset)
}

export function projectPicks(horizons: PickedHorizon[], line: Point2[], buffer: number): Section['picks'] {
  return horizons.flatMap(({ name, colour, points }) => {
    const near: Point2[] = []
    for (let at = 0; at < points.length; at += 3) {
      const { along, offset } = nearestOnLine(line, [points[at], points[at + 1]])
      if (Math.abs(offset) <= buffer) near.push([along, points[at + 2]])
    }
    return near.length > 0 ? [{ name, colour, points: near }] : []
  })
}
