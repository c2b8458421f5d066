// Sections square across a tunnel or road, at even chainages.
import { max, min, range, tickStep } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { group } from '../../drawing/marks.ts'
import { keyPlan } from '../../drawing/paper/section-furniture.ts'
import type { Subject } from '../../drawing/paper/sheet.ts'
import { sectionKey } from '../../drawing/section/draw-section.ts'
import type { Section } from '../../drawing/section/section.ts'
import { lengthText } from '../../drawing/symbols.ts'
import { planOf } from '../../geometry/points.ts'
import { lineLength, pointAlong } from '../../geometry/polyline.ts'
import { widestReach } from '../../model/works/footprint.ts'
import { cutAcross, gradeOf, isAlignment, lineAcross } from '../../model/works/works.ts'
import { readHolePositions } from '../../project/boreholes.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { findWorks } from '../../project/works.ts'
import type { ViewContext } from '../layers/source.ts'
import { sectionAlong } from '../sections/read-section.ts'
import { worksSite } from '../works/works.ts'
import { bandedSection, scalesText, type SheetChoice } from './section.ts'
import { modelCautions } from './subject.ts'

const MOST_SECTIONS = 200
const USUAL_SECTIONS = 8
const GAP = 16

export interface CrossSectionChoice extends SheetChoice {
  works: string
  spacing?: number
  reach?: number
}

/** For a key to them all. */
function merged(sections: Section[]): Section {
  const [first] = sections
  return {
    ...first,
    logs: sections.flatMap(({ logs }) => logs),
    faults: sections.flatMap(({ faults }) => faults),
    works: sections.flatMap(({ works }) => works),
    model: first.model && { ...first.model, rocks: sections.flatMap(({ model }) => model?.rocks ?? []) },
  }
}

/** Two to a sheet, and all at one scale, which is the same along and up unless the user says otherwise. */
export function crossSectionSubjects(request: CrossSectionChoice, { project, progress }: ViewContext): Subject[] {
  const works = findWorks(project, request.works)
  if (!isAlignment(works))
    throw new UserError('no-alignment', `"${works.name}" has no centre line. Draw a section through it instead.`)
  const [site, plan, grade] = [worksSite(project), planOf(works.line), gradeOf(works.line)]
  const [start, end] = [works.start, works.start + lineLength(plan)]
  const { spacing = tickStep(start, end, USUAL_SECTIONS) } = request
  const [first, last] = [Math.ceil(start / spacing), Math.floor(end / spacing + 1e-9)]
  if (last < first || last - first >= MOST_SECTIONS)
    throw new UserError(
      'bad-spacing',
      `A spacing of ${spacing} gives ${last - first + 1} cross-sections. There must be from 1 to ${MOST_SECTIONS}.`,
    )
  const { reach = 10 * Math.ceil(Math.max(3, widestReach(works, site) / 7)) } = request
  const buffer = Math.min(spacing / 2, reach)
  const choice = { ...request, exaggeration: request.exaggeration ?? (request.verticalScale ? undefined : 1) }
  const cuts = range(first, last + 1).map((step) => {
    progress((0.5 * (step - first)) / (last - first + 1), 'Cutting')
    const chainage = Number((step * spacing).toFixed(3))
    const along = Math.min(chainage, end) - start
    const line = lineAcross(works.line, along, reach)
    const whole = sectionAlong(project, { name: `Chainage ${chainage}`, line, buffer }, choice)
    // Deep holes nearby would make the works small.
    const base =
      (min(
        whole.works.flatMap(({ rings }) => rings.flat()),
        ([, level]) => level,
      ) ?? whole.levels[1]) -
      reach / 2 / site.verticalScale
    const section: Section = {
      ...whole,
      levels: [Math.max(base, whole.levels[0]), whole.levels[1]],
      axis: { name: 'Offset', start: -reach },
    }
    const groundAt = (at: number): number => site.groundAt(...pointAlong(line, at))
    const floorAt = (at: number): number => {
      const [low = NaN] = cutAcross(works, grade(along), at - reach, site.verticalScale) ?? []
      return low < groundAt(at) || Math.abs(at - reach) < 1e-6 ? low : NaN
    }
    return { chainage, section, ...bandedSection(section, choice, ['Cut level', floorAt]) }
  })
  const ends = [start, end].map((chainage) => chainage.toFixed(0))
  const holes = [...readHolePositions(project).values()]
  return range(0, cuts.length, 2).map((at) => {
    const own = cuts.slice(at, at + 2)
    const sections = own.map(({ section }) => section)
    const [{ model, units }] = sections
    return {
      title: `${works.name}, chainage ${own.map(({ chainage }) => chainage).join(' and ')}`,
      key: sectionKey(merged(sections), choice),
      facts: [
        ['View', 'Towards higher chainages'],
        ['Holes', `Within ${lengthText(buffer, units.horizontalUnit)}, moved square onto the line`],
      ],
      cautions: model ? modelCautions(findModelRun(project, choice.run)) : [],
      keyPlan: (room) => keyPlan(plan, ends, holes, room),
      draw(room) {
        const half = { ...room, width: (room.width - GAP) / 2 }
        const wanted = cuts.map(({ scalesIn }) => scalesIn(half))
        const scales = [0, 1].map((way) => max(wanted, (each) => each[way]) as number)
        const marks = own.map(({ marksIn }, side) =>
          group(marksIn(half, scales), { offset: [side * (half.width + GAP), 0] }),
        )
        return { drawing: { ...room, marks }, scale: scalesText(scales) }
      },
    }
  })
}
