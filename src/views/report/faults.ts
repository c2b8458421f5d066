import { percent } from '../../common/text.ts'
import { roseDiagram } from '../../drawing/faults/rose.ts'
import type { Block } from '../../drawing/paper/report.ts'
import { listLayers } from '../catalogue/catalogue.ts'
import { faultRows, readFaultReview, traceRows } from '../faults/review.ts'
import { listResults, mostFaultedFirst, type Listed } from '../faults/results.ts'
import { readStructure } from '../faults/structure.ts'
import { dipText } from '../faults/wording.ts'
import type { ViewContext } from '../layers/source.ts'
import { mapSubject } from '../paper/map.ts'
import { figure, heading, runBlocks, table, text } from './blocks.ts'

const MOST_MAPS = 4
/** More triangles than this are a grey smear on a page. */
const MOST_TRIANGLES = 5000

const METHODS = {
  step: 'Each horizon is triangulated from its own picks. For each triangle, the detector asks whether a smooth surface with a step through it explains the nearby picks much better than one without. It was trained, and its probabilities were calibrated, on synthetic horizons only.',
  svm: 'Each horizon is triangulated from its own picks, and a support vector machine trained on synthetic slopes classifies each triangle, as published by Michalak et al. (SubsurfaceBreaks). It assumes an evenly dipping surface, and flags folds and rough ground as faults.',
}

async function horizonMaps(
  { name: horizon, triangles, run }: Listed,
  isFirst: boolean,
  context: ViewContext,
): Promise<Block[]> {
  const present = new Set(listLayers(context.project).map(({ request }) => request.layer))
  const draw = async (names: string[], caption: string): Promise<Block> =>
    figure(await mapSubject({ horizon, layer: names.filter((name) => present.has(name)) }, context), 400, caption)
  if (run.settings.method === 'svm')
    return [await draw(['faults', 'triangles'], `${horizon}: the classified triangles`)]
  const beneath = triangles <= MOST_TRIANGLES ? ['triangles'] : []
  const map = await draw(
    ['suspects', 'faults', 'traces', 'throw-ticks', 'collars', 'contours', ...beneath],
    `${horizon}: faults and structure contours`,
  )
  if (!isFirst) return [map]
  return [
    map,
    await draw(
      ['faults', 'traces', 'detectable-throw'],
      `${horizon}: a fault with less throw than this could go unseen`,
    ),
  ]
}

export async function faultsChapter(context: ViewContext): Promise<Block[]> {
  const { project } = context
  const results = listResults(project)
  const found = readFaultReview(project)
  if (results.length === 0 && found.faults.length === 0) return []
  const structure = new Map(results.length > 0 ? readStructure(project, {}).map((each) => [each.horizon, each]) : [])
  const runs = [...new Map(results.map(({ run }) => [run.id, run])).values()]
  const rows = results.map(({ name, picks, triangles, suspects, threshold }) => {
    const regional = structure.get(name)?.regional
    const traces = suspects === null ? '–' : found.traces.filter(({ horizon }) => horizon === name).length
    return [
      name,
      picks,
      triangles,
      percent(threshold),
      traces,
      suspects ?? '–',
      regional ? dipText(regional.dip, regional.direction) : '–',
    ]
  })
  const blocks = [
    heading('Faults'),
    ...[...new Set(runs.map(({ settings }) => settings.method))].map((method) => text(METHODS[method])),
    ...runs.flatMap(runBlocks),
    ...table([['Horizon', 'Picks', 'Triangles', 'Threshold', 'Traces', 'Suspect picks', 'Regional dip'], ...rows]),
    heading('Accepted faults', 3),
    ...(found.faults.length > 0
      ? table(faultRows(found))
      : [text('No fault has been accepted, so none shapes the 3D model.')]),
    ...(found.traces.length > 0 ? [heading('Traces that the detector proposed', 3), ...table(traceRows(found))] : []),
  ]
  const mapped = results.toSorted(mostFaultedFirst).slice(0, MOST_MAPS)
  for (const result of mapped) blocks.push(...(await horizonMaps(result, result === mapped[0], context)))
  const petals = structure.get(mapped[0]?.name)?.rose.petals
  if (petals?.some(Boolean))
    blocks.push({
      kind: 'figure',
      drawing: roseDiagram(petals, 220),
      caption: `${mapped[0].name}: the strikes of its faults.`,
    })
  return blocks
}
