import { cumsum } from 'd3-array'
import type { Point2, Point3 } from '../geometry/points.ts'
import type { Shapes } from './layer.ts'

function pack(points: (Point2 | Point3)[]): Float64Array {
  const vertices = new Float64Array(3 * points.length).fill(NaN)
  points.forEach((point, index) => vertices.set(point, 3 * index))
  return vertices
}

export function pointShapes(points: (Point2 | Point3)[]): Shapes {
  return { type: 'point', vertices: pack(points) }
}

/** One line, or one polygon without holes, for each path. */
export function pathShapes(type: 'line' | 'polygon', paths: (Point2 | Point3)[][]): Shapes {
  return { type, vertices: pack(paths.flat()), pathStarts: startsOf(paths) }
}

/** A feature's paths run from this one up to the next feature's first. */
export function firstPath({ ringStarts }: Shapes, feature: number): number {
  return ringStarts ? ringStarts[feature] : feature
}

/** A path's vertices run from this one up to the next path's first. */
export function firstVertex({ pathStarts }: Shapes, path: number): number {
  return pathStarts ? pathStarts[path] : path
}

/** The vertices of one feature: a single path, or a polygon's outer ring and then its holes. */
export function pathsOf(shapes: Shapes, feature: number): Point3[][] {
  const { vertices } = shapes
  const paths: Point3[][] = []
  for (let path = firstPath(shapes, feature); path < firstPath(shapes, feature + 1); path++) {
    const points: Point3[] = []
    for (let at = 3 * firstVertex(shapes, path); at < 3 * firstVertex(shapes, path + 1); at += 3) {
      points.push([vertices[at], vertices[at + 1], vertices[at + 2]])
    }
    paths.push(points)
  }
  return paths
}

/** Each polygon is its outer ring, then its holes. */
export function polygonShapes(polygons: (Point2 | Point3)[][][]): Shapes {
  const shapes = pathShapes('polygon', polygons.flat())
  return polygons.every(({ length }) => length === 1) ? shapes : { ...shapes, ringStarts: startsOf(polygons) }
}

function startsOf(lists: unknown[][]): Uint32Array {
  return Uint32Array.from(cumsum([[], ...lists], ({ length }) => length))
}
