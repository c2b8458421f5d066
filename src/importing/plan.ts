// Reads the tables in the order in which they depend on each other, and works out every change. It writes nothing.
import type { TableKind } from '../boreholes/table-kinds.ts'
import { UserError } from '../common/notes.ts'
import { stageOf, type Progress } from '../common/progress.ts'
import { collarsOnRows, readCollars } from '../formats/tables/collars.ts'
import { readCurves } from '../formats/tables/curves.ts'
import { otherLogsBeside, readIntervals, readOtherLogs } from '../formats/tables/intervals.ts'
import { readPicks, readTops } from '../formats/tables/picks.ts'
import { isPlaced } from '../formats/tables/positions.ts'
import { Reading, type KnownHoles } from '../formats/tables/reading.ts'
import { readSamples } from '../formats/tables/samples.ts'
import { readSite, type Site } from '../project/site.ts'
import { reviseAgsGroups } from './ags-groups.ts'
import type { Batch, Changes } from './changes.ts'
import { coneLogs, reviseCurves, supersededSamples } from './curves.ts'
import { planHoles, remarkOnHoles } from './holes.ts'
import { RECORD_KINDS } from './kinds.ts'
import { settleLabels } from './labels.ts'
import { applyLegend } from './legend.ts'
import { reviseIntervals, reviseOtherLogs } from './logs.ts'
import type { ImportContext, ImportInput } from './options.ts'
import { PICKS, revisePoints, SAMPLES } from './points.ts'
import { MENTION_COLLARS } from './positions.ts'
import { findGivenCrs, settlePlan, settleVerticalUnit } from './site.ts'
import { problemWith, type FoundTable } from './tables.ts'
import { joinPieceRows, readPieceRows } from '../formats/tables/interpretation.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { planPieces, type NewPiece } from './interpretation.ts'
import { stratumUnder } from '../model/picks.ts'

export interface ImportPlan {
  readings: Map<FoundTable, Reading>
  site: Site
  changes: Changes[]
  pieces: NewPiece[]
}

function parseNoData(text: string | undefined): number[] | undefined {
  if (text === undefined) return undefined
  const values = /^\s*none\s*$/i.test(text) ? [] : text.split(',').map((part) => Number(part.trim() || NaN))
  if (!values.some(Number.isNaN)) return values
  throw new UserError('bad-no-data', `The no-data values are numbers parted by commas, or "none", but not "${text}".`)
}

function startReadings(entries: FoundTable[], input: ImportInput, progress: Progress): Map<FoundTable, Reading> {
  const options = { ...input, noData: parseNoData(input.noData) }
  const readings = new Map<FoundTable, Reading>()
  for (const [at, entry] of entries.entries()) {
    if (!entry.layout || problemWith(entry)) continue
    const reading = new Reading(entry.table, entry.layout, options)
    reading.progress = stageOf(progress, at / entries.length, (at + 1) / entries.length)
    readings.set(entry, reading)
  }
  return readings
}

export async function planImport(
  entries: FoundTable[],
  input: ImportInput,
  { project, progress }: ImportContext,
): Promise<ImportPlan> {
  const readings = startReadings(entries, input, stageOf(progress, 0.3, 0.6, 'Checking the rows'))
  const all = [...readings.values()]
  const ofKind = (...kinds: TableKind[]): Reading[] =>
    kinds.flatMap((kind) => all.filter(({ layout }) => layout.kind === kind))

  const given = await findGivenCrs(input, readSite(project))
  const before = settleVerticalUnit(project, readSite(project), all, given)
  const collars = ofKind('collars', ...MENTION_COLLARS)
    .filter(isPlaced)
    .map((reading) => ({ reading, rows: (reading.layout.kind === 'collars' ? readCollars : collarsOnRows)(reading) }))
  const placedPicks = ofKind('picks').map((reading) => ({ reading, rows: readPicks(reading) }))
  const interpreted = ofKind('controls', 'dips')
  const placedPieces = interpreted.filter(isPlaced).map((reading) => ({ reading, rows: readPieceRows(reading) }))
  const located = [...collars, ...placedPicks, ...placedPieces].filter(({ rows }) => rows.length > 0)

  const site = await settlePlan(project, before, located, given)
  if (input.prefix)
    for (const { rows } of [...collars, ...placedPicks])
      for (const row of rows) row.holeId &&= input.prefix + row.holeId

  const { changes, holesFor } = planHoles(project, site, collars, ofKind('surveys'), input)
  const read = <Row extends object>(
    some: Reading[],
    reader: (reading: Reading, holes: KnownHoles) => Row[],
  ): Batch<Row>[] =>
    some.map((reading) => {
      const holes = holesFor(reading)
      const rows = reader(reading, holes)
      const ids = [...new Set(rows.map((row) => ('holeId' in row ? String(row.holeId) : '')))]
      remarkOnHoles(
        reading,
        'no-collar',
        ids.filter((id) => id && !holes.pathOf(id)),
        'no collar yet',
      )
      return { reading, rows }
    })
  const logs = read(ofKind('intervals', 'flat'), readIntervals)
  const measuredLogs = logs
    .filter(({ reading }) => reading.layout.properties.length > 0)
    .map(({ reading }) => reading.aside())
  const picks = [...placedPicks, ...read(ofKind('tops'), readTops)]
  const samples = read([...ofKind('samples'), ...measuredLogs], readSamples)
  const cored = interpreted
    .filter((reading) => !isPlaced(reading))
    .map((reading) => ({ reading, rows: readPieceRows(reading, holesFor(reading)) }))
  const curves = read(ofKind('curves'), readCurves)
  const hasLogs = ({ layout }: Reading): boolean => Boolean(layout.logs?.length)
  const otherLogs = [
    ...read(
      [
        ...ofKind('other-logs'),
        ...ofKind('samples')
          .filter(hasLogs)
          .map((reading) => reading.aside()),
      ],
      readOtherLogs,
    ),
    ...logs
      .filter(({ reading }) => hasLogs(reading))
      .map(({ reading, rows }) => ({ reading, rows: otherLogsBeside(reading, rows) })),
  ]
  const records = RECORD_KINDS.map((kind) => read(ofKind(kind.kind), kind.read))
  // The rows as they were written take more memory than all that follows.
  for (const { table } of all) table.rows = []
  changes.push(applyLegend(project, logs))
  logs.push(...coneLogs(project, curves, logs, site, input))
  settleLabels(project, 'stratum', logs)
  settleLabels(project, 'lithology', logs)
  settleLabels(project, 'horizon', picks)
  settleLabels(project, 'property', [...samples, ...curves])
  changes.push(
    reviseIntervals(project, logs, input),
    revisePoints(project, SAMPLES, samples, input),
    reviseCurves(project, curves, input),
    supersededSamples(project, curves),
    reviseOtherLogs(project, otherLogs, input),
    revisePoints(project, PICKS, picks, input),
    ...RECORD_KINDS.map((kind, at) => revisePoints(project, kind, records[at], input)),
    reviseAgsGroups(project, entries, input),
  )
  const pieces = [...placedPieces, ...cored].flatMap(({ reading, rows }) =>
    joinPieceRows(rows, sourceOf(reading.table)),
  )
  const strata =
    pieces.length === 0
      ? []
      : [
          ...logs.flatMap(({ rows }) => rows.flatMap(({ stratum }) => stratum ?? [])),
          ...picks.flatMap(({ rows }) => rows.map(({ horizon }) => stratumUnder(horizon))),
        ]
  return { pieces: planPieces(project, pieces, strata), readings, site, changes }
}
