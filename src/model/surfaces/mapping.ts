// Turns a geological map into readings of the surfaces.
import { range, sum, cross } from 'd3-array'
import { extentOfLines } from '../../geometry/extent.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import type { Point2, Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { depthInside, isInside } from '../../geometry/rings.ts'
import type { Interpretation } from '../interpretation.ts'
import { errorOf } from './controls.ts'
import type { Readings } from './readings.ts'
import type { Succession } from './succession.ts'

/** A map's lines are read at about this many points in all, and its areas at this many each way. */
const POINTS_ON_LINES = 220
const POINTS_ACROSS = 12

function pointsAlong(line: Point2[], spacing: number): Point2[] {
  return stationsAlong(line, Math.ceil(lineLength(line) / spacing)).map(({ at }) => at)
}

export function readMap(
  { outcrops, contacts }: Interpretation,
  readings: Readings,
  { rankOf, isBody }: Succession,
  ground: (x: number, y: number) => number,
): void {
  const mapped = outcrops.filter(({ stratum }) => !isBody(stratum))
  const closed = (ring: Point2[]): Point2[] => [...ring, ring[0]]
  const corners = [...mapped.flatMap(({ rings }) => rings.flat()), ...contacts.flatMap(({ line }) => line)]
  if (corners.length === 0) return
  const [west, south, east, north] = extentOfLines([corners])
  const lengths = [
    ...mapped.flatMap(({ rings }) => rings.map((ring) => lineLength(ring) / 2)),
    ...contacts.map(({ line }) => lineLength(line)),
  ]
  const size = Math.max(east - west, north - south)
  const spacing = Math.min(size / 10, sum(lengths) / POINTS_ON_LINES)
  const onGround = ([x, y]: Point2): Point3 => [x, y, ground(x, y)]
  for (const contact of contacts.filter(({ stratum }) => !isBody(stratum))) {
    for (const point of pointsAlong(contact.line, spacing))
      readings.addTop(rankOf(contact.stratum), onGround(point), errorOf(contact))
  }
  for (const outcrop of mapped) {
    const rank = rankOf(outcrop.stratum)
    const older = mapped.filter(({ stratum }) => rankOf(stratum) > rank)
    // An edge against older ground is the stratum's base. Any other is the edge of the map, or is read from the far side.
    for (const point of outcrop.rings.flatMap((ring) => pointsAlong(closed(ring), spacing))) {
      if (older.some(({ rings }) => depthInside(rings, ...point) > -size / 1000))
        readings.addTop(rank + 1, onGround(point), errorOf(outcrop))
    }
    for (const [row, column] of cross(range(POINTS_ACROSS), range(POINTS_ACROSS))) {
      const point: Point2 = [
        west + ((column + 0.5) * (east - west)) / POINTS_ACROSS,
        south + ((row + 0.5) * (north - south)) / POINTS_ACROSS,
      ]
      if (!isInside(outcrop.rings, ...point)) continue
      for (let surface = 1; surface <= rank + 1; surface++)
        readings.note(surface, onGround(point), surface > rank ? 'below' : 'above', errorOf(outcrop))
    }
  }
}
