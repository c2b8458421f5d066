import { azimuthOf, RADIANS, type Point3, type Points } from './points.ts'
import type { Triangulation } from './triangulation.ts'

/** How each triangle lies in space. Vectors take three numbers a triangle. */
export interface Orientations {
  /** Unit vectors, pointing up. */
  normals: Float64Array
  /** The longest edge over the sum of the other two: 0.5 for an equilateral triangle, 1 for three points in line. */
  collinearity: Float64Array
}

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z)
}

export function orientations(
  { x, y, z }: Points,
  { count, corners }: Pick<Triangulation, 'count' | 'corners'>,
): Orientations {
  const normals = new Float64Array(3 * count)
  const collinearity = new Float64Array(count)
  for (let at = 0; at < 3 * count; at += 3) {
    const a = corners[at]
    const b = corners[at + 1]
    const c = corners[at + 2]
    const ux = x[b] - x[a],
      uy = y[b] - y[a],
      uz = z[b] - z[a]
    const vx = x[c] - x[a],
      vy = y[c] - y[a],
      vz = z[c] - z[a]
    const east = uy * vz - uz * vy
    const north = uz * vx - ux * vz
    const up = ux * vy - uy * vx
    const size = length(east, north, up) * (up < 0 ? -1 : 1)
    normals[at] = east / size
    normals[at + 1] = north / size
    normals[at + 2] = up / size
    const ab = length(ux, uy, uz),
      ac = length(vx, vy, vz),
      bc = length(vx - ux, vy - uy, vz - uz)
    const longest = Math.max(ab, ac, bc)
    collinearity[at / 3] = longest / (ab + ac + bc - longest)
  }
  return { normals, collinearity }
}

/** Degrees below the horizontal, of the plane with this upward normal. */
export function dipOf([east, north, up]: Point3): number {
  return Math.atan2(length(east, north, 0), up) / RADIANS
}

/** Degrees clockwise from north; NaN for a horizontal plane, which dips no way. */
export function dipDirectionOf([east, north]: Point3): number {
  return east === 0 && north === 0 ? NaN : azimuthOf(east, north)
}

/** Unit vectors down the slope. A horizontal triangle has none of its own, and is given the level one towards `bearing`. */
export function dipVectors(normals: Float64Array, bearing: number): Float64Array {
  const dips = new Float64Array(normals.length)
  for (let at = 0; at < normals.length; at += 3) {
    const level = length(normals[at], normals[at + 1], 0)
    dips[at] = level > 0 ? (normals[at] * normals[at + 2]) / level : Math.sin(bearing * RADIANS)
    dips[at + 1] = level > 0 ? (normals[at + 1] * normals[at + 2]) / level : Math.cos(bearing * RADIANS)
    dips[at + 2] = -level
  }
  return dips
}
