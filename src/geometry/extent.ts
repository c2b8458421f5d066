import { range, cross } from 'd3-array'
import type { Grid2 } from './grid.ts'
import { pairsOf, type Point2, type Point3 } from './points.ts'

export type Extent = [west: number, south: number, east: number, north: number]

export function gridExtent({ origin: [x, y], cell, size }: Grid2): Extent {
  return [x, y, x + cell[0] * size[0], y + cell[1] * size[1]]
}

/** Of the x and y that start every `stride` numbers. Nothing if there are none. */
export function extentOfFlat(values: ArrayLike<number>, stride: number): Extent | undefined {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = 0; at < values.length; at += stride) {
    if (values[at] < west) west = values[at]
    if (values[at] > east) east = values[at]
    if (values[at + 1] < south) south = values[at + 1]
    if (values[at + 1] > north) north = values[at + 1]
  }
  return west <= east && south <= north ? [west, south, east, north] : undefined
}

/** Around points, or around other extents. */
export function extentAround(parts: (Point2 | Extent | undefined)[]): Extent | undefined {
  return extentOfFlat(
    parts.flatMap((part) => part ?? []),
    2,
  )
}

/** Of lines that have at least one point among them. */
export function extentOfLines(lines: Point2[][]): Extent {
  return extentAround(lines.flat()) as Extent
}

export function longerSide([west, south, east, north]: Extent): number {
  return Math.max(east - west, north - south)
}

export function middleOf([west, south, east, north]: Extent): Point2 {
  return [(west + east) / 2, (south + north) / 2]
}

export function widened([west, south, east, north]: Extent, margin: number): Extent {
  return [west - margin, south - margin, east + margin, north + margin]
}

/** Nothing where they are apart. */
export function overlapOf(a: Extent, b: Extent): Extent | undefined {
  const shared: Extent = [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])]
  return shared[0] <= shared[2] && shared[1] <= shared[3] ? shared : undefined
}

/** The extent of what becomes of a rectangle, whose sides may bend. */
export function mappedExtent(
  [west, south, east, north]: Extent,
  map: (x: number, y: number) => Point2,
): Extent | undefined {
  const STEPS = 8
  const shares = range(STEPS + 1).map((step) => step / STEPS)
  const points = cross(shares, shares, (across, up) => map(west + across * (east - west), south + up * (north - south)))
  return extentAround(points.filter(([x, y]) => Number.isFinite(x + y)))
}

/** Anticlockwise from the south-west. */
export function cornersOfExtent([west, south, east, north]: Extent): Point2[] {
  return pairsOf([west, south, east, south, east, north, west, north])
}

export interface Bounds {
  low: Point3
  high: Point3
}
