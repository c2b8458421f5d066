// A search for faults: each horizon's triangles from its own picks, then whole faults from all the evidence together.
import { stageOf, type Progress } from '../common/progress.ts'
import type { ThreadPool } from '../parallel/thread-pool.ts'
import { classifyHorizons, faultFlags, isStepped, type Classified, type Method } from './classify.ts'
import { gatherContacts, type DrilledSite } from './fitting/contacts.ts'
import { spanOf } from './fitting/contrasts.ts'
import { isInLine } from './fitting/crossings.ts'
import type { Horizon, HorizonFacts } from './horizons.ts'
import { proposeFaults, type ProposedTrace } from './interpretation/propose.ts'
import { fingerprintOf, pickAt } from './picks.ts'
import { shippedDetector } from './step/shipped.ts'
import { usualSpacing } from './surface.ts'
import { candidateTraces } from './traces/trace.ts'

const EVEN_ODDS = 0.5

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
  /** Whether its picks lie along lines, and a number that changes with them. Runs of version 1 have neither. */
  isInLine?: boolean
  fingerprint?: number
}

export interface FaultsSummary {
  /** The one that `flagged` was counted at, and the method's own. */
  threshold: number
  usualThreshold: number
  horizons: HorizonSummary[]
  skipped: { name: string; reason: string }[]
}

export type HorizonResult = Classified & Pick<Horizon, 'name' | 'erodedIn'>

export interface Search {
  summary: FaultsSummary
  results: HorizonResult[]
  /** Left to whoever reads them, where one horizon's picks are all the evidence. */
  traces?: ProposedTrace[]
}

function summarise(horizon: Horizon, result: Classified, threshold: number): HorizonSummary {
  const { name, source, stratum, looksEroded } = horizon
  const { picks, mesh, conflicting } = result
  let [classified, flagged] = [0, 0]
  for (const flag of faultFlags(result, threshold)) {
    if (flag >= 0) classified++
    if (flag === 1) flagged++
  }
  const length = Math.hypot(spanOf(picks.x), spanOf(picks.y))
  return {
    name,
    source,
    stratum,
    looksEroded,
    picks: picks.x.length,
    spacing: usualSpacing(result) || length / picks.x.length,
    conflicting: conflicting.length,
    triangles: mesh.count,
    classified,
    flagged,
    suspects: isStepped(result) ? result.detection.suspects.length : null,
    isInLine: isInLine(picks),
    fingerprint: fingerprintOf(horizon.picks),
  }
}

/** Without a site, the horizons' own picks are all the evidence, less those that are probably wrong. */
export function proposeTraces(
  results: HorizonResult[],
  threshold: number,
  site?: DrilledSite,
  progress?: Progress,
): ProposedTrace[] {
  const traces = results
    .filter(isStepped)
    .flatMap(({ name, picks, mesh, detection }) =>
      candidateTraces(picks, mesh, detection, threshold).map((trace) => ({ ...trace, horizon: name })),
    )
  const picks = new Map(results.map((result) => [result.name, result.picks]))
  const excluded = results
    .filter(isStepped)
    .flatMap(({ name: horizon, picks: own, detection }) =>
      detection.suspects
        .filter(({ probability }) => probability > EVEN_ODDS)
        .map(({ pick }) => ({ horizon, ...pickAt(own, pick) })),
    )
  const contacts = gatherContacts(site ?? { holes: [], picks, excluded, order: [], verticalScale: 1 })
  return proposeFaults(contacts, traces, [...picks.keys()], progress)
}

export function searchHorizons(
  horizons: Horizon[],
  site: DrilledSite,
  method: Method,
  wanted: number | undefined,
  pool: ThreadPool,
  progress: Progress,
): Search {
  const usualThreshold = method.name === 'step' ? shippedDetector().threshold : EVEN_ODDS
  const summary: FaultsSummary = { threshold: wanted ?? usualThreshold, usualThreshold, horizons: [], skipped: [] }
  const isJoint = method.name === 'step' && (site.picks.size > 1 || site.holes.length > 0)
  const results = classifyHorizons(horizons, method, pool, stageOf(progress, 0, isJoint ? 0.3 : 1)).flatMap(
    (outcome, at) => {
      const { name, erodedIn } = horizons[at]
      if ('reason' in outcome) summary.skipped.push({ name, reason: outcome.reason })
      else summary.horizons.push(summarise(horizons[at], outcome, summary.threshold))
      return 'reason' in outcome ? [] : { ...outcome, name, erodedIn }
    },
  )
  return {
    summary,
    results,
    traces: isJoint
      ? proposeTraces(results, usualThreshold, site, stageOf(progress, 0.3, 1, 'Fitting the faults'))
      : undefined,
  }
}
