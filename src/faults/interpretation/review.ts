// Proposed traces as the user meets them: numbered, read as faults or as erosion, and marked with the user's decisions.
import { greatest, mean } from 'd3-array'
import { distancesAlong, lineLength, overallBearing } from '../../geometry/polyline.ts'
import { decisionOn, indexFaults, indexRejections } from './decisions.ts'
import type { ProposedFault, StoredFault } from './edits.ts'
import { shapeOfTrace, type ProposedTrace } from './propose.ts'

/** Of the steps that erosion may have cut, the share that are faults: with nothing drilled beneath, and over unmoved beds. */
const [UNCONFIRMED, OVER_UNMOVED] = [0.3, 0.03]

export interface NumberedTrace extends ProposedTrace {
  /** From 1, through all horizons. It holds for as long as the run is in use, at any threshold. */
  number: number
  /** The number of the longest trace of the same fault, on whichever horizon. */
  link: number
  /** Whether the logs beside it suggest erosion, as where a channel just reaches an otherwise whole horizon. */
  looksEroded: boolean
}

export interface ReviewedTrace extends NumberedTrace {
  length: number
  /** The bearing from its start to its end, and that of the downthrown side, which is 90° more. */
  strike: number
  downthrown: number
  status: 'proposed' | 'accepted' | 'rejected'
  /** The accepted fault that stands for it. */
  fault: string | null
  reading: 'fault' | 'fault or erosion'
  /** That it is a fault. */
  confidence: number
}

export interface RejectedTrace {
  id: number
  horizon: string
  /** With the downthrown side on its right. */
  line: ProposedTrace['line']
}

/** The longest of each horizon come first, and those below the usual threshold after all the others. */
export function numberTraces(
  traces: Omit<NumberedTrace, 'number' | 'link'>[],
  horizons: string[],
  usualThreshold: number,
): NumberedTrace[] {
  const keyed = traces.map((trace) => ({
    trace,
    isFaint: Number(trace.probability < usualThreshold),
    rank: horizons.indexOf(trace.horizon),
    length: lineLength(trace.line),
  }))
  const sorted = keyed
    .sort((a, b) => a.isFaint - b.isFaint || a.rank - b.rank || b.length - a.length)
    .map((each, at) => ({ ...each, number: at + 1 }))
  const linked = Map.groupBy(sorted, ({ trace }) => trace.proposal)
  return sorted.map(({ trace, number }) => ({
    ...trace,
    number,
    link: greatest(linked.get(trace.proposal) ?? [], ({ length }) => length)?.number ?? number,
  }))
}

/** Above the usual threshold, a trace loses its doubtful ends. */
export function traceAt(trace: NumberedTrace, threshold: number, usualThreshold: number): NumberedTrace | undefined {
  if (trace.probability < threshold) return undefined
  const isSure = (probability: number): boolean => probability >= threshold
  const [first, last] = [trace.probabilities.findIndex(isSure), trace.probabilities.findLastIndex(isSure)]
  if (threshold <= usualThreshold || last <= first) return trace
  const distances = distancesAlong(trace.line)
  const stations = trace.stations
    .filter(({ along }) => along >= distances[first] && along <= distances[last])
    .map((station) => ({ ...station, along: station.along - distances[first] }))
  return {
    ...trace,
    line: trace.line.slice(first, last + 1),
    stations,
    throw: mean(stations, (station) => station.throw) ?? trace.throw,
  }
}

export interface Decided {
  faults: StoredFault[]
  rejections: RejectedTrace[]
  /** Where the user has said whether a horizon is erosional, and those that are by their word or by the logs. */
  marked: Map<string, boolean>
  erosional: Set<string>
}

/** Erosion carves one surface, whereas a fault also moves what lies beneath. Another eroded surface proves nothing. */
function faultShareOf({ horizon, witnesses, looksEroded }: NumberedTrace, { marked, erosional }: Decided): number {
  const beneath = witnesses.filter(({ height }) => height < 0)
  if (marked.get(horizon) === false || beneath.some((other) => other.agrees && !erosional.has(other.horizon))) return 1
  const isAlone = !witnesses.some((other) => other.agrees && !erosional.has(other.horizon))
  if (isAlone && beneath.some(({ agrees, isInSameHoles }) => !agrees && isInSameHoles)) return OVER_UNMOVED
  return looksEroded || erosional.has(horizon) ? UNCONFIRMED : 1
}

export function reviewTraces(traces: NumberedTrace[], decided: Decided): ReviewedTrace[] {
  const [accepted, names] = [indexFaults(decided.faults), new Map(decided.faults.map(({ id, name }) => [id, name]))]
  const rejected = new Map(
    [...Map.groupBy(decided.rejections, ({ horizon }) => horizon)].map(([name, lines]) => [
      name,
      indexRejections(lines),
    ]),
  )
  return traces.map((trace) => {
    const [share, strike, own] = [faultShareOf(trace, decided), overallBearing(trace.line), rejected.get(trace.horizon)]
    const isRejected = own !== undefined && decisionOn(trace, own) !== undefined
    const fault = isRejected ? null : (names.get(decisionOn(trace, accepted) ?? NaN) ?? null)
    return {
      ...trace,
      length: lineLength(trace.line),
      strike,
      downthrown: (strike + 90) % 360,
      reading: share < 1 ? 'fault or erosion' : 'fault',
      confidence: share * trace.probability,
      status: isRejected ? 'rejected' : fault === null ? 'proposed' : 'accepted',
      fault,
    }
  })
}

/** The fault that a trace belongs to, with the others of its traces that the user has not rejected. */
export function faultOfTrace(trace: ReviewedTrace, all: ReviewedTrace[]): ProposedFault {
  const linked = all.filter(
    (other) => other.link === trace.link && other.number !== trace.number && other.status !== 'rejected',
  )
  return { ...(trace.shape ?? shapeOfTrace(trace)), spacing: trace.spacing, traces: [trace, ...linked] }
}

/** Only as many as it takes, so that the rejection of a trace that merely touches this one stands. */
export function rejectionsOf(trace: ReviewedTrace, rejections: RejectedTrace[]): number[] {
  const own = rejections.filter(({ horizon }) => horizon === trace.horizon)
  const id = decisionOn(trace, indexRejections(own))
  return id === undefined
    ? []
    : [
        id,
        ...rejectionsOf(
          trace,
          own.filter((rejection) => rejection.id !== id),
        ),
      ]
}
