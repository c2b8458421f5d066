// The floor and back walls of the 3D view, with their scales.
import { greatest, least, ticks } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { Units } from '../../common/units.ts'
import { planDistance, RADIANS, type Point2, type Point3 } from '../../geometry/points.ts'
import type { Mark } from '../drawing.ts'
import { label } from '../marks.ts'
import { axisTitle } from '../symbols.ts'
import { textWidth } from '../text.ts'

export interface Axes {
  /** Pairs of points, in the project's coordinates. */
  grid: Point3[][]
  labels: Mark[]
}

/** Gives the pixel of a point, and its depth: greater is farther. */
type Projection = (point: Point3) => number[]

const SIZE = 10

/** An axis seen nearly end on has no room for a scale. */
const SHORTEST_PIXELS = 30

function moved(point: Point3, axis: number, value: number): Point3 {
  return point.with(axis, value) as Point3
}

/** Labels the edge that runs through a corner along an axis, on the side away from `middle`. */
function scaleAlong(
  through: Point3,
  axis: number,
  [begin, end]: number[],
  title: string,
  middle: number[],
  project: Projection,
): { values: number[]; labels: Mark[] } {
  const [start, corner] = [moved(through, axis, begin), through[axis]]
  const [from, to] = [project(start), project(moved(start, axis, end))]
  const length = planDistance(from, to)
  if (length < SHORTEST_PIXELS) return { values: [], labels: [] }
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
  const side = (from[0] - middle[0]) * dy - (from[1] - middle[1]) * dx < 0 ? -1 : 1
  const out: Point2 = [side * dy, -side * dx]
  const beside = ([x, y]: number[], gap: number): Point2 => [x + out[0] * gap, y + out[1] * gap]
  const values = ticks(start[axis], end, clamp(length / (axis === 2 ? 45 : 95), 1, 8))
  const width = Math.max(0, ...values.map((value) => textWidth(String(value), SIZE)))
  const half = (Math.abs(out[0]) * width + Math.abs(out[1]) * SIZE) / 2
  // Two scales meet at the front corner, where their numbers would collide.
  const isClear = (value: number): boolean =>
    axis === 2 || Math.abs((value - corner) / (end - start[axis])) * length > width / 2 + 4
  const labels = values.filter(isClear).map((value) =>
    label(beside(project(moved(start, axis, value)), 6 + half), String(value), {
      anchor: 'middle',
      size: SIZE,
      fill: 'muted',
      halo: true,
    }),
  )
  const angle = axis === 2 ? -90 : Math.atan(dy / dx) / RADIANS
  const centre = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]
  return {
    values,
    labels: [...labels, label(beside(centre, 17 + 2 * half), title, { anchor: 'middle', angle, halo: true })],
  }
}

/** With `levels` false there are no walls: levels mean nothing once strata are pulled apart. */
export function axesOf(low: Point3, high: Point3, units: Units, project: Projection, levels: boolean): Axes {
  const floor = [low, moved(low, 0, high[0]), moved(low, 1, high[1]), moved(high, 2, low[2])]
  const back = greatest(floor, (corner) => project(corner)[2]) as Point3
  const front = back.map((value, axis) => (axis < 2 ? low[axis] + high[axis] - value : value)) as Point3
  const middle = project(low.map((value, axis) => (axis < 2 ? (value + high[axis]) / 2 : value)) as Point3)
  const top = levels ? high[2] : low[2]
  const left = least(floor, (corner) => project(corner)[0]) as Point3
  const scales = [
    scaleAlong(front, 0, [low[0], high[0]], axisTitle('Easting', units.horizontalUnit), middle, project),
    scaleAlong(front, 1, [low[1], high[1]], axisTitle('Northing', units.horizontalUnit), middle, project),
    scaleAlong(left, 2, [low[2], top], axisTitle('Level', units.verticalUnit), middle, project),
  ]
  const far: Point3 = [front[0], front[1], top]
  const grid = scales.flatMap(({ values }, axis) =>
    [low[axis], ...values, axis === 2 ? top : high[axis]].flatMap((value) => {
      const corner = moved(back, axis, value)
      return [0, 1, 2].filter((other) => other !== axis).map((other) => [corner, moved(corner, other, far[other])])
    }),
  )
  return { grid, labels: scales.flatMap(({ labels }) => labels) }
}
