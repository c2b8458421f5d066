import type { Note } from '../common/notes.ts'
import type { CommandName } from '../commands/table.ts'
import type { Revisions } from '../project/reads.ts'

/** One command for a thread to run. Input and result stay encoded, so the host's own thread does no work on them. */
export interface CallOrder {
  name: CommandName
  input: Uint8Array
  projectPath?: string
  /** Where to leave the files that the command delivers, as one file. */
  downloadPath: string
  /** On shared memory, since a busy thread reads no messages: 1 once the user has cancelled. */
  cancelled: Int32Array
}

export interface JobProgress {
  fraction: number
  stage?: string
}

export interface Download {
  id: string
  name: string
}

export type CallOutcome<Result = unknown> =
  | { state: 'done'; result: Result; download?: Download; reads?: Revisions }
  | { state: 'failed'; note: Note }
  | { state: 'cancelled' }

/** `outcome` is an encoded `CallOutcome`. */
export type CallReport = { progress: JobProgress } | { outcome: Uint8Array<ArrayBuffer> }
