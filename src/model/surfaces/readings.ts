// What the holes and picks say of each surface. Surface k is the base of stratum k - 1 of the succession. Younger ground
// cuts older, so where that stratum is absent its base is only known to lie higher.
import { pairs } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { remembered } from '../../common/remembered.ts'
import type { Point3 } from '../../geometry/points.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import { IN_HOLE_METRES } from '../doubtful-logs.ts'
import type { ModelInputs } from '../inputs.ts'
import type { Succession } from './succession.ts'
import type { Unfaulting } from './unfaulting.ts'

/** A place on the map where something is known. A vertical hole is one site. */
export interface DataSite {
  x: number
  y: number
  /** Whether only a control point is there. */
  isControl: boolean
}

/** The level of a surface with the faults undone, or bounds on it. */
export interface SurfaceReading {
  site: number
  low: number
  high: number
  /** Where the stratum above is absent and the log shows the contact, at `low`. */
  isContact: boolean
  /** One standard deviation; 0 for a fact. */
  error: number
  /** How far the faults have raised the surface there. */
  moved?: number
  /** For a control that is not the user's own, but follows from one on a conformable surface. */
  isCarried?: boolean
}

/** A stretch of a hole in one stratum. */
export interface LoggedRun {
  stratum: string
  from: number
  to: number
}

/** Logs are often rounded so that one interval ends a hair above the next. */
const SEAM_METRES = 0.051

export function runsOf({ intervals }: Hole, metre: number): LoggedRun[] {
  const runs: LoggedRun[] = []
  for (const { stratum, from, to } of intervals) {
    const last = runs.at(-1)
    if (stratum === null || to <= Math.max(from, last?.to ?? from)) continue
    const touches = last !== undefined && from - last.to < SEAM_METRES * metre
    if (touches) last.to = stratum === last.stratum ? to : Math.max(from, last.from)
    if (!touches || stratum !== last.stratum) runs.push({ stratum, from, to })
  }
  return runs.filter(({ from, to }) => to > from)
}

/** The runs that leave the least length out of order. The rest are lenses. */
export function runsInOrder(runs: LoggedRun[], rankOf: (stratum: string) => number): LoggedRun[] {
  const ranks = runs.map(({ stratum }) => rankOf(stratum))
  const [lengths, before] = [runs.map(({ from, to }) => to - from), runs.map(() => -1)]
  let best = -1
  runs.forEach(({ from, to }, at) => {
    for (let other = 0; other < at; other++) {
      if (ranks[other] <= ranks[at] && lengths[other] + to - from >= lengths[at])
        [lengths[at], before[at]] = [lengths[other] + to - from, other]
    }
    if (best < 0 || lengths[at] >= lengths[best]) best = at
  })
  const kept: LoggedRun[] = []
  for (let at = best; at >= 0; at = before[at]) kept.unshift(runs[at])
  return kept
}

export class Readings {
  readonly sites: DataSite[] = []
  /** For each surface, by site. The first, for the ground, stays empty. */
  readonly ofSurface: Map<number, SurfaceReading>[]
  readonly #controls: Map<number, SurfaceReading>[]
  readonly #siteAt = new Map<string, number>()
  readonly #succession: Succession
  readonly #faults: Unfaulting
  readonly #metre: number
  readonly #across: number

  constructor(succession: Succession, faults: Unfaulting, { metre, verticalScale }: ModelInputs) {
    this.ofSurface = succession.strata.map(() => new Map())
    this.#controls = succession.strata.map(() => new Map())
    this.#succession = succession
    this.#faults = faults
    this.#metre = metre
    this.#across = IN_HOLE_METRES * metre * verticalScale
  }

