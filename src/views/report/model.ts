// How far to trust the model, and an appendix on how it was made.
import { counted, formatCount } from '../../common/text.ts'
import { REPORT_WIDTH, type Block } from '../../drawing/paper/report.ts'
import { METHOD_FACTS } from '../../model/methods.ts'
import { findModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import type { Figure } from '../model/figures/figure.ts'
import { topicsOf } from '../model/figures/topics.ts'
import { readFindings } from '../model/findings.ts'
import { describeValidation } from '../model/headline.ts'
import { caution, figureTable, heading, runBlocks, text } from './blocks.ts'

/** The figures that a designer needs; the rest are for the appendix. */
const LEADING_FIGURES = ['contact-error', 'accuracy', 'distance']
const TALLEST_CHART = 860
const MOST_COLUMNS = 9
const MOST_ROWS_UNDER_A_CHART = 20

function figureBlocks(figure: Figure): Block[] {
  const { title, note, rows } = figure
  const drawing = figure.chart(REPORT_WIDTH)
  // A chart of very many classes would run off the page.
  if (drawing.height > TALLEST_CHART || drawing.width > REPORT_WIDTH)
    return [heading(title, 3), text(note), ...figureTable(figure, MOST_COLUMNS)]
  return [
    heading(title, 3),
    { kind: 'figure', drawing, caption: note },
    ...(rows.length > MOST_ROWS_UNDER_A_CHART ? [] : figureTable(figure)),
  ]
}

export function modelChapters(project: Project): { trust: Block[]; appendix: Block[] } {
  const run = findModelRun(project)
  const { grid, holes, cells, extrapolatedCells } = run.summary
  const findings = readFindings(project, {})
  const figures = topicsOf(findings).flatMap((topic) => topic.figures)
  const isLeading = ({ name }: Figure): boolean => LEADING_FIGURES.includes(name)
  return {
    trust: [
      heading('Validation by borehole', 3),
      findings.validation
        ? text(
            'Whole holes are left out in turn and predicted from the rest, so the scores are those to expect at a new hole among them.',
            describeValidation(findings.validation, findings.verticalUnit),
          )
        : caution('This model has not been scored on holes left out, so its accuracy is not known.'),
      ...figures.filter(isLeading).flatMap(figureBlocks),
    ],
    appendix: [
      heading('Appendix: the 3D model and its classifiers'),
      text(METHOD_FACTS[run.settings.method].description),
      ...runBlocks(run),
      text(
        `It was built from ${counted(holes, 'hole')}, and fills ${formatCount(cells)} cells of ${grid.cell.join(' × ')}.`,
        `${formatCount(extrapolatedCells)} of them are extrapolated, being far from any hole or below them all.`,
      ),
      ...figures.filter((figure) => !isLeading(figure)).flatMap(figureBlocks),
    ],
  }
}
