import { sum } from 'd3-array'
import type { Collar } from '../../boreholes/records.ts'
import type { Drawing, Mark } from '../drawing.ts'
import type { Legend } from '../legend/legend.ts'
import { depthRange, drawLog, LOG_MARGINS, NARROWEST_LOG, type Log } from '../log.ts'
import { group, label, segment } from '../marks.ts'
import { lengthText } from '../symbols.ts'
import { fitText, LEADING, wrapText, textLines } from '../text.ts'

export interface PrintedLog extends Log {
  collar: Collar
  descriptions: { from: number; to: number; description: string }[]
}

const LOG_WIDTH = 300
const GAP = 24
const HEADING = 36
const SIZE = 9.5
const LINE = LEADING * SIZE

/** The height of a panel that is not depth. */
export const LOG_FRAME_HEIGHT: number = HEADING + LOG_MARGINS.top + LOG_MARGINS.bottom

const TRACK_WIDTH = 66

function takesPage({ descriptions: described, tracks = [] }: PrintedLog): boolean {
  return described.length + tracks.length > 0
}

/** A log with descriptions or tracks takes a page; others stand side by side. */
export function paginateLogs(logs: PrintedLog[], width: number): PrintedLog[][] {
  const across = Math.max(1, Math.floor((width + GAP) / (LOG_WIDTH + GAP)))
  const pages: PrintedLog[][] = []
  for (const log of logs) {
    const last = pages.at(-1)
    if (last && last.length < across && !takesPage(log) && !takesPage(last[0])) last.push(log)
    else pages.push([log])
  }
  return pages
}

/** Each starts level with its interval where it can. Where they cannot all fit, the longest are cut short. */
function descriptions(
  { descriptions: described }: PrintedLog,
  yOf: (depth: number) => number,
  width: number,
  bottom: number,
): Mark[] {
  const wrapped = (most: number): string[][] =>
    described.map(({ from, to, description }) =>
      wrapText(`${from.toFixed(2)}–${to.toFixed(2)}: ${description}`, width, SIZE, most),
    )
  const heightOf = (paragraphs: string[][]): number => sum(paragraphs, ({ length }) => length * LINE + 2)
  let most = 12
  while (most > 1 && heightOf(wrapped(most)) > bottom - LOG_MARGINS.top) most--
  const paragraphs = wrapped(most)
  let y = LOG_MARGINS.top
  return paragraphs.flatMap((lines, index) => {
    const top = Math.max(y, Math.min(yOf(described[index].from), bottom - heightOf(paragraphs.slice(index))))
    y = top + heightOf([lines])
    if (y - 3 > bottom) return []
    return [segment([0, top], [width, top], { stroke: 'faint' }), ...textLines([0, top + 1], lines, { size: SIZE })]
  })
}

function panel(log: PrintedLog, legend: Legend, pixelsAUnit: number, room: Pick<Drawing, 'width' | 'height'>): Mark[] {
  const { holeId, x, y, z } = log.collar
  const [top, base] = depthRange(log)
  const height = LOG_MARGINS.top + (base - top) * pixelsAUnit + LOG_MARGINS.bottom
  const yOf = (depth: number): number => LOG_MARGINS.top + (depth - top) * pixelsAUnit
  const place = `${x.toFixed(1)} E, ${y.toFixed(1)} N, ${z === null ? 'no level' : `level ${lengthText(z, log.unit)}`}`
  const withTracks = Math.min(NARROWEST_LOG + TRACK_WIDTH * (log.tracks?.length ?? 0), 0.7 * room.width)
  const width = !log.tracks?.length
    ? LOG_WIDTH
    : log.descriptions.length > 0
      ? Math.max(LOG_WIDTH, withTracks)
      : room.width
  const gap = log.tracks?.length ? 6 : GAP
  const beside = descriptions(log, yOf, room.width - width - gap, room.height - HEADING)
  return [
    label([0, 9], fitText(holeId, LOG_WIDTH / 1.08, 14), { size: 14, bold: true }),
    label([0, 25], place, { size: 10, fill: 'muted' }),
    group(drawLog(log, legend, width, height).marks, { offset: [0, HEADING] }),
    group(beside, { offset: [width + gap, HEADING], name: 'Descriptions' }),
  ]
}

export function drawLogs(
  logs: PrintedLog[],
  legend: Legend,
  pixelsAUnit: number,
  room: Pick<Drawing, 'width' | 'height'>,
): Drawing {
  const marks = logs.map((log, index) =>
    group(panel(log, legend, pixelsAUnit, room), { offset: [index * (LOG_WIDTH + GAP), 0], name: log.collar.holeId }),
  )
  return { ...room, marks }
}
