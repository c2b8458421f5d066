import { counted } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { decisionOn, indexFaults, indexRejections } from '../../faults/interpretation/decisions.ts'
import { isConfirmedBelow, linkTraces, type Witness } from '../../faults/interpretation/links.ts'
import { proposalOf, type Proposal } from '../../faults/interpretation/proposals.ts'
import { traceFaults } from '../../faults/traces/trace.ts'
import { readFaults } from '../../project/faults.ts'
import { readErosional, readRejections } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { listResults, readResult, requireResults, type Listed, type Scope, type StepResult } from './results.ts'

interface LinkedTrace extends Proposal {
  /** From 1, through all horizons, the longest of each first. It holds until the threshold or the run changes. */
  number: number
  /** The number of the longest trace that is one fault with this, on whichever horizon. */
  link: number
  witnesses: Witness[]
}

export interface ReviewedTrace extends LinkedTrace {
  status: 'proposed' | 'accepted' | 'rejected'
  /** The accepted fault that stands for it. */
  fault: string | null
  reading: 'fault' | 'fault or erosion'
}

// The app asks for several layers of the same traces, and again after each decision.
let last: { key: string; traces: LinkedTrace[] } | undefined

function linkedTraces(project: Project, listed: Listed[]): LinkedTrace[] {
  const key = JSON.stringify([
    project.path,
    listed.map(({ name, run, threshold }) => [name, run.id, run.created, threshold]),
  ])
  if (last?.key === key) return last.traces
  const results = listed.map((entry) => readResult<StepResult>(project, entry))
  const proposals = results.flatMap((result) => {
    const erodedIn = new Set(result.erodedIn)
    return traceFaults(result.picks, result.mesh, result.detection, result.threshold)
      .sort((a, b) => b.length - a.length)
      .map((trace) => proposalOf(trace, result.name, result, erodedIn))
  })
  const linkages = linkTraces(proposals, new Map(results.map((result) => [result.name, result])))
  const traces = linkages.map(({ leader, witnesses }, at) => ({
    ...proposals[at],
    number: at + 1,
    link: leader + 1,
    witnesses,
  }))
  last = { key, traces }
  return traces
}

/** The traces of the step detector, with what the user has decided of each. None before it has run. */
export function readTraces(project: Project, { horizon, ...scope }: Scope = {}): ReviewedTrace[] {
  const listed = listResults(project, { ...scope, stepOnly: true })
  const marked = readErosional(project)
  const erosional = new Set(
    listed.filter(({ name, looksEroded }) => marked.get(name) ?? looksEroded).map(({ name }) => name),
  )
  const faults = readFaults(project)
  const [accepted, names] = [indexFaults(faults), new Map(faults.map(({ id, name }) => [id, name]))]
  const rejections = Map.groupBy(readRejections(project), (rejection) => rejection.horizon)
  const rejected = new Map([...rejections].map(([name, lines]) => [name, indexRejections(lines)]))
  return linkedTraces(project, listed)
    .filter((trace) => trace.horizon === (horizon ?? trace.horizon))
    .map((trace): ReviewedTrace => {
      const isEroded = marked.get(trace.horizon) ?? (trace.looksEroded || erosional.has(trace.horizon))
      const reading = isEroded && !isConfirmedBelow(trace.witnesses, erosional) ? 'fault or erosion' : 'fault'
      const own = rejected.get(trace.horizon)
      if (own && decisionOn(trace, own) !== undefined) return { ...trace, reading, status: 'rejected', fault: null }
      const fault = names.get(decisionOn(trace, accepted) ?? NaN) ?? null
      return { ...trace, reading, status: fault === null ? 'proposed' : 'accepted', fault }
    })
}

/** As `readTraces`, but it says why where no run could have given any. */
export function requireTraces(project: Project, scope: Scope): ReviewedTrace[] {
  requireResults(project, { ...scope, stepOnly: true })
  return readTraces(project, scope)
}

/** Its own horizon counts as one that shows it. */
export function agreementOf({ witnesses }: ReviewedTrace): { seen: number; drilled: number } {
  return { seen: 1 + witnesses.filter(({ agrees }) => agrees).length, drilled: 1 + witnesses.length }
}

export function traceNumbered(traces: ReviewedTrace[], number: number): ReviewedTrace {
  if (traces[number - 1]) return traces[number - 1]
  throw new UserError(
    'no-such-trace',
    `There is no trace ${number}: there ${traces.length === 1 ? 'is' : 'are'} ${counted(traces.length, 'trace')}.`,
    { fixes: [{ when: 'To list them', command: 'traces' }] },
  )
}
