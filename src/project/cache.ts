// Each thread keeps what was slow to work out from a project, so that the next command need not do it again.
import { statSync } from 'node:fs'
import { MEGABYTE } from '../common/file-limits.ts'
import type { Project } from './project.ts'
import { digestOf } from './runs.ts'
import { noteRead, withReads } from './reads.ts'

const MOST_BYTES = 400 * MEGABYTE

/** The least recently used comes first. */
const entries = new Map<string, { state: string; value: unknown; bytes: number; reads: Set<string> }>()
let totalBytes = 0

function forget(name: string): void {
  totalBytes -= entries.get(name)?.bytes ?? 0
  entries.delete(name)
}

export interface Dependencies<Value> {
  /** It is worked out again once one of these has been edited. */
  tables?: string[]
  /** Or once this differs, as JSON. */
  state?: unknown
  /** Roughly how much memory it takes, if that may be more than a megabyte. */
  bytes?: (value: Value) => number
}

function stateOf(project: Project, { tables = [], state }: Omit<Dependencies<never>, 'bytes'>): string {
  return JSON.stringify([project.path, statSync(project.path).birthtimeMs, digestOf(project, tables), state])
}

export function isCached(project: Project, name: string, on: Omit<Dependencies<never>, 'bytes'>): boolean {
  return entries.get(name)?.state === stateOf(project, on)
}

/** The one value kept under this name, or a new one from `make`. Callers share it, and must not change it. */
export function cached<Value>(project: Project, name: string, on: Dependencies<Value>, make: () => Value): Value {
  const state = stateOf(project, on)
  // Revisions change only as an edit ends, so during one they say nothing.
  if (project.db.inTransaction && project.db.prepare('SELECT total_changes()').pluck().get()) return make()
  let entry = entries.get(name)
  if (entry?.state !== state) {
    const { value, reads } = withReads(project.db, make)
    entry = { state, value, reads, bytes: on.bytes?.(value) ?? MEGABYTE }
  }
  noteRead(project.db, entry.reads)
  forget(name)
  for (const oldest of entries.keys()) {
    if (totalBytes + entry.bytes <= MOST_BYTES) break
    forget(oldest)
  }
  entries.set(name, entry)
  totalBytes += entry.bytes
  return entry.value as Value
}
