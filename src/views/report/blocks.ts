import { formatCount } from '../../common/text.ts'
import { group } from '../../drawing/marks.ts'
import { REPORT_WIDTH, type Block } from '../../drawing/paper/report.ts'
import { keyWithin, type Subject } from '../../drawing/paper/sheet.ts'
import type { Run } from '../../project/runs.ts'
import { cellText, type FigureTable } from '../model/figures/figure.ts'
import { OUT_OF_DATE, dateText } from '../paper/subject.ts'

const MOST_ROWS = 40
const MOST_KEY_HEIGHT = 200

export function heading(text: string, level: 1 | 2 | 3 = 2): Block {
  return { kind: 'heading', level, text }
}

export function text(...sentences: string[]): Block {
  return { kind: 'text', text: sentences.join(' ') }
}

export function caution(warning: string): Block {
  return { kind: 'text', text: warning, caution: true }
}

/** The first row is the header. A long table is cut short, and says so. */
export function table(rows: (string | number)[][], mostRows = MOST_ROWS): Block[] {
  if (rows.length < 2) return []
  const isFilled = rows[0].map((_, column) => rows.slice(1).some((row) => row[column] !== '–' && row[column] !== ''))
  const shown = rows
    .slice(0, mostRows + 1)
    .map((row) =>
      row.filter((_, column) => isFilled[column]).map((cell) => (typeof cell === 'number' ? formatCount(cell) : cell)),
    )
  const rest = rows.length - shown.length
  return [
    { kind: 'table', rows: shown },
    ...(rest > 0 ? [text(`${formatCount(rest)} more rows are left out here; the exports hold them all.`)] : []),
  ]
}

/** A map or section, with its key beneath it. */
export async function figure(subject: Subject, height: number, caption = subject.title): Promise<Block> {
  const { drawing, scale } = await subject.draw({ width: REPORT_WIDTH, height })
  const key = keyWithin(subject.key, REPORT_WIDTH, MOST_KEY_HEIGHT)
  const marks = [...drawing.marks, group(key.marks, { offset: [0, height + 8] })]
  return {
    kind: 'figure',
    drawing: { width: REPORT_WIDTH, height: height + 8 + key.height, marks },
    caption: `${caption}. Scale in the PDF, printed on A4: ${scale}.`,
  }
}

/** Which run a part of the report comes from, with all that is needed to repeat it. */
export function runBlocks({ id, kind, name, created, settings, outOfDate }: Run): Block[] {
  const given = Object.entries(settings as object).map(([key, value]) => `${key} ${String(value)}`)
  const made = dateText(new Date(created))
  const about = text(
    `Run ${id}${name ? ` ("${name}")` : ''} of "${kind}", made on ${made}. Settings: ${given.join(', ')}.`,
  )
  return outOfDate ? [about, caution(OUT_OF_DATE)] : [about]
}

export function figureTable({ columns, rows }: FigureTable, mostColumns = Infinity): Block[] {
  const cells = rows.map((row) => row.map((cell, at) => cellText(cell, columns[at].format)))
  return table([columns.map(({ title }) => title), ...cells].map((row) => row.slice(0, mostColumns)))
}
