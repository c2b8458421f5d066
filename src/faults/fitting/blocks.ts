// Which block each pick near a fault is in, and how well the contrasts then fit.
import { range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { Course } from './contrasts.ts'
import { CostChange, costOf, trustOf } from './likelihood.ts'
import { shareAlong, type ThrowFit } from './throw-fit.ts'
import { Zone } from './zone.ts'

/** In pick spacings: how near a pick must be for its side to be in doubt. */
const DOUBTFUL = 0.8
const SWEEPS = 30

type Tilt = Omit<Course, 'line'>

/** The share of a pick's contact that lies right of a fault. `heave` is the width of the gap in a normally faulted surface. */
export function rightShare(offset: number, heave: number): number {
  return heave > 0 ? clamp(offset / heave, 0, 1) : Number(offset > 0)
}

function offsetsOf({ picks, offset, contrasts }: Zone, { level, lean }: Tilt): number[] {
  return picks.map((row, pick) => offset[pick] - lean * (level - contrasts.table.z[row]))
}

/** A zone's contrasts with one fault's throw taken out, kept up to date as picks change sides. */
export class Blocks {
  /** For each pick: 1 on the right, 0 on the left, and between for a contact that is the fault itself. */
  readonly right: Float64Array
  /** The throw beside each pick. */
  readonly drops: number[]
  /** Minus the log-likelihood: with no fault, and as the picks now lie. */
  readonly unfaulted: number
  cost = 0
  readonly #offsets: number[]
  readonly #zone: Zone
  readonly #values: Float64Array
  /** From `starts[pick]` on: the contrasts that a pick is in, and how much each changes as it passes to the right. */
  readonly #starts: Int32Array
  readonly #contrasts: Int32Array
  readonly #steps: Float64Array
  /** The moves on trial. */
  readonly #changes: Float64Array
  readonly #isTouched: Uint8Array
  readonly #touched: number[] = []
  readonly #moved: number[] = []

  constructor(zone: Zone, tilt: Tilt, { throws, profile, scale }: ThrowFit) {
    const { picks, members, along } = zone
    const { table, weights, values } = zone.contrasts
    this.#zone = zone
    this.#offsets = offsetsOf(zone, tilt)
    this.right = new Float64Array(this.#offsets.map((offset) => Number(offset > 0)))
    this.drops = picks.map((row, pick) => throws[table.surfaceOf[row]].throw * shareAlong(profile, along[pick]))
    this.#values = new Float64Array(members.map((own) => values[picks[own[own.length - 1]]] / scale))
    this.#changes = new Float64Array(members.length)
    this.#isTouched = new Uint8Array(members.length)
    this.unfaulted = sum(this.#values, costOf)
    const starts = (this.#starts = new Int32Array(picks.length + 1))
    for (const own of members) for (const member of own) starts[member + 1]++
    for (let pick = 0; pick < picks.length; pick++) starts[pick + 1] += starts[pick]
    const free = starts.slice()
    this.#contrasts = new Int32Array(starts[picks.length])
    this.#steps = new Float64Array(starts[picks.length])
    members.forEach((own, contrast) => {
      const row = weights[picks[own[own.length - 1]]]
      for (let at = 0, others = 0; at < own.length; at++) {
        // Its own pick balances the rest, so that only a fault among its members changes it.
        const step = at === own.length - 1 ? -others : (row[at] * this.drops[own[at]]) / scale
        others += step
        this.#contrasts[free[own[at]]] = contrast
        this.#steps[free[own[at]]++] = step
        this.#values[contrast] += step * this.right[own[at]]
      }
    })
    this.cost = sum(this.#values, costOf)
  }

  /** Lets each pick near the fault drop as far as its own level tells, whichever side it is on. */
  relax(): this {
    const [right, values, starts, contrasts, steps] = [
      this.right,
      this.#values,
      this.#starts,
      this.#contrasts,
      this.#steps,
    ]
    const near = range(right.length).filter(
      (pick) => Math.abs(this.#offsets[pick]) < DOUBTFUL * this.#zone.spacing && this.drops[pick] !== 0,
    )
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const pick of near) {
        let moment = 0
        let precision = 1
        for (let at = starts[pick]; at < starts[pick + 1]; at++) {
          // Plain least squares first, which have one answer wherever they start.
          const weighted = 3 * sweep < 2 * SWEEPS ? steps[at] : trustOf(values[contrasts[at]]) * steps[at]
          moment += weighted * values[contrasts[at]]
          precision += weighted * steps[at]
        }
        const shift = clamp(right[pick] - (1.5 * moment) / precision, 0, 1) - right[pick]
        right[pick] += shift
        for (let at = starts[pick]; shift !== 0 && at < starts[pick + 1]; at++)
          values[contrasts[at]] += shift * steps[at]
      }
    }
    this.cost = sum(values, costOf)
    return this
  }

  /**
   * The level that each pick's surface would have on the left. A hole through a normal fault logs a contact at the fault
   * itself, between the two blocks' levels, so its side follows from those and not from its own.
   */
  leftLevels(): number[] {
    return this.#zone.picks.map((row, pick) => this.#zone.contrasts.table.z[row] + this.drops[pick] * this.right[pick])
  }

  tryMove(pick: number, right: number): void {
    const shift = right - this.right[pick]
    this.#moved.push(pick, right)
    for (let at = this.#starts[pick], end = this.#starts[pick + 1]; at < end; at++) {
      const contrast = this.#contrasts[at]
      if (!this.#isTouched[contrast]) this.#touched.push(contrast)
      this.#isTouched[contrast] = 1
      this.#changes[contrast] += shift * this.#steps[at]
    }
  }

  /** Keeps the moves on trial if they raise the cost by less than this, and says whether it did. */
  keepIfUnder(most: number): boolean {
    const [values, changes, moved] = [this.#values, this.#changes, this.#moved]
    const rise = new CostChange()
    for (const contrast of this.#touched) rise.add(values[contrast], values[contrast] + changes[contrast])
    const isKept = rise.total < most
    for (const contrast of this.#touched) {
      if (isKept) values[contrast] += changes[contrast]
      changes[contrast] = this.#isTouched[contrast] = 0
    }
    for (let at = 0; isKept && at < moved.length; at += 2) this.right[moved[at]] = moved[at + 1]
    if (isKept) this.cost += rise.total
    moved.length = this.#touched.length = 0
    return isKept
  }
}

/** How far each pick is on the right of a fault along the zone's line. With its throw, on the fault itself too. */
export function sidesOf(zone: Zone, tilt: Tilt, fit?: ThrowFit): number[] {
  const right = offsetsOf(zone, tilt).map((offset) => Number(offset > 0))
  if (!fit || tilt.lean === 0) return right
  const blocks = new Blocks(zone, tilt, fit).relax()
  return blocks.leftLevels().map((level, pick) => {
    const heave = tilt.lean * blocks.drops[pick]
    return heave > 0 ? rightShare(zone.offset[pick] - tilt.lean * (tilt.level - level), heave) : right[pick]
  })
}
