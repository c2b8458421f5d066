import { UserError, type Note } from '../../common/notes.ts'
import { formatCount, textTable } from '../../common/text.ts'
import { verticalScale } from '../../common/units.ts'
import type { Method } from '../../faults/classify.ts'
import type { FaultSvm } from '../../faults/published/experiment.ts'
import { searchHorizons, type FaultsSummary } from '../../faults/search.ts'
import { readThreshold } from '../../project/horizons.ts'
import { Project } from '../../project/project.ts'
import { digestOf, findRun, readPart, saveRun } from '../../project/runs.ts'
import { readSite } from '../../project/site.ts'
import {
  HORIZON_TABLES,
  horizonNamed,
  horizonsOf,
  mainHorizons,
  NO_HORIZONS,
  readDrilledSite,
} from '../../views/faults/horizons.ts'
import { notesOnSearch } from '../../views/faults/notes.ts'
import { partsOf, type FaultsSettings } from '../../views/faults/results.ts'
import { TRACES_PART } from '../../views/faults/traces.ts'
import type { Context } from '../command.ts'
import { inWords } from '../wording.ts'

function chooseMethod(project: Project, { method, model, seed }: FaultsSettings): Method {
  if (method === 'step' && model !== undefined)
    throw new UserError('model-without-svm', 'A trained SVM serves only the published method.', {
      fixes: [{ input: { method: 'svm' } }],
    })
  if (method === 'step') return { name: method }
  const source =
    model === undefined ? { seed } : readPart<FaultSvm>(project, findRun(project, 'train-svm', model).id, 'model')
  return { name: method, source, verticalScale: verticalScale(readSite(project)) }
}

type Searched = FaultsSummary & { run: number; notes: Note[] }

export function run(settings: FaultsSettings, { project, pool, progress }: Context): Searched {
  const { site, method, threshold, digest } = project.read(() => ({
    method: chooseMethod(project, settings),
    site: readDrilledSite(project),
    threshold: readThreshold(project),
    digest: digestOf(project, HORIZON_TABLES),
  }))
  const all = horizonsOf(site)
  if (all.length === 0) throw UserError.of(NO_HORIZONS)
  const horizons = settings.horizon === undefined ? mainHorizons(all) : [horizonNamed(all, settings.horizon)]
  const { summary, results, traces } = searchHorizons(horizons, site, method, threshold, pool, progress)
  const notes = notesOnSearch(summary, settings.method)
  if (results.length === 0) throw new UserError('nothing-searched', notes.map(({ text }) => text).join('\n'))
  const parts = [...results.flatMap(partsOf), ...(traces ? [[TRACES_PART, traces] as [string, unknown]] : [])]
  return { run: saveRun(project, { kind: 'faults', version: 2, settings, digest, summary }, parts), ...summary, notes }
}

export function describe({ horizons, threshold, notes }: Searched): string {
  const rows = horizons.map(({ name, picks, triangles, classified, flagged, suspects }) => [
    name,
    ...[picks, triangles, classified, flagged].map(formatCount),
    suspects === null ? '–' : formatCount(suspects),
  ])
  const next = horizons[0].suspects === null ? '' : ' "traces" lists the faults, and "suspects" the doubtful picks.'
  return [
    textTable([['Horizon', 'Picks', 'Triangles', 'Classified', 'Faulted', 'Suspect picks'], ...rows]),
    ...notes.map(inWords),
    `Triangles are faulted from a probability of ${threshold}.${next}`,
  ].join('\n')
}
