// Decisions are lines on the map. A trace of any run takes its status from those that it runs along.
import { least, mode } from 'd3-array'
import { LineIndex, stationsAlong } from '../../geometry/line-index.ts'
import type { Point2 } from '../../geometry/points.ts'
import { lineBetween, lineLength } from '../../geometry/polyline.ts'
import type { Trace } from '../traces/trace.ts'

/** The share of a trace that a decision must cover. */
const COVERED = 0.6
/** In pick spacings. Narrow, so that a decision does not spill over to the next fault. */
const REACH = 0.75

const FEWEST_PROBES = 6

type Located = Pick<Trace, 'line' | 'spacing'>

interface DecidedLine {
  /** Of the fault or the rejection. */
  id: number
  line: Point2[]
  /** Whether its right-hand side is known to be the downthrown one. */
  isOriented: boolean
}

export type Decisions = LineIndex<DecidedLine>

/** A fault stands both for its own line and for the traces that it was made from. */
export function indexFaults(faults: { id: number; line: Point2[]; claims: Point2[][] }[]): Decisions {
  return new LineIndex(
    faults.flatMap(({ id, line, claims }) => [
      { id, line, isOriented: claims.length > 0 },
      ...claims.map((claim) => ({ id, line: claim, isOriented: true })),
    ]),
  )
}

export function indexRejections(rejections: { id: number; line: Point2[] }[]): Decisions {
  return new LineIndex(rejections.map(({ id, line }) => ({ id, line, isOriented: true })))
}

/** The decision beside each of some even steps along a trace, if there is one. */
export function coverOf({ line, spacing }: Located, decisions: Decisions): (number | undefined)[] {
  const probes = stationsAlong(line, Math.max(FEWEST_PROBES, Math.ceil((2 * lineLength(line)) / spacing)))
  return probes.map((probe) => {
    const beside = decisions
      .beside(probe, REACH * spacing)
      .filter(({ item, isSameWay }) => isSameWay || !item.isOriented)
    return least(beside, ({ distance }) => distance)?.item.id
  })
}

/** The decision that covers most of a trace, where decisions cover enough of it. */
export function decisionOn(trace: Located, decisions: Decisions): number | undefined {
  const cover = coverOf(trace, decisions)
  const covered = cover.filter((id) => id !== undefined)
  return covered.length >= COVERED * cover.length ? mode(covered) : undefined
}

/** A part of a trace that no fault stands for yet, and the faults that it leads from and to. */
export interface Stretch {
  line: Point2[]
  from?: number
  to?: number
}

export function unclaimedStretches(trace: Located, faults: Decisions): Stretch[] {
  const cover = coverOf(trace, faults)
  if (cover.every((id) => id === undefined)) return [{ line: trace.line }]
  const step = lineLength(trace.line) / cover.length
  const stretches: Stretch[] = []
  for (let start = 0, end = 1; start < cover.length; start = end++) {
    if (cover[start] !== undefined) continue
    while (end < cover.length && cover[end] === undefined) end++
    if ((end - start) * step < trace.spacing) continue
    stretches.push({ line: lineBetween(trace.line, start * step, end * step), from: cover[start - 1], to: cover[end] })
  }
  return stretches
}
