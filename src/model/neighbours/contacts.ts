import { BLANK } from '../classes.ts'
import type { Logs } from './logs.ts'
import { MOST_NEIGHBOURS } from './neighbourhood.ts'
import type { RestoredLog } from './restored.ts'

/**
 * Interpolates the top and base of units from a column's neighbours. A hole that reaches older ground without
 * meeting a stratum shows it to be absent: its top and base meet there. A hole that stops short shows only that they
 * lie deeper, so it counts only where the other holes would put them higher.
 */
export class Contacts {
  readonly #logs: Logs
  readonly #ordered: boolean[]
  readonly #slack: number
  /** At `(2 * unit + 0 or 1) * MOST_NEIGHBOURS + neighbour`, its top or base there; NaN where the log cannot say. */
  readonly #levels: Float64Array
  /** Whether that level is only the end of the hole. */
  readonly #isBound: Uint8Array
  readonly #entry: Float64Array
  readonly #isEntrySeen: Uint8Array
  readonly #exit: Float64Array

  /** A gap in a log of less than `slack` hides no contact. */
  constructor(logs: Logs, ordered: boolean[], slack: number) {
    this.#logs = logs
    this.#ordered = ordered
    this.#slack = slack
    this.#levels = new Float64Array(2 * ordered.length * MOST_NEIGHBOURS)
    this.#isBound = new Uint8Array(this.#levels.length)
    this.#entry = new Float64Array(ordered.length)
    this.#isEntrySeen = new Uint8Array(ordered.length)
    this.#exit = new Float64Array(ordered.length)
  }

  read(neighbour: number, segment: number, { top, base }: RestoredLog): void {
    const logs = this.#logs
    const entry = this.#entry.fill(-Infinity)
    const exit = this.#exit
    let last = BLANK
    let reached = logs.ground[segment]
    for (let bed = logs.starts[segment]; bed < logs.starts[segment + 1]; bed++) {
      const { unit } = logs.labels[logs.label[bed]]
      if (unit === BLANK) continue
      if (entry[unit] === -Infinity) {
        entry[unit] = top[bed]
        this.#isEntrySeen[unit] = Number(reached - logs.top[bed] < this.#slack)
      }
      exit[unit] = base[bed]
      reached = logs.base[bed]
      last = unit
    }
    const end = last === BLANK ? NaN : exit[last]
    // From the oldest unit up, `onset` is where the hole first meets that unit or an older one.
    let highest = -Infinity
    let onset = end
    for (let unit = entry.length - 1; unit >= 0; unit--) {
      const at = 2 * unit * MOST_NEIGHBOURS + neighbour
      const isMet = entry[unit] > -Infinity
      const seenTop = isMet && this.#isEntrySeen[unit] ? entry[unit] : NaN
      if (!this.#ordered[unit]) {
        this.#note(at, seenTop, false)
        this.#note(at + MOST_NEIGHBOURS, isMet ? exit[unit] : NaN, unit === last)
        continue
      }
      this.#note(at + MOST_NEIGHBOURS, onset, highest === -Infinity)
      if (entry[unit] > highest) {
        highest = entry[unit]
        onset = seenTop
      }
      this.#note(at, onset, highest === -Infinity)
    }
  }

  /** Surface `2 * unit` is a unit's top and the next its base. Each neighbour's levels are raised by its `lifts`. */
  level(surface: number, count: number, weights: Float64Array, lifts: Float64Array): number {
    const levels = this.#levels
    const isBound = this.#isBound
    const start = surface * MOST_NEIGHBOURS
    let sum = 0
    let total = 0
    for (let at = 0; at < count; at++) {
      if (isBound[start + at] || Number.isNaN(levels[start + at])) continue
      sum += weights[at] * (levels[start + at] + lifts[at])
      total += weights[at]
    }
    const seen = sum / total
    for (let at = 0; at < count; at++) {
      if (!isBound[start + at] || !(levels[start + at] + lifts[at] < seen)) continue
      sum += weights[at] * (levels[start + at] + lifts[at])
      total += weights[at]
    }
    return sum / total
  }

  #note(at: number, level: number, isBound: boolean): void {
    this.#levels[at] = level
    this.#isBound[at] = Number(isBound)
  }
}
