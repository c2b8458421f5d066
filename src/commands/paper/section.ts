import { metresIn, verticalScale } from '../../common/units.ts'
import { pixelsAUnit, scaleText, wholeAtScale } from '../../drawing/paper/paper.ts'
import { drawSection, sectionKey } from '../../drawing/section/draw-section.ts'
import { fitSection, frameOf, panelsOf, type SectionLook } from '../../drawing/section/frame.ts'
import type { Section } from '../../drawing/section/section.ts'
import { undecidedNote } from '../../drawing/section/undecided.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { Pieces } from '../../formats/export.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import type { Context } from '../command.ts'
import { readTraces } from '../../views/faults/traces.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { readSection } from '../../views/sections/read-section.ts'
import type { SectionSheet } from './commands.ts'
import { modelCautions, type Subject } from './subject.ts'

type Choice = Omit<SectionSheet, 'paper' | 'orientation'>

/** Sets how large the text of a CAD drawing is against its geology. */
const CAD_WIDTH = 3000
const CAD_HEADROOM = 120

function ends({ line }: Section): string {
  return [line[0], line[line.length - 1]].map(([x, y]) => `${x.toFixed(0)} E ${y.toFixed(0)} N`).join(' to ')
}

export function sectionSubject(choice: Choice, project: Project): Subject {
  const section = readSection(project, choice)
  const metres = metresIn(section.units.horizontalUnit)
  return {
    title: section.name,
    key: sectionKey(section, choice),
    facts: [
      ['Line', ends(section)],
      ['Holes', `Within ${lengthText(section.buffer, section.units.horizontalUnit)}, moved square onto the line`],
    ],
    cautions: [
      section.model ? modelCautions(findModelRun(project, choice.run)) : [],
      undecidedNote(section.line, readTraces(project, {})) ?? [],
    ].flat(),
    draw(room) {
      const look = { ...choice, ...room }
      const fitted = fitSection(section, look, choice.exaggeration)
      const scale = wholeAtScale(choice.scale, fitted.scale, metres, section.name)
      return {
        drawing: drawSection(section, look, { ...fitted, scale: pixelsAUnit(scale, metres) }),
        scale: `${scaleText(scale)} along, ${scaleText(scale / fitted.exaggeration)} vertical`,
      }
    },
  }
}

/** x is the distance along the line and y the level, both in the horizontal unit. */
export async function sectionDxf(choice: Choice, { project, progress }: Context): Promise<Pieces> {
  const [{ cadLayers }, { writeDxf }] = await Promise.all([
    import('../../formats/print/cad-layers.ts'),
    import('../../formats/writers/dxf.ts'),
  ])
  const section = readSection(project, choice)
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
