// Reads the tables in the order in which they depend on each other, and works out every change. It writes nothing.
import type { TableKind } from '../boreholes/table-kinds.ts'
import { UserError } from '../common/notes.ts'
import { stageOf, type Progress } from '../common/progress.ts'
import { collarsOnRows, readCollars } from '../formats/tables/collars.ts'
import { readIntervals } from '../formats/tables/intervals.ts'
import { readPicks, readTops } from '../formats/tables/picks.ts'
import { isPlaced } from '../formats/tables/positions.ts'
import { Reading, type KnownHoles } from '../formats/tables/reading.ts'
import { readSamples, readWaterStrikes } from '../formats/tables/samples.ts'
import { readSite, type Site } from '../project/site.ts'
import type { Batch, Changes } from './changes.ts'
import { planHoles, remarkOnHoles } from './holes.ts'
import { settleLabels } from './labels.ts'
import { applyLegend } from './legend.ts'
import { reviseIntervals } from './logs.ts'
import type { ImportContext, ImportInput } from './options.ts'
import { revisePoints } from './points.ts'
import { findGivenCrs, settlePlan, settleVerticalUnit } from './site.ts'
import { problemWith, type FoundTable } from './tables.ts'
import { joinPieceRows, readPieceRows } from '../formats/tables/interpretation.ts'
import { sourceOf } from '../formats/tables/sheet.ts'
import { planPieces, type NewPiece } from './interpretation.ts'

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
  const collars = ofKind('collars', 'flat', 'tops', 'samples')
    .filter(isPlaced)
    .map((reading) => ({ reading, rows: (reading.layout.kind === 'collars' ? readCollars : collarsOnRows)(reading) }))
  const placedPicks = ofKind('picks').map((reading) => ({ reading, rows: readPicks(reading) }))
  const interpreted = ofKind('controls', 'dips')
  const placedPieces = interpreted.filter(isPlaced).map((reading) => ({ reading, rows: readPieceRows(reading) }))
  const located = [...collars, ...placedPicks, ...placedPieces].filter(({ rows }) => rows.length > 0)
  const site = await settlePlan(project, before, located, given)
  if (input.prefix) for (const { rows } of located) for (const row of rows) row.holeId &&= input.prefix + row.holeId

  const { changes, holesFor } = planHoles(project, site, collars, ofKind('surveys'), input)
  const read = <Row extends { holeId: string | null }>(
    some: Reading[],
    reader: (reading: Reading, holes: KnownHoles) => Row[],
  ): Batch<Row>[] =>
    some.map((reading) => {
      const holes = holesFor(reading)
      const rows = reader(reading, holes)
      const ids = [...new Set(rows.map(({ holeId }) => holeId ?? ''))]
      remarkOnHoles(
        reading,
        'no-collar',
        ids.filter((id) => !holes.pathOf(id)),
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
  const strikes = read(ofKind('water'), readWaterStrikes)
  const cored = interpreted
    .filter((reading) => !isPlaced(reading))
    .map((reading) => ({ reading, rows: readPieceRows(reading, holesFor(reading)) }))
  // The rows as they were written take more memory than all that follows.
  for (const { table } of all) table.rows = []
  changes.push(applyLegend(project, logs))
  settleLabels(project, 'stratum', logs)
  settleLabels(project, 'lithology', logs)
  settleLabels(project, 'horizon', picks)
  settleLabels(project, 'property', samples)
  changes.push(
    reviseIntervals(project, logs, input),
    revisePoints(project, 'samples', samples, input),
    revisePoints(project, 'water_strikes', strikes, input),
    revisePoints(project, 'picks', picks, input),
  )
  const pieces = [...placedPieces, ...cored].flatMap(({ reading, rows }) =>
    joinPieceRows(rows, sourceOf(reading.table)),
  )
  const strata =
    pieces.length === 0
      ? []
      : [
          ...logs.flatMap(({ rows }) => rows.flatMap(({ stratum }) => stratum ?? [])),
          ...picks.flatMap(({ rows }) => rows.map(({ horizon }) => horizon)),
        ]
  return { pieces: planPieces(project, pieces, strata), readings, site, changes }
}
