import { difference, union } from 'polyclip-ts'
import type { Point2 } from './points.ts'
import { spansAt } from './rings.ts'

/** Its outer ring, then its holes. A ring does not repeat its first point. */
type Polygon = Point2[][]

/** The rings around all that any of the polygons covers. */
export function unionOf(polygons: Polygon[]): Point2[][] {
  if (polygons.length === 1) return polygons[0]
  return union(polygons).flatMap((rings) => rings.map((ring) => ring.slice(0, -1)))
}

/** Closed lines as polygons: one that lies wholly inside another is a hole in it, as CAD draws islands. */
export function polygonsOfRings(rings: Point2[][]): Polygon[] {
  const holds = (outer: Point2[], inner: Point2[]): boolean => {
    const isIn = ([x, y]: Point2): boolean => spansAt([outer], y).some(([west, east]) => west < x && x < east)
    return (
      outer !== inner &&
      isIn(inner[0]) &&
      difference([inner], [outer]).length === 0 &&
      difference([outer], [inner]).length > 0
    )
  }
  const around = rings.map((ring) => rings.filter((other) => holds(other, ring)))
  const isHoleIn = (outer: number, inner: number): boolean =>
    around[inner].length === around[outer].length + 1 && around[inner].includes(rings[outer])
  return rings.flatMap((ring, at) =>
    around[at].length % 2 === 0 ? [[ring, ...rings.filter((_, other) => isHoleIn(at, other))]] : [],
  )
}
