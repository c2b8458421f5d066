import { clamp } from '../common/clamp.ts'
import { UserError } from '../common/notes.ts'
import { toFigures } from '../common/rounding.ts'
import { formatCount, inQuotes } from '../common/text.ts'
import { withoutRepeats, type Point2 } from '../geometry/points.ts'
import { lineLength, MOST_VERTICES, nearestOnLine } from '../geometry/polyline.ts'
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

/** About as many logs as a page shows clearly. */
const LOGS_WANTED = 24

export function checkedLine(points: Point2[]): Point2[] {
  const line = withoutRepeats(points)
  if (line.length < 2) throw new UserError('line-too-short', 'A section needs at least two different points.')
  if (line.length > MOST_VERTICES)
    throw new UserError('line-too-long', `A section has at most ${formatCount(MOST_VERTICES)} points.`)
  return line
}

/** A twentieth of the length, or less where that would crowd the section. */
function defaultBuffer(line: Point2[], holes: Point2[]): number {
  const length = lineLength(line)
  const offsets = Float64Array.from(holes, (hole) => Math.abs(nearestOnLine(line, hole).offset)).sort()
  const crowded = offsets[LOGS_WANTED] ?? Infinity
  return toFigures(clamp(crowded, length / 1000, length / 20), 1)
}

/** "Section A" to "Section Z", then by number. */
function freeName(project: Project): string {
  const taken = new Set(readSections(project).map(({ name }) => name))
  for (let index = 0; ; index++) {
    const name = `Section ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`
    if (!taken.has(name)) return name
  }
}

/** Call it inside `project.edit`. `holes` are the positions that the default buffer is suited to. */
export function addLine(
  project: Project,
  points: Point2[],
  holes: Point2[],
  name?: string,
  buffer?: number,
): SectionLine {
  const line = checkedLine(points)
  const section = { name: name ?? freeName(project), line, buffer: buffer ?? defaultBuffer(line, holes) }
  writeSection(project, section)
  return section
}
