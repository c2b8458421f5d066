/** x is easting, y is northing and z is elevation. */
export type Point2 = [x: number, y: number]
export type Point3 = [x: number, y: number, z: number]

export interface Points {
  x: Float64Array
  y: Float64Array
  z: Float64Array
}

export const RADIANS = Math.PI / 180

/** The bearing of a direction, in degrees clockwise from north. */
export function azimuthOf(east: number, north: number): number {
  return (Math.atan2(east, north) / RADIANS + 360) % 360
}

export function planDistance(from: Point2 | number[], to: Point2 | number[]): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1])
}

/** The unit vector from one place to another, or no vector where they are one. */
export function towards(from: Point2, to: Point2): Point2 {
  const length = Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2) || 1
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
}

/** The points of x, y, x, y and so on. */
export function pairsOf(numbers: number[]): Point2[] {
  return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]])
}

/** The place at a distance along a bearing. */
export function movedOn([x, y]: Point2, bearing: number, distance: number): Point2 {
  return [x + distance * Math.sin(bearing * RADIANS), y + distance * Math.cos(bearing * RADIANS)]
}
