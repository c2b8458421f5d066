import { UserError } from '../../common/notes.ts'
import { inQuotes } from '../../common/text.ts'
import { fingerprintOf } from '../../faults/picks.ts'
import type { FaultsSummary, HorizonResult, HorizonSummary } from '../../faults/search.ts'
import type { StepDetection } from '../../faults/step/detect.ts'
import { cached } from '../../project/cache.ts'
import { readThreshold } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { findRun, listRuns, readPart, type Run } from '../../project/runs.ts'
import type { LayerOptions } from '../layers/options.ts'
import { HORIZON_TABLES, readHorizons } from './horizons.ts'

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

export type Result = HorizonResult & Pick<Listed, 'run' | 'threshold'>
export type StepResult = Result & { detection: StepDetection }

/** The run of all horizons that was made or chosen last, and the runs of single ones since, the last first. */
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

const pieceOf = (horizon: string, piece: 'mesh' | 'detection'): string => `${horizon}\n${piece}`

/** In three pieces, since storing one takes three times its size in memory. Runs of version 1 have it in one. */
export function partsOf({ mesh, detection, ...rest }: HorizonResult): [name: string, value: unknown][] {
  return [
    [rest.name, rest],
    [pieceOf(rest.name, 'mesh'), mesh],
    [pieceOf(rest.name, 'detection'), detection],
  ]
}

export function readResult<Kind extends Result = Result>(
  project: Project,
  { name, run, threshold }: Pick<Listed, 'name' | 'run' | 'threshold'>,
): Kind {
  const {
    mesh = readPart(project, run.id, pieceOf(name, 'mesh')),
    detection = readPart(project, run.id, pieceOf(name, 'detection')),
    ...rest
  } = readPart<Partial<HorizonResult>>(project, run.id, name)
  return { ...rest, mesh, detection, name, run, threshold } as Kind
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

/** Whether its own picks have changed since it was searched. */
export function isOutOfDate(project: Project, { name, run, fingerprint }: Listed): boolean {
  if (!run.outOfDate || fingerprint === undefined) return run.outOfDate
  const now = cached(
    project,
    'fingerprints',
    { tables: HORIZON_TABLES },
    () => new Map(readHorizons(project).map((horizon) => [horizon.name, fingerprintOf(horizon.picks)])),
  )
  return now.get(name) !== fingerprint
}

/** The order that puts first the horizons with the most to show. */
export function mostFaultedFirst(a: HorizonSummary, b: HorizonSummary): number {
  return Number(a.looksEroded) - Number(b.looksEroded) || b.flagged - a.flagged
}
