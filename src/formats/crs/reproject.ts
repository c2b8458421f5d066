import { UserError } from '../../common/notes.ts'
import { crsLabel, type Crs } from '../../layers/crs.ts'
import type { Progress } from '../../common/progress.ts'
import { weld } from '../mesh.ts'
import { pointTransform, type PointTransform } from './transform.ts'

/** Fails where a position cannot be converted, as then one of the systems is surely wrong. */
export function strictTransform(from: Crs, to: Crs): PointTransform {
  const transform = pointTransform(from, to)
  return (x, y) => {
    const point = transform(x, y)
    if (Number.isFinite(point[0] + point[1]) || Number.isNaN(x + y)) return point
    throw new UserError(
      'outside-crs',
      `${x}, ${y} in ${crsLabel(from)} has no position in ${crsLabel(to)}. Check both systems.`,
    )
  }
}

/** Converts each corner once, however many shapes share it. */
export function reprojected(vertices: Float64Array, transform: PointTransform, progress: Progress): Float64Array {
  const { points, corners } = weld(vertices)
  for (let at = 0; at < points.length; at += 3) {
    if (at % 30_000 === 0) progress(at / points.length)
    points.set(transform(points[at], points[at + 1]), at)
  }
  const moved = new Float64Array(vertices.length)
  for (let at = 0; at < moved.length; at++) moved[at] = points[3 * corners[Math.floor(at / 3)] + (at % 3)]
  return moved
}
