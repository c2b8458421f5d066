import Delaunator from 'delaunator'
import { RADIANS, type Points, type Point2, type Point3 } from './points.ts'

/** Marks an edge of the hull in `neighbours`. */
export const OUTSIDE = -1

export interface Triangulation {
  count: number
  /** Three point indices a triangle, clockwise on the map. */
  corners: Uint32Array
  /** At `3 * t + k`, the triangle across the edge from corner k to the next corner of triangle t. */
  neighbours: Int32Array
}

/** The Delaunay triangulation in plan. It leaves out repeated points, and has no triangles if all lie on a line. */
export function triangulate(x: Float64Array, y: Float64Array): Triangulation {
  const coordinates = new Float64Array(2 * x.length)
  for (let point = 0; point < x.length; point++) {
    // Seven-digit coordinates would cost the circle test most of its precision.
    coordinates[2 * point] = x[point] - x[0]
    coordinates[2 * point + 1] = y[point] - y[0]
  }
  const { triangles, halfedges } = new Delaunator(coordinates)
  const neighbours = halfedges.map((edge) => (edge < 0 ? OUTSIDE : Math.floor(edge / 3)))
  return { count: triangles.length / 3, corners: triangles, neighbours }
}

/** The cosine of the widest angle that may face the outside. */
const FLATTEST = Math.cos(140 * RADIANS)

/** The slivers that close the hull over a bay: they join picks far apart, and know nothing of the ground between. */
export function rimSlivers({ x, y }: Points, { count, corners, neighbours }: Triangulation): Uint8Array {
  const isSliver = new Uint8Array(count)
  const exposed: number[] = []
  neighbours.forEach((across, side) => across === OUTSIDE && exposed.push(side))
  for (const side of exposed) {
    const triangle = Math.floor(side / 3)
    const [from, to, apex] = [0, 1, 2].map((turn) => corners[3 * triangle + ((side + turn) % 3)])
    const [ax, ay, bx, by] = [x[from] - x[apex], y[from] - y[apex], x[to] - x[apex], y[to] - y[apex]]
    if (isSliver[triangle] || (ax * bx + ay * by) / (Math.hypot(ax, ay) * Math.hypot(bx, by)) > FLATTEST) continue
    isSliver[triangle] = 1
    for (const inner of neighbours.subarray(3 * triangle, 3 * triangle + 3)) {
      if (inner !== OUTSIDE) exposed.push(3 * inner + neighbours.subarray(3 * inner, 3 * inner + 3).indexOf(triangle))
    }
  }
  return isSliver
}

export function cornersOf({ x, y, z }: Points, { corners }: Triangulation, triangle: number): Point3[] {
  return [0, 1, 2].map((corner) => corners[3 * triangle + corner]).map((at): Point3 => [x[at], y[at], z[at]])
}

export function middleOfTriangle({ x, y }: Points, { corners }: Triangulation, triangle: number): Point2 {
  const [a, b, c] = [corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]]
  return [(x[a] + x[b] + x[c]) / 3, (y[a] + y[b] + y[c]) / 3]
}

/** The mean length of its sides, in plan. */
export function sizeOfTriangle({ x, y }: Points, { corners }: Triangulation, triangle: number): number {
  let perimeter = 0
  for (let side = 0; side < 3; side++) {
    const from = corners[3 * triangle + side]
    const to = corners[3 * triangle + ((side + 1) % 3)]
    perimeter += Math.sqrt((x[to] - x[from]) ** 2 + (y[to] - y[from]) ** 2)
  }
  return perimeter / 3
}

/** A side is `3 * t + k`, as in the triangulation's arrays. */
export function nextSide(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1
}

/** The same edge as the neighbouring triangle has it, or `OUTSIDE`. */
export function oppositeSide({ corners, neighbours }: Triangulation, side: number): number {
  if (neighbours[side] === OUTSIDE) return OUTSIDE
  const first = 3 * neighbours[side]
  const end = corners[nextSide(side)]
  if (corners[first] === end) return first
  return corners[first + 1] === end ? first + 1 : first + 2
}
