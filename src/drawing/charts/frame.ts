import { ticks, extent } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import type { Box, Drawing, Look, Mark } from '../drawing.ts'
import { group, label, rectangle, segment } from '../marks.ts'
import { fitText, textWidth } from '../text.ts'

export interface Axis {
  title: string
  /** From left to right, or from bottom to top; it may run downward. */
  range: [from: number, to: number]
  format?: (value: number) => string
  /** Ticks only at whole numbers, as for days or powers of ten. */
  isWhole?: boolean
}

export interface KeyEntry extends Look {
  label: string
}

export interface ChartFrame {
  /** Inside the axes. */
  box: Box
  /** Where a pair of values lies on the drawing. */
  at(x: number, y: number): Point2
  /** The whole chart: axes, grid and key, with these marks on top. */
  draw(marks: Mark[]): Drawing
}

const KEY_LINE = 17

function plain(value: number): string {
  return value.toLocaleString('en-GB', { maximumFractionDigits: 6 })
}

/** Swatches, or dashed lines, and their labels, wrapped to the width. */
export function chartKey(entries: KeyEntry[], width: number): Drawing {
  const marks: Mark[] = []
  let [x, y] = [0, 0]
  for (const { label: name, ...look } of entries) {
    const text = fitText(name, width - 16)
    if (x > 0 && x + 16 + textWidth(text) > width) [x, y] = [0, y + KEY_LINE]
    const swatch = look.dash
      ? segment([x, y + 8], [x + 13, y + 8], look)
      : rectangle({ x: x + 1, y: y + 3, width: 10, height: 10 }, look)
    marks.push(swatch, label([x + 16, y + 8], text))
    x += 30 + textWidth(text)
  }
  return { width, height: entries.length > 0 ? y + KEY_LINE + 4 : 0, marks }
}

/** Two linear axes with a faint grid, and a key above them. */
export function chartFrame(width: number, height: number, x: Axis, y: Axis, key: KeyEntry[] = []): ChartFrame {
  const ticksOf = ({ range, format = plain, isWhole }: Axis, count: number): [number, string][] =>
    ticks(...range, Math.max(2, count))
      .filter((value) => !isWhole || Number.isInteger(value))
      .map((value) => [value, format(value)])
  const [across, up] = [ticksOf(x, width / 90), ticksOf(y, height / 55)]
  const left = 26 + Math.max(0, ...up.map(([, text]) => textWidth(text)))
  const legend = chartKey(key, width - left)
  const box = { x: left, y: legend.height + 8, width: width - left - 16, height: height - legend.height - 46 }
  const [right, bottom] = [box.x + box.width, box.y + box.height]
  const share = ({ range: [from, to] }: Axis, value: number): number => (value - from) / (to - from || 1)
  const at = (xValue: number, yValue: number): Point2 => [
    box.x + box.width * share(x, xValue),
    bottom - box.height * share(y, yValue),
  ]
  const rule = (from: Point2, to: Point2): Mark => segment(from, to, { stroke: 'faint' })
  const axes = [
    ...across.flatMap(([value, text]) => {
      const [position] = at(value, 0)
      const figure = label([position, bottom + 12], text, { anchor: 'middle', fill: 'muted' })
      return [rule([position, box.y], [position, bottom]), figure]
    }),
    ...up.flatMap(([value, text]) => {
      const [, position] = at(0, value)
      const figure = label([left - 6, position], text, { anchor: 'end', fill: 'muted' })
      return [rule([left, position], [right, position]), figure]
    }),
    rectangle(box, { stroke: 'muted', strokeWidth: 0.75 }),
    label([left + box.width / 2, height - 8], x.title, { anchor: 'middle' }),
    label([8, box.y + box.height / 2], y.title, { anchor: 'middle', angle: -90 }),
    group(legend.marks, { offset: [left, 0] }),
  ]
  return { box, at, draw: (marks) => ({ width, height, marks: [...axes, ...marks] }) }
}

/** The range of the values, with a share of it to spare at each end. */
export function paddedRange(values: number[], share = 0.04): Axis['range'] {
  const [low = 0, high = 1] = extent(values)
  const margin = share * (high - low) || 0.05 * Math.abs(low) || 1
  return [low - margin, high + margin]
}
