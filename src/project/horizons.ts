// What the user has decided about horizons: picks to leave out, erosion, rejected traces and the threshold.
import { renamedHorizon } from '../boreholes/contacts.ts'
import type { HorizonPick, Stored } from '../boreholes/records.ts'
import { remembered } from '../common/remembered.ts'
import type { RejectedTrace } from '../faults/interpretation/review.ts'
import { takePicks, type Picks } from '../faults/picks.ts'
import type { Point2 } from '../geometry/points.ts'
import type { Project } from './project.ts'

export const TABLES_BY_HORIZON: string[] = [
  'fault_throws',
  'fault_horizons',
  'rejected_traces',
  'excluded_picks',
  'erosional_contacts',
]

/** Horizons from the logs are named after strata, so decisions on them follow a stratum to its new name. */
export function carryOverStrata({ db }: Project, strata: string[], into: string): void {
  for (const table of TABLES_BY_HORIZON) {
    const logged = `SELECT DISTINCT horizon FROM ${table} WHERE horizon NOT IN (SELECT horizon FROM picks)`
    const rename = db.prepare(`UPDATE OR IGNORE ${table} SET horizon = ? WHERE horizon = ?`)
    for (const horizon of db.prepare<[], string>(logged).pluck().all()) {
      const renamed = strata.reduce((name, stratum) => renamedHorizon(name, stratum, into), horizon)
      if (renamed !== horizon) rename.run(renamed, horizon)
    }
  }
}

export function readExcludedPicks({ db }: Project): Stored<HorizonPick>[] {
  return db.prepare<[], Stored<HorizonPick>>('SELECT id, horizon, x, y, z, hole_id AS holeId FROM excluded_picks').all()
}

export function addExcludedPicks({ db }: Project, picks: HorizonPick[]): void {
  const insert = db.prepare('INSERT INTO excluded_picks (horizon, x, y, z, hole_id) VALUES (?, ?, ?, ?, ?)')
  for (const { horizon, x, y, z, holeId } of picks) insert.run(horizon, x, y, z, holeId)
}

export function readRejections({ db }: Project): RejectedTrace[] {
  return db
    .prepare<[], Omit<RejectedTrace, 'line'> & { line: string }>('SELECT id, horizon, line FROM rejected_traces')
    .all()
    .map((row) => ({ ...row, line: JSON.parse(row.line) as Point2[] }))
}

export function addRejection({ db }: Project, { horizon, line }: Omit<RejectedTrace, 'id'>): void {
  db.prepare('INSERT INTO rejected_traces (horizon, line) VALUES (?, ?)').run(horizon, JSON.stringify(line))
}

/** Only for the horizons where the user has said. */
export function readErosional({ db }: Project): Map<string, boolean> {
  const rows = db.prepare<[], [string, number]>('SELECT horizon, erosional FROM erosional_contacts').raw().all()
  return new Map(rows.map(([horizon, erosional]) => [horizon, erosional === 1]))
}

/** Null leaves it to the logs. */
export function writeErosional({ db }: Project, horizon: string, erosional: boolean | null): void {
  db.prepare('DELETE FROM erosional_contacts WHERE horizon = ?').run(horizon)
  if (erosional === null) return
  db.prepare('INSERT INTO erosional_contacts (horizon, erosional) VALUES (?, ?)').run(horizon, Number(erosional))
}

export function readThreshold({ db }: Project): number | undefined {
  return db.prepare<[], number>('SELECT threshold FROM fault_threshold').pluck().get()
}

/** Without one, each method's own applies. */
export function writeThreshold({ db }: Project, threshold: number | undefined): void {
  db.exec('DELETE FROM fault_threshold')
  if (threshold !== undefined) db.prepare('INSERT INTO fault_threshold (threshold) VALUES (?)').run(threshold)
}

const ROWS_A_PAGE = 10_000

/** A column at a time, which is several times faster than a row at a time; and in pages, which leave little garbage. */
export function readImportedPicks({ db }: Project): Map<string, Picks> {
  const count = db.prepare('SELECT count(*) FROM picks').pluck().get() as number
  const [ids, x, y, z, holeIds, horizons] = ['id', 'x', 'y', 'z', 'hole_id', 'horizon'].map((column) =>
    db.prepare<[number]>(`SELECT ${column} FROM picks WHERE id > ? ORDER BY id LIMIT ${ROWS_A_PAGE}`).pluck(),
  )
  const all: Picks = { x: new Float64Array(count), y: new Float64Array(count), z: new Float64Array(count), holeIds: [] }
  const rowsOf = new Map<string, number[]>()
  for (let first = 0, after = 0; first < count; first += ROWS_A_PAGE, after = ids.all(after).at(-1) as number) {
    all.x.set(x.all(after) as number[], first)
    all.y.set(y.all(after) as number[], first)
    all.z.set(z.all(after) as number[], first)
    all.holeIds.push(...(holeIds.all(after) as (string | null)[]))
    horizons.all(after).forEach((horizon, row) => remembered(rowsOf, horizon as string, () => []).push(first + row))
  }
  return new Map([...rowsOf].map(([horizon, rows]) => [horizon, rowsOf.size === 1 ? all : takePicks(all, rows)]))
}
