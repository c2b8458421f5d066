// Faults cut a column into pieces. Each piece shows the same unfaulted surfaces, moved up or down with its block.
import { pairs } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { FaultSurface, type Fault } from '../../faults/fault-surface.ts'

export interface BlockPiece {
  top: number
  base: number
  /** The faults in whose hanging walls it lies, by their places in the list. */
  hangingWalls: number[]
}

/** A hole is tried against the faults at this many depths. */
const STEPS = 200

const UNFAULTED: BlockPiece[] = [{ top: Infinity, base: -Infinity, hangingWalls: [] }]

export class FaultBlocks {
  readonly #faults: FaultSurface[]
  readonly #horizons: string[]

  /** `horizons` has the name by which the faults know each surface. */
  constructor(faults: Fault[], horizons: string[]) {
    this.#faults = FaultSurface.of(faults)
    this.#horizons = horizons
  }

  /** From the top down. */
  piecesAt(x: number, y: number): BlockPiece[] {
    const faults = this.#faults
    if (!faults.some((fault) => fault.shareAt(x, y) > 0)) return UNFAULTED
    const levels = faults.map((fault) => fault.levelAt(x, y)).filter(Number.isFinite)
    return pairs([Infinity, ...levels.sort((a, b) => b - a), -Infinity], (top, base) => {
      const middle = top === Infinity ? Math.max(base, -1e9) + 1 : (top + Math.max(base, top - 1)) / 2
      return { top, base, hangingWalls: this.#hangingWalls(x, y, middle) }
    })
  }

  /** How far a surface has risen in the block that lies in these hanging walls. */
  movementIn(hangingWalls: number[], x: number, y: number, surface: number): number {
    let total = 0
    for (const fault of hangingWalls) total += this.#faults[fault].movementAt(x, y, this.#horizons[surface])
    return total
  }

  movementAt(x: number, y: number, z: number, surface: number): number {
    return this.#faults.length > 0 ? this.movementIn(this.#hangingWalls(x, y, z), x, y, surface) : 0
  }

  /** The depths between which a hole is in one block for sure. A contact close to a fault may be the fault itself. */
  stretchesOf({ path }: Hole, runs: { from: number; to: number }[]): [from: number, to: number][] {
    const near = this.#faults.filter((fault) => fault.shareAt(path.collar[0], path.collar[1]) > 0)
    if (near.length === 0 || runs.length === 0) return [[-Infinity, Infinity]]
    const blockAt = (depth: number): string | undefined => {
      const point = positionAt(path, depth)
      return near.some((fault) => fault.passesThrough(...point)) ? undefined : this.#hangingWalls(...point).join()
    }
    const [first, last] = [runs[0].from, runs[runs.length - 1].to]
    const stretches: [number, number][] = []
    let before: string | undefined
    for (let step = 0; step <= STEPS; step++) {
      const depth = step === STEPS ? last : first + ((last - first) * step) / STEPS
      const block = blockAt(depth)
      if (block !== undefined && block === before) stretches[stretches.length - 1][1] = depth
      else if (block !== undefined) stretches.push([depth, depth])
      before = block
    }
    return stretches
  }

  #hangingWalls(x: number, y: number, z: number): number[] {
    return this.#faults.flatMap((fault, at) => (fault.shareAt(x, y) > 0 && fault.isInHangingWall(x, y, z) ? [at] : []))
  }
}
