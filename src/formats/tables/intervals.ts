import type { LoggedInterval, OtherLog } from '../../boreholes/records.ts'
import { tidyLength } from '../../common/rounding.ts'
import { BadRow } from './cells.ts'
import { senseOfDepths, senseOfSpans, toDepth } from './depths.ts'
import { isNumeric } from './numbers.ts'
import { driftCheck, hasPosition, isPlaced, readPosition, writtenHoleId } from './positions.ts'
import type { KnownHoles, Lined, Reading } from './reading.ts'
import { sourceOf, type Row } from './sheet.ts'

type Span = Lined<LoggedInterval>
type SpanReader = (row: Row, from: number, to: number) => Span

/** Reads a row's hole and labels. Call it on the rows in order. */
function spanReader(reading: Reading, holes: KnownHoles): SpanReader {
  const { columns } = reading
  const placed = isPlaced(reading)
  const source = sourceOf(reading.table)
  const checkDrift = driftCheck(reading)
  let above: Span | undefined
  return (row, from, to) => {
    const goesDeeper = above?.to === from || (Number.isNaN(from) && to > (above?.to ?? NaN))
    const carriesOn = goesDeeper && row.cells[columns.hole_id ?? -1] === ''
    const holeId = above && carriesOn ? above.holeId : holes.idOf(writtenHoleId(reading, row))
    if (placed && hasPosition(reading, row)) checkDrift(holeId, row.line, readPosition(reading, row), from || to)
    if (carriesOn)
      reading.note(row, 'blank-id', 'the hole ID is blank and the depths carry on, so the hole above was taken.')
    return (above = {
      line: row.line,
      holeId,
      from,
      to,
      stratum: reading.text(row, columns.stratum),
      lithology: reading.text(row, columns.lithology),
      description: reading.text(row, columns.description),
      legend: reading.text(row, columns.legend),
      derived: null,
      source,
    })
  }
}

/** Logs that give only thicknesses. Two rows may be alike, and a bad one leaves those below it with no depth. */
function stacked(reading: Reading, spanOf: SpanReader): Span[] {
  const reached = new Map<string, number>()
  reading.remark(
    'stacked',
    'No column gives depths, so each hole’s thicknesses were stacked from its collar, in order.',
  )
  return reading.mapSound(reading.table.rows, (row) => {
    const span = spanOf(row, NaN, NaN)
    const from = reached.get(span.holeId) ?? 0
    reached.set(span.holeId, NaN)
    if (Number.isNaN(from)) throw new BadRow('a row above it was rejected, so its depth is unknown')
    reading.assertFits(row)
    const to = tidyLength(from + reading.requiredLength(row, reading.columns.thickness))
    if (to >= from) reached.set(span.holeId, to)
    return { ...span, from, to }
  })
}

/** Logs that give only each top, or only each base, run from one to the next. */
function chain(spans: Span[], given: 'from' | 'to', downward: 1 | -1, start: (holeId: string) => number): void {
  for (const [holeId, log] of Map.groupBy(spans, (span) => span.holeId)) {
    log.sort((a, b) => downward * (a[given] - b[given]))
    log.forEach((span, at) => {
      if (given === 'from') span.to = log[at + 1]?.from ?? NaN
      else span.from = log[at - 1]?.to ?? start(holeId)
    })
  }
}

/** Each row's top and base as the file counts them, which may be as elevations. */
function writtenSpans(reading: Reading, holes: KnownHoles, byLevel: boolean): Span[] {
  const { columns, options } = reading
  const [top, base] = byLevel ? [columns.top_level, columns.base_level] : [columns.from, columns.to]
  const spanOf = spanReader(reading, holes)
  const anyEnd = top ?? base
  if (anyEnd === undefined) return stacked(reading, spanOf)
  const downward = byLevel || (options.depths ?? 'down') !== 'down' ? -1 : 1
  const spans = reading.eachRow((row) => {
    const from = top === undefined ? NaN : reading.requiredLength(row, top)
    const to = base === undefined ? NaN : reading.requiredLength(row, base)
    if (columns.thickness === undefined || !Number.isNaN(from + to)) return spanOf(row, from, to)
    const thickness = downward * reading.requiredLength(row, columns.thickness)
    return top === undefined
      ? spanOf(row, tidyLength(to - thickness), to)
      : spanOf(row, from, tidyLength(from + thickness))
  })
  if ((top === undefined || base === undefined) && columns.thickness === undefined) {
    const fromLevels = byLevel || options.depths === 'elevations'
    chain(spans, base === undefined ? 'from' : 'to', downward, (holeId) =>
      fromLevels ? (holes.pathOf(holeId)?.collar[2] ?? NaN) : 0,
    )
    const [given, end] = base === undefined ? ['top', 'base'] : ['base', 'top']
    reading.remark(
      'one-end',
      `${reading.header(anyEnd)} was taken as the ${given} of each interval, and its neighbour’s as its ${end}.`,
    )
  }
  return spans
}

export function readIntervals(reading: Reading, holes: KnownHoles): Span[] {
  const { from, to, top_level, base_level } = reading.columns
  const byLevel = (from ?? to) === undefined && (top_level ?? base_level) !== undefined
  const spans = writtenSpans(reading, holes, byLevel)
  const sense = byLevel ? 'elevations' : senseOfSpans(reading, spans, holes)
  return reading.mapSound(spans, (span) => {
    const { holeId, from: top, to: base } = span
    if (Number.isNaN(base)) throw new BadRow('it is the last of its hole, and nothing gives its base')
    span.from = toDepth(top, sense, holeId, holes)
    span.to = toDepth(base, sense, holeId, holes)
    if (span.to > span.from) return span
    throw new BadRow(
      top === base
        ? `it has no thickness: top and base are both ${top}`
        : `its base, ${base}, is above its top, ${top}`,
    )
  })
}

function otherLogsAt(reading: Reading, row: Row, { holeId, from, to }: Omit<OtherLog, 'log' | 'value'>): OtherLog[] {
  return (reading.layout.logs ?? []).flatMap((column) => {
    const text = reading.text(row, column)
    const number = text !== null && isNumeric(text) ? reading.anyNumber(row, column) : undefined
    return text === null || number === null
      ? []
      : { holeId, from, to, log: reading.nameOf(column), value: String(number ?? text) }
  })
}

/** Those in the further columns of a table whose intervals have been read. */
export function otherLogsBeside(reading: Reading, spans: Span[]): OtherLog[] {
  const rows = new Map(reading.table.rows.map((row) => [row.line, row]))
  return spans.flatMap((span) => otherLogsAt(reading, rows.get(span.line) as Row, span))
}

export function readOtherLogs(reading: Reading, holes: KnownHoles): OtherLog[] {
  const { from, to, depth } = reading.columns
  const spans = reading.eachRow((row) => {
    const top = reading.requiredLength(row, from ?? depth)
    return {
      line: row.line,
      row,
      holeId: holes.idOf(writtenHoleId(reading, row)),
      from: top,
      to: reading.length(row, to) ?? top,
    }
  })
  const sense =
    to === undefined
      ? senseOfDepths(
          reading,
          spans.map((span) => ({ ...span, depth: span.from })),
          holes,
        )
      : senseOfSpans(reading, spans, holes)
  const logs = reading.mapSound(spans, ({ row, holeId, ...span }) => {
    const [top, base] = [span.from, span.to].map((value) => toDepth(value, sense, holeId, holes))
    if (base < top) throw new BadRow(`its base, ${span.to}, is above its top, ${span.from}`)
    return otherLogsAt(reading, row, { holeId, from: top, to: base })
  })
  return logs.flat()
}
