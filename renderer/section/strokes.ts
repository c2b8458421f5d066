// What a press and a drag on a section mean while the user interprets. All distances are in pixels.
import { least } from 'd3-array'
import { clamp } from '../../src/common/clamp.ts'
import type { SectionFrame } from '../../src/drawing/section/frame.ts'
import type { PieceCut, Section } from '../../src/drawing/section/section.ts'
import { planDistance, type Point2 } from '../../src/geometry/points.ts'
import { distancesAlong, nearestOnLine, pointAlong } from '../../src/geometry/polyline.ts'
import { simplifyLine } from '../../src/geometry/simplify.ts'

const REACH = 7
const SMOOTHING = 2

/** What a press took hold of. */
export type Grip =
  | { kind: 'point'; piece: PieceCut; index: number }
  | { kind: 'contact'; stratum: string }
  | { kind: 'new'; stratum: string }

/** Without `drawn`, the stratum whose top is being drawn, a press may take hold of any contact. */
export function gripAt(
  section: Section,
  { toPixel }: SectionFrame,
  pixel: Point2,
  drawn: string | null,
): Grip | undefined {
  const points = section.pieces
    .filter(({ isOnLine }) => isOnLine)
    .flatMap((piece) =>
      piece.points.map((point, index) => ({ piece, index, gap: planDistance(toPixel(point), pixel) })),
    )
  const point = least(points, ({ gap }) => gap)
  if (point && point.gap <= REACH) return { kind: 'point', ...point }
  if (drawn !== null) return { kind: 'new', stratum: drawn }
  const contacts = (section.model?.surfaces?.contacts ?? []).flatMap(({ stratum, known, extrapolated }) =>
    [...known, ...extrapolated].map((path) => ({
      stratum,
      gap: Math.abs(nearestOnLine(path.map(toPixel), pixel).offset),
    })),
  )
  const contact = least(contacts, ({ gap }) => gap)
  return contact && contact.gap <= REACH ? { kind: 'contact', stratum: contact.stratum } : undefined
}

function loggedTops({ logs, picks }: Section, stratum: string | null): Point2[] {
  const logged = logs.flatMap(({ intervals }) =>
    intervals.flatMap((interval, at) =>
      at > 0 && interval.stratum === stratum && intervals[at - 1].stratum !== stratum ? [interval.path[0]] : [],
    ),
  )
  return [...logged, ...picks.flatMap(({ name, points }) => (name === stratum ? points : []))]
}

/** The points, as distances and levels, that a drag through these pixels gives. They snap to the logs' tops of the stratum. */
export function strokeOf(
  section: Section,
  { toPixel, fromPixel }: SectionFrame,
  grip: Grip,
  pixels: Point2[],
): Point2[] {
  const tops = loggedTops(section, grip.kind === 'point' ? grip.piece.stratum : grip.stratum)
  const length = distancesAlong(section.line).at(-1) as number
  const snapped = (pixel: Point2): Point2 => {
    const top = least(tops, (point) => planDistance(toPixel(point), pixel))
    const [along, level] = fromPixel(pixel)
    return top && planDistance(toPixel(top), pixel) <= REACH ? top : [clamp(along, 0, length), level]
  }
  const last = pixels[pixels.length - 1]
  if (grip.kind === 'point') return grip.piece.points.with(grip.index, snapped(last))
  if (grip.kind === 'contact' || pixels.every((pixel) => planDistance(pixel, last) <= REACH)) return [snapped(last)]
  const passed = tops.filter((top) => Math.abs(nearestOnLine(pixels, toPixel(top)).offset) <= REACH)
  const free = simplifyLine(pixels, SMOOTHING)
    .map(snapped)
    .filter(([along]) => passed.every((top) => Math.abs(toPixel(top)[0] - toPixel([along, 0])[0]) > REACH))
  // A top has one level at each place.
  return [...free, ...passed].sort(([a], [b]) => a - b).filter(([along], at, all) => along !== all[at - 1]?.[0])
}

/** Eastings, northings and levels in turn, with a point at each bend that the stroke passes. */
export function placedStroke({ line }: Section, stroke: Point2[]): number[] {
  const bends = distancesAlong(line)
  const points = stroke.flatMap(([along, level], at): Point2[] => {
    const [from, fromLevel] = stroke[at - 1] ?? [along, level]
    const passed = bends.filter((bend) => bend > from + 1e-6 && bend < along - 1e-6)
    return [
      ...passed.map((bend): Point2 => [bend, fromLevel + ((level - fromLevel) * (bend - from)) / (along - from)]),
      [along, level],
    ]
  })
  return points.flatMap(([along, level]) =>
    [...pointAlong(line, along), level].map((value) => Number(value.toFixed(3))),
  )
}
