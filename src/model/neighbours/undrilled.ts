// No sample left out reaches below the deepest holes, so nothing backs the forests' confidence there.
import type { PointColumn } from '../column.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { Logs } from './logs.ts'
import type { Neighbourhood } from './neighbourhood.ts'

/** Far beyond the distances or depths that samples left out covered, a guess that ignores the neighbours gets up to this share. */
export const MOST_DOUBT = 0.7

/** The rows of a column that lie below all of its neighbours, both by elevation and by depth. */
export class Undrilled {
  readonly #logs: Logs
  readonly #doubts: Float32Array
  #rows = 0

  constructor(logs: Logs, { capacity }: ColumnBuffer) {
    this.#logs = logs
    this.#doubts = new Float32Array(capacity)
  }

  /** The doubt is half its most as far below the holes as the deepest of them is deep. */
  find({ ground, levels }: PointColumn, { segments, count }: Neighbourhood): void {
    const logs = this.#logs
    let lowest = Infinity
    let deepest = 0
    for (let at = 0; at < count; at++) {
      const end = logs.base[logs.starts[segments[at] + 1] - 1]
      lowest = Math.min(lowest, end)
      deepest = Math.max(deepest, logs.ground[segments[at]] - end)
    }
    const floor = Math.min(lowest, ground - deepest)
    for (this.#rows = 0; this.#rows < levels.length && levels[this.#rows] < floor; this.#rows++) {
      const gap = floor - levels[this.#rows]
      this.#doubts[this.#rows] = (MOST_DOUBT * gap) / (gap + deepest)
    }
  }

  /** Moves the probabilities in `channels` towards `mix`, which has a share for each channel. */
  dilute(channels: Float32Array, mix: Float32Array): void {
    const doubts = this.#doubts
    for (let choice = 0; choice < mix.length; choice++) {
      for (let row = 0, at = choice * doubts.length; row < this.#rows; row++, at++) {
        channels[at] += doubts[row] * (mix[choice] - channels[at])
      }
    }
  }
}
