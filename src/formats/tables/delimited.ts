import Papa from 'papaparse'
import { mode } from 'd3-array'
import { assertWithinLimits, tidyCells, type Row, type Sheet } from './sheet.ts'
import { countOf } from './text.ts'

/** Columns lined up with spaces, whose cells may hold single spaces. */
const ALIGNED = '  '
/** In order of preference: a comma is the likeliest of the marks to stand inside a cell. */
const SEPARATORS: string[] = ['\t', ';', '|', ',', ' ', ALIGNED]
const SAMPLE_LINES = 200
/** In "1,5 2,5 3,5" every line has as many commas, yet they part nothing. */
const SPACED_DECIMAL_COMMAS = /(^|\s)-?\d+(,\d+ +-?\d+(,\d+)?| +-?\d+,\d+)(\s|$)/

function splitLine(line: string, separator: string): string[] {
  if (separator === ALIGNED) return line.trim().split(/\s{2,}|\t/)
  if (separator === ' ') return line.match(/"[^"]*"|\S+/g)?.map((cell) => cell.replace(/^"(.*)"$/, '$1')) ?? []
  const { data, errors } = Papa.parse<string[]>(line, { delimiter: separator, newline: '\n' })
  // A quote that never closes is text, as in 6" casing.
  return errors.length > 0 ? line.split(separator) : (data[0] ?? [])
}

/** Higher where more of the lines fall into the same number of cells. */
function steadiness(lines: string[], separator: string): number {
  const all = lines.map((line) => splitLine(line, separator).length)
  const widths = all.filter((width) => width > 2 || all.every((other) => other === 2))
  const usual = mode(widths)
  const steady = widths.filter((width) => width === usual).length
  // Text has spaces whatever parts its cells, so they must do much better than a mark.
  return separator.startsWith(' ') ? 0.4 * steady : (steady + widths.length) / 2
}

function guessSeparator(text: string): string {
  const unquoted = text.slice(0, 500_000).replace(/"[^"]{0,2000}"/g, 'q')
  const lines = unquoted
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .slice(0, SAMPLE_LINES)
  const commasAreDecimal = lines.filter((line) => SPACED_DECIMAL_COMMAS.test(line)).length > lines.length / 2
  const scores = SEPARATORS.map((separator) =>
    separator === ',' && commasAreDecimal ? 0 : steadiness(lines, separator),
  )
  const best = Math.max(...scores)
  if (best === 0) return SEPARATORS.find((separator) => lines.at(-1)?.includes(separator)) ?? ','
  return SEPARATORS[scores.findIndex((score, at) => score >= (SEPARATORS[at].startsWith(' ') ? 1 : 0.9) * best)]
}

function eachRecord(text: string, separator: string, take: (line: number, cells: string[]) => void): void {
  const takeLines = (lines: string, first: number): void =>
    lines.split('\n').forEach((content, offset) => take(first + offset, splitLine(content, separator)))
  if (separator.startsWith(' ')) return takeLines(text, 1)
  let line = 1
  let start = 0
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    fastMode: false,
    step({ data, errors, meta: { cursor } }) {
      // A stray quote must not swallow the rows below it.
      if (errors.length > 0) takeLines(text.slice(start, cursor), line)
      else take(line, data)
      line += countOf('\n', text, start, cursor)
      start = cursor
    },
  })
}

/** Petrel and GSLIB list their columns one to a line. Gives the names, and the number of lines above the first row. */
function listIn(lines: string[]): [names: string[], lineCount: number] | undefined {
  const [begin, end] = [lines.indexOf('BEGIN HEADER'), lines.indexOf('END HEADER')]
  if (begin >= 0 && end > begin) {
    const names = lines.slice(begin + 1, end).filter((line) => line !== '' && !line.startsWith('#'))
    return [names.map((name) => name.replace(/^[A-Z]+,/, '')), end + 1]
  }
  const count = /^\d{1,3}$/.test(lines[1] ?? '') ? Number(lines[1]) : 0
  const names = lines.slice(2, 2 + count)
  const isList = count > 2 && names.every((name) => /^\p{L}/u.test(name))
  return isList && lines[2 + count]?.split(/\s+/).length === count ? [names, 2 + count] : undefined
}

/** Such a file with its names on one line, and each row on the line where it was; undefined for any other. */
function withListedHeader(text: string): string | undefined {
  const lines = text.split('\n', 300)
  const [names, lineCount = 0] = listIn(lines.map((line) => line.trim())) ?? []
  if (!names) return undefined
  const header = names.map((name) => `"${name}"`).join(' ')
  return '\n'.repeat(lineCount - 1) + header + text.slice(lines.slice(0, lineCount).join('\n').length)
}

/** Text parted by commas, semicolons, tabs, bars or white space. */
export function readDelimited(file: string, content: string): Sheet {
  const listed = withListedHeader(content)
  const text = listed ?? content.replace(/(^|[,;|\t]) +"(?!")/gm, '$1"')
  const separator = listed ? ' ' : guessSeparator(text)
  const rows: Row[] = []
  let cellCount = 0
  eachRecord(text, separator, (line, parts) => {
    const cells = tidyCells(parts, rows.at(-1)?.cells)
    if (cells.some((cell) => cell !== '')) rows.push({ line, cells })
    assertWithinLimits(file, rows.length, (cellCount += cells.length))
  })
  return { file, rows, separator: separator === ALIGNED ? ' ' : separator }
}
