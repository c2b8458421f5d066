import { accessSync, constants, realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite, { type Database } from 'better-sqlite3'
import { UserError } from '../common/notes.ts'
import { APPLICATION_ID, assertSafeToOpen, checkedVersion, DAMAGED, READ_ONLY } from './file-checks.ts'
import { recordEdit } from './history.ts'
import { keepAssignedLooks } from './legend.ts'
import { FORMAT_VERSION, migrate } from './migrations/migrate.ts'

/** Up to this size, the whole file is checked before a write, in a few hundredths of a second. */
const CHECKED_BYTES = 32 << 20

/** One open `.litho` file. It keeps SQLite's rollback journal: WAL breaks on network shares and in copies by hand. */
export class Project {
  readonly path: string
  readonly db: Database
  #isChecked = false

  private constructor(path: string, db: Database) {
    this.path = path
    this.db = db
    // With this, INSERT OR REPLACE tells undo of the rows that it replaces.
    this.db.pragma('recursive_triggers = ON')
  }

  static create(path: string): Project {
    const project = new Project(path, new Sqlite(path))
    // Deleting a run then shrinks the file.
    project.db.pragma('auto_vacuum = FULL')
    project.write(() => {
      project.db.pragma(`application_id = ${APPLICATION_ID}`)
      migrate(project.db)
    })
    return project
  }

  static open(path: string): Project {
    assertSafeToOpen(path)
    const project = new Project(path, new Sqlite(path, { fileMustExist: true }))
    try {
      const version = project.read(() => checkedVersion(project.db, path))
      return version < FORMAT_VERSION ? project.#upgraded() : project
    } catch (error) {
      project.close()
      throw error
    }
  }

  /** Reads one consistent state. Writers wait meanwhile, so compute outside it. */
  read<Result>(query: () => Result): Result {
    return this.db.transaction(query).deferred()
  }

  /** The one way to write: all of `change` or none of it. Readers may wait meanwhile, so compute first. */
  write<Result>(change: () => Result): Result {
    if (!this.#isChecked) this.#assertUndamaged()
    return this.db.transaction(change).immediate()
  }

  /** A write that the user can undo. The label completes "Undo …". */
  edit<Result>(label: string, change: () => Result): Result {
    return this.write(() => {
      keepAssignedLooks(this)
      return recordEdit(this.db, label, change)
    })
  }

  close(): void {
    this.db.close()
  }

  /** For a job to find out before its work, not after. The journal needs the folder too. */
  assertWritable(): void {
    if (!this.isWritable()) throw new UserError('read-only', READ_ONLY)
  }

  isWritable(): boolean {
    try {
      for (const path of [this.path, dirname(realpathSync(this.path))]) accessSync(path, constants.W_OK)
      return true
    } catch {
      return false
    }
  }

  /** A read-only project is upgraded as a copy in memory. */
  #upgraded(): Project {
    const project = this.isWritable() ? this : new Project(this.path, new Sqlite(this.db.serialize()))
    if (project !== this) this.close()
    project.write(() => migrate(project.db))
    return project
  }

  /** SQLite notices damage only in the pages that it reads, and a write could make a rescue harder. */
  #assertUndamaged(): void {
    const isSmall = statSync(this.path).size <= CHECKED_BYTES
    if (isSmall && this.db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw new UserError('damaged', DAMAGED)
    this.#isChecked = true
  }
}
