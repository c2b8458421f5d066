import type { MessagePort } from 'node:worker_threads'
import type { Note } from '../common/notes.ts'

/** Slots of `Assignment.counters`. */
export const NEXT_PART = 0
export const REPORTED = 1

/** The first thread of a pool starts one helper for each port. A helper is `busy` while it holds a part. */
export type PoolSetup = { ports: MessagePort[]; lostParts: Int32Array } | { port: MessagePort; busy: Int32Array }

export interface Assignment {
  id: number
  task: string
  /** It lacks the part that its task keeps, where that is the one that the thread has. */
  input: unknown
  keeps?: string
  parts: number
  counters: Int32Array
}

export type PartReport = { id: number; part: number } & ({ result: unknown } | { error: unknown; note?: Note })

/** The next part that no thread has taken, if any is left. */
export function claimPart({ counters, parts }: Assignment): number | undefined {
  const part = Atomics.add(counters, NEXT_PART, 1)
  return part < parts ? part : undefined
}
