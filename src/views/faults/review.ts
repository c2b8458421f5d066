import type { Note } from '../../common/notes.ts'
import { percent } from '../../common/text.ts'
import type { Units } from '../../common/units.ts'
import type { HorizonFacts } from '../../faults/horizons.ts'
import type { ReviewedTrace } from '../../faults/interpretation/review.ts'
import { FEWEST_PICKS } from '../../faults/surface.ts'
import { compassPoint, bearingText } from '../../geometry/points.ts'
import { readErosional, readThreshold } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { describeFaults, type DescribedFault } from './accepted.ts'
import { readHorizons } from './horizons.ts'
import { notesOnSearch } from './notes.ts'
import { isOutOfDate, listResults, requireResults, type Scope } from './results.ts'
import { agreementOf, readTraces } from './traces.ts'
import { faultDipText, measureText, NOT_MEASURABLE, throwText } from './wording.ts'

export interface ListedTrace extends Omit<ReviewedTrace, 'probabilities' | 'triangles' | 'corridor' | 'spacing'> {
  /** The horizons that show it, of those that have picks there. */
  agreement: { seen: number; drilled: number }
}

export interface FaultReview extends Units {
  /** Null before any run. */
  threshold: number | null
  /** Whether that is the user's, and not the method's own. */
  isThresholdSet: boolean
  /** What the search could not tell. */
  notes: Note[]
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

export function readFaultReview(project: Project, scope: Scope = {}): FaultReview {
  const marked = readErosional(project)
  const listed = listResults(project, { ...scope, stepOnly: true })
  const horizons = listed.map((entry) => ({
    name: entry.name,
    run: entry.run.id,
    isOneOfAll: entry.run.settings.horizon === undefined,
    outOfDate: isOutOfDate(project, entry),
    erosional: marked.get(entry.name) ?? entry.looksEroded,
    looksEroded: entry.looksEroded,
  }))
  const skipped = scope.horizon === undefined ? (listed.at(0)?.run.summary.skipped ?? []) : []
  const notes = notesOnSearch({ horizons: listed, skipped }, 'step').filter(({ code }) => code !== 'conflicting-picks')
  const traces = readTraces(project, scope).map((trace) => {
    const {
      probabilities: _probabilities,
      triangles: _triangles,
      corridor: _corridor,
      spacing: _spacing,
      ...shown
    } = trace
    return { ...shown, agreement: agreementOf(trace) }
  })
  const threshold = listResults(project, scope).at(0)?.threshold ?? null
  return {
    ...readUnits(project),
    threshold,
    isThresholdSet: readThreshold(project) !== undefined,
    notes,
    horizons,
    traces,
    faults: describeFaults(project),
  }
}

/** With the header first. */
export function traceRows({ traces, horizontalUnit, verticalUnit }: FaultReview): (string | number)[][] {
  const rows = traces.map((trace) => [
    trace.number,
    trace.horizon,
    measureText(trace.length, horizontalUnit),
    trace.shape?.errors.strike ? 'unknown' : bearingText(trace.strike),
    trace.shape ? faultDipText(trace.shape) : '–',
    compassPoint(trace.downthrown),
    throwText(trace, verticalUnit),
    percent(trace.confidence),
    `${trace.agreement.seen} of ${trace.agreement.drilled}`,
    trace.link === trace.number ? '' : trace.link,
    trace.fault ?? (trace.status === 'proposed' && trace.reading !== 'fault' ? trace.reading : trace.status),
  ])
  return [
    ['Trace', 'Horizon', 'Length', 'Strike', 'Dip', 'Down to', 'Throw', 'Confidence', 'Horizons', 'Same as', 'Status'],
    ...rows,
  ]
}

/** With the header first. */
export function faultRows({ faults, horizontalUnit, verticalUnit }: FaultReview): string[][] {
  const rows = faults.map((fault) => [
    fault.name,
    measureText(fault.length, horizontalUnit),
    fault.errors.strike ? 'unknown' : bearingText(fault.strike),
    [faultDipText(fault), fault.sense].filter(Boolean).join(', '),
    fault.downthrown === null ? '–' : compassPoint(fault.downthrown),
    fault.throw === null ? NOT_MEASURABLE : measureText(fault.throw, verticalUnit),
    fault.youngestStratum ?? (fault.proposedStratum === null ? '–' : `${fault.proposedStratum} (proposed)`),
  ])
  return [['Accepted fault', 'Length', 'Strike', 'Dip', 'Down to', 'Largest throw', 'Youngest stratum cut'], ...rows]
}

/** As `readFaultReview`, but it says why where there is nothing to list. */
export function requireFaultReview(project: Project, scope: Scope): FaultReview {
  const found = readFaultReview(project, scope)
  if (found.horizons.length === 0 && (found.faults.length === 0 || scope.horizon !== undefined))
    requireResults(project, { ...scope, stepOnly: true })
  return found
}

export interface HorizonEntry extends HorizonFacts {
  picks: number
  isSearchable: boolean
  /** As the user has marked it or, failing that, as the logs suggest. */
  erosional: boolean
  isMarked: boolean
  /** The run that holds its result. */
  run: number | null
}

export function listHorizons(project: Project): HorizonEntry[] {
  const marked = readErosional(project)
  const runs = new Map(listResults(project).map(({ name, run }) => [name, run.id]))
  return readHorizons(project).map(({ picks, erodedIn: _holes, ...facts }) => ({
    ...facts,
    picks: picks.x.length,
    isSearchable: picks.x.length >= FEWEST_PICKS,
    erosional: marked.get(facts.name) ?? facts.looksEroded,
    isMarked: marked.has(facts.name),
    run: runs.get(facts.name) ?? null,
  }))
}
