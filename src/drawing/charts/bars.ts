import type { Drawing, Look, Mark } from '../drawing.ts'
import { group, label, rectangle, segment } from '../marks.ts'
import { fitText, textWidth } from '../text.ts'
import { chartKey, type KeyEntry } from './frame.ts'

export interface Bar extends Look {
  value: number
  /** The value in words, written at the bar's end. */
  text: string
}

export interface BarRow {
  label: string
  bars: Bar[]
}

const BAR_HEIGHT = 13
const ROW_GAP = 7

/** Horizontal bars from zero, which leave room for long names. Each carries its value, so there is no axis. */
export function barChart(width: number, rows: BarRow[], key: KeyEntry[] = []): Drawing {
  const bars = rows.flatMap((row) => row.bars)
  const left = Math.min(0.42 * width, Math.max(0, ...rows.map((row) => textWidth(row.label)))) + 10
  const room = width - left - Math.max(0, ...bars.map(({ text }) => textWidth(text))) - 10
  const longest = Math.max(0, ...bars.map(({ value }) => value)) || 1
  const legend = chartKey(key, width - left)
  const marks: Mark[] = [group(legend.marks, { offset: [left, 0] })]
  let y = legend.height + ROW_GAP / 2
  for (const row of rows) {
    const height = Math.max(1, row.bars.length) * BAR_HEIGHT
    const [middle, foot] = [y + height / 2, y + height]
    marks.push(label([left - 7, middle], fitText(row.label, left - 9), { anchor: 'end' }))
    for (const { value, text, ...look } of row.bars) {
      const length = (room * value) / longest
      marks.push(
        rectangle({ x: left, y, width: length, height: BAR_HEIGHT - 1 }, { title: `${row.label}: ${text}`, ...look }),
        label([left + length + 5, y + BAR_HEIGHT / 2], text, { fill: 'muted' }),
      )
      y += BAR_HEIGHT
    }
    y = foot + ROW_GAP
  }
  const baseline = segment([left, legend.height], [left, y - ROW_GAP / 2], { stroke: 'muted', strokeWidth: 0.75 })
  return { width, height: y, marks: [...marks, baseline] }
}
