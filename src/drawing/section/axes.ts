import { ticks } from 'd3-array'
import { counted } from '../../common/text.ts'
import { compassPoint, type Point2 } from '../../geometry/points.ts'
import { distancesAlong, lineLength, overallBearing } from '../../geometry/polyline.ts'
import type { Mark } from '../drawing.ts'
import { label, rectangle, segment } from '../marks.ts'
import { axisTitle } from '../symbols.ts'
import { fitText } from '../text.ts'
import type { SectionFrame } from './frame.ts'
import type { Section } from './section.ts'

const SMALL = { size: 10, fill: 'muted' } as const

/** Beyond this many, bends are a curve, and marking them would hide the geology. */
const MOST_BENDS_MARKED = 12

function levelTicks({ box, toPixel, fromPixel }: SectionFrame): [level: number, y: number][] {
  const levels = ticks(fromPixel([0, box.y + box.height])[1], fromPixel([0, box.y])[1], Math.max(3, box.height / 50))
  return levels.map((level) => [level, toPixel([0, level])[1]])
}

export function levelLines(frame: SectionFrame): Mark {
  const { x, width } = frame.box
  const paths = levelTicks(frame).map(([, y]): Point2[] => [
    [x, y],
    [x + width, y],
  ])
  return { kind: 'path', paths, stroke: 'faint', strokeWidth: 0.6 }
}

export function bendLines({ line: course }: Section, { box, toPixel }: SectionFrame): Mark[] {
  const bends = distancesAlong(course)
    .slice(1, -1)
    .map((along) => toPixel([along, 0])[0])
  if (bends.length > MOST_BENDS_MARKED) return []
  return bends.flatMap((x) => [
    segment([x, box.y], [x, box.y + box.height], { stroke: 'muted', strokeWidth: 0.7, dash: [7, 3, 1, 3] }),
    label([x + 4, box.y + box.height - 8], 'bend', { ...SMALL, halo: true }),
  ])
}

export function levelAxis({ units }: Section, frame: SectionFrame): Mark[] {
  const { box } = frame
  return [
    rectangle(box, { stroke: 'muted', strokeWidth: 0.8 }),
    ...levelTicks(frame).flatMap(([level, y]) => [
      segment([box.x - 4, y], [box.x, y], { stroke: 'muted' }),
      label([box.x - 7, y], String(level), { ...SMALL, anchor: 'end' }),
    ]),
    label([12, box.y + box.height / 2], axisTitle('Level', units.verticalUnit), { anchor: 'middle', angle: -90 }),
  ]
}

export function distanceAxis(
  { units, line: course, axis }: Section,
  frame: SectionFrame,
  exaggeration: number,
): Mark[] {
  const { name, start } = axis ?? { name: 'Distance along the section', start: 0 }
  const { box, toPixel, fromPixel } = frame
  const [foot, right] = [box.y + box.height, box.x + box.width]
  const length = lineLength(course)
  const distances = ticks(start + fromPixel([box.x, 0])[0], start + fromPixel([right, 0])[0], box.width / 80)
  return [
    ...distances
      .filter((along) => along >= start && along <= start + length + 1e-6)
      .flatMap((along) => {
        const [x] = toPixel([along - start, 0])
        return [
          segment([x, foot], [x, foot + 4], { stroke: 'muted' }),
          label([x, foot + 13], String(along), { ...SMALL, anchor: 'middle' }),
        ]
      }),
    label([box.x, foot + 30], axisTitle(name, units.horizontalUnit)),
    label([right, foot + 30], `Vertical exaggeration ×${Number(exaggeration.toFixed(2))}`, { anchor: 'end' }),
  ]
}

/** The section's name, between the compass points of its ends. */
export function heading({ name: own, line: course, logs, omittedLogs, model }: Section, { box }: SectionFrame): Mark[] {
  const name = model?.surfaces?.realisation ? `${own}, realisation ${model.surfaces.realisation}` : own
  const azimuth = overallBearing(course)
  const title =
    omittedLogs > 0 ? `${name} (the nearest ${logs.length} of ${counted(logs.length + omittedLogs, 'log')})` : name
  const style = { bold: true, size: 12 }
  return [
    label([box.x, 12], compassPoint(azimuth + 180, 8), style),
    label([box.x + box.width / 2, 12], fitText(title, box.width - 90, 13), { ...style, anchor: 'middle' }),
    label([box.x + box.width, 12], compassPoint(azimuth, 8), { ...style, anchor: 'end' }),
  ]
}
