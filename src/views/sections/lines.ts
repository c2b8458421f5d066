import { clamp } from '../../common/clamp.ts'
import { toFigures } from '../../common/rounding.ts'
import { formatCount } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { busiestLine } from '../../geometry/long-axis.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { lineLength, MOST_VERTICES, nearestOnLine } from '../../geometry/polyline.ts'
import { readHolePositions, readPickPositions } from '../../project/boreholes.ts'
import type { Project } from '../../project/project.ts'
import { findSection, readSections, writeSection, type SectionLine } from '../../project/sections.ts'

export interface NewSection {
  name?: string
  /** Eastings and northings in turn. */
  line?: number[]
  holes?: string[]
  buffer?: number
}

/** About as many logs as a page shows clearly. */
const LOGS_WANTED = 24

function checkedLine(points: Point2[]): Point2[] {
  const line = points.filter(([x, y], index) => index === 0 || x !== points[index - 1][0] || y !== points[index - 1][1])
  if (line.length < 2) throw new UserError('line-too-short', 'A section needs at least two different points.')
  if (line.length > MOST_VERTICES)
    throw new UserError('line-too-long', `A section has at most ${formatCount(MOST_VERTICES)} points.`)
  return line
}

function givenPoints(numbers: number[]): Point2[] {
  if (numbers.length % 2 === 1)
    throw new UserError('odd-coordinates', 'The line has an easting with no northing. Give X,Y,X,Y and so on.')
  return pairsOf(numbers)
}

function courseOf({ line, holes }: NewSection, positions: Map<string, Point2>, spots: Point2[]): Point2[] {
  if (line && holes) throw new UserError('line-and-holes', 'Give either a line or the holes that it joins, not both.')
  if (line) return givenPoints(line)
  if (!holes && spots.length < 2)
    throw new UserError('too-few-holes', 'There are too few holes to place a section by.', {
      fixes: [{ input: { line: null } }],
    })
  if (!holes) return busiestLine(spots)
  return holes.map((holeId) => {
    const position = positions.get(holeId)
    if (!position) throw new UserError('no-such-hole', `There is no hole "${holeId}".`)
    return position
  })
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

export function addSection(project: Project, wanted: NewSection): SectionLine {
  return project.edit('add a section', () => {
    const positions = readHolePositions(project)
    const spots = positions.size > 0 ? [...positions.values()] : readPickPositions(project)
    const line = courseOf(wanted, positions, spots)
    // A section from hole to hole is meant to show those holes, not their neighbours.
    const buffer = wanted.buffer ?? (wanted.holes && toFigures(lineLength(line) / 1000, 1))
    return addLine(project, line, spots, wanted.name, buffer)
  })
}

export function changeSection(project: Project, section: string, { name, line, buffer }: NewSection): SectionLine {
  return project.edit(`change ${section}`, () => {
    const old = findSection(project, section)
    const changed = {
      name: name ?? old.name,
      line: line ? checkedLine(givenPoints(line)) : old.line,
      buffer: buffer ?? old.buffer,
    }
    writeSection(project, changed, section)
    return changed
  })
}
