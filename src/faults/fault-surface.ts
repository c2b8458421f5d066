// A fault in three dimensions: a line at one level, carried up and down at one dip, which moves its hanging wall.
import { greatest, least } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { RADIANS, type Point2 } from '../geometry/points.ts'
import { overallBearing, type PlaceOnLine } from '../geometry/polyline.ts'
import { LineFrame } from './line-frame.ts'

export const VERTICAL = 90
/** In standard errors of its place: how near a fault a contact may be the fault itself. */
export const ON_THE_FAULT = 2.5

/** Where a fault lies. */
export interface FaultShape {
  /** Its course at `level`. Past either end, the surface runs straight on. */
  line: Point2[]
  level: number
  /** In degrees, up to `VERTICAL`. */
  dip: number
  /** The side that it dips towards, and so its hanging wall: 1 on the right, looking along the line, -1 on the left. */
  side: 1 | -1
  /** One standard error of its place across the line, and of its strike and dip in degrees. */
  errors: { place: number; strike: number; dip: number }
}

/** How far the right-hand side drops, looking along the line; negative where the left side drops. */
export interface Throw {
  throw: number
  /** One standard error. */
  uncertainty: number
}

/** The mean throw along a fault on one horizon. It is 0 in the cover, and where nothing tells it. */
export interface HorizonThrow extends Throw {
  horizon: string
  /** The stratum whose top the horizon is, if any. */
  stratum: string | null
  /** A horizon whose picks cannot tell is `assumed` to move with those next to it. */
  source: 'measured' | 'assumed' | 'user'
  /** What its own picks give, whatever the user has said. */
  measured: Throw | null
}

/** The throw at a distance along a fault, and its standard error, as shares of the mean throw. */
export interface ProfilePoint {
  along: number
  share: number
  uncertainty: number
  /** Whether there are picks on both sides here. */
  isMeasured: boolean
}

/** A fault as it was accepted or drawn, before its throws are measured. One that was drawn may have no level or errors. */
export interface FaultSketch extends Omit<FaultShape, 'level' | 'errors'> {
  id: number
  name: string
  level: number | null
  errors: FaultShape['errors'] | null
  /** The horizons that had a trace along it. */
  tracedOn: string[]
  /** What the user has said: the youngest stratum that it cuts, and its throws by horizon. */
  givenStratum: string | null
  givenThrows: Map<string, number>
}

/** Plain data, so that it crosses threads and is stored with a model. */
export interface Fault extends FaultSketch, FaultShape {
  level: number
  errors: FaultShape['errors']
  /** Horizontal units in one vertical unit. */
  verticalScale: number
  /** From the highest down: every horizon with picks, and the top of every stratum. */
  throws: HorizonThrow[]
  /** From one end to the other. The share is 0 at a tip; where the fault leaves the data, it carries on. */
  profile: ProfilePoint[]
  /** From its lowest pick up to the base of its cover. */
  levels: [low: number, high: number]
  /** How far from the line the movement dies away. */
  reach: number
  /** The youngest stratum whose base it moves. Null without strata. */
  youngestStratum: string | null
  /** The faults at which it stops, by id, and whether it lies on the right of each. */
  endsAgainst: { id: number; isOnRight: boolean }[]
}

export function dipDirectionOfFault({ line, side }: Pick<FaultShape, 'line' | 'side'>): number {
  return (overallBearing(line) + 360 + 90 * side) % 360
}

/** How far to the right a fault lies for each unit that it goes down. */
export function leanOf({ dip, side }: Pick<FaultShape, 'dip' | 'side'>, verticalScale: number): number {
  return dip >= VERTICAL ? 0 : (side * verticalScale) / Math.tan(dip * RADIANS)
}

export function profileAt(profile: ProfilePoint[], along: number, key: 'share' | 'uncertainty' = 'share'): number {
  let next = 1
  while (next < profile.length - 1 && profile[next].along < along) next++
  const [before, after] = [profile[next - 1], profile[next]]
  return before[key] + (after[key] - before[key]) * clamp((along - before.along) / (after.along - before.along), 0, 1)
}

export function isMeasuredAt(profile: ProfilePoint[], along: number): boolean {
  const isWithin = along >= 0 && along <= profile[profile.length - 1].along
  return isWithin && least(profile, (point) => Math.abs(point.along - along))?.isMeasured === true
}

/** The largest that is measured or given. Nothing where the throw is not measurable. */
export function mainThrowOf({ throws }: Pick<Fault, 'throws'>): HorizonThrow | undefined {
  const moved = throws.filter((entry) => entry.throw !== 0)
  const known = moved.filter(({ source }) => source !== 'assumed')
  return greatest(known.length > 0 ? known : moved, (entry) => Math.abs(entry.throw))
}

