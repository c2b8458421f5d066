// The one estimate of throw. With a fault's place fixed, its throw is a drift term of the kriging: one size for each
// surface that it cuts, times one profile along it. Both are random walks, as rough as the picks make likely.
import { greatest, mean, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { ProfilePoint } from '../fault-surface.ts'
import type { Course } from './contrasts.ts'
import { chooseCut, CLEAR, gainOf, responseOf, type CutHint } from './cut.ts'
import { costOf, scaleOf, trustOf } from './likelihood.ts'
import { RandomWalk } from './random-walk.ts'
import type { PartedContrast, Zone } from './zone.ts'

/** In pick spacings. */
const BETWEEN_POINTS = 2
const MOST_POINTS = 40
/** As shares of the throw: how much it may change from one point to the next, and from one surface to the next. */
const [ALONG_STEPS, DOWN_STEPS] = [
  [0.03, 0.15, 0.4],
  [0.02, 0.12, 0.35],
]
/** Real ground is no Gaussian field, so errors are widened until they cover the throws of synthetic sites. */
const WIDENING = 1.7
/** Of the throw. No fault is as even as its profile. */
const LEAST_ERROR = 0.02
/** The ground beside a fault is never taken as much smoother than the rest. */
const LEAST_SCALE = 0.85

export interface SurfaceThrow {
  /** The mean drop of the right side; 0 where the surface is not cut. */
  throw: number
  uncertainty: number
  isCut: boolean
  /** Whether its own picks tell if it is cut. */
  isMeasured: boolean
}

export interface ThrowFit {
  /** For each surface of the table. */
  throws: SurfaceThrow[]
  /** Evenly spaced, from one end to the other. */
  profile: ProfilePoint[]
  /** The log-likelihood against no fault. */
  evidence: number
  /** That of a sharp step, where a ramp fits better. A fold makes a ramp too. */
  sharpEvidence?: number
  /** How much rougher the ground is beside the fault than the kriging expects. */
  scale: number
}

/** In points of the profile, and always short of the last. */
function positionIn(profile: ProfilePoint[], along: number): number {
  return clamp(along / profile[1].along, 0, profile.length - 1.000001)
}

export function shareAlong(profile: ProfilePoint[], along: number): number {
  const position = positionIn(profile, along)
  const point = position | 0
  return profile[point].share + (position - point) * (profile[point + 1].share - profile[point].share)
}

export function stepOf(contrast: PartedContrast, throws: ArrayLike<number>, profile: ProfilePoint[]): number {
  return responseOf(contrast, throws) * shareAlong(profile, contrast.along)
}

export function fitThrow(zone: Zone, parted: PartedContrast[], hint: CutHint = {}): ThrowFit {
  const { length } = zone.frame
  const count = clamp(Math.round(length / (BETWEEN_POINTS * zone.spacing)), 1, MOST_POINTS) + 1
  let profile = range(count).map((at) => ({
    along: (at * length) / (count - 1),
    share: 1,
    uncertainty: 0,
    isMeasured: false,
  }))
  let { throws, size, error } = hint.start
    ? { throws: hint.start, size: greatest(hint.start, (drop) => Math.abs(drop)) ?? 0, error: 0 }
    : chooseCut(zone, parted, hint, 1)
  let [errors, scale, spread] = [throws.map(() => 0), 1, 0]
  const residualOf = (contrast: PartedContrast): number => contrast.value - stepOf(contrast, throws, profile)
  const profiled = (): PartedContrast[] =>
    parted.map((contrast) => {
      const share = shareAlong(profile, contrast.along)
      const { pick, along, value, surface, response, surfaceAbove, responseAbove } = contrast
      return {
        pick,
        along,
        value,
        surface,
        response: share * response,
        surfaceAbove,
        responseAbove: share * responseAbove,
      }
    })
  const trustIn = (contrast: PartedContrast): number => trustOf(residualOf(contrast) / scale) / (scale * scale)
  for (let round = 0; round < (hint.isEven ? 3 : 4) && size !== 0; round++) {
    const moved = parted.filter((contrast) => responseOf(contrast, throws) !== 0)
    scale = Math.max(
      LEAST_SCALE,
      Math.sqrt((moved.length * scaleOf(moved.map(residualOf)) ** 2 + 8) / (moved.length + 8)),
    )
    const walkAlong = new RandomWalk(count, 1)
    for (const contrast of moved) {
      const position = positionIn(profile, contrast.along)
      const [point, response] = [position | 0, responseOf(contrast, throws)]
      const next = (position - point) * response
      walkAlong.add(point, response - next, point + 1, next, contrast.value, trustIn(contrast))
    }
    const along = walkAlong.fit(ALONG_STEPS, 1)
    const shares = along.values.map((share) => Math.max(0, share))
    // Against the throw that there is. Against a mean that only a well-drilled tip gave, the rest would never count.
    const isMeasured = along.information.map(
      (information, at) => information * Math.max(shares[at], mean(shares) || 1) ** 2 > 2,
    )
    const usual = mean(shares, (share, at) => (isMeasured[at] ? share : undefined)) || mean(shares) || 1
    profile = profile.map((point, at) => ({
      ...point,
      share: shares[at] / usual,
      uncertainty: (WIDENING * along.errors[at]) / usual,
      isMeasured: isMeasured[at],
    }))
    // What is not known of the profile is not known of its mean either.
    spread =
      (mean(profile, (point) => (point.isMeasured ? point.uncertainty : undefined)) ?? 0) /
      Math.sqrt(sum(isMeasured, Number) || 1)
    ;[throws, size] = [throws.map((drop) => drop * usual), size * usual]
    if (round === 1) ({ throws, size, error } = chooseCut(zone, profiled(), hint, scale))
    const cut = range(throws.length).filter((at) => throws[at] !== 0)
    if (cut.length === 0) break
    const walkDown = new RandomWalk(cut.length, size)
    const unknowns = throws.map((_, at) => cut.indexOf(at))
    for (const contrast of parted) {
      const [own, above] = [unknowns[contrast.surface], unknowns[contrast.surfaceAbove]]
      const share = shareAlong(profile, contrast.along)
      const [a, b] = [own < 0 ? 0 : share * contrast.response, above < 0 ? 0 : share * contrast.responseAbove]
      walkDown.add(Math.max(0, own), a, Math.max(0, above), b, contrast.value, trustIn(contrast))
    }
    const down = walkDown.fit(hint.isEven ? DOWN_STEPS.slice(0, 1) : DOWN_STEPS, Math.max(Math.abs(size), error))
    throws = throws.map((_, at) => down.values[cut.indexOf(at)] ?? 0)
    errors = throws.map((_, at) => down.errors[cut.indexOf(at)] ?? 0)
  }
  const final = profiled()
  const evidence = gainOf(final, throws, scale)
  const touching = (at: number): PartedContrast[] =>
    final.filter(({ surface, surfaceAbove }) => surface === at || surfaceAbove === at)
  return {
    throws: throws.map((drop, at) => {
      const own = touching(at)
      const contrary = gainOf(own, throws.with(at, drop === 0 ? size : 0), scale)
      return {
        throw: drop,
        uncertainty: Math.max(WIDENING * errors[at], Math.max(spread, LEAST_ERROR) * Math.abs(drop)),
        isCut: drop !== 0,
        isMeasured: gainOf(own, throws, scale) - contrary > CLEAR && own.some(({ surface }) => surface === at),
      }
    }),
    profile,
    evidence,
    scale,
  }
}

export interface Measured {
  course: Course
  zone: Zone
  parted: PartedContrast[]
  fit: ThrowFit
}

/** Takes a fault's steps out of the contrasts, so that others are measured without it; with -1, puts them back. */
export function takeOut({ zone, parted, fit }: Measured, sign = 1): void {
  const throws = fit.throws.map((surface) => surface.throw)
  for (const contrast of parted)
    zone.contrasts.data.values[contrast.pick] -= sign * stepOf(contrast, throws, fit.profile)
}

/** The evidence that is left without the hole that gives the most. */
export function evidenceWithoutOneHole({ zone: { contrasts }, parted, fit }: Measured): number {
  const { table, starts } = contrasts.data
  const throws = fit.throws.map((surface) => surface.throw)
  const given = new Map<number, number>()
  for (const contrast of parted) {
    const { pick, value } = contrast
    const gain = costOf(value / fit.scale) - costOf((value - stepOf(contrast, throws, fit.profile)) / fit.scale)
    const members = contrasts.data.members.subarray(starts[pick], starts[pick + 1])
    const weights = contrasts.data.weights.subarray(starts[pick], starts[pick + 1])
    // A hole makes a contrast where it carries most of the response.
    const isChief = (_: number, at: number): boolean =>
      at === members.length - 1 || Math.abs(weights[at]) > 0.7 * Math.abs(contrast.response)
    const makers = members
      .filter(isChief)
      .filter((member) => member === pick || Math.abs(contrast.response) > 0.2 * Math.abs(weights.at(-1) ?? 0))
    for (const hole of new Set(makers.map((member) => table.holeOf[member])))
      given.set(hole, (given.get(hole) ?? 0) + gain)
  }
  return fit.evidence - Math.max(0, ...given.values())
}
