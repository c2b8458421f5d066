import { noProgress } from '../../common/progress.ts'
import type { Block, Report } from '../../drawing/paper/report.ts'
import { jobName, readTitleFields } from '../../project/issuing.ts'
import { listModelRuns } from '../../project/model-runs.ts'
import { readSite } from '../../project/site.ts'
import type { ViewContext } from '../layers/source.ts'
import { OUT_OF_DATE, siteCautions, dateText } from '../paper/subject.ts'
import { caution, heading, text } from './blocks.ts'
import { dataChapter } from './data.ts'
import { faultsChapter } from './faults.ts'
import {
  loggedUnits,
  plansChapter,
  quantitiesChapter,
  sectionsChapter,
  unitsChapter,
  startGroundChapters,
} from './ground.ts'
import { modelChapters } from './model.ts'
import { designChapter, waterChapter } from './results.ts'

const FAULT_LIMITS = [
  'No fault found does not mean no fault. Where picks are sparse or rough, only a large throw can be seen, and a fault with no vertical throw cannot be seen at all.',
  'Erosion, a sharp fold or a mistaken pick can also make a step. A trace is a proposal until a geologist has accepted it, and may lie anywhere within its corridor.',
]

const MODEL_LIMITS = [
  'The scores hold for places among the holes and within their depth. They say nothing of extrapolated ground.',
  'The model knows only the classes that were logged. It cannot show a body, a channel or a hollow that no hole met, and no range allows for one.',
]

const GENERAL_LIMIT =
  'All results rest on the logs, levels and positions as they were given. They guide a ground investigation, and do not replace one at the place where something is to be built.'

export interface ReportChoice {
  title?: string
  author?: string
}

export async function composeReport({ title, author }: ReportChoice, given: ViewContext): Promise<Report> {
  const { project, progress } = given
  const context = { ...given, progress: noProgress }
  const chapter = (done: number, write: () => Block[] | Promise<Block[]>): Block[] | Promise<Block[]> => {
    progress(done, 'Composing the report')
    return write()
  }
  const run = listModelRuns(project).at(0)
  if (run) startGroundChapters(context)
  const units = run ? loggedUnits(project) : []
  const data = await chapter(0, () => dataChapter(context))
  const described = run ? unitsChapter(project, units) : []
  const faults = await chapter(0.05, () => faultsChapter(context))
  const plans = run ? await chapter(0.2, () => plansChapter(units, context)) : []
  const sections = await chapter(0.35, () => sectionsChapter(project))
  const quantities = run ? await chapter(0.45, () => quantitiesChapter(context)) : []
  const { trust = [], appendix = [] } = run ? modelChapters(project) : {}
  const limits = [...(faults.length > 0 ? FAULT_LIMITS : []), ...(run ? MODEL_LIMITS : []), GENERAL_LIMIT]
  const fields = readTitleFields(project)
  const credits = [fields.client && ` for ${fields.client}`, (author ||= fields.author) && ` by ${author}`]
  title ||= `${jobName(project)}: ground model report`
  return {
    title,
    blocks: [
      heading(title, 1),
      text(`Prepared${credits.filter(Boolean).join('')} with Lithoscope, on ${dateText()}.`),
      ...[...siteCautions(readSite(project)), ...(run?.outOfDate ? [OUT_OF_DATE] : [])].map(caution),
      ...data,
      ...(described.length > 0 ? [heading('Units'), ...described] : []),
      ...designChapter(
        project,
        units.map(({ name }) => name),
      ),
      ...waterChapter(project),
      ...faults,
      ...plans,
      ...sections,
      ...quantities,
      heading('How far to trust it'),
      ...trust,
      heading('Limits', 3),
      ...limits.map((limit) => text(limit)),
      ...appendix,
    ],
  }
}
