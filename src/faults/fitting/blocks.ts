// Which block each pick near a fault is in, and how well the contrasts then fit.
import { range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { Course } from './contrasts.ts'
import { CostChange, trustOf, costOfAll } from './likelihood.ts'
import { shareAlong, type ThrowFit } from './throw-fit.ts'
import type { Zone } from './zone.ts'

/** In pick spacings: how near a pick must be for its side to be in doubt. */
const DOUBTFUL = 0.8
const SWEEPS = 30

type Tilt = Omit<Course, 'line'>

/** The share of a pick's contact that lies right of a fault. `heave` is the width of the gap in a normally faulted surface. */
export function rightShare(offset: number, heave: number): number {
  return heave > 0 ? clamp(offset / heave, 0, 1) : Number(offset > 0)
}

function offsetsOf(zone: Zone, { level, lean }: Tilt): Float64Array {
  const { picks, offset, contrasts } = zone
  return zone.each((pick) => offset[pick] - lean * (level - contrasts.table.z[picks[pick]]))
}

/** A zone's contrasts with one fault's throw taken out, kept up to date as picks change sides. */
export class Blocks {
  /** For each pick: 1 on the right, 0 on the left, and between for a contact that is the fault itself. */
  readonly right: Float64Array
  /** The throw beside each pick. */
  readonly drops: Float64Array
  /** Minus the log-likelihood: with no fault, and as the picks now lie. */
  readonly unfaulted: number
  cost = 0
  readonly #offsets: Float64Array
  readonly #zone: Zone
  readonly #values: Float64Array
  /** From `starts[pick]` on: the contrasts that a pick is in, and how much each changes as it passes to the right. */
  readonly #starts: Int32Array
  readonly #contrasts: Int32Array
  readonly #steps: Float64Array
  /** The moves on trial. */
  readonly #changes: Float64Array
  readonly #isTouched: Uint8Array
  readonly #touched: Int32Array
  #touches = 0
  readonly #moved: number[] = []

  constructor(zone: Zone, tilt: Tilt, { throws, profile, scale }: ThrowFit) {
    const { picks, members, starts: firsts, along } = zone
    const { table, starts: rows, weights, values: unfaulted } = zone.contrasts.data
    const count = firsts.length - 1
    this.#zone = zone
    const offsets = (this.#offsets = offsetsOf(zone, tilt))
    const right = (this.right = zone.each((pick) => Number(offsets[pick] > 0)))
    const drops = (this.drops = zone.each(
      (pick) => throws[table.surfaceOf[picks[pick]]].throw * shareAlong(profile, along[pick]),
    ))
    const values = (this.#values = new Float64Array(count))
    this.#changes = new Float64Array(count)
    this.#isTouched = new Uint8Array(count)
    this.#touched = new Int32Array(count + 1)
    const starts = (this.#starts = new Int32Array(picks.length + 1))
    for (let at = 0; at < members.length; at++) starts[members[at] + 1]++
    for (let pick = 0; pick < picks.length; pick++) starts[pick + 1] += starts[pick]
    const free = starts.slice()
    const contrasts = (this.#contrasts = new Int32Array(members.length))
    const steps = (this.#steps = new Float64Array(members.length))
    const plain = new CostChange()
    for (let contrast = 0; contrast < count; contrast++) {
      const last = firsts[contrast + 1] - 1
      const row = picks[members[last]]
      let value = unfaulted[row] / scale
      plain.add(0, value)
      for (let at = firsts[contrast], from = rows[row], others = 0; at <= last; at++, from++) {
        const member = members[at]
        // Its own pick balances the rest, so that only a fault among its members changes it.
        const step = at === last ? -others : (weights[from] * drops[member]) / scale
        others += step
        contrasts[free[member]] = contrast
        steps[free[member]++] = step
        value += step * right[member]
      }
      values[contrast] = value
    }
    this.unfaulted = plain.total
    this.cost = costOfAll(values)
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
    this.cost = costOfAll(values)
    return this
  }

  /**
   * The level that each pick's surface would have on the left. A hole through a normal fault logs a contact at the fault
   * itself, between the two blocks' levels, so its side follows from those and not from its own.
   */
  leftLevels(): Float64Array {
    const { picks, contrasts } = this.#zone
    return this.#zone.each((pick) => contrasts.table.z[picks[pick]] + this.drops[pick] * this.right[pick])
  }

  tryMove(pick: number, right: number): void {
    const shift = right - this.right[pick]
    this.#moved.push(pick, right)
    const [contrasts, steps, changes] = [this.#contrasts, this.#steps, this.#changes]
    const [touched, isTouched] = [this.#touched, this.#isTouched]
    let touches = this.#touches
    for (let at = this.#starts[pick], end = this.#starts[pick + 1]; at < end; at++) {
      const contrast = contrasts[at]
      touched[touches] = contrast
      touches += 1 - isTouched[contrast]
      isTouched[contrast] = 1
      changes[contrast] += shift * steps[at]
    }
    this.#touches = touches
  }

  /** Keeps the moves on trial if they raise the cost by less than this, and says whether it did. */
  keepIfUnder(most: number): boolean {
    const moved = this.#moved
    if (moved.length === 0) return most > 0
    const [values, changes, touched, touches] = [this.#values, this.#changes, this.#touched, this.#touches]
    const change = new CostChange()
    for (let at = 0; at < touches; at++) change.add(values[touched[at]], values[touched[at]] + changes[touched[at]])
    const rise = change.total
    const isKept = rise < most
    for (let at = 0; at < touches; at++) {
      const contrast = touched[at]
      if (isKept) values[contrast] += changes[contrast]
      changes[contrast] = this.#isTouched[contrast] = 0
    }
    for (let at = 0; isKept && at < moved.length; at += 2) this.right[moved[at]] = moved[at + 1]
    if (isKept) this.cost += rise
    moved.length = this.#touches = 0
    return isKept
  }
}

/** How far each pick is on the right of a fault along the zone's line. With its throw, on the fault itself too. */
export function sidesOf(zone: Zone, tilt: Tilt, fit?: ThrowFit): Float64Array {
  const offsets = offsetsOf(zone, tilt)
  if (!fit || tilt.lean === 0) return zone.each((pick) => Number(offsets[pick] > 0))
  const blocks = new Blocks(zone, tilt, fit).relax()
  const levels = blocks.leftLevels()
  return zone.each((pick) => {
    const heave = tilt.lean * blocks.drops[pick]
    return rightShare(heave > 0 ? zone.offset[pick] - tilt.lean * (tilt.level - levels[pick]) : offsets[pick], heave)
  })
}
