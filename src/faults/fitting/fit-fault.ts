// From a first guess at a fault on one surface to the whole fault: its dip, its course, its ends and its throws.
import { deviation, extent, greatest, max, median, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { stationsAlong } from '../../geometry/line-index.ts'
import { RADIANS, towards, type Point2 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { profileAt, type FaultShape } from '../fault-surface.ts'
import { angleBetween } from '../traces/joining.ts'
import type { Contrasts, Course } from './contrasts.ts'
import { evenLine, measureCourse, bestCourse, hasStrayed, settleDip, shapeOf } from './course.ts'
import { BEYOND_DOUBT, chooseCut, CLEAR, type CutHint } from './cut.ts'
import { costOf } from './likelihood.ts'
import { spacingAlong } from './measure.ts'
import { MOST_LEAN, sampleCourse, type SampledCourse } from './shape-fit.ts'
import { shareAlong, stepOf, type Measured } from './throw-fit.ts'
import { Zone } from './zone.ts'

/** In pick spacings. */
const [SPARSE, DEEPEST] = [3, 3]
const FEWEST_SURFACES = 8
const KEPT_PROMISE = 0.5
const SHARPEST_TURN = 35 * RADIANS
/** The cotangent of 60°. */
const USUAL_LEAN = 0.58
const DECISIVE = 300
const MOST_ROUNDS = 6
/** A fault ends where its throw falls below this share of the greatest, or a little more if it is in doubt. */
const TIP_SHARE = 0.15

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

/** Of a fault through the guess's line on its surface: the likeliest course, and then that of a usual normal fault. */
function scanLeans(
  contrasts: Contrasts,
  { line: given, surface, spacing }: FaultGuess,
  level: number,
  surfaces: number[],
): { gain: number; courses: Course[] } {
  const line = evenLine(given, spacing)
  const most = 0.6 * MOST_LEAN * contrasts.verticalScale
  const zone = new Zone(contrasts, line, spacing, level, [-most, most], surfaces)
  const depths = line.map((place) => level - contrasts.levelNear(surface, place))
  const gap = zone.frame.length / (line.length - 1)
  const below = zone.each(
    (pick) =>
      level -
      contrasts.table.z[zone.picks[pick]] -
      depths[clamp(Math.round(zone.along[pick] / gap), 0, line.length - 1)],
  )
  const steepest = Math.atan(most / contrasts.verticalScale)
  const turns = clamp(Math.ceil((most * (max(below, Math.abs) ?? 0)) / spacing), 7, 10)
  const tried = range(-turns, turns + 1).map((turn) => {
    const lean = Math.tan((steepest * turn) / turns) * contrasts.verticalScale
    const parted = zone.parted(zone.each((pick) => Number(zone.offset[pick] > lean * below[pick])))
    return { lean, gain: chooseCut(zone, parted, { traced: [surface], isEven: true }, 1).gain - Math.abs(turn) / turns }
  })
  const { lean, gain } = greatest(tried, ({ gain }) => gain) ?? tried[0]
  const usual = USUAL_LEAN * contrasts.verticalScale
  const courses = (Math.abs(lean - usual) < usual / 5 ? [lean] : [lean, usual]).map((each) => ({
    line: evenLine(
      line.map((_, at) => zone.frame.pointAt(at * gap, -each * depths[at])),
      spacing,
    ),
    level,
    lean: each,
  }))
  return { gain, courses }
}

/** How far beyond each end of the known stretch the fault goes on: with a throw, as clearly, and without a sharp turn. */
function thrownStretch({ zone, parted, fit }: Measured, known: Point2[]): [from: number, to: number] {
  const { spacing, frame } = zone
  const throws = fit.throws.map((surface) => surface.throw)
  const rows = parted.map((contrast) => {
    const [value, step] = [contrast.value / fit.scale, stepOf(contrast, throws, fit.profile) / fit.scale]
    return { along: contrast.along, gain: costOf(value) - costOf(value - step), promise: costOf(step) }
  })
  const [first = 0, last = frame.length] = extent(
    rows.filter(({ promise }) => promise > 0.5),
    ({ along }) => along,
  )
  const ends = [known[0], known[known.length - 1]].map((end) => clamp(frame.locate(...end).along, 0, frame.length))
  const greatestShare = max(fit.profile, (point) => (point.isMeasured ? point.share : undefined)) ?? 1
  const isThrown = (along: number): boolean =>
    shareAlong(fit.profile, along) >
    clamp(2 * profileAt(fit.profile, along, 'uncertainty'), TIP_SHARE * greatestShare, 2.5 * TIP_SHARE * greatestShare)
  const heading = towards(known[0], known[known.length - 1])
  const isAhead = (along: number): boolean =>
    angleBetween(towards(frame.pointAt(along - spacing), frame.pointAt(along + spacing)), heading) < SHARPEST_TURN
  const [from, to] = [-1, 1].map((way, end) => {
    const [step, limit] = [
      (way * spacing) / 4,
      end ? Math.min(frame.length, last + spacing / 4) : Math.max(0, first - spacing / 4),
    ]
    let [along, best, worth] = [(ends[0] + ends[1]) / 2, NaN, -Infinity]
    for (let gained = 0; (limit - along) * way > 0 && isThrown(along); along += step) {
      if ((along - ends[end]) * way > 0) {
        if (!isAhead(along)) break
        // A real step gains nearly all that it promises, and one that was fitted to chance a small part.
        gained += sum(rows, (row) =>
          (row.along - along) * way >= 0 && (row.along - along - step) * way < 0
            ? row.gain - KEPT_PROMISE * row.promise
            : 0,
        )
      }
      if (gained < worth - 1) continue
      ;[best, worth] = [along + step, Math.max(worth, gained)]
    }
    return Number.isNaN(best) ? along : best
  })
  return [from, to]
}

/** No fault keeps one dip through a deep pile, so it is fitted to the surfaces nearest to that on which it was seen. */
function surfacesNear(contrasts: Contrasts, { line, surface, spacing }: FaultGuess): number[] {
  const [{ at }] = stationsAlong(line, 1)
  const levels = contrasts.table.surfaces.map((_, each) => contrasts.levelNear(each, at))
  const apart = levels.map((level) => Math.abs(level - levels[surface]) * contrasts.verticalScale)
  return range(levels.length)
    .sort((a, b) => apart[a] - apart[b])
    .filter((each, rank) => rank < FEWEST_SURFACES || apart[each] < DEEPEST * spacing)
}

/** At the kriging's own scale, so that two fits can be compared. */
function plainGain({ parted, fit }: Measured): number {
  const throws = fit.throws.map((surface) => surface.throw)
  return sum(
    parted,
    (contrast) => costOf(contrast.value) - costOf(contrast.value - stepOf(contrast, throws, fit.profile)),
  )
}

/** Nothing, where only the guess's own surface shows it: the detector has made the most of that. */
export function fitFault(contrasts: Contrasts, guess: FaultGuess, start?: Course): FittedFault | undefined {
  const { surface, spacing, isCrossing } = guess
  const near = surfacesNear(contrasts, guess)
  const hint: CutHint = { traced: [surface] }
  const measure = (course: Course, isEven = true): Measured =>
    measureCourse(contrasts, course, spacing, { ...hint, isEven }, isEven ? near : undefined)
  const isShown = ({ fit }: Measured): boolean =>
    fit.throws[surface].throw > 0 &&
    fit.throws.filter(({ isCut, isMeasured }) => isCut && isMeasured).length > (isCrossing ? 0 : 1)
  const level = median(stationsAlong(guess.line, 5), ({ at }) => contrasts.levelNear(surface, at)) ?? 0
  // Where other surfaces are far better drilled, they would have shown it.
  if (spacing > SPARSE * spacingAlong(contrasts, guess, [])) return undefined
  const scanned = scanLeans(contrasts, guess, level, near)
  if (scanned.gain < CLEAR && !start) return undefined
  const starts = start ? [start, ...scanned.courses.slice(0, 1)] : scanned.courses
  let measured = measure(starts[0])
  if (!isShown(measured) || measured.fit.evidence < 2 * CLEAR) return undefined
  const freedom = { turns: !isCrossing, leans: true, slack: 2 }
  let sampled = bestCourse(measured, freedom)
  if (sampled.score < 2 * CLEAR && !start) return undefined
  // Where the ground fits a fault badly, the chain may have stopped at a wrong dip.
  if (starts.length > 1 && (sampled.score < DECISIVE || measured.fit.scale > 1.1)) {
    const rivals = [sampled, bestCourse(measure(starts[1]), freedom)].map((course) => ({
      course,
      gain: plainGain(measure(course, false)),
    }))
    sampled = greatest(rivals, ({ gain }) => gain)?.course ?? sampled
  }
  hint.start = measure(sampled).fit.throws.map((each) => each.throw)
  const leans: number[] = []
  for (let round = 0; round < MOST_ROUNDS && !isCrossing; round++) {
    const length = lineLength(sampled.line)
    const growth = Math.max(3 * spacing, length / 3)
    const grown = bestCourse(
      measure({ ...sampled, line: evenLine(sampled.line, spacing, -growth, length + growth) }),
      freedom,
    )
    if (hasStrayed(grown, sampled)) break
    measured = measure(grown)
    if (measured.fit.evidence < sampled.score / 2) break
    leans.push(grown.lean)
    const [from, to] = thrownStretch(measured, sampled.line)
    if (to - from < spacing) break
    sampled = { ...grown, line: evenLine(grown.line, spacing, from, to) }
    if (to - from < length + 1.5 * spacing) break
  }
  const trimmed = bestCourse(measure(sampled), freedom)
  if (!hasStrayed(trimmed, sampled)) sampled = trimmed
  // One chain sees one peak of the likelihood, so how far the chains differ counts too.
  const lean = Math.hypot(1.5 * sampled.errors.lean, deviation([...leans.slice(-2), sampled.lean]) ?? 0)
  sampled = settleDip({ ...sampled, errors: { ...sampled.errors, lean } }, measure, freedom)
  if (sampled.isBent) {
    const { course, zone, fit } = measure({ ...sampled, line: evenLine(sampled.line, spacing / 2) })
    sampled = {
      ...sampled,
      line: sampleCourse(zone, course, fit, { ...freedom, bends: true, leans: false, isPolish: true }).line,
    }
  }
  measured = measure(sampled, false)
  // A chain can end worse than the upright fault that the trace itself gave, and then starts again from that.
  const upright = { line: evenLine(guess.line, spacing), level, lean: 0 }
  if (!isCrossing && plainGain(measure(upright, false)) > plainGain(measured) + BEYOND_DOUBT) {
    const from = measure(upright)
    const leaning = bestCourse(from, freedom)
    const held = bestCourse(from, { ...freedom, leans: false })
    const doubt = Math.max(leaning.errors.lean, Math.abs(leaning.lean), Math.abs(sampled.lean))
    const rivals = [sampled, settleDip(leaning, measure, freedom), { ...held, errors: { ...held.errors, lean: doubt } }]
    sampled = greatest(rivals, (course: SampledCourse) => plainGain(measure(course, false))) ?? sampled
    measured = measure(sampled, false)
  }
  return isShown(measured) ? { ...measured, shape: shapeOf(sampled, measured, isCrossing) } : undefined
}
