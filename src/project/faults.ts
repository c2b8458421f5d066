import { withFault, type StoredFault } from '../faults/interpretation/edits.ts'
import { hasRows } from './data-tables.ts'
import type { Project } from './project.ts'

export const FAULT_TABLES: string[] = ['faults', 'fault_throws', 'fault_horizons']

type Row = Pick<StoredFault, 'id' | 'name' | 'level' | 'dip' | 'side' | 'givenStratum'> &
  Record<'line' | 'claims' | 'errors' | 'marks', string> & { isDipGiven: number }

export function readFaults({ db }: Project): StoredFault[] {
  const throws = db
    .prepare<[number], [string, number]>('SELECT horizon, throw FROM fault_throws WHERE fault_id = ?')
    .raw()
  const traced = db.prepare<[number], string>('SELECT horizon FROM fault_horizons WHERE fault_id = ?').pluck()
  const columns =
    'id, name, line, claims, youngest_stratum AS givenStratum, level, dip, side, errors, dip_given AS isDipGiven, marks'
  return db
    .prepare<[], Row>(`SELECT ${columns} FROM faults ORDER BY id`)
    .all()
    .map((row) => ({
      ...row,
      line: JSON.parse(row.line) as StoredFault['line'],
      claims: JSON.parse(row.claims) as StoredFault['claims'],
      errors: JSON.parse(row.errors) as StoredFault['errors'],
      marks: JSON.parse(row.marks) as StoredFault['marks'],
      isDipGiven: row.isDipGiven === 1,
      tracedOn: traced.all(row.id),
      givenThrows: new Map(throws.all(row.id)),
    }))
}

function deleteFault({ db }: Project, id: number): void {
  for (const table of ['fault_throws', 'fault_horizons']) db.prepare(`DELETE FROM ${table} WHERE fault_id = ?`).run(id)
  db.prepare('DELETE FROM faults WHERE id = ?').run(id)
}

function insertFault({ db }: Project, fault: StoredFault): void {
  const { name, level, dip, side, givenStratum } = fault
  const texts = [fault.line, fault.claims, fault.errors, fault.marks].map((value) => JSON.stringify(value))
  const { lastInsertRowid: id } = db
    .prepare(
      'INSERT INTO faults (id, name, level, dip, side, youngest_stratum, dip_given, line, claims, errors, marks) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    )
    .run(fault.id > 0 ? fault.id : null, name, level, dip, side, givenStratum, Number(fault.isDipGiven), ...texts)
  const trace = db.prepare('INSERT INTO fault_horizons (fault_id, horizon) VALUES (?, ?)')
  for (const horizon of fault.tracedOn) trace.run(id, horizon)
  const given = db.prepare('INSERT INTO fault_throws (fault_id, horizon, throw) VALUES (?, ?, ?)')
  for (const [horizon, drop] of fault.givenThrows) given.run(id, horizon, drop)
}

/** Inside the caller's edit. Faults that are the same objects in both lists are left alone. */
export function writeFaults(project: Project, before: StoredFault[], after: StoredFault[]): void {
  const [old, kept] = [new Set(before), new Set(after)]
  for (const { id } of old.difference(kept)) deleteFault(project, id)
  for (const fault of kept.difference(old)) insertFault(project, fault)
}

/** Inside the caller's edit. Returns the names that they were given. */
export function addFaults(project: Project, added: Parameters<typeof withFault>[1][]): string[] {
  const before = readFaults(project)
  const after = added.reduce((faults, fault) => withFault(faults, fault).faults, before)
  writeFaults(project, before, after)
  return after.slice(before.length).map(({ name }) => name)
}

export function hasFaults(project: Project): boolean {
  return hasRows(project, 'faults')
}
