import { bisector } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { azimuthOf, towards, twiceArea, type Point2 } from './points.ts'

/** The distance along the line of each of its vertices. */
export function distancesAlong(line: Point2[]): number[] {
  let total = 0
  return line.map(([x, y], index) => (total += index && Math.hypot(x - line[index - 1][0], y - line[index - 1][1])))
}

export function lineLength(line: Point2[]): number {
  return distancesAlong(line).at(-1) ?? 0
}

export function pointBetween(from: Point2, to: Point2, share: number): Point2 {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

/** Past either end, it gives that end. */
export function pointAlong(line: Point2[], distance: number): Point2 {
  const distances = distancesAlong(line)
  const next = distances.findIndex((reached) => reached > distance)
  if (next <= 0) return line.at(next) as Point2
  const share = (distance - distances[next - 1]) / (distances[next] - distances[next - 1])
  return pointBetween(line[next - 1], line[next], share)
}

export interface PlaceOnLine {
  along: number
  /** The distance from the line: positive on its right, looking along it. */
  offset: number
}

export function nearestOnLine(line: Point2[], [x, y]: Point2 | number[]): PlaceOnLine {
  let nearest: PlaceOnLine = { along: 0, offset: Infinity }
  let start = 0
  for (let index = 1; index < line.length; index++) {
    const fromX = line[index - 1][0]
    const fromY = line[index - 1][1]
    const east = line[index][0] - fromX
    const north = line[index][1] - fromY
    // Math.hypot is several times slower.
    const length = Math.sqrt(east * east + north * north)
    if (length === 0) continue
    const ahead = ((x - fromX) * east + (y - fromY) * north) / length
    const aside = ((x - fromX) * north - (y - fromY) * east) / length
    const within = clamp(ahead, 0, length)
    const distance = Math.sqrt((ahead - within) ** 2 + aside * aside)
    if (distance < Math.abs(nearest.offset)) {
      nearest = { along: start + within, offset: aside < 0 ? -distance : distance }
    }
    start += length
  }
  return nearest
}

export interface Crossing {
  /** Along the first line. */
  along: number
  /** Whether the first line passes from the other's left to its right. */
  rightward: boolean
}

/** Where `line` passes from one side of `other` to the other, in order. */
export function crossingsOf(line: Point2[], other: Point2[]): Crossing[] {
  const distances = distancesAlong(line)
  const crossings: Crossing[] = []
  for (let leg = 1; leg < line.length; leg++) {
    for (let piece = 1; piece < other.length; piece++) {
      const [a, b, c, d] = [line[leg - 1], line[leg], other[piece - 1], other[piece]]
      const [before, after] = [twiceArea(c, d, a), twiceArea(c, d, b)]
      if (before > 0 === after > 0 || twiceArea(a, b, c) > 0 === twiceArea(a, b, d) > 0) continue
      const along = distances[leg - 1] + ((distances[leg] - distances[leg - 1]) * before) / (before - after)
      crossings.push({ along, rightward: before > 0 })
    }
  }
  return crossings.sort((first, second) => first.along - second.along)
}

/** The stretch of a line between two distances along it. */
export function lineBetween(line: Point2[], from: number, to: number): Point2[] {
  const distances = distancesAlong(line)
  return [
    pointAlong(line, from),
    ...line.filter((_, vertex) => distances[vertex] > from && distances[vertex] < to),
    pointAlong(line, to),
  ]
}

/** The way that a line runs at a distance along it. */
export function bearingAlong(line: Point2[], along: number): number {
  const next = distancesAlong(line).findIndex((reached) => reached > along)
  const leg = next < 0 ? line.length - 1 : Math.max(1, next)
  return azimuthOf(...towards(line[leg - 1], line[leg]))
}

/** The bearing from the start of a line to its end. */
export function overallBearing(line: Point2[]): number {
  const [start, end] = [line[0], line[line.length - 1]]
  return azimuthOf(end[0] - start[0], end[1] - start[1])
}

/** Of a line that the user gives. */
export const MOST_VERTICES = 10_000

/** The second coordinate of a line whose first only rises, such as a level by distance. NaN beyond its ends. */
export function valueOn(profile: Point2[], along: number): number {
  const next = Math.max(1, bisector(([reached]: Point2) => reached).left(profile, along - 1e-6))
  const [from, to] = [profile[next - 1], profile[next]]
  return to && along >= from[0] - 1e-6 ? pointBetween(from, to, (along - from[0]) / (to[0] - from[0]) || 0)[1] : NaN
}
