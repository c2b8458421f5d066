import { clamp } from '../../common/clamp.ts'
import type { Point2 } from '../../geometry/points.ts'
import { valueOn } from '../../geometry/polyline.ts'
import type { Mark } from '../drawing.ts'
import { rockName } from '../legend/legend.ts'
import { circle, group, label, line, polygon, rectangle } from '../marks.ts'
import { spread } from '../spread.ts'
import { lengthText, rockLook, waterStrike } from '../symbols.ts'
import { textWidth } from '../text.ts'
import { trackMarks } from '../tracks.ts'
import type { SectionFrame, SectionLook } from './frame.ts'
import { NAME_FOOT, NAME_SIZE, nameText, OFFSET_SIZE, offsetText } from './log-names.ts'
import type { ProjectedLog, Section } from './section.ts'

const NAME_GAP = 12
const TRACK_GAP = 8

/** The outline of a band along a path, `half` wide to each side. */
function ribbon(path: Point2[], half: number): Point2[] {
  const side = (sign: number): Point2[] =>
    path.map(([x, y], index) => {
      const [before, after] = [path[index - 1] ?? path[index], path[index + 1] ?? path[index]]
      const angle = Math.atan2(after[0] - before[0], after[1] - before[1])
      return [x + sign * half * Math.cos(angle), y - sign * half * Math.sin(angle)]
    })
  return [...side(1), ...side(-1).reverse()]
}

function logsInView({ logs }: Section, { box, toPixel }: SectionFrame): ProjectedLog[] {
  return logs.filter(({ head, intervals }) => {
    const [top, base] = [head, intervals.at(-1)?.path.at(-1) ?? head].map((point) => toPixel(point)[0])
    return Math.max(top, base) >= box.x && Math.min(top, base) <= box.x + box.width
  })
}

/** Nearer logs cover farther ones, and the selected log covers all. */
export function logColumns(section: Section, frame: SectionFrame, { colouring, selectedHole }: SectionLook): Mark[] {
  const logs = logsInView(section, frame).reverse()
  logs.sort((a, b) => Number(a.holeId === selectedHole) - Number(b.holeId === selectedHole))
  const half = clamp(frame.box.width / logs.length / 7, 2, 6)
  const unit = section.units.verticalUnit
  return logs.map((log) => {
    const place = `${log.holeId} (${offsetText(log, section)})`
    const rings = log.intervals.map(({ path }) => ribbon(path.map(frame.toPixel), half))
    const selected = log.holeId === selectedHole
    const casing: Mark = {
      kind: 'path',
      paths: rings,
      closed: true,
      stroke: selected ? 'highlight' : '#20242a',
      strokeWidth: selected ? 5 : 1.6,
    }
    const beds = log.intervals.map((interval, index) => {
      const title = `${place}\n${Number(interval.from.toFixed(2))} to ${lengthText(interval.to, unit)}: ${rockName(interval)}`
      return polygon(rings[index], {
        ...rockLook(section.legend, interval, colouring),
        stroke: '#20242a',
        strokeWidth: 0.3,
        title,
      })
    })
    const water = log.strikes.map(({ depth, at }) => {
      const [x, y] = frame.toPixel(at)
      return waterStrike([x + half + 5, y], `${place}\nWater struck at ${lengthText(depth, unit)}`)
    })
    const collar = circle(frame.toPixel(log.head), 2, { fill: selected ? 'highlight' : 'ink', title: place })
    return group([casing, ...beds, ...water, ...(beds.length === 0 ? [collar] : [])], { pick: log.holeId })
  })
}

/** Beside each log, at the levels of its values. Of two that would overlap, the one nearer the line is drawn. */
export function logTracks(section: Section, frame: SectionFrame): Mark[] {
  const { track: { scale, beside } = { beside: [] } } = section
  const tracks = new Map(beside.map((own) => [own.holeId, own]))
  const logs = logsInView(section, frame).filter(({ holeId }) => tracks.has(holeId))
  const width = clamp(frame.box.width / logs.length / 2.5, 22, 60)
  const taken: number[] = []
  return logs.flatMap(({ holeId, head }) => {
    const [{ track, levels }, [middle]] = [tracks.get(holeId) as (typeof beside)[number], frame.toPixel(head)]
    const hasRoom = middle + TRACK_GAP + width <= frame.box.x + frame.box.width
    const x = hasRoom ? middle + TRACK_GAP : middle - TRACK_GAP - width
    if (taken.some((other) => Math.abs(other - x) < width + 2)) return []
    taken.push(x)
    const deepest = levels[levels.length - 1][0]
    const yOf = (depth: number): number => frame.toPixel([0, valueOn(levels, clamp(depth, 0, deepest))])[1]
    const [top, base] = [yOf(0), yOf(deepest)].sort((a, b) => a - b)
    const box = { x: 0, y: top, width, height: base - top + 3 }
    const marks = [
      rectangle(box, { fill: 'paper', opacity: 0.7 }),
      rectangle(box, { stroke: 'muted', strokeWidth: 0.4 }),
      ...trackMarks(track, width, yOf, deepest / (base - top), scale),
    ]
    return group(marks, { offset: [x, 0] })
  })
}

/** Upright names with their offsets, above the panel. Where they cannot all fit, the nearest holes have theirs. */
export function logNames(section: Section, frame: SectionFrame, { selectedHole }: SectionLook): Mark[] {
  const { box, toPixel } = frame
  const room = Math.floor(box.width / NAME_GAP)
  const named = section.logs
    .filter(({ head }) => Math.abs(toPixel(head)[0] - box.x - box.width / 2) <= box.width / 2)
    .filter(({ holeId }, index) => index < room - 1 || holeId === selectedHole)
    .sort((a, b) => a.head[0] - b.head[0])
  const places = spread(
    named.map(({ head }) => toPixel(head)[0]),
    NAME_GAP,
    box.x + 4,
    box.x + box.width - 4,
  )
  return named.map((log, index) => {
    const [x, y] = toPixel(log.head)
    const selected = log.holeId === selectedHole
    const offset = offsetText(log, section)
    const name = nameText(log)
    const foot = box.y - NAME_FOOT
    const leader: Point2[] = [
      [places[index], foot + 2],
      [x, box.y],
      [x, clamp(y, box.y, box.y + box.height)],
    ]
    const upright = { angle: -90, size: NAME_SIZE, fill: selected ? 'highlight' : 'ink' }
    return group(
      [
        line(leader, { stroke: selected ? 'highlight' : 'muted', strokeWidth: selected ? 1 : 0.4 }),
        label([places[index], foot], name, upright),
        label([places[index], foot - textWidth(name, NAME_SIZE) - 4], offset, {
          ...upright,
          size: OFFSET_SIZE,
          fill: 'muted',
        }),
      ],
      { pick: log.holeId },
    )
  })
}
