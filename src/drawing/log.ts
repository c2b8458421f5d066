// One hole's log: strata and lithologies against depth.
import { max, min, ticks } from 'd3-array'
import { joinIntervals } from '../boreholes/holes.ts'
import type { LengthUnit } from '../common/units.ts'
import type { RockClass } from '../layers/voxels.ts'
import type { Drawing, Mark } from './drawing.ts'
import { rockName, type Legend } from './legend/legend.ts'
import { group, label, line, rectangle, segment } from './marks.ts'
import { spread } from './spread.ts'
import { axisTitle, lengthText, rockLook, waterStrike } from './symbols.ts'
import { fitText } from './text.ts'
import { drawTracks, trackDepth, type Track } from './tracks.ts'

export interface LogInterval extends RockClass {
  from: number
  to: number
}

export interface Log {
  /** In order of depth. */
  intervals: LogInterval[]
  /** The depths at which water was struck. */
  strikes: number[]
  unit: LengthUnit | null
  tracks?: Track[]
}

/** The room above and below the column. The rest of the height spans `depthRange`. */
export const LOG_MARGINS = { top: 26, bottom: 8 }

const AXIS = 30
const COLUMN = 36
const NAMES = AXIS + COLUMN + 22
/** With tracks beside it, the log keeps at least this width. */
export const NARROWEST_LOG = 215
const WIDEST_TRACK = 130
const LINE_HEIGHT = 13.5

export function depthRange({ intervals, strikes, tracks = [] }: Log): [top: number, base: number] {
  const depths = [0, ...intervals.flatMap(({ from, to }) => [from, to]), ...strikes, ...tracks.map(trackDepth)]
  return [min(depths) ?? 0, max(depths) || 1]
}

interface Caption {
  interval: LogInterval
  /** The stratum's name, which stands above its first interval. */
  heading: boolean
}

function captionsOf(intervals: LogInterval[]): Caption[] {
  return intervals.flatMap((interval, index) => {
    const { stratum, lithology } = interval
    const above = index > 0 ? intervals[index - 1].stratum : null
    const own = { interval, heading: false }
    return lithology !== null && stratum !== above ? [{ interval, heading: true }, own] : [own]
  })
}

/** The height at which every interval has room for its name. */
export function logHeight({ intervals }: Log): number {
  const names = captionsOf(joinIntervals(intervals)).length * LINE_HEIGHT
  return LOG_MARGINS.top + Math.max(260, 1.15 * names) + LOG_MARGINS.bottom
}

function nameMarks(intervals: LogInterval[], yOf: (depth: number) => number, width: number, height: number): Mark[] {
  const thickness = ({ from, to }: LogInterval): number => to - from
  const room = Math.floor((height - LOG_MARGINS.top) / LINE_HEIGHT)
  const thickest = intervals.toSorted((a, b) => thickness(b) - thickness(a)).slice(0, room)
  const captionsFor = (): Caption[] => captionsOf(thickest.toSorted((a, b) => a.from - b.from))
  while (thickest.length > 1 && captionsFor().length > room) thickest.pop()
  const captions = captionsFor()
  const middleOf = ({ from, to }: LogInterval): number => yOf((from + to) / 2)
  const wanted = captions.map(({ interval, heading }) => middleOf(interval) - (heading ? LINE_HEIGHT : 0))
  const placed = spread(wanted, LINE_HEIGHT, LOG_MARGINS.top, height - LOG_MARGINS.bottom)
  return captions.flatMap(({ interval, heading }, index): Mark[] => {
    const { stratum, lithology, to } = interval
    const y = placed[index]
    if (heading) return [label([NAMES, y], fitText(stratum ?? 'No stratum', (width - NAMES) / 1.07), { bold: true })]
    const leader = line(
      [
        [AXIS + COLUMN, middleOf(interval)],
        [NAMES - 8, y],
        [NAMES - 4, y],
      ],
      { stroke: 'muted', strokeWidth: 0.5 },
    )
    return [
      leader,
      label([NAMES, y], fitText(lithology ?? stratum ?? 'Unlabelled', width - NAMES - 38)),
      label([width - 1, y], to.toFixed(2), { anchor: 'end', fill: 'muted', size: 10 }),
    ]
  })
}

/** Where the height leaves no room for every name, the thinnest intervals go without. */
export function drawLog(log: Log, legend: Legend, whole: number, height = logHeight(log)): Drawing {
  const { unit, strikes, tracks = [] } = log
  const beside = tracks.length > 0 ? Math.min(WIDEST_TRACK * tracks.length, whole - NARROWEST_LOG) : 0
  const width = whole - beside
  const intervals = joinIntervals(log.intervals)
  const [top, base] = depthRange(log)
  const span = height - LOG_MARGINS.top - LOG_MARGINS.bottom
  const yOf = (depth: number): number => LOG_MARGINS.top + ((depth - top) / (base - top)) * span
  const axis = ticks(top, base, span / 45).flatMap((depth) => [
    segment([AXIS - 4, yOf(depth)], [AXIS, yOf(depth)], { stroke: 'muted' }),
    label([AXIS - 6, yOf(depth)], String(depth), { anchor: 'end', fill: 'muted', size: 10 }),
  ])
  const beds = intervals.map((interval) => {
    const { from, to } = interval
    const box = { x: AXIS, y: yOf(from), width: COLUMN, height: yOf(to) - yOf(from) }
    const title = `${Number(from.toFixed(2))} to ${lengthText(to, unit)}: ${rockName(interval)}`
    return rectangle(box, { ...rockLook(legend, interval), stroke: '#30343a', strokeWidth: 0.5, title })
  })
  const water = strikes.map((depth) =>
    waterStrike([AXIS + COLUMN + 6, yOf(depth)], `Water struck at ${lengthText(depth, unit)}`),
  )
  return {
    width: whole,
    height,
    marks: [
      label([0, 8], axisTitle('Depth', unit), { fill: 'muted', size: 10 }),
      label([width - 1, 8], 'Base', { anchor: 'end', fill: 'muted', size: 10 }),
      group([segment([AXIS, yOf(top)], [AXIS, yOf(base)], { stroke: 'muted' }), ...axis], { name: 'Axes' }),
      group(beds, { name: 'Logs' }),
      group(nameMarks(intervals, yOf, width, height), { name: 'Labels' }),
      group(water, { name: 'Water strikes' }),
      ...(beside > 0 ? [group(drawTracks(tracks, beside - 8, [top, base], yOf), { offset: [width + 10, 0] })] : []),
    ],
  }
}
