// From a first guess at a fault on one surface to the whole fault: its dip, its course, its ends and its throws.
import { deviation, extent, greatest, max, median, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import { longAxis } from '../../geometry/long-axis.ts'
import { RADIANS, type Point2, type Point3 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { LineFrame, profileAt, VERTICAL, type FaultShape } from '../fault-surface.ts'
import type { SiteContacts } from './contacts.ts'
import { Contrasts, type Course } from './contrasts.ts'
import { BEYOND_DOUBT, chooseCut, CLEAR, type CutHint } from './cut.ts'
import { courseOf, hintOf, spacingAlong, zoneOf, type Placed } from './measure.ts'
import { droppedShares, MOST_LEAN, sampleCourse, sidesOf, type Freedom, type SampledCourse } from './shape-fit.ts'
import { fitThrow, shareAlong, type Measured } from './throw-fit.ts'
import { Zone } from './zone.ts'

/** In pick spacings. */
const BETWEEN_POINTS = 1.5
const MOST_POINTS = 60
const MOST_ROUNDS = 6
/** A fault ends where its throw falls below this share of the greatest, or a little more if it is in doubt. */
const TIP_SHARE = 0.15
/** In degrees: how wrong the strike of a fault may be that one line of holes crosses. */
export const UNKNOWN_STRIKE = 30

export interface FaultGuess {
  line: Point2[]
  /** The surface on which it was seen. */
  surface: number
  spacing: number
  /** Whether only a line of holes shows it. */
  isCrossing: boolean
}

export interface FittedFault extends Measured {
  shape: FaultShape
}

export function measureCourse(contrasts: Contrasts, course: Course, spacing: number, hint: CutHint): Measured {
  const zone = zoneOf(contrasts, course, spacing)
  let parted = zone.parted(sidesOf(zone, course))
  let fit = fitThrow(zone, parted, hint)
  if (hint.isEven) {
    for (let round = 0; round < 2; round++)
      fit = fitThrow(zone, (parted = zone.parted(droppedShares(zone, course, fit))), hint)
  } else if (course.lean * sum(fit.throws, (surface) => surface.throw) > 0) {
    parted = zone.parted(sidesOf(zone, course, fit))
    fit = fitThrow(zone, parted, hint)
  }
  return { course, zone, parted, fit }
}

function evenLine(line: Point2[], spacing: number, from = 0, to = lineLength(line)): Point2[] {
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

/** The likeliest lean of a fault that passes through the guess's line on its surface. */
function scanLeans(
  contrasts: Contrasts,
  { line: given, surface, spacing }: FaultGuess,
  level: number,
): Course & { gain: number } {
  const line = evenLine(given, spacing)
  const most = 0.6 * MOST_LEAN * contrasts.verticalScale
  const zone = new Zone(contrasts, line, spacing, level, [-most, most])
  const depths = line.map((place) => level - contrasts.levelNear(surface, place))
  const gap = zone.frame.length / (line.length - 1)
  const below = zone.picks.map(
    (row, pick) =>
      level - contrasts.table.z[row] - depths[clamp(Math.round(zone.along[pick] / gap), 0, line.length - 1)],
  )
  const steepest = Math.atan(most / contrasts.verticalScale)
  const turns = clamp(Math.ceil((most * (max(below, Math.abs) ?? 0)) / spacing), 7, 10)
  const tried = range(-turns, turns + 1).map((turn) => {
    const lean = Math.tan((steepest * turn) / turns) * contrasts.verticalScale
    const parted = zone.parted(below.map((depth, pick) => Number(zone.offset[pick] > lean * depth)))
    return { lean, gain: chooseCut(zone, parted, { traced: [surface], isEven: true }, 1).gain - Math.abs(turn) / turns }
  })
  const { lean, gain } = greatest(tried, ({ gain }) => gain) ?? tried[0]
  return {
    line: evenLine(
      line.map((_, at) => zone.frame.pointAt(at * gap, -lean * depths[at])),
      spacing,
    ),
    level,
    lean,
    gain,
  }
}

function bestCourse(measured: Measured, freedom: Omit<Freedom, 'bends'>, marks?: Point3[]): SampledCourse {
  const { course, zone, fit } = measured
  const plane = { ...course, line: straightened(course.line, zone.spacing) }
  const planeZone = zoneOf(zone.contrasts, plane, zone.spacing)
  const planar = sampleCourse(planeZone, plane, fit, { ...freedom, bends: false }, marks)
  if (!freedom.turns || course.line.length < 3) return planar
  const bent = sampleCourse(zone, course, fit, { ...freedom, bends: true }, marks)
  return bent.score > planar.score ? bent : planar
}

/** The stretch around its clearest part that has picks on both sides and a throw. */
function thrownStretch({ zone, parted, fit }: Measured, keep: number): [from: number, to: number] {
  const { spacing, frame } = zone
  const throws = fit.throws.map((surface) => surface.throw)
  const telling = parted.filter((contrast) => Math.abs(throws[contrast.surface] * contrast.response) > fit.scale)
  const [first = 0, last = frame.length] = extent(telling, ({ along }) => along)
  const greatestShare = max(fit.profile, (point) => (point.isMeasured ? point.share : undefined)) ?? 1
  const isThrown = (along: number): boolean =>
    shareAlong(fit.profile, along) >
    clamp(2 * profileAt(fit.profile, along, 'uncertainty'), TIP_SHARE * greatestShare, 2.5 * TIP_SHARE * greatestShare)
  const walk = (step: number, limit: number): number => {
    let along = clamp(keep, 0, frame.length)
    while ((limit - along) * step > 0 && isThrown(along)) along += step
    return along
  }
  return [
    walk(-spacing / 4, Math.max(0, first - spacing / 4)),
    walk(spacing / 4, Math.min(frame.length, last + spacing / 4)),
  ]
}

export function shapeOf(
  { line, level, lean, errors }: SampledCourse,
  { zone, fit }: Measured,
  isCrossing: boolean,
): FaultShape {
  const slope = lean / zone.contrasts.verticalScale
  const side = lean || sum(fit.throws, (surface) => surface.throw)
  return {
    line,
    level,
    dip: lean === 0 ? VERTICAL : Math.atan(1 / Math.abs(slope)) / RADIANS,
    side: side < 0 ? -1 : 1,
    errors: {
      place: Math.max(errors.place, 0.01 * zone.spacing),
      strike: isCrossing ? UNKNOWN_STRIKE : 0,
      dip: Math.max(1, errors.lean / zone.contrasts.verticalScale / (1 + slope * slope) / RADIANS),
    },
  }
}

/** A dip that the picks cannot tell from vertical is vertical. */
function settleDip(
  sampled: SampledCourse,
  measure: (course: Course) => Measured,
  freedom: Omit<Freedom, 'bends'>,
): SampledCourse {
  if (Math.abs(sampled.lean) > 2.5 * sampled.errors.lean) return sampled
  const upright = bestCourse(measure({ ...sampled, lean: 0 }), { ...freedom, leans: false })
  return upright.score < sampled.score - BEYOND_DOUBT / 2
    ? sampled
    : { ...upright, errors: { ...upright.errors, lean: sampled.errors.lean } }
}

/** Nothing, where only the guess's own surface shows it: the detector has made the most of that. */
export function fitFault(contrasts: Contrasts, guess: FaultGuess, start?: Course): FittedFault | undefined {
  const { surface, spacing, isCrossing } = guess
  const measure = (course: Course, isEven = true): Measured =>
    measureCourse(contrasts, course, spacing, { traced: [surface], isEven })
  const isShown = ({ fit }: Measured): boolean =>
    fit.throws[surface].throw > 0 &&
    fit.throws.filter(({ isCut, isMeasured }) => isCut && isMeasured).length > (isCrossing ? 0 : 1)
  const level = median(stationsAlong(guess.line, 5), ({ at }) => contrasts.levelNear(surface, at)) ?? 0
  const scanned = scanLeans(contrasts, guess, level)
  if (scanned.gain < CLEAR && !start) return undefined
  const first = (start ? [start, scanned] : [scanned]).map((course) => measure(course))
  let measured = greatest(first, ({ fit }) => fit.evidence) ?? first[0]
  if (!isShown(measured) || measured.fit.evidence < 2 * CLEAR) return undefined
  const freedom = { turns: !isCrossing, leans: true, slack: 2 }
  const middle = stationsAlong(scanned.line, 1)[0].at
  let sampled = bestCourse(measured, freedom)
  const leans: number[] = []
  for (let round = 0; round < MOST_ROUNDS && !isCrossing; round++) {
    const length = lineLength(sampled.line)
    const growth = Math.max(3 * spacing, length / 3)
    const grown = bestCourse(
      measure({ ...sampled, line: evenLine(sampled.line, spacing, -growth, length + growth) }),
      freedom,
    )
    measured = measure(grown)
    leans.push(grown.lean)
    const [from, to] = thrownStretch(measured, measured.zone.frame.locate(...middle).along)
    if (to - from < spacing) break
    sampled = { ...grown, line: evenLine(grown.line, spacing, from, to) }
    if (to - from < length + 1.5 * spacing) break
  }
  sampled = settleDip(bestCourse(measure(sampled), freedom), measure, freedom)
  if (sampled.isBent) {
    const { course, zone, fit } = measure({ ...sampled, line: evenLine(sampled.line, spacing / 2) })
    sampled = {
      ...sampled,
      line: sampleCourse(zone, course, fit, { ...freedom, bends: true, leans: false, isPolish: true }).line,
    }
  }
  measured = measure(sampled, false)
  // One chain sees one peak of the likelihood, so how far the chains differ counts too.
  const lean = Math.hypot(
    1.5 * measured.fit.scale ** 2 * sampled.errors.lean,
    deviation([...leans.slice(-2), sampled.lean]) ?? 0,
  )
  sampled = { ...sampled, errors: { ...sampled.errors, lean } }
  return isShown(measured) ? { ...measured, shape: shapeOf(sampled, measured, isCrossing) } : undefined
}

/** The fault's place and dip again, between the same ends and through the marks. A dip that is given stays. */
export function refitShape(
  contacts: SiteContacts,
  { shape, ...placed }: Placed,
  marks: Point3[],
  isDipGiven: boolean,
): FaultShape {
  const given = courseOf(shape, contacts.verticalScale)
  const contrasts = new Contrasts(contacts, [given])
  const hint = { ...hintOf(contrasts, contacts.strata, placed), isEven: true }
  const spacing = Math.min(spacingAlong(contrasts, given, hint.traced ?? []), lineLength(given.line))
  const zone = zoneOf(contrasts, given, spacing)
  contrasts.krige(zone.straddling(sidesOf(zone, given)))
  const measure = (course: Course): Measured => measureCourse(contrasts, course, spacing, hint)
  const leans = isDipGiven ? [] : range(-60, 61, 15).map((tilt) => Math.tan(tilt * RADIANS) * contacts.verticalScale)
  const starts = [given.lean, ...leans].map((lean) => measure({ ...given, lean, line: evenLine(given.line, spacing) }))
  const isCrossing = shape.errors.strike > 0
  const freedom = { turns: !isCrossing, leans: !isDipGiven, slack: 0.5 }
  let sampled = bestCourse(greatest(starts, ({ fit }) => fit.evidence) ?? starts[0], freedom, marks)
  sampled = bestCourse(measure(sampled), freedom, marks)
  if (marks.length === 0 && !isDipGiven) sampled = settleDip(sampled, measure, freedom)
  const fitted = shapeOf(sampled, measure(sampled), isCrossing)
  return isDipGiven ? { ...fitted, dip: shape.dip, side: shape.side, errors: { ...fitted.errors, dip: 0 } } : fitted
}
