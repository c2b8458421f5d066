// Faults cut a column into pieces. Each piece shows the same unfaulted surfaces, moved up or down with its block.
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { Random } from '../../common/random.ts'
import { ON_THE_FAULT, type FaultSurface } from '../../faults/fault-surface.ts'

export interface BlockPiece {
  top: number
  base: number
  /** Pieces in the same hanging walls have the same number; 0 for none. */
  block: number
  /** How far each surface has risen. */
  movements: number[]
}

/** A hole is tried against the faults at this many depths. */
const STEPS = 200

export class FaultBlocks {
  readonly #faults: FaultSurface[]
  /** For each fault, its mean movement of each surface, and the most that it drops any. */
  readonly #rises: number[][]
  readonly #drops: number[]
  /** A block's number is the sum of these for its faults. There can be too many faults to give each a bit. */
  readonly #marks: number[]
  readonly #unfaulted: BlockPiece[]
  /** For each fault, at the place last asked about. */
  readonly #levels: Float64Array
  readonly #shares: Float64Array

  /** `horizons` has the name by which the faults know each surface. */
  constructor(faults: FaultSurface[], horizons: string[]) {
    const random = new Random(1)
    this.#faults = faults
    this.#rises = faults.map((fault) => horizons.map((horizon) => fault.riseOf(horizon)))
    this.#drops = this.#rises.map((rises) => -Math.min(0, ...rises))
    this.#marks = faults.map(() => random.below(2 ** 20) * 2 ** 20 + random.below(2 ** 20) + 1)
    this.#unfaulted = [{ top: Infinity, base: -Infinity, block: 0, movements: horizons.map(() => 0) }]
    this.#levels = new Float64Array(faults.length)
    this.#shares = new Float64Array(faults.length)
  }

  /** From the top down. A fault that passes over the ground, or under wherever the `lowest` surface could drop to, makes no cut. */
  piecesAt(x: number, y: number, ground: number, lowest: number): BlockPiece[] {
    const levels = this.#levels
    if (levels.length === 0) return this.#unfaulted
    let floor = lowest
    for (let at = 0; at < levels.length; at++) {
      levels[at] = this.#faults[at].levelAt(x, y)
      floor -= (this.#shares[at] = this.#faults[at].shareAt(x, y)) * this.#drops[at]
    }
    const pieces: BlockPiece[] = []
    for (let top = ground; top > -Infinity;) {
      let base = -Infinity
      for (let at = 0; at < levels.length; at++)
        if (levels[at] < top && levels[at] > base && levels[at] >= floor) base = levels[at]
      const piece = this.#pieceAround(x, y, (top + Math.max(base, Math.min(floor, top - 1e-6))) / 2)
      const above = pieces.at(-1)
      if (piece.block !== above?.block) pieces.push(piece)
      if (above && piece.block !== above.block) piece.top = top
      top = pieces[pieces.length - 1].base = base
    }
    return pieces
  }

  #pieceAround(x: number, y: number, z: number): BlockPiece {
    const movements = this.#unfaulted[0].movements.slice()
    let block = 0
    for (let at = 0; at < this.#levels.length; at++) {
      const share = this.#shares[at]
      if (share === 0 || z <= this.#levels[at] || !this.#faults[at].reaches(x, y, z)) continue
      block += this.#marks[at]
      const rises = this.#rises[at]
      for (let surface = 0; surface < rises.length; surface++) movements[surface] += share * rises[surface]
    }
    return { top: Infinity, base: -Infinity, block, movements }
  }

  movementAt(x: number, y: number, z: number, surface: number): number {
    let total = 0
    for (let at = 0; at < this.#faults.length; at++) {
      const fault = this.#faults[at]
      if (fault.isInHangingWall(x, y, z)) total += fault.shareAt(x, y) * this.#rises[at][surface]
    }
    return total
  }

  /** The depths between which a hole is in one block for sure. A contact close to a fault may be the fault itself. */
  stretchesOf({ path }: Hole, runs: { from: number; to: number }[]): [from: number, to: number][] {
    const last = runs.at(-1)?.to ?? 0
    const [x, y, z] = path.collar
    const mayCross = (surface: FaultSurface): boolean => {
      const { errors, verticalScale } = surface.fault
      const drift = (Math.abs(surface.lean) + (path.stations.length > 0 ? verticalScale : 0)) * last
      return Math.abs(surface.offsetOf(x, y, z)) <= drift + ON_THE_FAULT * errors.place
    }
    if (runs.length === 0 || !this.#faults.some(mayCross)) return [[-Infinity, Infinity]]
    const near = this.#faults.filter((surface) => mayCross(surface) || surface.fault.endsAgainst.length > 0)
    const marks = near.map((surface) => this.#marks[this.#faults.indexOf(surface)])
    const blockAt = (depth: number): number => {
      const [east, north, level] = positionAt(path, depth)
      let block = 0
      for (let at = 0; at < near.length; at++) {
        if (near[at].passesThrough(east, north, level)) return NaN
        if (near[at].shareAt(east, north) > 0 && near[at].isInHangingWall(east, north, level)) block += marks[at]
      }
      return block
    }
    const first = runs[0].from
    const stretches: [number, number][] = []
    for (let step = 0, before = NaN; step <= STEPS; step++) {
      const depth = step === STEPS ? last : first + ((last - first) * step) / STEPS
      const block = blockAt(depth)
      if (block === before) stretches[stretches.length - 1][1] = depth
      else if (!Number.isNaN(block)) stretches.push([depth, depth])
      before = block
    }
    return stretches
  }
}
