// Tells a project from any other file without changing either.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'
import { UserError } from '../common/notes.ts'
import { FORMAT_VERSION } from './migrations/migrate.ts'

/** "LITH". */
export const APPLICATION_ID = 0x4c495448

export const DAMAGED = 'The project file is damaged. It was left as it is; restore it from a copy.'
export const READ_ONLY = 'The project is read-only. Copy it to a folder of your own to change it.'

interface Identity {
  application: number
  version: number
}

/** Closing a file drops every lock that this process has on it: never call this while another thread may write. */
function identityInHeader(path: string): Identity {
  const header = Buffer.alloc(72)
  const file = openSync(path, 'r')
  try {
    readSync(file, header)
  } finally {
    closeSync(file)
  }
  return { application: header.readUInt32BE(68), version: header.readUInt32BE(60) }
}

export function hasProjectHeader(path: string): boolean {
  return identityInHeader(path).application === APPLICATION_ID
}

function assertKnown(path: string, { application, version }: Identity): void {
  if (application !== APPLICATION_ID) throw new UserError('not-a-project', `${path} is not a Lithoscope project.`)
  if (version > FORMAT_VERSION)
    throw new UserError('newer-format', `${path} was saved by a newer Lithoscope. Upgrade to open it.`)
}

/** Whether a writer died and left its journal. That of a living writer does not count. */
function awaitsRecovery(path: string): boolean {
  if (!existsSync(`${path}-journal`)) return false
  const db = new Sqlite(path, { readonly: true })
  try {
    db.pragma('user_version')
    return false
  } catch (error) {
    return (error as { code: string }).code !== 'SQLITE_BUSY'
  } finally {
    db.close()
  }
}

/** Merely by opening a database, SQLite applies any journal beside it. That is right only for a file of ours. */
export function assertSafeToOpen(path: string): void {
  if (!statSync(path).isFile()) throw new UserError('not-a-file', `${path} is a folder, not a file.`)
  if (existsSync(`${path}-wal`) || awaitsRecovery(path)) assertKnown(path, identityInHeader(path))
}

/** Call it inside a transaction, in which the file cannot change. */
export function checkedVersion(db: Database, path: string): number {
  const setting = (name: string): number => db.pragma(name, { simple: true }) as number
  const identity = { application: setting('application_id'), version: setting('user_version') }
  assertKnown(path, identity)
  // SQLite would read the missing end of a page as zeros.
  if (identity.version < 1 || statSync(path).size < setting('page_count') * setting('page_size'))
    throw new UserError('damaged', DAMAGED)
  return identity.version
}
