// The groups of an AGS file, versions 3 and 4. Real files break the rules of both, so the reading is lenient.
import { tidyCells, type AgsGroup, type Row, type Sheet, type SheetCell } from '../sheet.ts'

const AGS4_LINE = /^"?(GROUP|HEADING|UNIT|TYPE|DATA)"?\s*,/i
const AGS3_LINE = /^("[^",]+",|"?\*\*)/
const AGS3_GROUP = /^"?\*\*\??\w+"?[\s,]*$/m

export function isAgs(text: string): boolean {
  const start = text.slice(0, 5000)
  return (
    (/^\s*"?GROUP"?\s*,\s*"?\w{3,5}"?[\s,]*$/m.test(start) && /^\s*"?HEADING"?\s*,/m.test(start)) ||
    AGS3_GROUP.test(start)
  )
}

/** In quotes or bare. Descriptions hold quotes that nobody doubled, so only one before a comma closes a field. */
const FIELD = /, *(?:"((?:[^"]|""|"(?!"| *(?:,|$)))*)" *(?=,|$)|([^,]*))/gy

function endsInsideField(line: string): boolean {
  return !/[^," ]"$/.test(line) && `,${line}`.matchAll(FIELD).some((field) => field[2]?.startsWith('"'))
}

/** Where that gives the wrong number of fields, cutting at each `","` may give the right one. */
function fieldsOf(record: string, width: number): string[] {
  const fields = Array.from(`,${record}`.matchAll(FIELD), ([, quoted, bare]) => quoted ?? bare)
  const cut = fields.length === width ? fields : /^"(.*)"\s*,?$/s.exec(record)?.[1].split(/"\s*,\s*"/)
  return (cut?.length === width ? cut : fields).map((field) => field.replaceAll('""', '"'))
}

function namesIn(record: string): string[] {
  return record
    .replace(/[\s,]+$/, '')
    .split(',')
    .map((name) => name.replace(/["*?\s]/g, '').toUpperCase())
}

/** Joins to each record the lines that a line break inside a field has parted from it, up to a sure `start`. */
function* recordsOf(text: string, start: RegExp): Generator<{ line: number; record: string }> {
  let last: { line: number; record: string } | undefined
  let isOpen = false
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.trim()
    if (/^[,\p{Cc}]*$/u.test(line)) continue
    const goesOn: boolean = isOpen && !start.test(line)
    if (last && goesOn) last.record += ` ${line}`
    else {
      if (last) yield last
      last = { line: index + 1, record: line }
    }
    isOpen = endsInsideField(goesOn ? `" ${line}` : line)
  }
  if (last) yield last
}

function readVersion4(text: string): AgsGroup[] {
  const groups: AgsGroup[] = []
  for (const { line, record } of recordsOf(text, AGS4_LINE)) {
    const descriptor = AGS4_LINE.exec(record)?.[1].toUpperCase()
    if (descriptor === 'GROUP') groups.push({ name: namesIn(record)[1] ?? '', headings: [], units: [], rows: [] })
    const group = groups.at(-1)
    if (!group || descriptor === 'GROUP' || descriptor === 'TYPE') continue
    if (descriptor === 'HEADING') group.headings = namesIn(record).slice(1)
    else {
      const cells = fieldsOf(record, group.headings.length + 1).slice(descriptor ? 1 : 0)
      if (descriptor === 'UNIT') group.units = cells
      else group.rows.push({ line, cells: tidyCells(cells, group.rows.at(-1)?.cells) })
    }
  }
  return groups
}

function readVersion3(text: string): AgsGroup[] {
  const groups: AgsGroup[] = []
  /** The cells of a line that ended in a comma before it had them all. */
  let unfinished: SheetCell[] | undefined
  let headingsGoOn = false
  for (const { line, record } of recordsOf(text, AGS3_LINE)) {
    const group = groups.at(-1)
    if (AGS3_GROUP.test(record)) {
      groups.push({ name: namesIn(record)[0], headings: [], units: [], rows: [] })
      ;[headingsGoOn, unfinished] = [true, undefined]
    } else if (
      group &&
      group.rows.length === 0 &&
      (/^"?\*/.test(record) || (headingsGoOn && /^"?\??[A-Z]{4}_/.test(record)))
    ) {
      group.headings.push(...namesIn(record))
      headingsGoOn = record.endsWith(',')
    } else if (group) {
      const width = group.headings.length
      const fields = fieldsOf(record, width)
      const wraps = record.endsWith(',')
      if (wraps && fields.at(-1) === '') fields.pop()
      const cells = unfinished && unfinished.length + fields.length <= width ? unfinished : []
      if (cells !== unfinished) group.rows.push({ line, cells })
      cells.push(...fields)
      unfinished = wraps && cells.length < width ? cells : undefined
    }
  }
  return groups.map(foldContinuations)
}

/** Version 3 has its units, and the rest of each long field, on rows of their own. */
function foldContinuations(group: AgsGroup): AgsGroup {
  const rows: Row[] = []
  let units: SheetCell[] = []
  for (const row of group.rows) {
    const marker = String(row.cells[0]).trim().toUpperCase()
    const above = rows.at(-1)?.cells
    if (marker === '<UNITS>') units = row.cells.with(0, '')
    else if (marker !== '<CONT>' || !above) rows.push(row)
    else row.cells.forEach((rest, column) => column > 0 && (above[column] = `${above[column] ?? ''}${rest}`))
  }
  rows.forEach((row, at) => (row.cells = tidyCells(row.cells, rows[at - 1]?.cells)))
  return { ...group, units, rows }
}

export function readGroups(text: string): AgsGroup[] {
  return AGS3_GROUP.test(text.slice(0, 5000)) ? readVersion3(text) : readVersion4(text)
}

/** AGS4 as a workbook, with a sheet for each group; undefined for any other sheet. */
export function groupOfSheet({ name = '', rows }: Sheet): AgsGroup | undefined {
  const described = (descriptor: string): Row[] =>
    rows.filter(({ cells }) => cells[0] === descriptor).map(({ line, cells }) => ({ line, cells: cells.slice(1) }))
  if (rows[0]?.cells[0] !== 'HEADING') return undefined
  return {
    name,
    headings: rows[0].cells.slice(1).map(String),
    units: described('UNIT')[0]?.cells ?? [],
    rows: described('DATA'),
  }
}
