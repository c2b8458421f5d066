// Which tables a command read, so that after an edit the window asks again only for what the edit can have changed.
import { createHash, randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'

/** By table, a token that differs once its rows do. */
export type Revisions = Record<string, string>

/** The first is heeded through `noteRead`, and the second never changes a result. */
const BOOKKEEPING = ['revisions', 'assigned_looks']

const RUNS = `SELECT concat((SELECT group_concat(concat(id, name, chosen, summary)) FROM runs), (SELECT max(rowid) FROM run_parts))`

/** The words of all SQL so far. A word that only looks like a table's name costs a needless fetch, and no more. */
const wordsRead = new WeakMap<Database, Set<string>>()

export function noteRead(db: Database, words: Iterable<string>): void {
  for (const word of words) wordsRead.get(db)?.add(word)
}

/** For a cache, which must own up to these reads each time that it answers without them. */
export function withReads<Value>(db: Database, work: () => Value): { value: Value; reads: Set<string> } {
  const [outer, reads] = [wordsRead.get(db), new Set<string>()]
  wordsRead.set(db, reads)
  try {
    return { value: work(), reads }
  } finally {
    if (outer) wordsRead.set(db, outer)
  }
}

/** A table that undo passes over has no revision, and is taken to change all the time. */
export function readRevisions(db: Database): Revisions {
  return db.transaction(() => {
    const tables = new Set(
      db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')").pluck().all(),
    )
    const edited = new Map(db.prepare<[], [string, string]>('SELECT table_name, revision FROM revisions').raw().all())
    const runs = createHash('sha1')
      .update(db.prepare<[], string>(RUNS).pluck().get() as string)
      .digest('hex')
    const revisionOf = (table: string): string =>
      /^run(s|_)/.test(table) ? runs : tables.has(`undo_${table}`) ? (edited.get(table) ?? '') : randomUUID()
    const kept = [...tables].filter((table) => !table.startsWith('undo_') && !BOOKKEEPING.includes(table))
    return Object.fromEntries(kept.map((table) => [table, revisionOf(table)]))
  })()
}

/** Gives a function that returns the tables read since, as they stood at first. */
export function trackReads(db: Database): () => Revisions {
  const [before, words, prepare] = [readRevisions(db), new Set<string>(), db.prepare.bind(db)]
  wordsRead.set(db, words)
  db.prepare = ((sql: string) => {
    noteRead(db, sql.match(/\w+/g) ?? [])
    return prepare(sql)
  }) as Database['prepare']
  return () => Object.fromEntries(Object.entries(before).filter(([table]) => words.has(table)))
}
