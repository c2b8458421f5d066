import type { Drawing, Mark, Pixels } from '../drawing.ts'
import { label, segment } from '../marks.ts'
import { fitText, LEADING, wrapText, textLines } from '../text.ts'

export const BLOCK_WIDTH = 300
export const PADDING = 10

const NAME_WIDTH = 72
const SIZE = 10
const ROW_HEIGHT = 27
const LOGO = { width: 110, height: 44 }

export interface TitleBlock {
  title: string
  job: string
  client?: string
  logo?: Pixels
  /** Rows of boxes along its foot, each with its share of the width. */
  boxes: [name: string, value: string | undefined, share: number][][]
}

export interface SheetNotes {
  facts: [name: string, value: string][]
  /** What a reader must know before relying on the sheet. */
  cautions: string[]
}

/** Sets paragraphs one under another. */
function typesetter(): {
  marks: Mark[]
  height: number
  write(x: number, width: number, text: string, look: Parameters<typeof textLines>[2]): number
} {
  return {
    marks: [],
    height: PADDING,
    write(x, width, text, look) {
      const lines = wrapText(text, width / (look.bold ? 1.08 : 1), look.size, 5)
      this.marks.push(...textLines([PADDING + x, this.height], lines, look))
      return lines.length * LEADING * look.size
    },
  }
}

export function drawNotes({ facts, cautions }: SheetNotes): Drawing {
  const text = typesetter()
  const width = BLOCK_WIDTH - 2 * PADDING
  for (const [name, value] of facts) {
    text.height += Math.max(
      text.write(0, NAME_WIDTH - 4, name, { size: SIZE, fill: 'muted' }),
      text.write(NAME_WIDTH, width - NAME_WIDTH, value, { size: SIZE }),
    )
  }
  for (const caution of cautions) text.height += 3 + text.write(0, width, caution, { size: SIZE, fill: 'fault' })
  return { width: BLOCK_WIDTH, height: text.height + PADDING, marks: text.marks }
}

/** It is at least `least` high, with its boxes at the foot. */
export function drawTitleBlock({ title, job, client, logo, boxes }: TitleBlock, least = 0): Drawing {
  const text = typesetter()
  const { marks } = text
  const width = BLOCK_WIDTH - 2 * PADDING
  const beside = logo ? width - LOGO.width - 6 : width
  if (client) text.height += text.write(0, beside, `Client: ${client}`, { size: SIZE })
  text.height += text.write(0, beside, job, { size: 11, bold: true })
  if (logo) {
    const zoom = Math.min(LOGO.width / logo.columns, LOGO.height / logo.rows)
    const size = { width: zoom * logo.columns, height: zoom * logo.rows }
    marks.push({ kind: 'image', ...logo, box: { x: BLOCK_WIDTH - PADDING - size.width, y: PADDING - 3, ...size } })
    text.height = Math.max(text.height, PADDING + size.height - 3)
  }
  text.height += 4
  text.height += text.write(0, width, title, { size: 15, bold: true }) + 6
  const height = Math.max(least, text.height + boxes.length * ROW_HEIGHT)
  boxes.forEach((row, at) => {
    const y = height - (boxes.length - at) * ROW_HEIGHT
    const pen = { strokeWidth: 0.5 }
    marks.push(segment([0, y], [BLOCK_WIDTH, y], pen))
    let x = 0
    for (const [name, value, share] of row) {
      marks.push(segment([x, y], [x, y + ROW_HEIGHT], pen), label([x + 4, y + 7], name, { size: 7, fill: 'muted' }))
      const room = share * BLOCK_WIDTH - 8
      // A long drawing number shrinks, as a cut one would name another drawing.
      const size = [SIZE, 9, 8, 7].find((each) => fitText(value ?? '', room, each) === (value ?? '')) ?? 6
      if (value) marks.push(label([x + 4, y + 19], fitText(value, room, size), { size }))
      x += share * BLOCK_WIDTH
    }
  })
  return { width: BLOCK_WIDTH, height, marks }
}
