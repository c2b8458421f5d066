import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { unitCount } from '../classes.ts'
import { countBelow, type PointColumn } from '../column.ts'
import { IN_HOLE_METRES } from '../doubtful-logs.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { Features } from './features.ts'
import type { NeighbourStages } from './fit.ts'

/** A bed holds its top and not its base, however the levels were rounded. */
const ROUNDING = 1e-7

/** The same along an inclined bed, as a share of its length. */
const SLIP = 1e-4

/** The highest logged level of the holes on a spot; minus infinity where there is none. */
export function topOfLogs({ logs, metreAcross }: NeighbourStages): (x: number, y: number) => number {
  const nearest = new NearestSweep(logs.x, logs.y, 4)
  return (x, y) => {
    const segments = nearest.points.subarray(0, nearest.find(x, y))
    const onSpot = segments.filter((_, at) => nearest.distances[at] <= IN_HOLE_METRES * metreAcross)
    return Math.max(...Array.from(onSpot, (segment) => logs.top[logs.starts[segment]]))
  }
}

interface Claim {
  label: number
  /** 1 in the hole, falling to 0 at the distance from which the calibrated probabilities take over. */
  strength: number
}

/** Gives a logged point, and a cell that a hole passes through, what was logged there. Logs that differ share it. */
export class LogHonourer {
  readonly #stages: NeighbourStages
  readonly #buffer: ColumnBuffer
  readonly #features: Features
  readonly #joint: Float64Array
  readonly #claims = new Map<number, Claim[]>()

  constructor(stages: NeighbourStages, buffer: ColumnBuffer, features: Features) {
    this.#stages = stages
    this.#buffer = buffer
    this.#features = features
    this.#joint = new Float64Array(buffer.table.classes.length)
  }

  /** Rewrites the buffer's two stages from its joint probabilities. Returns whether any log is close enough. */
  honour(column: PointColumn, keepsUnits = false): boolean {
    const { logs, tried, metreAcross } = this.#stages
    const { near, separations } = this.#features
    const least = IN_HOLE_METRES * metreAcross
    const half = [Math.max(least, column.halfCell?.[0] ?? 0), Math.max(least, column.halfCell?.[1] ?? 0)]
    this.#claims.clear()
    for (let at = 0; at < near.count; at++) {
      const segment = near.segments[at]
      const halo = separations[at] > 0.5 ? 0 : tried[0] / 2
      if (near.distances[at] - logs.stray[segment] > Math.max(halo, half[0] + half[1])) continue
      for (let bed = logs.starts[segment]; bed < logs.starts[segment + 1]; bed++)
        this.#claim(column, segment, bed, half, halo)
    }
    for (const [row, claims] of this.#claims) this.#settle(row, claims, keepsUnits)
    return this.#claims.size > 0
  }

  #claim({ x, y, levels }: PointColumn, segment: number, bed: number, half: number[], halo: number): void {
    const { logs, metre } = this.#stages
    const [topEast = 0, topNorth = 0, baseEast = 0, baseNorth = 0] = logs.offsets.subarray(4 * bed, 4 * bed + 4)
    // In these units the point or cell is a cube, two wide.
    const tall = IN_HOLE_METRES * metre
    const along = [
      (baseEast - topEast) / half[0],
      (baseNorth - topNorth) / half[1],
      (logs.base[bed] - logs.top[bed]) / tall,
    ]
    const slip = along[0] === 0 && along[1] === 0 ? 0 : SLIP
    const east = (x - logs.x[segment] - topEast) / half[0]
    const north = (y - logs.y[segment] - topNorth) / half[1]
    for (let row = countBelow(levels, logs.base[bed] - tall); levels[row] <= logs.top[bed] + tall; row++) {
      const up = (levels[row] - ROUNDING - logs.top[bed]) / tall
      const share =
        (east * along[0] + north * along[1] + up * along[2]) / (along[0] ** 2 + along[1] ** 2 + along[2] ** 2)
      if (!(share + slip >= 0 && share + slip < 1) || Math.abs(up - share * along[2]) > 1) continue
      const [offEast, offNorth] = [east - share * along[0], north - share * along[1]]
      const closeness = 1 - Math.hypot(offEast * half[0], offNorth * half[1]) / halo
      const isInside = Math.abs(offEast) <= 1 && Math.abs(offNorth) <= 1
      if (!isInside && !(closeness > 0)) continue
      const claim = { label: logs.label[bed], strength: isInside ? 1 : closeness ** 2 }
      this.#claims.set(row, [...(this.#claims.get(row) ?? []), claim])
    }
  }

  #settle(row: number, all: Claim[], keepsUnits: boolean): void {
    const { table, capacity, joint, units, within } = this.#buffer
    const strongest = Math.max(...all.map(({ strength }) => strength))
    const claims = strongest < 1 ? all : all.filter(({ strength }) => strength === 1)
    const total = claims.reduce((sum, { strength }) => sum + strength, 0)
    const settled = this.#joint
    for (let rock = 0; rock < settled.length; rock++) settled[rock] = (1 - strongest) * joint[rock * capacity + row]
    // Where a log leaves a label blank, the other logs there and then the model choose among the classes that fit.
    const fitsOf = ({ label }: Claim): number[] => this.#stages.logs.labels[label].compatible
    const logged = claims
      .map(fitsOf)
      .filter(({ length }) => length === 1)
      .flat()
    for (const claim of claims) {
      const odds = fitsOf(claim).map((rock) =>
        logged.includes(rock) ? 1e6 : joint[rock * capacity + row] + 1e-6 * table.shares[rock],
      )
      const scale = (strongest * claim.strength) / total / odds.reduce((sum, chance) => sum + chance)
      fitsOf(claim).forEach((rock, at) => (settled[rock] += scale * odds[at]))
    }
    for (let unit = 0; unit < unitCount(table); unit++) {
      let sum = 0
      for (let rock = table.starts[unit]; rock < table.starts[unit + 1]; rock++)
        sum += within[rock * capacity + row] = settled[rock]
      if (!keepsUnits) units[unit * capacity + row] = sum
    }
  }
}
