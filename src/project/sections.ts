import { inQuotes } from '../common/text.ts'
import { UserError } from '../common/notes.ts'
import type { Point2 } from '../geometry/points.ts'
import type { Project } from './project.ts'

export interface SectionLine {
  name: string
  line: Point2[]
  /** Logs this near the line are shown on it. */
  buffer: number
}

export function readSections({ db }: Project): SectionLine[] {
  return db
    .prepare<[], Omit<SectionLine, 'line'> & { line: string }>('SELECT name, line, buffer FROM sections ORDER BY id')
    .all()
    .map((row) => ({ ...row, line: JSON.parse(row.line) as Point2[] }))
}

export function findSection(project: Project, name: string): SectionLine {
  const sections = readSections(project)
  const found = sections.find((section) => section.name === name)
  if (found) return found
  const known = inQuotes(sections.map((section) => section.name))
  throw new UserError('no-such-section', `There is no section "${name}".${known && ` There are: ${known}.`}`, {
    values: { name },
    fixes: known ? [] : [{ command: 'add-section' }],
  })
}

/** Adds a section, or puts it in the place of the one named `replacing`. */
export function writeSection({ db }: Project, { name, line, buffer }: SectionLine, replacing?: string): void {
  if (name !== replacing && db.prepare('SELECT 1 FROM sections WHERE name = ?').get(name)) {
    throw new UserError('name-taken', `There is already a section "${name}". Choose another name.`)
  }
  const values = [name, JSON.stringify(line), buffer]
  if (replacing === undefined) db.prepare('INSERT INTO sections (name, line, buffer) VALUES (?, ?, ?)').run(values)
  else db.prepare('UPDATE sections SET name = ?, line = ?, buffer = ? WHERE name = ?').run(values, replacing)
}

export function deleteSection({ db }: Project, name: string): void {
  db.prepare('DELETE FROM sections WHERE name = ?').run(name)
}
