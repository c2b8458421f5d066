// The chapters that describe the ground: its units, plans of them, sections and quantities.
import { extent, median } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { REPORT_WIDTH, type Block } from '../../drawing/paper/report.ts'
import { loggedMeasures, pickedMeasures } from '../../model/answers/logged.ts'
import { mainUnits } from '../../model/answers/map-units.ts'
import { mapGrid } from '../../model/answers/maps.ts'
import { groundSurface } from '../../model/ground.ts'
import { relationsOf } from '../../model/surfaces/geometry.ts'
import type { SurfaceStages } from '../../model/surfaces/method.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { readGroups } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readSections } from '../../project/sections.ts'
import { readWorks } from '../../project/works.ts'
import { isExact, startMeasure, printSpacing } from '../layers/model-maps.ts'
import type { ViewContext } from '../layers/source.ts'
import { rangeTable } from '../model/figures/answers.ts'
import { titled } from '../model/figures/figure.ts'
import { readModelInputs } from '../model/inputs.ts'
import { askVolumes, openModel, startVolumes } from '../model/questions.ts'
import { mapSubject } from '../paper/map.ts'
import { sectionSubject } from '../paper/section.ts'
import { chainageChart, quantityChart, quantityTable, totalInWords } from '../works/figures.ts'
import { askQuantities } from '../works/quantities.ts'
import { summaryOf } from '../works/works.ts'
import { caution, figure, figureTable, heading, table, text } from './blocks.ts'

const MOST_PLANS = 6
const MOST_SECTIONS = 8

export interface LoggedUnit {
  name: string
  /** The levels and thicknesses that the holes logged. */
  tops: number[]
  thicknesses: number[]
  /** How it lies on what is beneath. */
  habit: string
  lithologies: string[]
}

const HABITS = { conformable: 'Conformable', erosional: 'Erosional base', 'follows-ground': 'Follows the ground' }

export function loggedUnits(project: Project): LoggedUnit[] {
  const { model } = openModel(project)
  const { classes, order, ground } = model
  const { holes, picks } = project.read(() => readModelInputs(project))
  const relations = model.stages.method === 'surfaces' ? relationsOf(model.stages as SurfaceStages, order) : undefined
  return mainUnits(classes).map((unit) => {
    const measures = [
      ...holes.flatMap((hole) => loggedMeasures(hole, unit, order)),
      ...pickedMeasures(picks, unit, order, groundSurface(ground)),
    ]
    const [tops, thicknesses] = ['top', 'thickness'].map((wanted) =>
      measures.filter(({ quantity }) => quantity === wanted).map(({ logged }) => logged),
    )
    const { intrusion, relation = relations?.get(unit.name) } = order.find(({ stratum }) => stratum === unit.name) ?? {}
    return {
      name: unit.name,
      tops,
      thicknesses: thicknesses.filter((thickness) => thickness > 0),
      habit: intrusion ? 'Intrusion or lens' : relation ? HABITS[relation] : '–',
      lithologies: classes.flatMap(({ stratum, lithology }) => (stratum === unit.name && lithology) || []),
    }
  })
}

export function unitsChapter(project: Project, units: LoggedUnit[]): Block[] {
  const { verticalUnit } = openModel(project).answer
  const span = (values: number[]): string =>
    values.length > 0
      ? extent(values)
          .map((value) => value?.toFixed(1))
          .join(' to ')
      : '–'
  return [
    text(
      'The units, from the youngest to the oldest, as the holes logged them. A thickness counts only where a hole went right through.',
    ),
    ...table([
      [
        'Unit',
        'Lithologies',
        'Lies',
        'Tops logged',
        titled('Level of top', verticalUnit),
        titled('Thickness', verticalUnit),
        'Median',
      ],
      ...units.map(({ name, lithologies, habit, tops, thicknesses }) => [
        name,
        lithologies.join(', ') || '–',
        habit,
        tops.length,
        span(tops),
        span(thicknesses),
        median(thicknesses)?.toFixed(1) ?? '–',
      ]),
    ]),
  ]
}

/** Sets other threads to the plans and the quantities. */
export function startGroundChapters(context: ViewContext): void {
  const run = findModelRun(context.project)
  const [unit] = mainUnits(run.summary.classes)
  if (isExact(run, unit))
    startMeasure(run, mapGrid(run.summary, false, printSpacing(run)), { unit, quantity: 'top' }, context)
  startVolumes({}, context)
}

/** The groups, then the units that most holes met. The youngest crops out, so its plan is of its thickness. */
export async function plansChapter(units: LoggedUnit[], context: ViewContext): Promise<Block[]> {
  const groups = readGroups(context.project).map(({ name }) => name)
  const best = units
    .filter(({ tops }) => tops.length >= 3)
    .toSorted((a, b) => b.tops.length - a.tops.length)
    .slice(0, Math.max(2, MOST_PLANS - groups.length))
  const names = [...groups.slice(0, MOST_PLANS), ...units.filter((unit) => best.includes(unit)).map(({ name }) => name)]
  const blocks: Block[] = []
  for (const of of names) {
    const isAtGround = of === units[0].name && units[0].thicknesses.length > 0
    const subject = await mapSubject({ layer: [isAtGround ? 'thickness' : 'top'], of }, context)
    blocks.push(
      await figure(
        subject,
        subject.isTall ? 800 : 410,
        [subject.title, ...subject.facts.map((fact) => fact.join(': '))].join('. '),
      ),
    )
  }
  return blocks.length > 0 ? [heading('Contour plans'), ...blocks] : []
}

export async function sectionsChapter(project: Project): Promise<Block[]> {
  const blocks: Block[] = []
  for (const { name } of readSections(project).slice(0, MOST_SECTIONS)) {
    const subject = sectionSubject(
      { section: name, colouring: 'rock', uncertainty: 'band', extrapolated: false },
      project,
    )
    blocks.push(await figure(subject, 640), ...subject.cautions.slice(1).map(caution))
  }
  return blocks.length > 0 ? [heading('Sections'), ...blocks] : []
}

function worksBlocks(works: string, context: ViewContext): Block[] {
  try {
    const found = askQuantities({ works }, context)
    const unit = found.units.reduce((widest, each) => (each.high - each.low > widest.high - widest.low ? each : widest))
    const charts: Block[] = [
      {
        kind: 'figure',
        drawing: quantityChart(REPORT_WIDTH, unit, found),
        caption: `${unit.name}, the least certain quantity, in equally likely models.`,
      },
    ]
    if (found.chainages.length > 0)
      charts.push({
        kind: 'figure',
        drawing: chainageChart(REPORT_WIDTH, found),
        caption: 'The units expected along the centre line.',
      })
    return [text(totalInWords(found)), ...figureTable(quantityTable(found)), ...charts]
  } catch (error) {
    if (error instanceof UserError) return [caution(error.message)]
    throw error
  }
}

export function quantitiesChapter(context: ViewContext): Block[] {
  const whole = askVolumes({}, context)
  return [
    heading('Quantities'),
    text(
      'Volumes are measured in place, with no bulking. Each should lie between its 5% and 95% figures nine times in ten. The figures of different units do not add up, as more of one means less of another.',
    ),
    ...readWorks(context.project).flatMap((works) => [
      heading(works.name, 3),
      text(`${summaryOf(works).about}.`),
      ...worksBlocks(works.name, context),
    ]),
    heading('The whole model', 3),
    text(`Down to a level of ${whole.levels[0]}, extrapolated ground included.`),
    ...figureTable(rangeTable(whole)),
  ]
}