/** A horizon's throw at a distance along the fault. */
export function throwAt(horizon: Throw, profile: ProfilePoint[], along: number): Throw {
  const share = profileAt(profile, along)
  const uncertainty = Math.max(
    share * horizon.uncertainty,
    Math.abs(horizon.throw) * profileAt(profile, along, 'uncertainty'),
  )
  return { throw: share * horizon.throw, uncertainty }
}

/** Answers for one fault at any place. Questions about one (x, y) in a row cost little more than one. */
export class FaultSurface {
  readonly fault: Fault
  readonly frame: LineFrame
  readonly #lean: number
  readonly #throws: Map<string, number>
  #bounds: { surface: FaultSurface; isOnRight: boolean }[] = []
  #place = { x: NaN, y: NaN, along: 0, offset: 0 }

  private constructor(fault: Fault) {
    this.fault = fault
    this.frame = new LineFrame(fault.line)
    this.#lean = leanOf(fault, fault.verticalScale)
    this.#throws = new Map([
      ...fault.throws.flatMap(({ stratum, throw: drop }) => (stratum === null ? [] : [[stratum, drop] as const])),
      ...fault.throws.map(({ horizon, throw: drop }) => [horizon, drop] as const),
    ])
  }

  /** Together, since one may end against another. */
  static of(faults: Fault[]): FaultSurface[] {
    const surfaces = new Map(faults.map((fault) => [fault.id, new FaultSurface(fault)]))
    for (const own of surfaces.values()) {
      own.#bounds = own.fault.endsAgainst.flatMap(({ id, isOnRight }) => {
        const surface = surfaces.get(id)
        return surface ? { surface, isOnRight } : []
      })
    }
    return [...surfaces.values()]
  }

  locate(x: number, y: number): PlaceOnLine {
    if (x !== this.#place.x || y !== this.#place.y) this.#place = { x, y, ...this.frame.locate(x, y) }
    return this.#place
  }

  /** The elevation of the surface, with the hanging wall above it. For a vertical fault, -Infinity or Infinity. */
  levelAt(x: number, y: number): number {
    const { offset } = this.locate(x, y)
    if (this.#lean !== 0) return this.fault.level - offset / this.#lean
    return offset * this.fault.side > 0 ? -Infinity : Infinity
  }

  /** How far to the right of the surface a point lies, measured level. */
  offsetOf(x: number, y: number, z: number): number {
    return this.locate(x, y).offset - this.#lean * (this.fault.level - z)
  }

  /** The point of the surface at this distance along it and this elevation. */
  pointAt(along: number, z: number): Point2 {
    return this.frame.pointAt(along, this.#lean * (this.fault.level - z))
  }

  /** Whether a point lies on this fault's side of all those that it ends against. */
  reaches(x: number, y: number, z: number): boolean {
    return this.#bounds.every(({ surface, isOnRight }) => surface.offsetOf(x, y, z) > 0 === isOnRight)
  }

  /** Whether a point of the surface is part of the fault: along its line, or beyond an end where it still moves the ground. */
  isAt(x: number, y: number, z: number): boolean {
    const { along } = this.locate(x, y)
    const isAlong = Math.abs(2 * along - this.frame.length) <= this.frame.length * (1 + 1e-9)
    return (
      (isAlong || Math.abs(this.movementAt(x, y)) > 0.1 * Math.abs(this.fault.throws.at(-1)?.throw ?? 0)) &&
      this.reaches(x, y, z)
    )
  }

  /** Whether the fault has moved this point. The answer changes only at `levelAt` of this fault or of another. */
  isInHangingWall(x: number, y: number, z: number): boolean {
    return z > this.levelAt(x, y) && this.reaches(x, y, z)
  }

  /** Whether a logged contact may be the fault itself, and so no level of any horizon. */
  passesThrough(x: number, y: number, z: number): boolean {
    const isNear = Math.abs(this.offsetOf(x, y, z)) < ON_THE_FAULT * this.fault.errors.place
    return this.#lean !== 0 && isNear && this.shareAt(x, y) > 0 && this.reaches(x, y, z)
  }

  /** The share of the mean throw by which the hanging wall has moved here. It is continuous. */
  shareAt(x: number, y: number): number {
    const { along, offset } = this.locate(x, y)
    const beyond = Math.max(0, -along, along - this.frame.length)
    const left = 1 - (offset * offset + beyond * beyond) / this.fault.reach ** 2
    return left > 0 ? left * left * profileAt(this.fault.profile, along) : 0
  }

  /**
   * How far the hanging wall has risen here, negative for down, on a horizon or on the top of a stratum. With no name,
   * or one that is not known, it is that of the deepest.
   */
  movementAt(x: number, y: number, horizonOrStratum = ''): number {
    const drop = this.#throws.get(horizonOrStratum) ?? this.fault.throws.at(-1)?.throw ?? 0
    return drop && -this.fault.side * drop * this.shareAt(x, y)
  }
}
