import { PROBLEM_KINDS, type ProblemKind } from '../../boreholes/check/problems.ts'
import type { Block } from '../../drawing/paper/report.ts'
import { axisTitle } from '../../drawing/symbols.ts'
import { countRows } from '../../project/overview.ts'
import { readSite } from '../../project/site.ts'
import type { ViewContext } from '../layers/source.ts'
import { checkData } from '../data/check.ts'
import { listLayers } from '../catalogue/catalogue.ts'
import { mapSubject } from '../paper/map.ts'
import { crsText } from '../paper/subject.ts'
import { figure, heading, table, text } from './blocks.ts'

export async function dataChapter(context: ViewContext): Promise<Block[]> {
  const { project } = context
  const site = readSite(project)
  const counts = countRows(project).filter(([, count]) => count > 0)
  if (counts.length === 0) return [heading('Data'), text('The project holds no data yet.')]
  const problems = Object.entries(checkData(context.project, 0).counts).map(([kind, count]) => [
    PROBLEM_KINDS[kind as ProblemKind].title,
    count,
  ])
  const present = new Set(listLayers(project).map(({ request }) => request.layer))
  const layer = ['sections', present.has('collars') ? 'collars' : 'picks', 'boundary'].filter((name) =>
    present.has(name),
  )
  const units = `Horizontal unit: ${site.horizontalUnit ?? 'not stated'}. Vertical unit: ${site.verticalUnit ?? 'not stated'}.`
  return [
    heading('Data'),
    text(`Coordinates: ${crsText(site)}.`, units),
    ...table([
      ['Data', 'Count'],
      ...counts.map(([name, count]) => [name.startsWith('Length') ? axisTitle(name, site.verticalUnit) : name, count]),
    ]),
    text(problems.length > 0 ? 'The check of the data found these:' : 'The check of the data found no problem.'),
    ...table([['Problem', 'Count'], ...problems]),
    ...(layer.length > 0 ? [await figure(await mapSubject({ layer }, context), 440, 'Where the data lies')] : []),
  ]
}
