// Settles, for each accepted fault, which strata it cuts and how far it moves each.
import { least, max, mean, sum } from 'd3-array'
import type { AcceptedFault } from '../boreholes/accepted-fault.ts'
import { positionAt } from '../boreholes/path.ts'
import { remembered } from '../common/remembered.ts'
import { nearLineFinder } from '../geometry/near-line.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { Point2, Point3 } from '../geometry/points.ts'
import { sideOfLine } from '../geometry/sides.ts'
import type { ModelInputs, StratumRank } from './inputs.ts'
import { stratigraphicOrder } from './order.ts'

export interface ModelledFault extends Pick<AcceptedFault, 'id' | 'name' | 'line'> {
  /** The user's, or else the proposed one. Null where the logs name no strata, and the fault cuts all. */
  youngestStratum: string | null
  proposedStratum: string | null
  /** For each stratum in the order, how far its top drops on the right; 0 for the cover. */
  throws: number[]
  /** The throw of ground that has no stratum. */
  usualThrow: number
  /** The first stratum in the order whose base moves: the youngest cut, or the cover that is draped on it. */
  firstBrokenBase: number
}

interface Step {
  size: number
  error: number
}

/** For each stratum, the picks of its base that lie nearest to a line. */
type BasesNear = Map<string, (line: Point2[]) => Point3[]>

const NEIGHBOURS = 8
const MOST_CONTACTS = 200

/** A throw under this share of the fault's largest is taken for the relief of an unbroken contact. */
const LEAST_THROW_SHARE = 0.3

/** Where each hole passes out of the bottom of each stratum. */
function basesOf({ holes, step }: ModelInputs): Map<string, Point3[]> {
  const bases = new Map<string, Point3[]>()
  for (const { path, intervals } of holes) {
    const lowest = new Map<string, number>()
    intervals.forEach(({ stratum, to }, at) => {
      const next = intervals[at + 1]
      if (stratum !== null && next?.stratum && next.stratum !== stratum && next.from - to < step)
        lowest.set(stratum, to)
    })
    for (const [stratum, depth] of lowest) {
      remembered(bases, stratum, () => []).push(positionAt(path, depth))
    }
  }
  return bases
}

/** The step in a contact across a line, from how each pick differs from its neighbours. Undefined without evidence. */
function stepAcross(line: Point2[], contact: Point3[]): Step | undefined {
  const picks = contact.map(([x, y, z]) => ({ x, y, z, side: sideOfLine(line, x, y) }))
  if (picks.length < 4) return undefined
  const [x, y] = [Float64Array.from(picks, ({ x }) => x), Float64Array.from(picks, ({ y }) => y)]
  const nearest = new NearestSweep(x, y, NEIGHBOURS + 1)
  const departures = picks.map((pick) => {
    const others = Array.from({ length: nearest.find(pick.x, pick.y) }, (_, at) => ({
      ...picks[nearest.points[at]],
      weight: nearest.distances[at] > 0 ? 1 / nearest.distances[at] : 0,
    }))
    const departure = (key: 'z' | 'side'): number =>
      sum(others, (other) => other.weight * (pick[key] - other[key])) / sum(others, ({ weight }) => weight)
    return { level: departure('z'), side: departure('side') }
  })
  const leverage = sum(departures, ({ side }) => side ** 2)
  if (!(leverage > 0.2)) return undefined
  const size = sum(departures, ({ level, side }) => level * side) / leverage
  return {
    size,
    error: Math.sqrt(sum(departures, ({ level, side }) => ((level - size * side) * side) ** 2)) / leverage,
  }
}

/** The throws that the fault's horizons give, by place in the order. Failing those, the logs' own clearest step. */
function knownThrows(
  { throws }: AcceptedFault,
  order: StratumRank[],
  stepAt: (rank: number) => Step | undefined,
): { rank: number; throw: number }[] {
  const given = order.flatMap(({ stratum }, rank) => {
    const drop = mean(throws, (horizon) => (horizon.stratum === stratum ? horizon.throw : undefined))
    return drop === undefined ? [] : [{ rank, throw: drop }]
  })
  if (given.some((known) => known.throw !== 0)) return given
  const steps = order.flatMap((_, rank) => (stepAt(rank) ? [{ rank, ...(stepAt(rank) as Step) }] : []))
  const clearest = least(steps, ({ size, error }) => -Math.abs(size) / (error + 1e-9))
  const drop = mean(throws, (horizon) => horizon.throw) ?? clearest?.size ?? 0
  return [{ rank: Math.min(order.length - 1, (clearest?.rank ?? Infinity) + 1), throw: drop }]
}

function modelFault(fault: AcceptedFault, order: StratumRank[], basesNear: BasesNear): ModelledFault {
  const { id, name, line } = fault
  const steps = new Map<number, Step | undefined>()
  const stepAt = (rank: number): Step | undefined =>
    remembered(steps, rank, () => stepAcross(line, basesNear.get(order[rank].stratum)?.(line) ?? []))
  const known = knownThrows(fault, order, stepAt)
  const largest = max(known, (horizon) => Math.abs(horizon.throw)) as number
  const highest = known.find((horizon) => Math.abs(horizon.throw) >= LEAST_THROW_SHARE * largest) ?? known[0]

  // Upward from the highest horizon that is known to be displaced, as far as the logs show the step.
  let proposed = highest.rank
  for (let rank = proposed - 1; rank >= 0; rank--) {
    if (known.some((horizon) => horizon.rank === rank + 1 && horizon.rank < highest.rank)) break
    const step = order[rank].intrusion ? undefined : stepAt(rank)
    if (!step) continue
    if (!(step.size / highest.throw > 0.5)) break
    proposed = rank
  }
  const chosen = order.findIndex(({ stratum }) => stratum === fault.youngestStratum)
  const youngest = chosen >= 0 ? chosen : proposed
  const isTopThrown = known.some((horizon) => horizon.rank === youngest && horizon.throw !== 0)
  const throwAt = (rank: number): number => (known.findLast((horizon) => horizon.rank <= rank) ?? highest).throw
  return {
    id,
    name,
    line,
    youngestStratum: order[youngest]?.stratum ?? null,
    proposedStratum: order[proposed]?.stratum ?? null,
    throws: order.map((_, rank) => (rank < youngest ? 0 : throwAt(rank))),
    usualThrow: highest.throw,
    firstBrokenBase: isTopThrown && proposed < youngest ? youngest - 1 : youngest,
  }
}

export function modelledFaults(
  inputs: ModelInputs,
  order = stratigraphicOrder(inputs.holes, inputs.order),
): ModelledFault[] {
  if (inputs.faults.length === 0) return []
  const basesNear: BasesNear = new Map(
    Array.from(basesOf(inputs), ([stratum, bases]) => [stratum, nearLineFinder(bases, MOST_CONTACTS)]),
  )
  return inputs.faults.map((fault) => modelFault(fault, order, basesNear))
}
