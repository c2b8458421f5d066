import type { Point2 } from './points.ts'
import { nearestOnLine } from './polyline.ts'

/** The stretches of the line at northing `y` that lie inside an odd number of rings, from west to east. */
export function spansAt(rings: Point2[][], y: number): [west: number, east: number][] {
  const crossings: number[] = []
  for (const ring of rings) {
    ring.forEach(([x1, y1], at) => {
      const [x0, y0] = ring[(at || ring.length) - 1]
      if (y0 > y !== y1 > y) crossings.push(x0 + ((y - y0) * (x1 - x0)) / (y1 - y0))
    })
  }
  crossings.sort((a, b) => a - b)
  return Array.from({ length: crossings.length / 2 }, (_, span) => [crossings[2 * span], crossings[2 * span + 1]])
}

export function isInSpans(spans: [west: number, east: number][], x: number): boolean {
  return spans.some(([west, east]) => x >= west && x < east)
}

export function isInside(rings: Point2[][], x: number, y: number): boolean {
  return isInSpans(spansAt(rings, y), x)
}

/** The distance to the nearest edge, negative outside. */
export function depthInside(rings: Point2[][], x: number, y: number): number {
  const distance = Math.min(...rings.map((ring) => Math.abs(nearestOnLine([...ring, ring[0]], [x, y]).offset)))
  return isInside(rings, x, y) ? distance : -distance
}

/** Twice the area in plan, positive where the ring runs anticlockwise. */
export function signedArea(vertices: Float64Array, start: number, end: number): number {
  const [x, y] = [vertices[3 * start], vertices[3 * start + 1]]
  let area = 0
  for (let at = 3 * start + 3; at < 3 * end - 3; at += 3) {
    area += (vertices[at] - x) * (vertices[at + 4] - y) - (vertices[at + 3] - x) * (vertices[at + 1] - y)
  }
  return area
}
