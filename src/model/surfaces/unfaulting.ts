// Undoes the faults at what the holes logged.
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { FaultSurface, ON_THE_FAULT, type Fault } from '../../faults/fault-surface.ts'

/** A hole is tried against the faults at this many depths. */
const STEPS = 200

export class Unfaulting {
  readonly #faults: FaultSurface[]
  /** For each fault, its mean movement of each surface. */
  readonly #rises: number[][]

  /** `horizons` has the name by which the faults know each surface. */
  constructor(faults: Fault[], horizons: string[]) {
    this.#faults = FaultSurface.of(faults)
    this.#rises = this.#faults.map((fault) => horizons.map((horizon) => fault.riseOf(horizon)))
  }

  /** How far a surface has risen in the block that a point lies in. */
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
    const crossed = new Set(this.#faults.filter(mayCross).map(({ fault }) => fault.id))
    if (runs.length === 0 || crossed.size === 0) return [[-Infinity, Infinity]]
    const near = this.#faults.filter(({ fault }) => [fault, ...fault.endsAgainst].some(({ id }) => crossed.has(id)))
    const first = runs[0].from
    const stretches: [number, number][] = []
    const wasHanging = near.map(() => false)
    for (let step = 0, wasClear = false; step <= STEPS; step++) {
      const depth = step === STEPS ? last : first + ((last - first) * step) / STEPS
      const [east, north, level] = positionAt(path, depth)
      let isClear = true
      let isSameBlock: boolean = wasClear
      for (let at = 0; at < near.length; at++) {
        const isHanging = near[at].isInHangingWall(east, north, level) && near[at].shareAt(east, north) > 0
        isClear &&= !near[at].passesThrough(east, north, level)
        isSameBlock &&= isHanging === wasHanging[at]
        wasHanging[at] = isHanging
      }
      if (isClear && isSameBlock) stretches[stretches.length - 1][1] = depth
      else if (isClear) stretches.push([depth, depth])
      wasClear = isClear
    }
    return stretches
  }
}
