// Where a fault cuts one horizon. A dipping fault does so along two lines, with a gap or an overlap between them.
import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { remembered } from '../../common/remembered.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { Point2, Point3, Points } from '../../geometry/points.ts'
import type { FaultSurface } from '../fault-surface.ts'
import { leastSquares } from '../fitting/least-squares.ts'

const NEIGHBOURS = 10
const [FEWEST_STATIONS, MOST_STATIONS] = [24, 200]

export interface Cutoff {
  along: number
  footwall: Point3
  hangingWall: Point3
}

/** Gives each fault's cut-offs on a horizon, from one end of the fault to the other. */
export function cutoffsOn(
  horizon: string,
  { x, y, z }: Points,
  faults: FaultSurface[],
): (fault: FaultSurface) => Cutoff[] {
  const nearest = new NearestSweep(x, y, NEIGHBOURS)
  const movedBy = (others: FaultSurface[], ...place: Point3): number =>
    others.reduce(
      (rise, fault) =>
        rise +
        (fault.shareAt(place[0], place[1]) > 0 && fault.isInHangingWall(...place)
          ? fault.movementAt(place[0], place[1], horizon)
          : 0),
      0,
    )
  const restored = new Map<number, { level: number; weight: number }>()
  const restore = (pick: number): { level: number; weight: number } =>
    remembered(restored, pick, () => ({
      level: z[pick] - movedBy(faults, x[pick], y[pick], z[pick]),
      weight: faults.some((fault) => fault.passesThrough(x[pick], y[pick], z[pick])) ? 0.01 : 1,
    }))
  /** With every fault undone, from a plane through the nearest picks. */
  const wholeLevelAt = ([east, north]: Point2): number => {
    const around = Array.from(nearest.points.subarray(0, nearest.find(east, north)))
    const reach = nearest.distances[around.length - 1] || 1
    const plane = [
      around.map(() => 1),
      around.map((pick) => (x[pick] - east) / reach),
      around.map((pick) => (y[pick] - north) / reach),
    ]
    const weights = around.map((pick, at) => (1.05 - nearest.distances[at] / reach) ** 2 * restore(pick).weight)
    const levels = around.map((pick) => restore(pick).level)
    return leastSquares(
      plane.map((column) => column.map((term, at) => term * weights[at])),
      plane,
      [0, 0.01, 0.01],
      levels,
    )[0]
  }
  return (fault) => {
    const count = clamp(3 * fault.fault.profile.length, FEWEST_STATIONS, MOST_STATIONS)
    const others = faults.filter((other) => other !== fault)
    return range(x.length > 0 ? count + 1 : 0).map((station) => {
      const along = (station * fault.frame.length) / count
      const [footwall, hangingWall] = [0, 1].map((share): Point3 => {
        let level = fault.fault.level
        for (let round = 0; round < 3; round++) {
          const place = fault.pointAt(along, level)
          level = wholeLevelAt(place) + movedBy(others, ...place, level) + share * fault.movementAt(...place, horizon)
        }
        return [...fault.pointAt(along, level), level]
      })
      return { along, footwall, hangingWall }
    })
  }
}
