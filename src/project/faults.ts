import { UserError } from '../common/notes.ts'
import type { Point2 } from '../geometry/points.ts'
import { lineLength } from '../geometry/polyline.ts'
import type { Project } from './project.ts'

/** A fault that the user has accepted or drawn. It is vertical, so one line serves every horizon. */
export interface StoredFault {
  id: number
  name: string
  line: Point2[]
  /** The proposed traces that it was made from. It stands for them however far it is reshaped. */
  claims: Point2[][]
  /** The horizons that had a trace along it when it was accepted. */
  tracedOn: string[]
  youngestStratum: string | null
  /** The throws that the user has typed, by horizon: how far the right-hand side drops, looking along the line. */
  givenThrows: Map<string, number>
}

type FaultRow = Pick<StoredFault, 'id' | 'name' | 'youngestStratum'> & { line: string; claims: string }

function selectFaults({ db }: Project, clause: string, ...values: string[]): StoredFault[] {
  const throws = db.prepare<[number], [string, number]>('SELECT horizon, throw FROM fault_throws WHERE fault_id = ?')
  const traced = db.prepare<[number], string>('SELECT horizon FROM fault_horizons WHERE fault_id = ?').pluck()
  return db
    .prepare<string[], FaultRow>(
      `SELECT id, name, line, claims, youngest_stratum AS youngestStratum FROM faults ${clause}`,
    )
    .all(...values)
    .map((row) => ({
      ...row,
      line: JSON.parse(row.line) as Point2[],
      claims: JSON.parse(row.claims) as Point2[][],
      tracedOn: traced.all(row.id),
      givenThrows: new Map(throws.raw().all(row.id)),
    }))
}

export function readFaults(project: Project): StoredFault[] {
  return selectFaults(project, 'ORDER BY id')
}

export function readFault(project: Project, name: string): StoredFault {
  const [fault] = selectFaults(project, 'WHERE name = ?', name)
  if (fault) return fault
  throw new UserError('no-such-fault', `There is no fault "${name}".`, {
    fixes: [{ when: 'To list them', command: 'traces' }],
  })
}

/** `wanted` if no fault has that name, or else that name, or "Fault", with a number. */
function freeName({ db }: Project, wanted?: string): string {
  const isTaken = db.prepare('SELECT 1 FROM faults WHERE name = ?')
  if (wanted && !isTaken.get(wanted)) return wanted
  const numbered = db.prepare<[string], number>('SELECT count(*) FROM faults WHERE instr(name, ?) = 1').pluck()
  for (let number = 1 + (numbered.get(wanted || 'Fault ') ?? 0); ; number++) {
    const name = `${wanted || 'Fault'} ${number}`
    if (!isTaken.get(name)) return name
  }
}

function assertDrawable(line: Point2[]): void {
  if (!(lineLength(line) > 0))
    throw new UserError('no-line', 'A fault needs a line through at least two different points.')
}

/** Adds a fault inside the caller's edit, and returns the name that it was given. */
export function addFault(
  project: Project,
  fault: Pick<StoredFault, 'line'> & Partial<Pick<StoredFault, 'name' | 'claims' | 'youngestStratum'>>,
): string {
  assertDrawable(fault.line)
  const name = freeName(project, fault.name?.trim())
  project.db
    .prepare('INSERT INTO faults (name, line, claims, youngest_stratum) VALUES (?, ?, ?, ?)')
    .run(name, JSON.stringify(fault.line), JSON.stringify(fault.claims ?? []), fault.youngestStratum ?? null)
  return name
}

function forgetHorizons(db: Project['db'], id: number): void {
  for (const table of ['fault_throws', 'fault_horizons']) db.prepare(`DELETE FROM ${table} WHERE fault_id = ?`).run(id)
}

export function updateFault(
  { db }: Project,
  { id, name, line, claims, tracedOn, youngestStratum, givenThrows }: StoredFault,
): void {
  if (db.prepare('SELECT 1 FROM faults WHERE name = ? AND id <> ?').get(name, id))
    throw new UserError('name-taken', `There is already a fault "${name}". Choose another name, or join the two.`)
  assertDrawable(line)
  db.prepare('UPDATE faults SET name = ?, line = ?, claims = ?, youngest_stratum = ? WHERE id = ?').run(
    name,
    JSON.stringify(line),
    JSON.stringify(claims),
    youngestStratum,
    id,
  )
  forgetHorizons(db, id)
  const trace = db.prepare('INSERT INTO fault_horizons (fault_id, horizon) VALUES (?, ?)')
  for (const horizon of new Set(tracedOn)) trace.run(id, horizon)
  const insert = db.prepare('INSERT INTO fault_throws (fault_id, horizon, throw) VALUES (?, ?, ?)')
  for (const [horizon, drop] of givenThrows) insert.run(id, horizon, drop)
}

export function deleteFault({ db }: Project, id: number): void {
  forgetHorizons(db, id)
  db.prepare('DELETE FROM faults WHERE id = ?').run(id)
}

export function hasFaults({ db }: Project): boolean {
  return db.prepare('SELECT 1 FROM faults').get() !== undefined
}
