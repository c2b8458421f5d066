// The scene is drawn about the site's middle, because a graphics card's 32-bit numbers would blur seven-digit coordinates.
import { roundExaggeration } from '../../src/drawing/section/frame.ts'
import type { Bounds } from '../../src/geometry/extent.ts'
import type { Grid3 } from '../../src/geometry/grid.ts'
import type { Point3 } from '../../src/geometry/points.ts'

export interface Space {
  bounds: Bounds
  /** What lengths of level are multiplied by. */
  stretch: number
  toScene: (point: ArrayLike<number>) => Point3
  fromScene: (point: ArrayLike<number>) => Point3
}

export function gridBounds({ origin, cell, size }: Grid3): Bounds {
  return { low: origin, high: origin.map((start, axis) => start + cell[axis] * size[axis]) as Point3 }
}

/** Around them all, and never flat. */
export function unite(all: Bounds[]): Bounds {
  const low = [0, 1, 2].map((axis) => Math.min(...all.map((bounds) => bounds.low[axis]))) as Point3
  const high = low.map((least, axis) => Math.max(least + 1, ...all.map((bounds) => bounds.high[axis]))) as Point3
  return { low, high }
}

export function cornersOf({ low, high }: Bounds): Point3[] {
  return Array.from(
    { length: 8 },
    (_, corner) => low.map((least, axis) => ((corner >> axis) & 1 ? high[axis] : least)) as Point3,
  )
}

/** Enough to make the site about a third as tall as it is long. */
export function suitedExaggeration({ low, high }: Bounds, verticalScale: number): number {
  const length = Math.max(high[0] - low[0], high[1] - low[1])
  return roundExaggeration((0.4 * length) / ((high[2] - low[2]) * verticalScale))
}

export function spaceOf(bounds: Bounds, stretch: number): Space {
  const [x, y, z] = bounds.low.map((least, axis) => (least + bounds.high[axis]) / 2)
  return {
    bounds,
    stretch,
    toScene: (point) => [point[0] - x, point[1] - y, (point[2] - z) * stretch],
    fromScene: (point) => [point[0] + x, point[1] + y, point[2] / stretch + z],
  }
}
