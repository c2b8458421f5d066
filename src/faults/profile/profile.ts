import { extent, least, range } from 'd3-array'
import { azimuthOf, planDistance, RADIANS, type Point2, type Points } from '../../geometry/points.ts'
import { nearestOnLine, pointBetween } from '../../geometry/polyline.ts'
import type { Triangulation } from '../../geometry/triangulation.ts'
import { type Throw } from '../fault-surface.ts'
import { LineFrame } from '../line-frame.ts'
import { placeOf } from '../traces/path.ts'
import { neighbourhoodAt } from './nearby.ts'
import { fitSurface, stepAt } from './surface-fit.ts'

const CURVE_POINTS = 16

/** A section across a step. Offsets are positive on the right of the line, looking along `strike`. */
export interface StepProfile extends Throw {
  at: Point2
  strike: number
  /** `z` is each pick's elevation carried along the fitted surface into the section; `weight` is from 0 to 1. */
  picks: { pick: number; offset: number; z: number; weight: number }[]
  /** The fit with a step, as (offset, z) on each side, and the best fit without one. */
  left: Point2[]
  right: Point2[]
  smooth: Point2[]
  /** The root mean square misfit of the picks to each fit. */
  misfit: { stepped: number; smooth: number }
}

/**
 * The section across a line where it comes nearest to a place, with the throw of the nearest station.
 * Null where there are not picks on both sides.
 */
export function profileAcross(
  points: Points,
  line: Point2[],
  near: Point2,
  stations: (Throw & { along: number })[],
): StepProfile | null {
  const { along } = nearestOnLine(line, near)
  const step = least(stations, (each) => Math.abs(each.along - along))
  const station = step && neighbourhoodAt(points, new LineFrame(line), along)
  if (!station) return null
  const { picks, spacing, level } = station
  const raised = (offset: number): number => step.throw * stepAt(offset)
  const restored = fitSurface(
    station,
    picks.map(({ rise, offset }) => rise - raised(offset)),
    false,
  )
  const smooth = fitSurface(
    station,
    picks.map(({ rise }) => rise),
    false,
  )
  const smoothAt = (offset: number): number => level + smooth.valueAt({ ahead: 0, aside: offset, offset })
  const steppedAt = (offset: number): number =>
    level + restored.valueAt({ ahead: 0, aside: offset, offset }) + raised(offset)
  const curve = (elevationAt: (offset: number) => number, from: number, to: number): Point2[] =>
    range(CURVE_POINTS + 1).map((index) => {
      const offset = from * (1 - index / CURVE_POINTS) + to * (index / CURVE_POINTS)
      return [offset * spacing, elevationAt(offset)]
    })
  const [leftmost = 0, rightmost = 0] = extent(picks, ({ offset }) => offset)
  return {
    at: station.at,
    strike: azimuthOf(...station.heading),
    throw: step.throw,
    uncertainty: step.uncertainty,
    picks: picks.map(({ pick, offset, closeness }, row) => ({
      pick,
      offset: offset * spacing,
      z: steppedAt(offset) + restored.residuals[row],
      weight: Math.min(1, closeness * restored.trust[row]),
    })),
    left: curve(steppedAt, leftmost, -Number.MIN_VALUE),
    right: curve(steppedAt, 0, rightmost),
    smooth: curve(smoothAt, leftmost, rightmost),
    misfit: { stepped: restored.misfit, smooth: smooth.misfit },
  }
}

/** The section across the best step through a triangle that no trace crosses, with the downthrown side on the right. */
export function triangleProfile(
  points: Points,
  { corners }: Triangulation,
  triangle: number,
  downthrown: number,
): StepProfile | null {
  const bearing = downthrown * RADIANS
  if (Number.isNaN(bearing)) return null
  const [east, north] = [Math.sin(bearing), Math.cos(bearing)]
  const [first, middle, last] = Array.from(corners.subarray(3 * triangle, 3 * triangle + 3), (pick) =>
    placeOf(points, pick),
  ).sort((a, b) => (a[0] - b[0]) * east + (a[1] - b[1]) * north)
  const size = planDistance(first, last)
  // The step parts either the first corner or the last from the other two.
  const trials = [first, last].flatMap((alone) =>
    [0.15, 0.5, 0.85].flatMap((share) => {
      const [x, y] = pointBetween(alone, middle, share)
      const line = [-1, 1].map((end): Point2 => [x - end * size * north, y + end * size * east])
      const around = neighbourhoodAt(points, new LineFrame(line), size)
      if (!around) return []
      const fit = fitSurface(
        around,
        around.picks.map(({ rise }) => rise),
        true,
      )
      const [left, right] = [-1, 1].map((offset) => fit.valueAt({ ahead: 0, aside: 0, offset }))
      return {
        line,
        at: around.at,
        misfit: fit.misfit,
        step: { along: size, throw: left - right, uncertainty: 2 * fit.misfit },
      }
    }),
  )
  const best = least(trials, ({ misfit }) => misfit)
  return best ? profileAcross(points, best.line, best.at, [best.step]) : null
}
