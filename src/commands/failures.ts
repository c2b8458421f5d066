import { note, UserError, type Note } from '../common/notes.ts'
import { DAMAGED, READ_ONLY } from '../project/file-checks.ts'
import { isOutOfMemory, OUT_OF_MEMORY } from '../threads/entry.ts'

const DISK_FULL = 'The disk is full. Nothing was changed.'
const UNWRITTEN = 'The file could not be written: the disk may be full or disconnected. Nothing was changed.'

/** By the start of the code that SQLite or the system gives. */
const CAUSES: Record<string, (path: string) => string> = {
  ENOENT: (path) => `${path} does not exist.`,
  EISDIR: (path) => `${path} is a folder, not a file.`,
  EACCES: (path) => `You have no permission to use ${path}.`,
  EPERM: (path) => `You have no permission to change ${path}, or it is open in another program.`,
  EBUSY: (path) => `${path} is open in another program. Close it there, and try again.`,
  EROFS: (path) => `${path} is on a read-only disk.`,
  ENOTDIR: (path) => `Part of ${path} is a file, not a folder.`,
  ENAMETOOLONG: () => 'That file name is too long.',
  ENOSPC: () => DISK_FULL,
  EDQUOT: () => DISK_FULL,
  EFBIG: () => 'The disk has no room for a file that large. Nothing was changed.',
  SQLITE_IOERR_WRITE: () => UNWRITTEN,
  SQLITE_IOERR: () => 'The project could not be read or written: check the disk or the network. Nothing was changed.',
  SQLITE_CANTOPEN: () => 'The project cannot be opened: you may have no permission to use it or its folder.',
  SQLITE_READONLY_ROLLBACK: () =>
    'A write to this read-only project was cut short. Copy it with its -journal file to a folder of your own, and open it there.',
  SQLITE_FULL: () => DISK_FULL,
  SQLITE_BUSY: () => 'Another program is using the project. Nothing was changed; try again when it has finished.',
  SQLITE_READONLY: () => READ_ONLY,
  SQLITE_CORRUPT: () => DAMAGED,
  SQLITE_NOTADB: () => 'The file is not a Lithoscope project, or its start is damaged. It was left as it is.',
}

/** Puts a failure of the file system or the database in the user's terms, and returns any other as it is. */
export function explainFailure(error: unknown): unknown {
  if (isOutOfMemory(error)) return new UserError('out-of-memory', OUT_OF_MEMORY, { cause: error })
  const { code, path = 'The path' } = error as { code?: unknown; path?: string }
  const cause = Object.keys(CAUSES).find((start) => typeof code === 'string' && code.startsWith(start))
  return cause ? new UserError(cause, CAUSES[cause](path), { values: { path }, cause: error }) : error
}

/** What to tell the user of anything thrown. A fault of our own is logged too. */
export function noteOfFailure(thrown: unknown): Note {
  const error = explainFailure(thrown)
  if (error instanceof UserError) return error.note
  console.error(error)
  return note('internal', `Lithoscope met a fault of its own: ${String(error)}`)
}
