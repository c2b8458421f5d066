// The units along a section as closed rings that share their contacts, which is what slope programs need.
import { range } from 'd3-array'
import { remembered } from '../../common/remembered.ts'
import type { Point2 } from '../../geometry/points.ts'
import { contactLines, correlate } from './correlation.ts'
import { SHORTEST_EDGE } from './plan-mesh.ts'
import { misfitOf, type UnitProfile } from './profile.ts'

const FIRST_STATIONS = 64

type Station = [along: number, profile: UnitProfile]

/** By unit. Points are a distance along the section, then a level; outer rings run anticlockwise. */
export function unitOutlines(
  length: number,
  profileAt: (along: number) => UnitProfile,
  tolerance: number,
): Map<number, Point2[][]> {
  const stationAt = (along: number): Station => [along, profileAt(along)]
  const after = (from: Station, to: Station): Station[] => {
    const middle = stationAt((from[0] + to[0]) / 2)
    const isTrue = to[0] - from[0] < SHORTEST_EDGE * tolerance || misfitOf(from[1], middle[1], to[1]).level <= tolerance
    return isTrue ? [to] : [...after(from, middle), ...after(middle, to)]
  }
  const first = range(FIRST_STATIONS + 1).map((step) => stationAt((length * step) / FIRST_STATIONS))
  const stations = first.flatMap((station, at) => (at === 0 ? [station] : after(first[at - 1], station)))

  const points: Point2[] = []
  const starts = stations.map(
    ([along, { levels }]) => points.push(...levels.map((z): Point2 => [along, z])) - levels.length,
  )
  const onward = new Map<number, Map<number, number>>()
  const link = (unit: number, from: number, to: number): unknown =>
    unit >= 0 && remembered(onward, unit, () => new Map()).set(from, to)
  const last = stations.length - 1
  stations[0][1].units.forEach((unit, bed) => link(unit, starts[0] + bed, starts[0] + bed + 1))
  stations[last][1].units.forEach((unit, bed) => link(unit, starts[last] + bed + 1, starts[last] + bed))
  for (let at = 0; at < last; at++) {
    const [[from, left], [to, right]] = [stations[at], stations[at + 1]]
    const correlation = correlate(left, right)
    const halfWay = points.length
    points.push(...correlation.levels.map((z): Point2 => [(from + to) / 2, z]))
    for (const line of contactLines(
      [left, right],
      correlation,
      [starts[at], starts[at + 1]],
      (level) => halfWay + level,
      true,
    )) {
      link(line.above, line.from, line.to)
      link(line.below, line.to, line.from)
    }
  }

  const outlines = new Map<number, Point2[][]>()
  for (const [unit, next] of [...onward].sort(([a], [b]) => a - b)) {
    for (const start of next.keys()) {
      const ring: Point2[] = []
      for (let vertex = start; next.has(vertex);) {
        ring.push(points[vertex])
        const following = next.get(vertex) as number
        next.delete(vertex)
        vertex = following
      }
      remembered(outlines, unit, () => []).push(ring)
    }
  }
  return outlines
}