  siteOf(x: number, y: number, isControl = false): number {
    const key = `${Math.round(x / this.#across)} ${Math.round(y / this.#across)}`
    return remembered(this.#siteAt, key, () => this.sites.push({ x, y, isControl }) - 1)
  }

  /** The level of a point on a surface once the faults are undone. */
  restored([x, y, z]: Point3, surface: number): number {
    return z - this.#faults.movementAt(x, y, z, surface)
  }

  /** Notes a control, unless a hole there has the last word. A level takes the place of a bound. */
  control(surface: number, x: number, y: number, low: number, high: number, error: number, isCarried = false): void {
    const site = this.siteOf(x, y, true)
    const known = this.#controls[surface].get(site)
    if (this.ofSurface[surface].has(site) || (known && (isValue(known) || low !== high))) return
    this.#controls[surface].set(site, { site, low, high, isContact: false, error, isCarried })
  }

  controlsOf(surface: number): SurfaceReading[] {
    return [...this.#controls[surface].values()]
  }

  /** The surface passes through the point, or above or below it. What was known of the site before has the last word. */
  note(surface: number, [x, y, z]: Point3, lies: 'at' | 'above' | 'below' | 'cut', error = 0): void {
    if (surface < 1 || surface >= this.ofSurface.length) return
    const site = this.siteOf(x, y)
    const level = this.restored([x, y, z], surface)
    const [low, high] = [lies === 'below' ? -Infinity : level, lies === 'at' || lies === 'below' ? level : Infinity]
    const known = this.ofSurface[surface].get(site)
    if (!known)
      return void this.ofSurface[surface].set(site, {
        site,
        low,
        high,
        isContact: lies === 'cut',
        error,
        moved: z - level,
      })
    if (known.low === known.high || (error > known.error && (low > known.high || high < known.low))) return
    if (low === high) Object.assign(known, { low, high, isContact: false, error, moved: z - level })
    else if (low <= known.high && high >= known.low)
      Object.assign(known, { low: Math.max(low, known.low), high: Math.min(high, known.high) })
  }

  /** The top of stratum `rank` is here, so all the surfaces before it are higher. */
  addTop(rank: number, point: Point3, error = 0): void {
    this.note(rank, point, 'at', error)
    for (let surface = 1; surface < rank; surface++) this.note(surface, point, 'above', error)
  }

  addHole(hole: Hole): void {
    const runs = runsOf(hole, this.#metre)
    for (const [from, to] of this.#faults.stretchesOf(hole, runs)) {
      const within = runs.map((run) => ({ ...run, from: Math.max(run.from, from), to: Math.min(run.to, to) }))
      this.#addRuns(
        hole,
        within.filter((run) => run.to > run.from),
      )
    }
  }

  #addRuns({ path }: Hole, runs: LoggedRun[]): void {
    const { rankOf, isBody } = this.#succession
    const ordered = runsInOrder(
      runs.filter(({ stratum }) => !isBody(stratum)),
      rankOf,
    )
    // An intrusion shows that the hole has left the strata that are younger than it.
    const isInPlace = (body: LoggedRun): boolean =>
      !ordered.some((run) => run.from > body.from && rankOf(run.stratum) < rankOf(body.stratum))
    const kept = runs.filter((run) => (isBody(run.stratum) ? isInPlace(run) : ordered.includes(run)))
    let reached = 0
    let upper: LoggedRun | undefined
    for (const [before, run] of pairs([undefined, ...kept])) {
      const rank = rankOf((run as LoggedRun).stratum)
      const start = positionAt(path, (run as LoggedRun).from)
      const isSeen = before ? before.to === run?.from && before === upper : run === runs[0] && run?.from === 0
      const own = upper ? rankOf(upper.stratum) + 1 : 0
      if (upper && rank >= own && own > reached)
        this.note(own, isSeen ? start : positionAt(path, upper.to), isSeen ? 'at' : 'below')
      for (let surface = reached + 1; surface <= rank; surface++) this.note(surface, start, isSeen ? 'cut' : 'above')
      reached = Math.max(reached, rank)
      if (!isBody((run as LoggedRun).stratum)) upper = run
    }
    if (upper && rankOf(upper.stratum) === reached) this.note(reached + 1, positionAt(path, upper.to), 'below')
  }
}
