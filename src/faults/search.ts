// A search for faults: each horizon's triangles from its own picks, then whole faults from all the evidence together.
import { stageOf, type Progress } from '../common/progress.ts'
import { oneThread, type ThreadPool } from '../parallel/thread-pool.ts'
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
  pool: ThreadPool = oneThread,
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
  return proposeFaults(contacts, traces, [...picks.keys()], pool, progress)
}

/** The share of its probability that a triangle keeps with no fault beside it. */
const UNSUPPORTED = 0.3

/** Alone, the detector takes hillsides, subcrops and rough rockhead for steps. The logs as a whole know better. */
function discountUnsupported({ name, picks, mesh, detection }: HorizonResult, traces: ProposedTrace[]): void {
  const support = new Float32Array(picks.x.length).fill(UNSUPPORTED)
  for (const { triangles, probability } of traces.filter(({ horizon }) => horizon === name)) {
    for (const pick of triangles.flatMap((triangle) => [...mesh.corners.subarray(3 * triangle, 3 * triangle + 3)]))
      support[pick] = Math.max(support[pick], probability)
  }
  detection.probability = detection.probability.map(
    (own, triangle) =>
      own *
      Math.max(
        ...mesh.corners
          .subarray(3 * triangle, 3 * triangle + 3)
          .values()
          .map((pick) => support[pick]),
      ),
  )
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
  const isJoint = method.name === 'step' && (site.picks.size > 1 || site.holes.length > 0)
  const outcomes = classifyHorizons(horizons, method, pool, stageOf(progress, 0, isJoint ? 0.2 : 1)).map(
    (outcome, at) => ({ outcome, horizon: horizons[at] }),
  )
  const skipped = outcomes.flatMap(({ outcome, horizon }) =>
    'reason' in outcome ? { name: horizon.name, reason: outcome.reason } : [],
  )
  const searched = outcomes.flatMap(({ outcome, horizon }) =>
    'reason' in outcome ? [] : { horizon, result: { ...outcome, name: horizon.name, erodedIn: horizon.erodedIn } },
  )
  const results = searched.map(({ result }) => result)
  const traces = isJoint
    ? proposeTraces(results, usualThreshold, site, pool, stageOf(progress, 0.2, 1, 'Fitting the faults'))
    : undefined
  for (const { horizon, result } of searched)
    if (traces && horizon.source !== 'picks') discountUnsupported(result, traces)
  const threshold = wanted ?? usualThreshold
  const summaries = searched.map(({ horizon, result }) => summarise(horizon, result, threshold))
  return { summary: { threshold, usualThreshold, horizons: summaries, skipped }, results, traces }
}
