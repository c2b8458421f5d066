// Undo. An edit records which rows it touched and keeps their other state in `undo_<table>`. Undo and redo both
// swap the two states. New rows are recorded as one range of ids, so a large import pays nothing for each row.
import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { noteRead } from './reads.ts'

const EDITS_KEPT = 100

export interface Edit {
  id: number
  label: string
}

function undoableTables(db: Database): string[] {
  const twins = "SELECT substr(name, 6) FROM sqlite_schema WHERE type = 'table' AND name GLOB 'undo_*'"
  return db.prepare<[], string>(twins).pluck().all()
}

function columnsOf(db: Database, table: string): string {
  return db.prepare("SELECT group_concat(name, ', ') FROM pragma_table_info(?)").pluck().get(table) as string
}

function lastId(db: Database, table: string): number {
  return db.prepare<[string], number>('SELECT seq FROM sqlite_sequence WHERE name = ?').pluck().get(table) ?? 0
}

/** A token that changes with every edit of the table, and changes back on undo. */
export function revisionOf(db: Database, table: string): string {
  noteRead(db, [table])
  return db.prepare<[string], string>('SELECT revision FROM revisions WHERE table_name = ?').pluck().get(table) ?? ''
}

/** Returns the revision that it replaced. */
function swapRevision(db: Database, table: string, revision: string): string {
  const replaced = revisionOf(db, table)
  db.prepare('INSERT OR REPLACE INTO revisions (table_name, revision) VALUES (?, ?)').run(table, revision)
  return replaced
}

function watchOldRows(db: Database, table: string, edit: number, lastOldId: number): void {
  for (const event of ['UPDATE', 'DELETE']) {
    db.exec(`CREATE TEMP TRIGGER watch_${table}_${event} BEFORE ${event} ON ${table} WHEN old.id <= ${lastOldId} BEGIN
      INSERT INTO undo_${table} SELECT ${edit}, * FROM ${table}
        WHERE id = old.id AND NOT EXISTS (SELECT 1 FROM touched WHERE table_name = '${table}' AND id = old.id);
      INSERT INTO touched SELECT '${table}', old.id
        WHERE NOT EXISTS (SELECT 1 FROM touched WHERE table_name = '${table}' AND id = old.id);
    END`)
  }
}

/** Returns whether the edit changed the table. */
function noteChanges(db: Database, table: string, edit: number, lastOldId: number): boolean {
  db.exec(`DROP TRIGGER watch_${table}_UPDATE; DROP TRIGGER watch_${table}_DELETE`)
  const { changes } = db
    .prepare(
      `INSERT INTO edit_rows (edit_id, table_name, first_id, last_id)
       SELECT :edit, :table, min(id), max(id)
         FROM (SELECT id, id - row_number() OVER (ORDER BY id) AS span FROM touched WHERE table_name = :table)
         GROUP BY span
       UNION ALL SELECT :edit, :table, :lastOldId + 1, :lastId WHERE :lastId > :lastOldId`,
    )
    .run({ edit, table, lastOldId, lastId: lastId(db, table) })
  if (changes === 0) return false
  const note = db.prepare('INSERT INTO edit_tables (edit_id, table_name, other_revision) VALUES (?, ?, ?)')
  note.run(edit, table, swapRevision(db, table, randomUUID()))
  return true
}

function forgetUnreachableEdits(db: Database): void {
  const { changes } = db
    .prepare('DELETE FROM edits WHERE id NOT IN (SELECT id FROM edits WHERE NOT undone ORDER BY id DESC LIMIT ?)')
    .run(EDITS_KEPT)
  if (changes === 0) return
  for (const table of undoableTables(db))
    db.exec(`DELETE FROM undo_${table} WHERE edit_id NOT IN (SELECT id FROM edits)`)
}

/** Runs `change` as one undoable step, inside the caller's transaction. */
export function recordEdit<Result>(db: Database, label: string, change: () => Result): Result {
  const edit = Number(db.prepare('INSERT INTO edits (label) VALUES (?)').run(label).lastInsertRowid)
  const tables = undoableTables(db)
  const lastOldIds = tables.map((table) => lastId(db, table))
  db.exec('CREATE TEMP TABLE touched (table_name TEXT, id INTEGER, PRIMARY KEY (table_name, id)) WITHOUT ROWID')
  tables.forEach((table, index) => watchOldRows(db, table, edit, lastOldIds[index]))
  const result = change()
  const changed = tables.filter((table, index) => noteChanges(db, table, edit, lastOldIds[index]))
  db.exec('DROP TABLE touched')
  if (changed.length > 0) forgetUnreachableEdits(db)
  else db.prepare('DELETE FROM edits WHERE id = ?').run(edit)
  return result
}

function swapRows(db: Database, table: string, edit: number): void {
  const touchedIds = `SELECT kept.id FROM edit_rows JOIN ${table} AS kept ON kept.id BETWEEN first_id AND last_id
    WHERE edit_rows.edit_id = ${edit} AND table_name = '${table}'`
  // A negative edit_id parks the outgoing rows while the incoming ones are still stored.
  db.exec(`INSERT INTO undo_${table} SELECT ${-edit}, * FROM ${table} WHERE id IN (${touchedIds});
    DELETE FROM ${table} WHERE id IN (${touchedIds});
    INSERT INTO ${table} SELECT ${columnsOf(db, table)} FROM undo_${table} WHERE edit_id = ${edit};
    DELETE FROM undo_${table} WHERE edit_id = ${edit};
    UPDATE undo_${table} SET edit_id = ${edit} WHERE edit_id = ${-edit}`)
}

/** The edit that undo or redo would act on. */
export function nextEdit(db: Database, direction: 'undo' | 'redo'): Edit | undefined {
  const which = direction === 'undo' ? 'NOT undone ORDER BY id DESC' : 'undone ORDER BY id'
  return db.prepare<[], Edit>(`SELECT id, label FROM edits WHERE ${which} LIMIT 1`).get()
}

/** Undoes an edit that stands, or redoes one that was undone, inside the caller's transaction. */
export function toggleEdit(db: Database, edit: Edit): void {
  const tables = db.prepare<[number], { id: number; name: string; revision: string }>(
    'SELECT id, table_name AS name, other_revision AS revision FROM edit_tables WHERE edit_id = ?',
  )
  for (const { id, name, revision } of tables.all(edit.id)) {
    swapRows(db, name, edit.id)
    db.prepare('UPDATE edit_tables SET other_revision = ? WHERE id = ?').run(swapRevision(db, name, revision), id)
  }
  db.prepare('UPDATE edits SET undone = NOT undone WHERE id = ?').run(edit.id)
}
