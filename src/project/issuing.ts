// What a project keeps so that its drawings and exports can be issued again.
import { parse } from 'node:path'
import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import type { Pixels } from '../drawing/drawing.ts'
import type { Project } from './project.ts'

/** What every sheet's title block says. */
export interface TitleFields {
  client?: string
  job?: string
  author?: string
  checker?: string
  logo?: Pixels
}

export function readTitleFields({ db }: Project): TitleFields {
  const row = db.prepare<[], { fields: string; logo: Buffer | null }>('SELECT fields, logo FROM title_block').get()
  return row ? { ...(JSON.parse(row.fields) as TitleFields), logo: row.logo ? fromBinary(row.logo) : undefined } : {}
}

export function jobName(project: Project): string {
  return readTitleFields(project).job || parse(project.path).name
}

export function writeTitleFields({ db }: Project, { logo, ...fields }: TitleFields): void {
  db.exec('DELETE FROM title_block')
  db.prepare('INSERT INTO title_block (fields, logo) VALUES (?, ?)').run(
    JSON.stringify(fields),
    logo ? toBinary(logo) : null,
  )
}

/** A sheet, report or export: the command that makes it, and that command's input. It is known by its file's name. */
export interface SavedOutput {
  file: string
  command: string
  input: Record<string, unknown>
}

export function readOutputs({ db }: Project): SavedOutput[] {
  return db
    .prepare<[], Record<keyof SavedOutput, string>>('SELECT file, command, input FROM saved_outputs ORDER BY id')
    .all()
    .map((row) => ({ ...row, input: JSON.parse(row.input) as SavedOutput['input'] }))
}

/** Takes the place of any with the same file. */
export function writeOutput({ db }: Project, { file, command, input }: SavedOutput): void {
  db.prepare(
    `INSERT INTO saved_outputs (file, command, input) VALUES (?, ?, ?)
     ON CONFLICT (file) DO UPDATE SET command = excluded.command, input = excluded.input`,
  ).run(file, command, JSON.stringify(input))
}

export function deleteOutput({ db }: Project, file: string): void {
  if (db.prepare('DELETE FROM saved_outputs WHERE file = ?').run(file).changes > 0) return
  throw new UserError('no-such-output', `Nothing is saved as "${file}".`, {
    fixes: [{ when: 'For a list', command: 'outputs' }],
  })
}

export interface PastIssue<State> {
  created: string
  revision: string | null
  model: State | null
}

/** The latest first. */
export function* readIssues<State>({ db }: Project): Generator<PastIssue<State>> {
  for (const row of db
    .prepare<[], PastIssue<Buffer>>('SELECT created, revision, model FROM issues ORDER BY id DESC')
    .all())
    yield { ...row, model: row.model && fromBinary<State>(row.model) }
}

export function recordIssue({ db }: Project, revision: string | undefined, model: unknown): void {
  db.prepare('INSERT INTO issues (created, revision, model) VALUES (?, ?, ?)').run(
    new Date().toISOString(),
    revision ?? null,
    model ? toBinary(model) : null,
  )
  db.exec('DELETE FROM issues WHERE id <= (SELECT max(id) FROM issues) - 20')
}
