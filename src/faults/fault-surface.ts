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

/** The point of a profile that comes after a place. */
function pointAfter(profile: ProfilePoint[], along: number): number {
  let next = 1
  while (next < profile.length - 1 && profile[next].along < along) next++
  return next
}

function partOfTheWay(profile: ProfilePoint[], next: number, along: number): number {
  return clamp((along - profile[next - 1].along) / (profile[next].along - profile[next - 1].along), 0, 1)
}

export function profileAt(profile: ProfilePoint[], along: number, key: 'share' | 'uncertainty' = 'share'): number {
  const next = pointAfter(profile, along)
  return profile[next - 1][key] + (profile[next][key] - profile[next - 1][key]) * partOfTheWay(profile, next, along)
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

/** How an equally likely fault differs from the fitted one. */
export interface FaultVariation {
  /** It lies farther right by `shift`, by `bow` at its ends and as far left in the middle, and by `slant` a unit along. */
  shift: number
  bow: number
  slant: number
  dip: number
  /** Every throw is out by this many of its standard errors. */
  throwScore: number
  /** In place of the profile's. */
  shares: number[]
}

/** What all the variations of a fault need to know of a place. */
export interface FaultPlace extends PlaceOnLine {
  x: number
  y: number
  /** From 1 at the line to 0 at its reach. */
  fade: number
  /** The next point of the profile, and how far the place is on the way to it. */
  next: number
  part: number
}

/** Answers for one fault at any place. Questions about one (x, y) in a row cost little more than one. */
export class FaultSurface {
  readonly fault: Fault
  readonly frame: LineFrame
  readonly variation: FaultVariation
  readonly lean: number
  /** Variations share it with the fitted surface. */
  readonly #place: FaultPlace
  #bounds: { surface: FaultSurface; isOnRight: boolean }[] = []

  private constructor(fault: Fault, fitted?: FaultSurface, variation?: FaultVariation) {
    const { line, dip, side, profile, verticalScale } = fault
    this.fault = fault
    this.frame = fitted?.frame ?? new LineFrame(line)
    this.#place = fitted ? fitted.#place : { x: NaN, y: NaN, along: 0.5, offset: 0.5, fade: 0.5, next: 1, part: 0.5 }
    this.variation = variation ?? {
      shift: 0,
      bow: 0,
      slant: 0,
      dip,
      throwScore: 0,
      shares: profile.map(({ share }) => share),
    }
    this.lean = leanOf({ dip: this.variation.dip, side }, verticalScale)
  }

  /** Together, since one may end against another. */
  static of(faults: Fault[]): FaultSurface[] {
    return FaultSurface.#joined(faults.map((fault) => new FaultSurface(fault)))
  }

  static varied(fitted: FaultSurface[], variations: FaultVariation[]): FaultSurface[] {
    return FaultSurface.#joined(fitted.map((surface, at) => new FaultSurface(surface.fault, surface, variations[at])))
  }

  static #joined(surfaces: FaultSurface[]): FaultSurface[] {
    for (const own of surfaces) {
      own.#bounds = own.fault.endsAgainst.flatMap(({ id, isOnRight }) => {
        const surface = surfaces.find(({ fault }) => fault.id === id)
        return surface ? { surface, isOnRight } : []
      })
    }
    return surfaces
  }

  /** From the fitted line. It holds until another place is asked about. */
  locate(x: number, y: number): Readonly<FaultPlace> {
    const place = this.#place
    if (x === place.x && y === place.y) return place
    const { profile, reach } = this.fault
    const { along, offset } = this.frame.locate(x, y, place)
    const beyond = along - clamp(along, 0, this.frame.length)
    place.x = x
    place.y = y
    place.fade = Math.max(0, 1 - (offset * offset + beyond * beyond) / (reach * reach)) ** 2
    place.next = pointAfter(profile, along)
    place.part = partOfTheWay(profile, place.next, along)
    return place
  }

  /** The elevation of the surface, with the hanging wall above it. For a vertical fault, -Infinity or Infinity. */
  levelAt(x: number, y: number): number {
    const offset = this.offsetOf(x, y, this.fault.level)
    if (this.lean !== 0) return this.fault.level - offset / this.lean
    return offset * this.fault.side > 0 ? -Infinity : Infinity
  }

  /** How far to the right of the surface a point lies, measured level. */
  offsetOf(x: number, y: number, z: number): number {
    const { along, offset } = this.locate(x, y)
    const { shift, bow, slant } = this.variation
    const { length } = this.frame
    const bowed = bow && bow * Math.cos(2 * Math.PI * clamp(along / length, 0, 1))
    return offset - shift - bowed - slant * (along - length / 2) - this.lean * (this.fault.level - z)
  }

  /** The point of the fitted surface at this distance along it and this elevation. */
  pointAt(along: number, z: number): Point2 {
    return this.frame.pointAt(along, this.lean * (this.fault.level - z))
  }

  /** Whether a point lies on this fault's side of all those that it ends against. */
  reaches(x: number, y: number, z: number): boolean {
    for (const { surface, isOnRight } of this.#bounds) if (surface.offsetOf(x, y, z) > 0 !== isOnRight) return false
    return true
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
    return this.lean !== 0 && isNear && this.shareAt(x, y) > 0 && this.reaches(x, y, z)
  }

  /** The share of the mean throw by which the hanging wall has moved here. It is continuous. */
  shareAt(x: number, y: number): number {
    const { fade, next, part } = this.locate(x, y)
    const { shares } = this.variation
    return fade * (shares[next - 1] * (1 - part) + shares[next] * part)
  }

  /**
   * How far the hanging wall has risen on average, negative for down, on a horizon or on the top of a stratum. With no
   * name, or one that is not known, it is that of the deepest.
   */
  riseOf(horizonOrStratum = ''): number {
    const { throws, side } = this.fault
    const found =
      throws.findLast(({ horizon }) => horizon === horizonOrStratum) ??
      throws.findLast(({ stratum }) => stratum === horizonOrStratum) ??
      throws.at(-1)
    return found?.throw ? -side * (found.throw + this.variation.throwScore * found.uncertainty) : 0
  }

  /** The same at one place. */
  movementAt(x: number, y: number, horizonOrStratum?: string): number {
    const rise = this.riseOf(horizonOrStratum)
    return rise && rise * this.shareAt(x, y)
  }
}
