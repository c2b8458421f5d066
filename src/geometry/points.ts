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

export function planOf(line: Point3[]): Point2[] {
  return line.map(([x, y]) => [x, y])
}

export function withoutRepeats<Point extends Point2 | Point3>(points: Point[]): Point[] {
  return points.filter(([x, y], at) => at === 0 || x !== points[at - 1][0] || y !== points[at - 1][1])
}

/** Twice the area of a triangle in plan: positive where it runs anticlockwise, so that `c` is left of `a` to `b`. */
export function twiceArea(a: ArrayLike<number>, b: ArrayLike<number>, c: ArrayLike<number>): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

export function vectorAt(vectors: Float64Array, index: number): Point3 {
  return [vectors[3 * index], vectors[3 * index + 1], vectors[3 * index + 2]]
}

const COMPASS = ['N', 'NNE', 'NE', 'ENE', 'E', 'ESE', 'SE', 'SSE', 'S', 'SSW', 'SW', 'WSW', 'W', 'WNW', 'NW', 'NNW']

export function compassPoint(bearing: number, points: 8 | 16 = 16): string {
  return COMPASS[(Math.round(bearing / (360 / points)) % points) * (COMPASS.length / points)]
}

/** "047°". */
export function bearingText(bearing: number): string {
  return `${String(Math.round(bearing) % 360).padStart(3, '0')}°`
}
