import { pairs, range } from 'd3-array'
import { tidyLength } from '../../common/rounding.ts'
import { FaultSurface, isMeasuredAt, mainThrowOf, throwAt } from '../../faults/fault-surface.ts'
import { RADIANS, towards, type Point2 } from '../../geometry/points.ts'
import { lineLength, pointAlong, pointBetween } from '../../geometry/polyline.ts'
import { simplifyLine } from '../../geometry/simplify.ts'
import type { Look, Mark } from '../drawing.ts'
import { label, line, polygon } from '../marks.ts'
import { textWidth } from '../text.ts'
import type { SectionFrame } from './frame.ts'
import type { FaultCut, ModelCut, Section } from './section.ts'

const [STEPS, STEPS_DOWN] = [400, 24]

/** The highest level that outlines reach at this distance along the section. */
function topOf(rings: Point2[][], along: number): number | undefined {
  let top = -Infinity
  for (const ring of rings) {
    for (let at = 0, before = ring[ring.length - 1]; at < ring.length; before = ring[at++]) {
      const share = (along - before[0]) / (ring[at][0] - before[0])
      if (share >= 0 && share <= 1) top = Math.max(top, before[1] + share * (ring[at][1] - before[1]))
    }
  }
  return top > -Infinity ? top : undefined
}

/** The fault's surface in the plane of the section, between two levels. */
function coursesOf(surface: FaultSurface, section: Point2[], [low, high]: [number, number]): Point2[][] {
  const length = lineLength(section)
  const places = range(STEPS + 1).map((step) => (step * length) / STEPS)
  const offsets = places.map((along) =>
    [high, low].map((level) => surface.offsetOf(...pointAlong(section, along), level)),
  )
  const courses: Point2[][] = []
  for (let step = 0; step < STEPS; step++) {
    const [[topBefore, baseBefore], [topAfter, baseAfter]] = [offsets[step], offsets[step + 1]]
    // The offset jumps only far from the fault, where the runs beyond its two ends meet.
    if (Math.abs(topAfter - topBefore) > (2 * length) / STEPS) continue
    const [fromTop, fromBase] = [topBefore / (topBefore - topAfter), baseBefore / (baseBefore - baseAfter)]
    const levelAt = (share: number): number =>
      high + ((low - high) * (topBefore + share * (topAfter - topBefore))) / (topBefore - baseBefore)
    const alongAt = (share: number): number => places[step] + (share * length) / STEPS
    if (topBefore === baseBefore) {
      if (topBefore > 0 !== topAfter > 0)
        courses.push([
          [alongAt(fromTop), high],
          [alongAt(fromTop), low],
        ])
      continue
    }
    const shares = [Math.max(0, Math.min(fromTop, fromBase)), Math.min(1, Math.max(fromTop, fromBase))]
    if (!(shares[1] > shares[0])) continue
    const piece = shares.map((share): Point2 => [alongAt(share), levelAt(share)])
    const last = courses.at(-1)
    if (shares[0] === 0 && last && Math.abs(last[last.length - 1][0] - piece[0][0]) < 1e-9 * length) last.push(piece[1])
    else courses.push(piece)
  }
  return courses.map((course) => (course[0][1] < course[course.length - 1][1] ? course.reverse() : course))
}

/** The stretches of a path where a test holds, with their ends found by halving. */
function stretchesWhere(path: Point2[], holds: (point: Point2) => boolean): Point2[][] {
  const points = [
    path[0],
    ...pairs(path).flatMap(([from, to]) =>
      range(1, 1 + Math.ceil(STEPS_DOWN / path.length)).map((step, _, all) =>
        pointBetween(from, to, step / all.length),
      ),
    ),
  ]
  const held = points.map(holds)
  const stretches: Point2[][] = held[0] ? [[points[0]]] : []
  for (let at = 1; at < points.length; at++) {
    if (held[at] !== held[at - 1]) {
      let [inside, outside] = held[at] ? [points[at], points[at - 1]] : [points[at - 1], points[at]]
      for (let round = 0; round < 40; round++) {
        const middle = pointBetween(inside, outside, 0.5)
        if (holds(middle)) inside = middle
        else outside = middle
      }
      if (held[at]) stretches.push([])
      stretches[stretches.length - 1].push(inside.map(tidyLength) as Point2)
    }
    if (held[at]) stretches[stretches.length - 1].push(points[at])
  }
  return stretches
}

