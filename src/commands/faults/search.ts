import { sum } from 'd3-array'
import { counted, formatCount, inQuotes, textTable } from '../../common/text.ts'
import { verticalScale } from '../../common/units.ts'
import { UserError } from '../../common/notes.ts'
import { classifyHorizons, type Classified, type Method } from '../../faults/classify.ts'
import type { Horizon } from '../../faults/horizons.ts'
import type { FaultSvm } from '../../faults/published/experiment.ts'
import { shippedDetector } from '../../faults/step/shipped.ts'
import { usualSpacing } from '../../faults/surface.ts'
import { readThreshold } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { digestOf, findRun, readPart, saveRun } from '../../project/runs.ts'
import { readSite } from '../../project/site.ts'
import type { Context } from '../command.ts'
import type { FaultsInput } from './commands.ts'
import { HORIZON_TABLES, horizonNamed, mainHorizons, NO_HORIZONS, readHorizons } from '../../views/faults/horizons.ts'
import type { FaultsSummary, HorizonSummary, StoredResult } from '../../views/faults/results.ts'

const EVEN_ODDS = 0.5
const MOST_REASONS = 4

function chooseHorizons(all: Horizon[], wanted: string | undefined): Horizon[] {
  if (all.length === 0) throw UserError.of(NO_HORIZONS)
  return wanted === undefined ? mainHorizons(all) : [horizonNamed(all, wanted)]
}

function chooseMethod(project: Project, { method, model, seed }: FaultsInput): Method {
  if (method === 'step' && model !== undefined)
    throw new UserError('model-without-svm', 'A trained SVM serves only the published method.', {
      fixes: [{ input: { method: 'svm' } }],
    })
  if (method === 'step') return { name: method }
  const source =
    model === undefined ? { seed } : readPart<FaultSvm>(project, findRun(project, 'train-svm', model).id, 'model')
  return { name: method, source, verticalScale: verticalScale(readSite(project)) }
}

function summarise(
  { name, source, stratum, looksEroded }: Horizon,
  { picks, mesh, conflicting, detection }: Classified,
  threshold: number,
): HorizonSummary {
  let [classified, flagged] = [0, 0]
  for (const probability of detection.probability) {
    if (!Number.isNaN(probability)) classified++
    if (probability >= threshold) flagged++
  }
  const suspects = 'suspects' in detection ? detection.suspects.length : null
  return {
    name,
    source,
    stratum,
    looksEroded,
    picks: picks.x.length,
    spacing: usualSpacing({ picks, mesh }),
    conflicting: conflicting.length,
    triangles: mesh.count,
    classified,
    flagged,
    suspects,
  }
}

export function run(input: FaultsInput, { project, pool, progress }: Context): FaultsSummary & { run: number } {
  const { horizons, method, threshold, digest } = project.read(() => ({
    method: chooseMethod(project, input),
    horizons: chooseHorizons(readHorizons(project), input.horizon),
    threshold: readThreshold(project),
    digest: digestOf(project, HORIZON_TABLES),
  }))
  const usualThreshold = method.name === 'step' ? shippedDetector().threshold : EVEN_ODDS
  const summary: FaultsSummary = { threshold: threshold ?? usualThreshold, usualThreshold, horizons: [], skipped: [] }
  const parts: [string, StoredResult][] = []
  classifyHorizons(horizons, method, pool, progress).forEach((outcome, at) => {
    const { name, erodedIn } = horizons[at]
    if ('reason' in outcome) return void summary.skipped.push({ name, reason: outcome.reason })
    parts.push([name, { ...outcome, erodedIn }])
    summary.horizons.push(summarise(horizons[at], outcome, summary.threshold))
  })
  if (parts.length === 0) throw new UserError('nothing-searched', describeSkipped(summary).join('\n'))
  return { run: saveRun(project, { kind: 'faults', version: 1, settings: input, digest, summary }, parts), ...summary }
}

function describeSkipped({ skipped }: FaultsSummary): string[] {
  const told = skipped.slice(0, MOST_REASONS).map(({ name, reason }) => `"${name}" was not classified: ${reason}.`)
  const others = skipped.slice(MOST_REASONS).map(({ name }) => name)
  return others.length === 0 ? told : [...told, `Nor could these be: ${inQuotes(others)}.`]
}

export function describe(summary: FaultsSummary): string {
  const { horizons, threshold } = summary
  const rows = horizons.map(({ name, picks, triangles, classified, flagged, suspects }) => [
    name,
    ...[picks, triangles, classified, flagged].map(formatCount),
    suspects === null ? '–' : formatCount(suspects),
  ])
  const conflicting = sum(horizons, (horizon) => horizon.conflicting)
  const conflicts = `${counted(conflicting, 'coincident pick')} disagree on the level, and were left out: see "suspects".`
  const next = horizons[0].suspects === null ? '' : ' "traces" lists the faults, and "suspects" the doubtful picks.'
  return [
    textTable([['Horizon', 'Picks', 'Triangles', 'Classified', 'Faulted', 'Suspect picks'], ...rows]),
    ...(conflicting > 0 ? [conflicts] : []),
    ...describeSkipped(summary),
    `Triangles are faulted from a probability of ${threshold}.${next}`,
  ].join('\n')
}
