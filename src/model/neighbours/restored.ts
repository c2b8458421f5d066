import type { Fault } from '../../faults/fault-surface.ts'
import { extentOfLines, type Extent } from '../../geometry/extent.ts'
import { sideOfLine } from '../../geometry/sides.ts'
import { BLANK } from '../classes.ts'
import type { StratumRank } from '../inputs.ts'
import type { Logs } from './logs.ts'

/** A fault by the places of the strata in the order, and taken as vertical at its line. */
export interface ModelledFault extends Pick<Fault, 'line'> {
  /** For each stratum in the order, how far its top drops on the right; 0 for the cover. */
  throws: number[]
  /** The throw of ground that has no stratum. */
  usualThrow: number
  /** The first stratum in the order whose base moves. */
  firstBrokenBase: number
}

export function modelledFaults(faults: Fault[], order: StratumRank[]): ModelledFault[] {
  return faults.map(({ line, youngestStratum, throws: known }) => {
    const youngest = Math.max(
      0,
      order.findIndex(({ stratum }) => stratum === youngestStratum),
    )
    const usualThrow = known.find((entry) => entry.throw !== 0)?.throw ?? 0
    // The beds of the youngest stratum have moved, though erosion has since levelled its top.
    const throws = order.map(({ stratum }, rank) =>
      rank < youngest ? 0 : known.find((entry) => entry.stratum === stratum)?.throw || usualThrow,
    )
    return { line, throws, usualThrow, firstBrokenBase: youngest }
  })
}

interface NearFault {
  fault: ModelledFault
  box: Extent
  /** Each segment's side of the fault, worked out when first needed. */
  sides: Map<number, number>
  /** The column's side, and how far the fault counts there: it fades out beyond the column's neighbours. */
  side: number
  strength: number
}

/** A neighbour's log as it would be at the column, once the faults between the two have moved it. */
export class RestoredLog {
  /** After `restore`, the levels of the segment's beds, at the beds' own indices. A bed may be squeezed to nothing. */
  top: Float64Array
  base: Float64Array
  /** The largest part of any fault's throw that lies between the two: about 1 straight across one. */
  separation = 0.5
  readonly #logs: Logs
  readonly #moved: { top: Float64Array; base: Float64Array }
  readonly #faults: NearFault[]
  #near: NearFault[] = []

  constructor(logs: Logs, faults: ModelledFault[]) {
    const beds = faults.length > 0 ? logs.top.length : 0
    this.#logs = logs
    this.top = logs.top
    this.base = logs.base
    this.#moved = { top: new Float64Array(beds), base: new Float64Array(beds) }
    this.#faults = faults.map((fault) => ({
      fault,
      box: extentOfLines([fault.line]),
      sides: new Map(),
      side: 0.5,
      strength: 0.5,
    }))
  }

  /** `radius` is the distance to the column's farthest neighbour. */
  startColumn(x: number, y: number, radius: number): void {
    this.#near = this.#faults.filter((near) => {
      const { box } = near
      near.strength = Math.min(1, 2 - Math.max(box[0] - x, box[1] - y, x - box[2], y - box[3], 0) / radius)
      return near.strength > 0
    })
    for (const near of this.#near) near.side = sideOfLine(near.fault.line, x, y)
  }

  restore(segment: number): void {
    const logs = this.#logs
    const { top, base } = this.#near.length > 0 ? this.#moved : logs
    this.top = top
    this.base = base
    this.separation = 0
    if (this.#near.length === 0) return
    const [first, end] = [logs.starts[segment], logs.starts[segment + 1]]
    for (let bed = first; bed < end; bed++) {
      top[bed] = logs.top[bed]
      base[bed] = logs.base[bed]
    }
    for (const { fault, sides, side, strength } of this.#near) {
      let own = sides.get(segment)
      if (own === undefined) sides.set(segment, (own = sideOfLine(fault.line, logs.x[segment], logs.y[segment])))
      const part = strength * (side - own)
      this.separation = Math.max(this.separation, Math.abs(part))
      this.#move(first, end, fault, part)
    }
    // What rises into the cover has been eroded away.
    for (let bed = first, ceiling = Math.max(logs.ground[segment], logs.top[first]); bed < end; bed++) {
      top[bed] = Math.min(top[bed], ceiling)
      ceiling = base[bed] = Math.min(base[bed], top[bed])
    }
  }

  #move(first: number, end: number, { throws, usualThrow, firstBrokenBase }: ModelledFault, part: number): void {
    const { labels, label } = this.#logs
    // Ground with no stratum moves with the stratum above it; at the top of a hole it is cover.
    let unit = throws.length > 0 ? BLANK : 0
    for (let bed = first; bed < end; bed++) {
      if (labels[label[bed]].unit !== BLANK) unit = labels[label[bed]].unit
      if (unit === BLANK) continue
      const below = bed + 1 < end ? labels[label[bed + 1]].unit : BLANK
      const contact = below !== BLANK && unit >= firstBrokenBase ? below : unit
      this.top[bed] += part * (throws[unit] ?? usualThrow)
      this.base[bed] += part * (throws[contact] ?? usualThrow)
    }
  }
}
