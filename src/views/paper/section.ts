import { UserError } from '../../common/notes.ts'
import { pointText } from '../../common/text.ts'
import { metresIn, verticalScale } from '../../common/units.ts'
import type { Mark } from '../../drawing/drawing.ts'
import { group } from '../../drawing/marks.ts'
import { pixelsAUnit, scalesFrom, scaleText, wholeAtScale } from '../../drawing/paper/paper.ts'
import { BAND_ROW, keyPlan, levelBand, type BandRow } from '../../drawing/paper/section-furniture.ts'
import type { Room, Subject } from '../../drawing/paper/sheet.ts'
import { drawSection, sectionKey } from '../../drawing/section/draw-section.ts'
import { fitSection, frameOf, panelsOf, type SectionLook } from '../../drawing/section/frame.ts'
import type { Section } from '../../drawing/section/section.ts'
import { undecidedNote } from '../../drawing/section/undecided.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { Chunks } from '../../formats/export.ts'
import { compassPoint, type Point2 } from '../../geometry/points.ts'
import { lineLength, overallBearing, valueOn } from '../../geometry/polyline.ts'
import { gradeOf, type Alignment } from '../../model/works/works.ts'
import { readHolePositions } from '../../project/boreholes.ts'
import { findModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { findWorks } from '../../project/works.ts'
import { readTraces } from '../faults/traces.ts'
import type { ViewContext } from '../layers/source.ts'
import { readSection, type SectionRequest } from '../sections/read-section.ts'
import { modelCautions } from './subject.ts'

export interface SectionChoice extends SectionRequest {
  colouring: SectionLook['colouring']
  uncertainty: SectionLook['uncertainty']
  scale?: number
  verticalScale?: number
  exaggeration?: number
}

export type SheetChoice = Omit<SectionChoice, 'section'>

/** Sets how large the text of a CAD drawing is against its geology. */
const CAD_WIDTH = 3000
const CAD_HEADROOM = 120
const MOST_EXAGGERATION = 200

function ends({ line }: Section): string {
  return [line[0], line[line.length - 1]].map(pointText).join(' to ')
}

/** The level of paths that run along a section; NaN where none does. */
function levelOn(paths: Point2[][]): (along: number) => number {
  return (along) => paths.map((path) => valueOn(path, along)).find(Number.isFinite) ?? NaN
}

/** The N of 1:N along the section and up it. Unless the user says otherwise, both are on a scale rule. */
function scalesOf(section: Section, look: SectionLook, choice: SheetChoice): [along: number, vertical: number] {
  const { name, units } = section
  const { scale, verticalScale: vertical, exaggeration } = choice
  if (vertical !== undefined && exaggeration !== undefined)
    throw new UserError('two-scales', 'Give a vertical scale or an exaggeration, not both.')
  const metres = metresIn(units.horizontalUnit)
  if (exaggeration !== undefined) {
    const largest = wholeAtScale(scale, fitSection(section, look, exaggeration).scale, metres, name)
    const paired = scalesFrom(largest).find(
      (along) => along <= 2 * largest && scalesFrom(along / exaggeration)[0] === along / exaggeration,
    )
    const along = scale ?? paired ?? largest
    return [along, along / exaggeration]
  }
  // So little exaggeration leaves the length alone to limit the scale, and so much the height.
  const [mostAlong, mostUp] = [fitSection(section, look, 1e-9).scale, 1e9 * fitSection(section, look, 1e9).scale]
  const largestUp = wholeAtScale(vertical, mostUp, metres, name)
  const along = wholeAtScale(scale, vertical === undefined ? Math.min(mostAlong, mostUp) : mostAlong, metres, name)
  const upright = scalesFrom(Math.max(largestUp, along / MOST_EXAGGERATION))
  return [along, vertical ?? upright.find((up) => Number.isInteger((2 * along) / up)) ?? upright[0]]
}

function bandOf({ ground, guessedGround, axis }: Section, design?: BandRow): BandRow[] {
  return [
    ['Ground level', levelOn([...ground, ...guessedGround])],
    ...(design ? [design] : []),
    [axis?.name ?? 'Chainage', (along) => along + (axis?.start ?? 0)],
  ]
}

interface Banded {
  scalesIn: (room: Room) => number[]
  marksIn: (room: Room, scales: number[]) => Mark[]
}

/** A section over its band of levels. */
export function bandedSection(section: Section, choice: SheetChoice, design?: BandRow): Banded {
  const band = bandOf(section, design)
  const lookIn = ({ width, height }: Room): SectionLook => ({
    ...choice,
    width,
    height: height - band.length * BAND_ROW,
  })
  return {
    scalesIn: (room: Room) => scalesOf(section, lookIn(room), choice),
    marksIn(room: Room, [along, vertical]: number[]): Mark[] {
      const look = lookIn(room)
      const view = {
        ...fitSection(section, look),
        scale: pixelsAUnit(along, metresIn(section.units.horizontalUnit)),
        exaggeration: along / vertical,
      }
      const frame = frameOf(section, panelsOf(section, look)[0], view)
      const beneath = levelBand(band, [section.axis?.start ?? 0, lineLength(section.line)], frame)
      return [...drawSection(section, look, view).marks, group(beneath, { offset: [0, look.height], name: 'Band' })]
    },
  }
}

export function scalesText([along, vertical]: number[]): string {
  return `${scaleText(along)} along, ${scaleText(vertical)} vertical`
}

export function sectionSubject(choice: SectionChoice, project: Project): Subject {
  const section = readSection(project, choice)
  const { line, units } = section
  const bearing = overallBearing(line)
  const followed = section.axis && (findWorks(project, section.name) as Alignment)
  const design: BandRow | undefined = followed && [
    followed.kind === 'tunnel' ? 'Axis level' : 'Design level',
    gradeOf(followed.line),
  ]
  return {
    title: section.name,
    key: sectionKey(section, choice),
    facts: [
      ['Line', ends(section)],
      ['Holes', `Within ${lengthText(section.buffer, units.horizontalUnit)}, moved square onto the line`],
    ],
    cautions: [
      section.model ? modelCautions(findModelRun(project, choice.run)) : [],
      undecidedNote(line, readTraces(project, {})) ?? [],
    ].flat(),
    keyPlan: (room) =>
      keyPlan(
        line,
        [compassPoint(bearing + 180, 8), compassPoint(bearing, 8)],
        [...readHolePositions(project).values()],
        room,
      ),
    draw(room) {
      const { scalesIn, marksIn } = bandedSection(section, choice, design)
      const scales = scalesIn(room)
      return { drawing: { ...room, marks: marksIn(room, scales) }, scale: scalesText(scales) }
    },
  }
}

/** x is the distance along the line and y the level, both in the horizontal unit. */
export async function sectionDxf(choice: SectionChoice, { project, progress }: ViewContext): Promise<Chunks> {
  const [{ cadLayers }, { writeDxf }] = await Promise.all([
    import('../../formats/print/cad-layers.ts'),
    import('../../formats/writers/dxf.ts'),
  ])
  const section = readSection(project, { ...choice, uncertainty: 'none' })
  const { exaggeration = 1 } = choice
  const unbounded: SectionLook = { colouring: choice.colouring, uncertainty: 'none', width: CAD_WIDTH, height: 1e9 }
  const view = fitSection(section, unbounded, exaggeration)
  const stretch = exaggeration * verticalScale(section.units)
  const margins = unbounded.height - panelsOf(section, unbounded)[0].height
  const look = {
    ...unbounded,
    height: margins + CAD_HEADROOM + (section.levels[1] - section.levels[0]) * stretch * view.scale,
  }
  const { fromPixel } = frameOf(section, panelsOf(section, look)[0], view)
  const toCad = (pixel: Point2): Point2 => {
    const [along, level] = fromPixel(pixel)
    return [Number(along.toFixed(4)), Number((level * stretch).toFixed(4))]
  }
  const { horizontalUnit: unit, synthetic } = readSite(project)
  return writeDxf(cadLayers(drawSection(section, look, view).marks, toCad), {
    name: section.name,
    crs: null,
    unit,
    synthetic,
    progress,
  })
}
