import { percent } from '../../common/text.ts'
import type { Units } from '../../common/units.ts'
import { bearingText, compassPoint } from '../../geometry/bearings.ts'
import { readErosional } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { describeFaults, type DescribedFault } from './accepted.ts'
import { listResults, requireResults, type Scope } from './results.ts'
import { agreementOf, readTraces, type ReviewedTrace } from './traces.ts'
import { measureText, throwText } from './wording.ts'

export interface ListedTrace extends Omit<ReviewedTrace, 'probes' | 'triangles' | 'corridor' | 'spacing'> {
  /** The horizons that show it, of those that have picks there. */
  agreement: { seen: number; drilled: number }
}

export interface Interpretation extends Units {
  /** Null before any run. */
  threshold: number | null
  /** Those that the step detector has searched. */
  horizons: {
    name: string
    run: number
    /** Whether its run searched all horizons. */
    isOneOfAll: boolean
    outOfDate: boolean
    erosional: boolean
    looksEroded: boolean
  }[]
  traces: ListedTrace[]
  faults: DescribedFault[]
}

export function readInterpretation(project: Project, scope: Scope = {}): Interpretation {
  const marked = readErosional(project)
  const horizons = listResults(project, { ...scope, stepOnly: true }).map(({ name, run, looksEroded }) => ({
    name,
    run: run.id,
    isOneOfAll: run.settings.horizon === undefined,
    outOfDate: run.outOfDate,
    erosional: marked.get(name) ?? looksEroded,
    looksEroded,
  }))
  const traces = readTraces(project, scope).map((trace) => {
    const { probes: _probes, triangles: _triangles, corridor: _corridor, spacing: _spacing, ...shown } = trace
    return { ...shown, agreement: agreementOf(trace) }
  })
  const threshold = listResults(project, scope).at(0)?.threshold ?? null
  return { ...readUnits(project), threshold, horizons, traces, faults: describeFaults(project) }
}

/** With the header first. */
export function traceRows({ traces, horizontalUnit, verticalUnit }: Interpretation): (string | number)[][] {
  const rows = traces.map((trace) => [
    trace.number,
    trace.horizon,
    measureText(trace.length, horizontalUnit),
    bearingText(trace.strike),
    compassPoint(trace.downthrown),
    throwText(trace, verticalUnit),
    percent(trace.confidence),
    `${trace.agreement.seen} of ${trace.agreement.drilled}`,
    trace.link === trace.number ? '' : trace.link,
    trace.fault ?? (trace.status === 'proposed' && trace.reading !== 'fault' ? trace.reading : trace.status),
  ])
  return [
    ['Trace', 'Horizon', 'Length', 'Strike', 'Down to', 'Throw', 'Confidence', 'Horizons', 'Same as', 'Status'],
    ...rows,
  ]
}

/** With the header first. */
export function faultRows({ faults, horizontalUnit, verticalUnit }: Interpretation): string[][] {
  const rows = faults.map((fault) => [
    fault.name,
    measureText(fault.length, horizontalUnit),
    bearingText(fault.strike),
    fault.downthrown === null ? '–' : compassPoint(fault.downthrown),
    fault.throw === null ? '–' : measureText(fault.throw, verticalUnit),
    fault.youngestStratum ?? (fault.proposedStratum === null ? '–' : `${fault.proposedStratum} (proposed)`),
  ])
  return [['Accepted fault', 'Length', 'Strike', 'Down to', 'Largest throw', 'Youngest stratum cut'], ...rows]
}

/** As `readInterpretation`, but it says why where there is nothing to list. */
export function requireInterpretation(project: Project, scope: Scope): Interpretation {
  const found = readInterpretation(project, scope)
  if (found.horizons.length === 0 && (found.faults.length === 0 || scope.horizon !== undefined))
    requireResults(project, { ...scope, stepOnly: true })
  return found
}