/**
 * Where a fault crosses a line, with its throw on the horizon that it moves most.
 * It rises to the top of the strata that it cuts or, where none shows, to the ground.
 */
export function cutFault(
  surface: FaultSurface,
  section: Point2[],
  levels: [low: number, high: number],
  cutRocks: ModelCut['rocks'],
  groundAt: (along: number) => number,
): FaultCut[] {
  const { fault } = surface
  const most = mainThrowOf(fault)
  const rings = cutRocks.flatMap((rock) => rock.rings)
  const isCutting = ([along, level]: Point2): boolean => {
    return surface.isAt(...pointAlong(section, along), level) && level <= (topOf(rings, along) ?? groundAt(along))
  }
  return coursesOf(surface, section, levels)
    .flatMap((course) => stretchesWhere(course, isCutting))
    .map((path) => {
      const [along, level] = path[path.length >> 1]
      const step = lineLength(section) / STEPS
      const [before, after] = [-step, step].map((shift) =>
        surface.offsetOf(...pointAlong(section, along + shift), level),
      )
      const place = surface.locate(...pointAlong(section, along)).along
      const here = most && throwAt(most, fault.profile, place)
      const isMeasured = most?.source === 'measured' && isMeasuredAt(fault.profile, place)
      return {
        name: fault.name,
        along: path[0][0],
        top: path[0][1],
        path: simplifyLine(path, step / 100),
        drop: here ? Math.sign(after - before) * here.throw : 0,
        uncertainty: isMeasured ? here?.uncertainty : undefined,
      }
    })
}

export const FAULT_PEN: Look = { stroke: 'fault', strokeWidth: 2 }

/** The line, its caption along its foot, and half an arrow on the side that drops. */
export function faultMarks(
  { path, drop, uncertainty = 0, caption }: Section['faults'][number],
  frame: SectionFrame,
): Mark[] {
  const trace = path.map(frame.toPixel)
  const foot = trace[trace.length - 1]
  const [upX, upY] = towards(foot, trace[trace.length - 2])
  const at = (up: number, right: number): Point2 => [foot[0] + up * upX - right * upY, foot[1] + up * upY + right * upX]
  // No arrow where the picks leave it open which side drops.
  const side = Math.abs(drop) > uncertainty ? Math.sign(drop) : 0
  const [middle, length] = [-9 * (side || 1), 1.08 * textWidth(caption, 10) + 6]
  // Clear of the base, which a caption under a gentle fault would cross.
  const start = Math.min(60, 3 + 16 * Math.abs(upX / upY))
  const isLeftward = upX < -1e-6
  const angle = Math.atan2(upY, upX) / RADIANS + (isLeftward ? 180 : 0)
  return [
    line(trace, { stroke: 'paper', strokeWidth: 3.5, opacity: 0.8 }),
    line(trace, FAULT_PEN),
    polygon(
      [
        at(start - 3, middle - 7),
        at(start + length, middle - 7),
        at(start + length, middle + 7),
        at(start - 3, middle + 7),
      ],
      { fill: 'paper', opacity: 0.85 },
    ),
    label(at(start, middle), caption, {
      angle,
      anchor: isLeftward ? 'end' : 'start',
      fill: 'fault',
      size: 10,
      bold: true,
    }),
    ...(side === 0
      ? []
      : [
          line([at(start + 30, 5 * side), at(start + 8, 5 * side), at(start + 16, 10 * side)], {
            ...FAULT_PEN,
            strokeWidth: 1.3,
          }),
        ]),
  ]
}
