import { noProgress } from '../../common/progress.ts'
import type { Block, Report } from '../../drawing/paper/report.ts'
import { jobName } from '../../project/issuing.ts'
import { readSite } from '../../project/site.ts'
import type { ViewContext } from '../layers/source.ts'
import { siteCautions, dateText } from '../paper/subject.ts'
import { caution, heading, text } from './blocks.ts'
import { dataChapter } from './data.ts'
import { faultsChapter } from './faults.ts'
import { modelChapters, sectionsChapter } from './model.ts'

const FAULT_LIMITS = [
  'No fault found does not mean no fault. Where picks are sparse or rough, only a large throw can be seen, and a fault with no vertical throw cannot be seen at all.',
  'Erosion, a sharp fold or a mistaken pick can also make a step. A trace is a proposal until a geologist has accepted it, and may lie anywhere within its corridor.',
]

const MODEL_LIMITS = [
  'The scores hold for places among the holes and within their depth. They say nothing of extrapolated cells.',
  'The model knows only the classes that were logged. It cannot show a bed thinner than a cell, nor a body that no hole met.',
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
  const data = await chapter(0, () => dataChapter(context))
  const faults = await chapter(0.1, () => faultsChapter(context))
  const sections = await chapter(0.4, () => sectionsChapter(project))
  const model = await chapter(0.5, () => modelChapters(project))
  const limits = [...(faults.length > 0 ? FAULT_LIMITS : []), ...(model.length > 0 ? MODEL_LIMITS : []), GENERAL_LIMIT]
  title ||= jobName(project)
  const head = [
    heading(title, 1),
    text(`Prepared with Lithoscope on ${dateText()}${author ? ` by ${author}` : ''}.`),
    ...siteCautions(readSite(project)).map(caution),
  ]
  return {
    title,
    blocks: [
      ...head,
      ...data,
      ...faults,
      ...sections,
      ...model,
      heading('Limits'),
      ...limits.map((limit) => text(limit)),
    ],
  }
}
