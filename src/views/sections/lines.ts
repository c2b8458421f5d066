import { UserError } from '../../common/notes.ts'
import { toFigures } from '../../common/rounding.ts'
import { busiestLine } from '../../geometry/long-axis.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { lineLength } from '../../geometry/polyline.ts'
import { readHolePositions, readPickPositions } from '../../project/boreholes.ts'
import type { Project } from '../../project/project.ts'
import { addLine, checkedLine, findSection, writeSection, type SectionLine } from '../../project/sections.ts'

export interface NewSection {
  name?: string
  /** Eastings and northings in turn. */
  line?: number[]
  holes?: string[]
  buffer?: number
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
