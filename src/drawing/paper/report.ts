// A report as plain data, and its layout on A4.
import { max, sum } from 'd3-array'
import type { Drawing, Mark } from '../drawing.ts'
import { group, label, segment } from '../marks.ts'
import { fitText, textWidth, LEADING, wrapText, textLines } from '../text.ts'
import { pageSize } from './paper.ts'

export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string }
  | { kind: 'text'; text: string; caution?: boolean }
  /** The first row is the header. */
  | { kind: 'table'; rows: string[][] }
  | { kind: 'figure'; drawing: Drawing; caption: string }

export interface Report {
  title: string
  blocks: Block[]
}

export const REPORT_WIDTH = 680

const PAGE = pageSize({ paper: 'A4', orientation: 'portrait' })
const SIDE = (PAGE.width - REPORT_WIDTH) / 2
const [TOP, BOTTOM] = [56, PAGE.height - 64]
const HEADING_SIZES = { 1: 24, 2: 17, 3: 13 }
const [TEXT, CELL] = [11.5, 10]
const CELL_GAP = 12
const BOLD_WIDTH = 1.08

/** A strip across the page that is never divided. */
interface Strip {
  height: number
  marks: Mark[]
  keepWithNext?: boolean
  /** Repeated above it where it starts a page. */
  header?: Strip
}

function paragraph(text: string, look: Parameters<typeof textLines>[2], above: number, below: number): Strip {
  const lines = wrapText(text, REPORT_WIDTH / (look.bold ? BOLD_WIDTH : 1), look.size)
  return { height: above + lines.length * LEADING * look.size + below, marks: textLines([0, above], lines, look) }
}

/** The widest columns give way first, but not so far as to cut a word, while the page has room for them all. */
function columnWidths(rows: string[][]): number[] {
  const widthsOf = (parts: (cell: string) => string[]): number[] =>
    rows[0].map((_, column) => {
      const texts = rows.flatMap((row) => parts(row[column]))
      return CELL_GAP + BOLD_WIDTH * (max(texts, (text) => textWidth(text, CELL)) ?? 0)
    })
  const [wanted, words] = [widthsOf((cell) => [cell]), widthsOf((cell) => cell.split(' '))]
  const keepsWords = sum(words) < REPORT_WIDTH
  const within = (widest: number): number[] =>
    wanted.map((width, column) => Math.max(Math.min(width, widest), keepsWords ? words[column] : 0))
  let widest = Math.max(...wanted)
  while (sum(within(widest)) > REPORT_WIDTH) widest *= 0.98
  return within(widest)
}

function tableStrips(rows: string[][]): Strip[] {
  const widths = columnWidths(rows)
  const [header, ...body] = rows.map((row, index): Strip => {
    const cells = row.map((cell, column) => wrapText(cell, widths[column] / BOLD_WIDTH - CELL_GAP / 2, CELL, 4))
    const height = (max(cells, ({ length }) => length) || 1) * LEADING * CELL + 4
    const texts = cells.flatMap((lines, column) =>
      textLines([sum(widths.slice(0, column)), 2], lines, { size: CELL, bold: index === 0 }),
    )
    const rule = segment([0, height], [sum(widths), height], {
      stroke: index === 0 ? 'muted' : 'faint',
      strokeWidth: 0.6,
    })
    return { height, marks: [...texts, rule], keepWithNext: index === 0 }
  })
  return [header, ...body.map((strip) => ({ ...strip, header })), { height: 12, marks: [] }]
}

function stripsOf(block: Block): Strip[] {
  if (block.kind === 'table') return tableStrips(block.rows)
  if (block.kind === 'text') return [paragraph(block.text, { size: TEXT, fill: block.caution ? 'fault' : 'ink' }, 0, 7)]
  if (block.kind === 'heading') {
    const size = HEADING_SIZES[block.level]
    return [{ ...paragraph(block.text, { size, bold: true }, 0.8 * size, 4), keepWithNext: true }]
  }
  const { height, marks } = block.drawing
  const caption = paragraph(block.caption, { size: CELL, fill: 'muted' }, height + 8, 12)
  return [{ height: caption.height, marks: [...marks, ...caption.marks] }]
}

export function paginateReport({ title, blocks }: Report): Drawing[] {
  const strips = blocks.flatMap(stripsOf)
  const pages: Mark[][] = [[]]
  let y = TOP
  const place = ({ marks, height }: Strip): void => {
    pages[pages.length - 1].push(group(marks, { offset: [SIDE, y] }))
    y += height
  }
  const needed = (at: number): number =>
    strips[at].height + (strips[at].keepWithNext && at + 1 < strips.length ? needed(at + 1) : 0)
  strips.forEach((strip, at) => {
    if (y > TOP && y + needed(at) > BOTTOM && !strips[at - 1].keepWithNext && strip.marks.length > 0) {
      pages.push([])
      y = TOP
      if (strip.header) place(strip.header)
    }
    place(strip)
  })
  const look = { size: 9, fill: 'muted' }
  return pages.map((marks, index) => ({
    ...PAGE,
    marks: [
      ...marks,
      label([SIDE, BOTTOM + 30], fitText(title, REPORT_WIDTH - 100, look.size), look),
      label([SIDE + REPORT_WIDTH, BOTTOM + 30], `Page ${index + 1} of ${pages.length}`, { ...look, anchor: 'end' }),
    ],
  }))
}
