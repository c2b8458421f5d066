// A fault in three dimensions: a line at one level, carried up and down at one dip, which moves its hanging wall.
import { bisectRight, greatest, least } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import type { Random } from '../common/random.ts'
import { movedOn, RADIANS, type Point2, type Point3 } from '../geometry/points.ts'
import { distancesAlong, lineLength, overallBearing, pointAlong, type PlaceOnLine } from '../geometry/polyline.ts'
import { extentOfLines, type Extent } from '../layers/extent.ts'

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

/** Measures places from a line whose ends run straight on. Unlike that of the nearest point, `along` never jumps. */
export class LineFrame {
  readonly length: number
  /** Of each leg: its start, its direction, its length and the distance along the line of its start. */
  readonly #legs: Float64Array
  readonly #starts: number[]
  readonly #extent: Extent

  constructor(line: Point2[]) {
    const distances = distancesAlong(line)
    const legs = line.slice(1).flatMap(([x, y], at) => {
      const [[x0, y0], length] = [line[at], distances[at + 1] - distances[at]]
      return length > 0 ? [[x0, y0, (x - x0) / length, (y - y0) / length, length, distances[at]]] : []
    })
    this.length = distances[line.length - 1]
    this.#legs = Float64Array.from(legs.flat())
    this.#extent = extentOfLines([line])
    this.#starts = legs.map((leg) => leg[5])
  }

  /** A quick test, which may pass places that are farther. */
  mayLieWithin(x: number, y: number, reach: number): boolean {
    const extent = this.#extent
    return x > extent[0] - reach && y > extent[1] - reach && x < extent[2] + reach && y < extent[3] + reach
  }

  locate(x: number, y: number): PlaceOnLine {
    const legs = this.#legs
    const last = legs.length - 6
    let [nearest, side, weights, sum] = [Infinity, 0, 0, 0]
    for (let at = 0; at <= last; at += 6) {
      const east = x - legs[at]
      const north = y - legs[at + 1]
      const ahead = east * legs[at + 2] + north * legs[at + 3]
      const aside = east * legs[at + 3] - north * legs[at + 2]
      const within = clamp(ahead, 0, legs[at + 4])
      const squared = (ahead - within) * (ahead - within) + aside * aside
      const beyond = (at === 0 && ahead < 0) || (at === last && ahead > within)
      // At a corner two legs are as near, and the one that the place lies squarely beside gives the side.
      const rank = squared - 1e-9 * aside * aside
      if (rank < nearest) [nearest, side] = [rank, beyond ? aside : Math.sign(aside) * Math.sqrt(squared)]
      const weight = 1 / (1e-30 + squared * squared * squared * squared)
      weights += weight
      sum += weight * (legs[at + 5] + ahead)
    }
    return { along: sum / weights, offset: side }
  }

  pointAt(along: number, offset = 0): Point2 {
    const at = 6 * Math.max(0, bisectRight(this.#starts, along) - 1)
    const [x, y, east, north, , start] = this.#legs.subarray(at, at + 6)
    return [x + (along - start) * east + offset * north, y + (along - start) * north - offset * east]
  }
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

const BENDS = 8
const TRIES = 5

function varyShape(fault: Fault, draws: number[], size: number): Fault {
  const { line, dip, side, errors } = fault
  const [shift, turn, bow, tilt] = draws.map((draw) => size * draw)
  const [length, right] = [lineLength(line), overallBearing(line) + 90]
  const slant = Math.tan(clamp(turn * errors.strike, -60, 60) * RADIANS)
  const points =
    line.length > BENDS ? line : Array.from({ length: BENDS + 1 }, (_, at) => pointAlong(line, (at * length) / BENDS))
  const moved = distancesAlong(points).map((along, at) => {
    const swing = 0.8 * shift + 0.6 * bow * Math.cos((2 * Math.PI * along) / length)
    return movedOn(points[at], right, errors.place * swing + slant * (along - length / 2))
  })
  const stretch = lineLength(moved) / length
  const profile = fault.profile.map((point) => ({ ...point, along: point.along * stretch }))
  const varied = dip < VERTICAL ? clamp(dip + tilt * errors.dip, dip / 2, (dip + 3 * VERTICAL) / 4) : dip
  return { ...fault, line: moved, profile, side, dip: varied }
}

/** An equally likely fault, for a realisation. Its place varies only as far as leaves each contact on its own side. */
export function varyFault(fault: Fault, random: Random, contacts: Point3[] = []): Fault {
  const [overall, ...draws] = Array.from({ length: 5 }, () => random.normal())
  const thrown: Fault = {
    ...fault,
    throws: fault.throws.map((entry) => ({
      ...entry,
      throw: entry.throw && entry.throw + overall * entry.uncertainty,
    })),
    profile: fault.profile.map((point) => ({
      ...point,
      share: point.share && Math.max(0, point.share + (random.normal() * point.uncertainty) / Math.SQRT2),
    })),
  }
  const [own] = FaultSurface.of([fault])
  const sided = contacts.filter((contact) => own.shareAt(contact[0], contact[1]) > 0 && !own.passesThrough(...contact))
  const sides = sided.map((contact) => own.offsetOf(...contact) > 0)
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const [varied] = FaultSurface.of([varyShape(thrown, draws, 0.6 ** attempt)])
    if (sided.every((contact, at) => varied.offsetOf(...contact) > 0 === sides[at])) return varied.fault
  }
  return thrown
}
