// Fitting an accepted or drawn fault again, at the user's word.
import { greatest, range } from 'd3-array'
import { RADIANS, type Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import type { FaultShape } from '../fault-surface.ts'
import { sidesOf } from './blocks.ts'
import type { SiteContacts } from './contacts.ts'
import type { Course } from './contrasts.ts'
import { bestCourse, evenLine, measureCourse, settleDip, shapeOf } from './course.ts'
import { BEYOND_DOUBT } from './cut.ts'
import { courseOf, hintOf, spacingAlong, zoneOf, type Placed } from './measure.ts'
import { contrastsOf } from './neighbours.ts'
import { krigeContrasts } from './roughness.ts'
import { sampleCourse, type SampledCourse } from './shape-fit.ts'
import { fitThrow, type Measured } from './throw-fit.ts'

/** The fault's place and dip again, between the same ends and through the marks. A dip that is given stays. */
export function refitShape(
  contacts: SiteContacts,
  { shape, ...placed }: Placed,
  marks: Point3[],
  isDipGiven: boolean,
): FaultShape {
  const given = courseOf(shape, contacts.verticalScale)
  const contrasts = contrastsOf(contacts, [given])
  const hint = { ...hintOf(contrasts, contacts.strata, placed), isEven: true }
  const spacing = Math.min(spacingAlong(contrasts, given, hint.traced ?? []), lineLength(given.line))
  const zone = zoneOf(contrasts, given, spacing)
  krigeContrasts(contrasts, zone.straddling(sidesOf(zone, given)))
  const measure = (course: Course): Measured => measureCourse(contrasts, course, spacing, hint)
  const leans = isDipGiven ? [] : range(-60, 61, 15).map((tilt) => Math.tan(tilt * RADIANS) * contacts.verticalScale)
  const starts = [given.lean, ...leans].map((lean) => measure({ ...given, lean, line: evenLine(given.line, spacing) }))
  const start = greatest(starts, ({ fit }) => fit.evidence) ?? starts[0]
  const isCrossing = shape.errors.strike > 0
  const freedom = { turns: !isCrossing, leans: !isDipGiven, slack: 0.5 }
  let sampled: SampledCourse
  if (fitThrow(start.zone, start.zone.parted(sidesOf(start.zone, start.course)), hint).evidence > 1.5 * BEYOND_DOUBT) {
    sampled = bestCourse(measure(bestCourse(start, freedom, marks)), freedom, marks)
    if (marks.length === 0 && !isDipGiven) sampled = settleDip(sampled, measure, freedom)
  } else {
    // The picks show no step, so the marks alone tilt it, and its line keeps its course.
    const { course, zone: around, fit } = starts[0]
    const unthrown = { ...fit, throws: fit.throws.map((surface) => ({ ...surface, throw: 0 })) }
    sampled = {
      ...sampleCourse(around, course, unthrown, { ...freedom, bends: false, slack: 0.05 }, marks),
      isBent: true,
    }
  }
  const fitted = shapeOf(sampled, measure(sampled), isCrossing)
  return isDipGiven ? { ...fitted, dip: shape.dip, side: shape.side, errors: { ...fitted.errors, dip: 0 } } : fitted
}
