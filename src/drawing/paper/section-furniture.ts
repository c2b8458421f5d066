// What a section gains on paper: a plan of where it runs, and a band of levels and chainages beneath it.
import { ticks } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { extentOfLines, middleOf } from '../../geometry/extent.ts'
import type { Mark } from '../drawing.ts'
import { toScreen } from '../map/frame.ts'
import { circle, label, line, rectangle, segment, northArrow } from '../marks.ts'
import type { SectionFrame } from '../section/frame.ts'
import type { Room } from './sheet.ts'

const MOST_DOTS = 1500
const SMALL = { size: 8, fill: 'muted' } as const

export const BAND_ROW = 40

/** `names` are those of the line's start and end. */
export function keyPlan(course: Point2[], names: string[], holes: Point2[], { width, height }: Room): Mark[] {
  const extent = extentOfLines([course, holes])
  const resolution = Math.max((extent[2] - extent[0]) / (width - 44), (extent[3] - extent[1]) / (height - 50))
  const place = (point: Point2): Point2 =>
    toScreen({ centre: middleOf(extent), resolution, width, height: height + 12 }, point)
  const path = course.map(place)
  const every = Math.ceil(holes.length / MOST_DOTS)
  const ends = [path, path.toReversed()].map(([[x, y], [nextX, nextY]], at) => {
    const away = 10 / (Math.hypot(x - nextX, y - nextY) || 1)
    return label([x + away * (x - nextX), y + away * (y - nextY)], names[at], {
      size: 9,
      bold: true,
      anchor: 'middle',
      halo: true,
    })
  })
  const x = width - 12
  return [
    label([8, 11], 'Key plan', SMALL),
    northArrow([x, 15], 13),
    label([x, 9], 'N', { size: 8, anchor: 'middle' }),
    ...holes.filter((_, at) => at % every === 0).map((hole) => circle(place(hole), 1, { fill: 'muted' })),
    line(path, { stroke: 'fault', strokeWidth: 1.5 }),
    ...ends,
  ]
}

/** It gives NaN where it has no value. */
export type BandRow = [name: string, valueAt: (along: number) => number]

/** Values stand at round distances, counted from `start`. The band's top is at y = 0. */
export function levelBand(rows: BandRow[], [start, length]: number[], { box, toPixel }: SectionFrame): Mark[] {
  const span = toPixel([length, 0])[0] - toPixel([0, 0])[0]
  const xOf = (along: number): number => toPixel([along, 0])[0]
  const between = ticks(start, start + length, span / 36).map((distance) => distance - start)
  const stations = [
    0,
    ...between.filter((along) => Math.min(xOf(length) - xOf(along), xOf(along) - xOf(0)) > 12),
    length,
  ]
  return rows.flatMap(([name, valueAt], row) => {
    const y = row * BAND_ROW
    return [
      rectangle({ x: box.x, y, width: box.width, height: BAND_ROW }, { stroke: 'muted', strokeWidth: 0.6 }),
      ...name
        .split(' ')
        .map((word, at, { length: count }) =>
          label([box.x - 5, y + BAND_ROW / 2 + 11 * (at - (count - 1) / 2)], word, { size: 9, anchor: 'end' }),
        ),
      ...stations.flatMap((along) => {
        const [x, value] = [xOf(along), valueAt(along)]
        if (!Number.isFinite(value)) return []
        const text = value.toFixed(Math.abs(value) < 1000 ? 2 : 1)
        return [
          segment([x, y], [x, y + 3], { stroke: 'muted', strokeWidth: 0.6 }),
          label([x, y + BAND_ROW / 2 + 1], text, { size: 8, anchor: 'middle', angle: -90 }),
        ]
      }),
    ]
  })
}
