import { range } from 'd3-array'
import { BLANK } from '../classes.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { Evidence } from './evidence.ts'
import { unitOfEachClass } from './labels.ts'
import type { Neighbourhood } from './neighbourhood.ts'

/** A row that a log settles outweighs any number of others. */
const LOGGED = 0.9999
const LOGGED_GAIN = 1e4

/** Keeps a column's strata in order. A younger one may lie under an older only where a neighbour's log shows that. */
export class OrderKeeper {
  readonly #evidence: Evidence
  readonly #buffer: ColumnBuffer
  readonly #unitOf: number[]
  /** At `upper * units + lower`. */
  readonly #repeats = new Set<number>()
  readonly #cameFrom: Uint16Array

  constructor(evidence: Evidence, buffer: ColumnBuffer) {
    this.#evidence = evidence
    this.#buffer = buffer
    this.#unitOf = unitOfEachClass(buffer.table)
    this.#cameFrom = new Uint16Array(evidence.ordered.length * buffer.capacity)
  }

  /** Changes the buffer's classes where it must, and leaves its probabilities as they are. */
  enforce(rows: number, near: Neighbourhood): void {
    this.#repeats.clear()
    if (this.#isInOrder(rows)) return
    this.#noteRepeats(near)
    if (!this.#isInOrder(rows)) this.#chooseLikeliest(rows)
  }

  #allows(upper: number, lower: number): boolean {
    return upper <= lower || this.#repeats.has(upper * this.#evidence.ordered.length + lower)
  }

  #isInOrder(rows: number): boolean {
    for (let row = rows - 1, upper = 0; row >= 0; row--) {
      const unit = this.#unitOf[this.#buffer.best[row]]
      if (!this.#evidence.ordered[unit]) continue
      if (!this.#allows(upper, unit)) return false
      upper = unit
    }
    return true
  }

  #noteRepeats({ segments, count }: Neighbourhood): void {
    const { logs, ordered } = this.#evidence
    for (const segment of segments.subarray(0, count)) {
      for (let bed = logs.starts[segment], upper = 0; bed < logs.starts[segment + 1]; bed++) {
        const { unit } = logs.labels[logs.label[bed]]
        if (unit === BLANK || !ordered[unit]) continue
        if (unit < upper) this.#repeats.add(upper * ordered.length + unit)
        upper = unit
      }
    }
  }

  /** Viterbi's algorithm, for the allowed succession with the most rows expected right. An intrusion may stand in for any. */
  #chooseLikeliest(rows: number): void {
    const { units, capacity } = this.#buffer
    const { ordered } = this.#evidence
    const states = range(ordered.length).filter((unit) => ordered[unit])
    const repeats = [...this.#repeats].map((pair) => [Math.floor(pair / ordered.length), pair % ordered.length])
    const intruders = new Int32Array(rows).fill(BLANK)
    let scores = new Float64Array(ordered.length)
    let next = new Float64Array(ordered.length)
    for (let row = rows - 1; row >= 0; row--) {
      let intruding = 0
      for (let unit = 0; unit < ordered.length; unit++) {
        if (ordered[unit] || units[unit * capacity + row] <= intruding) continue
        intruding = units[unit * capacity + row]
        intruders[row] = unit
      }
      const cameFrom = this.#cameFrom.subarray(row * ordered.length)
      let leader = states[0]
      for (const unit of states) cameFrom[unit] = leader = scores[unit] >= scores[leader] ? unit : leader
      for (const [upper, lower] of repeats) if (scores[upper] > scores[cameFrom[lower]]) cameFrom[lower] = upper
      for (const unit of states) {
        const own = units[unit * capacity + row]
        // A stratum must be seen in a row before the next can lie on it, so only an unchanged state can be stood in for.
        const gain = cameFrom[unit] > unit ? own : Math.max(own, intruding)
        next[unit] = scores[cameFrom[unit]] + (gain > LOGGED ? LOGGED_GAIN : gain)
      }
      ;[scores, next] = [next, scores]
    }
    let state = states.reduce((leader, unit) => (scores[unit] > scores[leader] ? unit : leader))
    for (let row = 0; row < rows; row++) {
      const above = this.#cameFrom[row * ordered.length + state]
      const isIntruded =
        intruders[row] !== BLANK &&
        above <= state &&
        units[intruders[row] * capacity + row] > units[state * capacity + row]
      this.#buffer.choose(isIntruded ? intruders[row] : state, row)
      state = above
    }
  }
}
