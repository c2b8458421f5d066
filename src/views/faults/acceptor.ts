import { consensusLine } from '../../faults/interpretation/consensus.ts'
import {
  coverOf,
  decisionOn,
  indexFaults,
  indexRejections,
  unclaimedStretches,
} from '../../faults/interpretation/decisions.ts'
import { joinLines } from '../../faults/interpretation/joining.ts'
import { lineLength, nearestOnLine } from '../../geometry/polyline.ts'
import { extentOfLines, overlapOf, widened, type Extent } from '../../layers/extent.ts'
import { addFault, readFault, readFaults, updateFault, type StoredFault } from '../../project/faults.ts'
import { readRejections, withdraw } from '../../project/horizons.ts'
import type { Project } from '../../project/project.ts'
import type { ReviewedTrace } from './traces.ts'

/** Only as many as it takes, so that the rejection of a trace that merely touches this one stands. */
export function withdrawRejections(project: Project, trace: ReviewedTrace): void {
  const own = readRejections(project).filter(({ horizon }) => horizon === trace.horizon)
  const id = decisionOn(trace, indexRejections(own))
  if (id === undefined) return
  withdraw(project, 'rejected_traces', [id])
  withdrawRejections(project, trace)
}

/** Whether a line leads on from an end of a fault, rather than branching off its middle. */
function leadsOn(fault: StoredFault, line: ReviewedTrace['line'], reach: number): boolean {
  const length = lineLength(fault.line)
  return [line[0], line[line.length - 1]]
    .map((end) => nearestOnLine(fault.line, end))
    .some(({ along, offset }) => Math.abs(offset) <= reach && Math.min(along, length - along) <= reach / 4)
}

/**
 * Gives the function that accepts traces, inside the caller's edit, and returns the name of each one's fault. What a
 * fault already stands for is not added again, and what leads on from one lengthens it.
 */
export function acceptor(project: Project, all: ReviewedTrace[]): (trace: ReviewedTrace) => string {
  const sound = Map.groupBy(
    all.filter(({ status, reading }) => status !== 'rejected' && reading === 'fault'),
    ({ link }) => link,
  )
  const faults = new Map<number, StoredFault & { extent: Extent }>()
  const keep = (fault: StoredFault): number => {
    faults.set(fault.id, { ...fault, extent: extentOfLines([fault.line, ...fault.claims]) })
    return fault.id
  }
  readFaults(project).forEach(keep)

  return (proposed) => {
    if (proposed.status === 'rejected') withdrawRejections(project, proposed)
    const linked = sound.get(proposed.link)?.filter((other) => other !== proposed) ?? []
    const trace = { ...proposed, line: consensusLine(proposed, linked) }
    const around = widened(extentOfLines([trace.line]), trace.spacing)
    const near = indexFaults([...faults.values()].filter(({ extent }) => overlapOf(extent, around)))
    let id = coverOf(trace, near).find((covering) => covering !== undefined)
    for (const { line, from, to } of unclaimedStretches(trace, near)) {
      const fault = [from, to]
        .map((end) => faults.get(end ?? NaN))
        .find((other) => other && leadsOn(other, line, 1.5 * trace.spacing))
      if (fault)
        updateFault(project, { ...fault, line: joinLines(fault.line, line).line, claims: [...fault.claims, line] })
      id = keep(readFault(project, fault?.name ?? addFault(project, { line, claims: [line] })))
    }
    const fault = faults.get(id ?? NaN) as StoredFault
    const marked = { ...fault, tracedOn: [...fault.tracedOn, ...[trace, ...linked].map(({ horizon }) => horizon)] }
    updateFault(project, marked)
    keep(marked)
    return fault.name
  }
}
