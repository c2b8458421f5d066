import { counted, formatCount } from '../../common/text.ts'
import { REPORT_WIDTH, type Block } from '../../drawing/paper/report.ts'
import type { Project } from '../../project/project.ts'
import { listRuns } from '../../project/runs.ts'
import { readSections } from '../../project/sections.ts'
import { cellText, type Figure } from '../model/figures/figure.ts'
import { topicsOf } from '../model/figures/topics.ts'
import { readFindings } from '../model/findings.ts'
import { describeValidation } from '../model/headline.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { sectionSubject } from '../paper/section.ts'
import { caution, figure, heading, runBlocks, table, text } from './blocks.ts'

const MOST_SECTIONS = 8
const TALLEST_CHART = 860
const MOST_COLUMNS = 9
const MOST_ROWS_UNDER_A_CHART = 20

const METHODS = {
  surfaces:
    'The strata lie between smooth kriged surfaces, which pass through every logged contact. Forests on the nearby logs give the lithology within each.',
  neighbours:
    'The model predicts the stratum, and then the lithology within it, from what the nearest holes logged at the same level and depth. Its probabilities are calibrated on holes left out, it honours the logs, and strata step at accepted faults.',
  coordinates:
    'The model is the published progressive method: one random forest maps position to stratum, and a second adds the lithology. Its probabilities are not calibrated, and are usually too sure at new holes. It takes no account of faults.',
}

function figureBlocks({ title, note, columns, rows, ...figure }: Figure): Block[] {
  const drawing = figure.chart(REPORT_WIDTH)
  const cells = [
    columns.map((column) => column.title),
    ...rows.map((row) => row.map((cell, at) => cellText(cell, columns[at].format))),
  ]
  // A chart of very many classes would run off the page.
  if (drawing.height > TALLEST_CHART || drawing.width > REPORT_WIDTH)
    return [heading(title, 3), text(note), ...table(cells.map((row) => row.slice(0, MOST_COLUMNS)))]
  return [
    heading(title, 3),
    { kind: 'figure', drawing, caption: note },
    ...(rows.length > MOST_ROWS_UNDER_A_CHART ? [] : table(cells)),
  ]
}

export function modelChapters(project: Project): Block[] {
  if (listRuns(project, 'model').length === 0) return []
  const run = findModelRun(project)
  const { grid, holes, cells, extrapolatedCells } = run.summary
  const findings = readFindings(project, {})
  const topics = topicsOf(findings).filter(({ figures }) => figures.length > 0)
  return [
    heading('3D model'),
    text(METHODS[run.settings.method]),
    ...runBlocks(run),
    text(
      `It was built from ${counted(holes, 'hole')}, in ${formatCount(cells)} cells of ${grid.cell.join(' × ')}.`,
      `${formatCount(extrapolatedCells)} of them are extrapolated, being far from any hole or below them all.`,
    ),
    heading('Validation by borehole'),
    findings.validation
      ? text(
          'Whole holes are left out in turn and predicted from the rest, so the scores are those to expect at a new hole among them.',
          describeValidation(findings.validation, findings.verticalUnit),
        )
      : caution('This model has not been scored on holes left out, so its accuracy is not known.'),
    ...topics.flatMap(({ title, figures }, at) => [
      ...(at > 0 ? [heading(title)] : []),
      ...figures.flatMap(figureBlocks),
    ]),
  ]
}

export async function sectionsChapter(project: Project): Promise<Block[]> {
  const blocks: Block[] = []
  for (const { name } of readSections(project).slice(0, MOST_SECTIONS)) {
    const subject = sectionSubject(
      { section: name, colouring: 'rock', uncertainty: 'fade', extrapolated: false },
      project,
    )
    blocks.push(await figure(subject, 360), ...subject.cautions.map(caution))
  }
  return blocks.length > 0 ? [heading('Sections'), ...blocks] : []
}
