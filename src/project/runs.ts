import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import { revisionOf } from './history.ts'
import type { Project } from './project.ts'

/** The revision of each table that a run read. */
export type Digest = Record<string, string>

export interface Run<Settings = unknown, Summary = unknown> {
  id: number
  /** The command that made it, which takes `settings` (the seed among them) to repeat it. */
  kind: string
  /** Of the shape of its settings, summary and parts. Whoever reads a kind of run upgrades its earlier versions. */
  version: number
  name: string | null
  created: string
  settings: Settings
  /** Small enough to list. Large results are parts. */
  summary: Summary
  outOfDate: boolean
  /** The tables that it read, and that have been edited since. */
  changed: string[]
  /** Whether it is the run of its kind that everything shows, unless another is named. */
  inUse: boolean
}

interface RunRow extends Pick<Run, 'id' | 'kind' | 'version' | 'name' | 'created'> {
  settings: string
  digest: string
  summary: string
}

const LAST_CHOSEN = '(SELECT coalesce(max(chosen), 0) FROM runs)'

/** Take it in the same `project.read` as the inputs. */
export function digestOf({ db }: Project, tables: string[]): Digest {
  return Object.fromEntries(tables.map((table) => [table, revisionOf(db, table)]))
}

/** Adds a named piece of a result: any plain data, typed arrays included. Call it inside `project.write`. */
export function savePart({ db }: Project, run: number, name: string, value: unknown): void {
  db.prepare('INSERT OR REPLACE INTO run_parts (run_id, name, data) VALUES (?, ?, ?)').run(run, name, toBinary(value))
}

export function saveRun(
  project: Project,
  {
    kind,
    version,
    settings,
    digest,
    summary,
  }: Pick<Run, 'kind' | 'version' | 'settings' | 'summary'> & { digest: Digest },
  parts: Iterable<[name: string, value: unknown]>,
): number {
  return project.write(() => {
    const { lastInsertRowid } = project.db
      .prepare(
        `INSERT INTO runs (kind, version, created, settings, digest, summary, chosen) VALUES (?, ?, ?, ?, ?, ?, ${LAST_CHOSEN} + 1)`,
      )
      .run(
        kind,
        version,
        new Date().toISOString(),
        ...[settings, digest, summary].map((value) => JSON.stringify(value)),
      )
    for (const [name, value] of parts) savePart(project, Number(lastInsertRowid), name, value)
    return Number(lastInsertRowid)
  })
}

/** The one that was made or chosen last comes first. */
export function listRuns<Settings, Summary>({ db }: Project, kind?: string): Run<Settings, Summary>[] {
  const rows = db
    .prepare<[string | null], RunRow>(
      `SELECT id, kind, version, name, created, settings, digest, summary FROM runs
       WHERE kind = coalesce(?, kind) ORDER BY chosen DESC`,
    )
    .all(kind ?? null)
  return rows.map(({ settings, summary, digest, ...run }) => {
    const changed = Object.entries(JSON.parse(digest) as Digest).flatMap(([table, then]) =>
      revisionOf(db, table) === then ? [] : table,
    )
    return {
      ...run,
      settings: JSON.parse(settings) as Settings,
      summary: JSON.parse(summary) as Summary,
      outOfDate: changed.length > 0,
      changed,
      inUse: rows.find((other) => other.kind === run.kind)?.id === run.id,
    }
  })
}

/** The run with this id or, without one, the run of its kind that is in use. */
export function findRun<Settings, Summary>(project: Project, kind: string, id?: number): Run<Settings, Summary> {
  const run = listRuns<Settings, Summary>(project, kind).find((candidate) => id === undefined || candidate.id === id)
  if (run) return run
  if (id !== undefined) throw new UserError('no-such-run', `Run ${id} is no "${kind}" run.`, { values: { id, kind } })
  throw new UserError('no-run-yet', 'There is no result yet.', { values: { kind }, fixes: [{ command: kind }] })
}

export function saveSummary({ db }: Project, run: number, summary: unknown): void {
  db.prepare('UPDATE runs SET summary = ? WHERE id = ?').run(JSON.stringify(summary), run)
}

export function hasPart({ db }: Project, run: number, name: string): boolean {
  return db.prepare('SELECT 1 FROM run_parts WHERE run_id = ? AND name = ?').get(run, name) !== undefined
}

export function partBytes({ db }: Project, run: number, name: string): number {
  const select = db.prepare<[number, string], number>(
    'SELECT length(data) FROM run_parts WHERE run_id = ? AND name = ?',
  )
  return select.pluck().get(run, name) ?? 0
}

export function readPart<Value>({ db }: Project, run: number, name: string): Value {
  const select = db.prepare<[number, string], Buffer>('SELECT data FROM run_parts WHERE run_id = ? AND name = ?')
  const data = select.pluck().get(run, name)
  if (!data) throw new UserError('no-such-part', `Run ${run} holds no "${name}". It may have been deleted.`)
  return fromBinary<Value>(data)
}

function changeRun(project: Project, sql: string, values: { run: number; name?: string }): void {
  const { changes } = project.write(() => project.db.prepare(`${sql} WHERE id = :run`).run(values))
  if (changes === 0) throw new UserError('no-such-run', `There is no run ${values.run}.`)
}

export function renameRun(project: Project, run: number, name: string): void {
  changeRun(project, 'UPDATE runs SET name = :name', { run, name })
}

export function chooseRun(project: Project, run: number): void {
  changeRun(project, `UPDATE runs SET chosen = ${LAST_CHOSEN} + 1`, { run })
}

export function deleteRun(project: Project, run: number): void {
  changeRun(project, 'DELETE FROM runs', { run })
}
