// One course of a fault: measuring it, moving it to where it fits best, and the shape that it then has.
import { range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { longAxis } from '../../geometry/long-axis.ts'
import { RADIANS, type Point2, type Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { VERTICAL, type FaultShape } from '../fault-surface.ts'
import { LineFrame } from '../line-frame.ts'
import { Blocks, sidesOf } from './blocks.ts'
import { spanOf, type Contrasts, type Course } from './contrasts.ts'
import { BEYOND_DOUBT, type CutHint } from './cut.ts'
import { zoneOf } from './measure.ts'
import { sampleCourse, type Freedom, type SampledCourse } from './shape-fit.ts'
import { fitThrow, type Measured } from './throw-fit.ts'

/** In pick spacings. */
const BETWEEN_POINTS = 1.5
const MOST_POINTS = 60
/** In pick spacings: how closely one row of holes places a fault, at the top against the bottom. */
const PLACING = 0.25
/** In degrees: how wrong the strike of a fault may be that one line of holes crosses. */
export const UNKNOWN_STRIKE = 30

export function measureCourse(
  contrasts: Contrasts,
  course: Course,
  spacing: number,
  hint: CutHint,
  surfaces?: number[],
): Measured {
  const zone = zoneOf(contrasts, course, spacing, surfaces)
  let parted = zone.parted(sidesOf(zone, course))
  let fit = fitThrow(zone, parted, hint)
  if (hint.isEven) {
    // Contacts on the fault itself hide part of its throw, until they are given their share of it.
    for (let [round, before] = [0, 0]; round < 2 && fit.evidence > 1.3 * before; round++) {
      before = fit.evidence
      parted = zone.parted(new Blocks(zone, course, fit).relax().right)
      fit = fitThrow(zone, parted, hint)
    }
  } else if (course.lean * sum(fit.throws, (surface) => surface.throw) > 0) {
    parted = zone.parted(sidesOf(zone, course, fit))
    fit = fitThrow(zone, parted, hint)
  }
  return { course, zone, parted, fit }
}

export function evenLine(line: Point2[], spacing: number, from = 0, to = lineLength(line)): Point2[] {
  const [frame, legs] = [
    new LineFrame(line),
    clamp(Math.round((to - from) / (BETWEEN_POINTS * spacing)), 1, MOST_POINTS),
  ]
  return range(legs + 1).map((at) => frame.pointAt(from + (at * (to - from)) / legs))
}

function straightened(line: Point2[], spacing: number): Point2[] {
  const axis = longAxis(line).line
  return evenLine(new LineFrame(axis).locate(...line[0]).along > lineLength(axis) / 2 ? axis.reverse() : axis, spacing)
}

export function bestCourse(measured: Measured, freedom: Omit<Freedom, 'bends'>, marks?: Point3[]): SampledCourse {
  const { course, zone, fit } = measured
  const bent =
    freedom.turns && course.line.length > 2
      ? sampleCourse(zone, course, fit, { ...freedom, bends: true }, marks)
      : undefined
  const plane = { ...course, line: straightened(course.line, zone.spacing) }
  const planeZone = zoneOf(zone.contrasts, plane, zone.spacing, zone.surfaces)
  if (bent?.line.some((point) => Math.abs(planeZone.frame.locate(...point).offset) > 1.5 * zone.spacing)) return bent
  const planar = sampleCourse(planeZone, plane, fit, { ...freedom, bends: false }, marks)
  return bent && bent.score > planar.score ? bent : planar
}

/**
 * A chain sees only how well its own kind of surface fits, and a real fault curves in other ways. What holes so far
 * apart can tell of a lean is limited by the height over which they meet the fault.
 */
function leastLeanError({ zone: { picks, contrasts, spacing, frame }, fit }: Measured): number {
  const { z, surfaceOf } = contrasts.table
  const height = spanOf(
    Array.from(
      picks.filter((row) => fit.throws[surfaceOf[row]].isCut),
      (row) => z[row],
    ),
  )
  return height > 0 ? (PLACING * spacing) / (height * Math.sqrt(Math.max(1, frame.length / spacing))) : 0
}

export function shapeOf(
  { line, level, lean, errors, isBent }: SampledCourse,
  measured: Measured,
  isCrossing: boolean,
): FaultShape {
  const { zone, fit } = measured
  const leanError = Math.hypot(errors.lean, leastLeanError(measured))
  const slope = lean / zone.contrasts.verticalScale
  const side = lean || sum(fit.throws, (surface) => surface.throw)
  return {
    line: isBent ? line : [line[0], line[line.length - 1]],
    level,
    dip: lean === 0 ? VERTICAL : Math.atan(1 / Math.abs(slope)) / RADIANS,
    side: side < 0 ? -1 : 1,
    errors: {
      place: Math.max(errors.place, 0.01 * zone.spacing),
      strike: isCrossing ? UNKNOWN_STRIKE : 0,
      dip: Math.max(2, leanError / zone.contrasts.verticalScale / (1 + slope * slope) / RADIANS),
    },
  }
}

/** Whether a chain has lost the fault that it started from. */
export function hasStrayed(after: SampledCourse, before: SampledCourse): boolean {
  return after.score < before.score / 2
}

/** A dip that the picks cannot tell from vertical is vertical. */
export function settleDip(
  sampled: SampledCourse,
  measure: (course: Course) => Measured,
  freedom: Omit<Freedom, 'bends'>,
): SampledCourse {
  if (Math.abs(sampled.lean) > 2 * sampled.errors.lean) return sampled
  const upright = bestCourse(measure({ ...sampled, lean: 0 }), { ...freedom, leans: false })
  if (hasStrayed(upright, sampled)) return sampled
  return Math.abs(sampled.lean) > sampled.errors.lean && upright.score < sampled.score - BEYOND_DOUBT / 2
    ? sampled
    : { ...upright, errors: { ...upright.errors, lean: sampled.errors.lean } }
}
