import { UserError } from '../../common/notes.ts'
import { inQuotes } from '../../common/text.ts'
import type { Classified } from '../../faults/classify.ts'
import type { Horizon, HorizonFacts } from '../../faults/horizons.ts'
import type { StepDetection } from '../../faults/step/detect.ts'
import { readThreshold } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { findRun, listRuns, readPart, type Run } from '../../project/runs.ts'
import type { LayerOptions } from '../layers/options.ts'

export interface HorizonSummary extends HorizonFacts {
  picks: number
  /** The usual distance between neighbouring picks. */
  spacing: number
  conflicting: number
  triangles: number
  classified: number
  flagged: number
  /** Null from the published method, which looks for none. */
  suspects: number | null
}

export interface FaultsSummary {
  /** The one that `flagged` was counted at, and the method's own. */
  threshold: number
  usualThreshold: number
  horizons: HorizonSummary[]
  skipped: { name: string; reason: string }[]
}

export interface FaultsSettings {
  horizon?: string
  method: 'step' | 'svm'
  /** A run that trained an SVM. */
  model?: number
  seed: number
}

export type FaultsRun = Run<FaultsSettings, FaultsSummary>

/** Which results to read. With `stepOnly`, runs of the published method are passed over: they have only triangles. */
export type Scope = Pick<LayerOptions, 'run' | 'horizon' | 'threshold'> & { stepOnly?: boolean }

/** Where a horizon's result is, and the threshold to read it at. */
export interface Listed extends HorizonSummary {
  run: FaultsRun
  threshold: number
}

export type StoredResult = Classified & Pick<Horizon, 'erodedIn'>
export type Result = StoredResult & Pick<Listed, 'name' | 'run' | 'threshold'>
export type StepResult = Result & { detection: StepDetection }

/** The latest run of all horizons, and the runs of single ones since. Newest first. */
function runsInForce(project: Project, { run, stepOnly }: Scope): FaultsRun[] {
  const runs =
    run === undefined
      ? listRuns<FaultsSettings, FaultsSummary>(project, 'faults')
      : [findRun<FaultsSettings, FaultsSummary>(project, 'faults', run)]
  const usable = runs.filter(({ settings }) => !stepOnly || settings.method === 'step')
  const whole = usable.findIndex(({ settings }) => settings.horizon === undefined)
  // A run of all horizons leaves out one stratum over another, and so does not replace it.
  return usable.filter(({ summary }, at) => whole < 0 || at <= whole || summary.horizons[0].source === 'pair')
}

/** Quick, as it reads no result. */
export function listResults(project: Project, scope: Scope = {}): Listed[] {
  const threshold = scope.threshold ?? readThreshold(project)
  const listed = runsInForce(project, scope)
    .toReversed()
    .flatMap((run) =>
      run.summary.horizons.map((horizon) => ({ ...horizon, run, threshold: threshold ?? run.summary.usualThreshold })),
    )
  return [...new Map(listed.map((entry) => [entry.name, entry])).values()].filter(
    ({ name }) => name === (scope.horizon ?? name),
  )
}

/** As `listResults`, but it says why where there are none. */
export function requireResults(project: Project, scope: Scope): Listed[] {
  const listed = listResults(project, scope)
  if (listed.length > 0) return listed
  if (listResults(project, { ...scope, stepOnly: false }).length > 0)
    throw new UserError('triangles-only', 'The published SVM only classifies triangles.', {
      fixes: [{ when: 'For this', command: 'faults', input: { method: 'step' } }],
    })
  const others = listResults(project, { run: scope.run })
    .slice(0, 12)
    .map(({ name }) => name)
  if (others.length === 0)
    throw new UserError('no-run-yet', 'There is no result yet.', { fixes: [{ command: 'faults' }] })
  throw new UserError(
    'horizon-not-searched',
    `There is no result for the horizon "${scope.horizon}". There are results for: ${inQuotes(others)}.`,
  )
}

export function readResult<Kind extends Result = Result>(project: Project, { name, run, threshold }: Listed): Kind {
  return { name, run, threshold, ...readPart<StoredResult>(project, run.id, name) } as Kind
}

export function readResults(project: Project, scope: Scope): Result[] {
  return project.read(() => requireResults(project, scope).map((listed) => readResult(project, listed)))
}

/** For what can show one horizon only, such as a raster. */
export function readOneResult(project: Project, scope: Scope): Result {
  const listed = requireResults(project, scope)
  if (listed.length === 1) return readResult(project, listed[0])
  throw new UserError('several-horizons', `There are results for ${listed.length} horizons.`, {
    fixes: [{ when: 'To choose one', input: { horizon: listed[0].name } }],
  })
}

export function isStepResult(result: Result): result is StepResult {
  return 'suspects' in result.detection
}

/** The order that puts first the horizons with the most to show. */
export function mostFaultedFirst(a: HorizonSummary, b: HorizonSummary): number {
  return Number(a.looksEroded) - Number(b.looksEroded) || b.flagged - a.flagged
}
