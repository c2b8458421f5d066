import { fromBinary, toBinary } from '../common/binary.ts'
import { UserError } from '../common/notes.ts'
import { inQuotes } from '../common/text.ts'
import type { Works, WorksShape } from '../model/works/works.ts'
import type { Project } from './project.ts'

export function listWorks({ db }: Project): string[] {
  return db.prepare<[], string>('SELECT name FROM works ORDER BY id').pluck().all()
}

/** Without a name, the only works that there are. */
export function findWorks(project: Project, wanted?: string): Works {
  const names = listWorks(project)
  const name = wanted ?? (names.length === 1 ? names[0] : undefined)
  const shape = project.db
    .prepare<[string | null], Buffer>('SELECT shape FROM works WHERE name = ?')
    .pluck()
    .get(name ?? null)
  if (name !== undefined && shape) return { ...fromBinary<WorksShape>(shape), name }
  if (names.length === 0)
    throw new UserError('no-works', 'The project has no works.', { fixes: [{ command: 'add-works' }] })
  const cause = wanted === undefined ? 'Name the works.' : `There are no works "${wanted}".`
  throw new UserError('no-such-works', `${cause} There are: ${inQuotes(names)}.`, { values: { names } })
}

export function readWorks(project: Project): Works[] {
  return listWorks(project).map((name) => findWorks(project, name))
}

export function writeWorks({ db }: Project, { name, ...shape }: Works): void {
  db.prepare('INSERT INTO works (name, shape) VALUES (?, ?)').run(name, toBinary(shape))
}

export function deleteWorks({ db }: Project, name: string): void {
  db.prepare('DELETE FROM works WHERE name = ?').run(name)
}
