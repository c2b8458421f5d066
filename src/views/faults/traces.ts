import { UserError } from '../../common/notes.ts'
import type { ProposedTrace } from '../../faults/interpretation/propose.ts'
import {
  numberTraces,
  reviewTraces,
  traceAt,
  type NumberedTrace,
  type ReviewedTrace,
} from '../../faults/interpretation/review.ts'
import { proposeTraces } from '../../faults/search.ts'
import { cached } from '../../project/cache.ts'
import { readFaults } from '../../project/faults.ts'
import { readErosional, readRejections } from '../../project/horizons.ts'
import { Project } from '../../project/project.ts'
import { hasPart, readPart } from '../../project/runs.ts'
import { listResults, readResult, requireResults, type FaultsRun, type Scope } from './results.ts'

/** Of the corners of a trace's corridor. A channel lies on one side only. */
const ERODED_SHARE = 0.2

/** The name of the part of a run that holds them. The other parts have the names of horizons, which are never empty. */
export const TRACES_PART = ''

function tracesOfRun(project: Project, run: FaultsRun, inUse: string[]): Omit<NumberedTrace, 'number' | 'link'>[] {
  const results = new Map(
    run.summary.horizons.map(({ name }) => [name, readResult(project, { name, run, threshold: 0 })]),
  )
  const traces = hasPart(project, run.id, TRACES_PART)
    ? readPart<ProposedTrace[]>(project, run.id, TRACES_PART)
    : proposeTraces([...results.values()], run.summary.usualThreshold)
  const eroded = new Map(
    [...results].map(([name, { picks, erodedIn }]) => {
      const holes = new Set(erodedIn)
      return [
        name,
        new Set(
          holes.size === 0
            ? []
            : picks.holeIds.flatMap((hole, at) => (holes.has(hole) ? String([picks.x[at], picks.y[at]]) : [])),
        ),
      ]
    }),
  )
  return traces
    .filter(({ horizon }) => inUse.includes(horizon))
    .map((trace) => ({
      ...trace,
      proposal: trace.proposal + run.id * 2 ** 24,
      looksEroded:
        trace.corridor.filter(([x, y]) => eroded.get(trace.horizon)?.has(String([x, y]))).length >
        ERODED_SHARE * trace.corridor.length,
    }))
}

/** The traces of the step detector, with what the user has decided of each. None before it has run. */
export function readTraces(project: Project, { horizon, ...scope }: Scope = {}, withFaint = false): ReviewedTrace[] {
  const listed = listResults(project, { ...scope, stepOnly: true })
  if (listed.length === 0) return []
  const [
    {
      threshold,
      run: { summary },
    },
  ] = listed
  const numbered = cached(
    project,
    'traces',
    { state: listed.map(({ name, run }) => [name, run.id, run.created]) },
    () => {
      const runs = [...Map.groupBy(listed, ({ run }) => run.id).values()]
      const traces = runs.flatMap((own) =>
        tracesOfRun(
          project,
          own[0].run,
          own.map(({ name }) => name),
        ),
      )
      return numberTraces(
        traces,
        listed.map(({ name }) => name),
        summary.usualThreshold,
      )
    },
  )
  const shown = numbered
    .filter((trace) => trace.horizon === (horizon ?? trace.horizon))
    .flatMap((trace) => traceAt(trace, threshold, summary.usualThreshold) ?? trace)

  const marked = readErosional(project)
  const erosional = new Set(
    listed.filter(({ name, looksEroded }) => marked.get(name) ?? looksEroded).map(({ name }) => name),
  )
  const reviewed = reviewTraces(shown, {
    faults: readFaults(project),
    rejections: readRejections(project),
    marked,
    erosional,
  })
  return reviewed.filter(({ probability, status }) => withFaint || probability >= threshold || status === 'rejected')
}

/** As `readTraces`, but it says why where no run could have given any. */
export function requireTraces(project: Project, scope: Scope, withFaint = false): ReviewedTrace[] {
  requireResults(project, { ...scope, stepOnly: true })
  return readTraces(project, scope, withFaint)
}

/** Its own horizon counts as one that shows it. */
export function agreementOf({ witnesses }: ReviewedTrace): { seen: number; drilled: number } {
  return { seen: 1 + witnesses.filter(({ agrees }) => agrees).length, drilled: 1 + witnesses.length }
}

export function traceNumbered(traces: ReviewedTrace[], number: number): ReviewedTrace {
  const found = traces.find((trace) => trace.number === number)
  if (found) return found
  throw new UserError('no-such-trace', `There is no trace ${number}.`, {
    values: { number },
    fixes: [{ when: 'To list them', command: 'traces' }],
  })
}
