// The one estimate of throw. With a fault's place fixed, its throw is a drift term of the kriging: one size for each
// surface that it cuts, times one profile along it. Both are random walks, as rough as the picks make likely.
import { greatest, mean, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import type { ProfilePoint } from '../fault-surface.ts'
import type { Course } from './contrasts.ts'
import { chooseCut, CLEAR, gainOf, responseOf, type CutHint } from './cut.ts'
import { factorOf } from './least-squares.ts'
import { costOf, scaleOf, trustOf } from './likelihood.ts'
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

/** The point before a place, and the share of the next one. */
function placeIn(profile: ProfilePoint[], along: number): [point: number, share: number] {
  const position = clamp(along / profile[1].along, 0, profile.length - 1.000001)
  return [Math.floor(position), position % 1]
}

export function shareAlong(profile: ProfilePoint[], along: number): number {
  const [point, next] = placeIn(profile, along)
  return (1 - next) * profile[point].share + next * profile[point + 1].share
}

export function stepOf(contrast: PartedContrast, throws: ArrayLike<number>, profile: ProfilePoint[]): number {
  return responseOf(contrast, throws) * shareAlong(profile, contrast.along)
}

type Equation = { terms: [unknown: number, coefficient: number][]; value: number; trust: number }

/** Least squares for values that start near `usual` and walk at random, by whichever size of step is likeliest. */
function fitWalk(
  equations: Equation[],
  count: number,
  usual: number,
  steps: number[],
  unit: number,
): { values: number[]; errors: number[]; information: number[] } {
  const [normal, moments] = [new Float64Array(count * count), range(count).fill(0)]
  for (const { terms, value, trust } of equations) {
    const rest = value - usual * sum(terms, ([, coefficient]) => coefficient)
    for (const [row, first] of terms) {
      moments[row] += trust * first * rest
      for (const [column, second] of terms) normal[row * count + column] += trust * first * second
    }
  }
  const fits = steps.map((step) => {
    const prior = new Float64Array(count * count).fill((2 * unit * count) ** -2)
    for (let at = 1, link = (step * unit) ** -2; at < count; at++) {
      prior[at * (count + 1)] += link
      prior[(at - 1) * (count + 1)] += link
      prior[at * (count + 1) - 1] -= link
    }
    const { factor, logDeterminant } = factorOf(
      count,
      (row, column) => prior[row * count + column] + normal[row * count + column],
    )
    const explained = Float64Array.from(moments)
    const before = factorOf(count, (row, column) => prior[row * count + column]).logDeterminant
    return { factor, explained, evidence: factor.reduce(explained) - logDeterminant + before }
  })
  const { factor, explained } = greatest(fits, ({ evidence }) => evidence) ?? fits[0]
  factor.backSubstitute(explained)
  return {
    values: Array.from(explained, (value) => value + usual),
    errors: range(count).map((at) => Math.sqrt(factor.precisionOf(at))),
    information: range(count).map((at) => normal[at * (count + 1)]),
  }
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
      return { ...contrast, response: share * contrast.response, responseAbove: share * contrast.responseAbove }
    })
  const equations = (termsOf: (contrast: PartedContrast) => Equation['terms']): Equation[] =>
    parted.map((contrast) => ({
      terms: termsOf(contrast),
      value: contrast.value,
      trust: trustOf(residualOf(contrast) / scale) / scale ** 2,
    }))
  for (let round = 0; round < (hint.isEven ? 3 : 4) && size !== 0; round++) {
    const moved = parted.filter((contrast) => responseOf(contrast, throws) !== 0)
    scale = Math.max(
      LEAST_SCALE,
      Math.sqrt((moved.length * scaleOf(moved.map(residualOf)) ** 2 + 8) / (moved.length + 8)),
    )
    const along = fitWalk(
      equations((contrast) => {
        const [[point, next], response] = [placeIn(profile, contrast.along), responseOf(contrast, throws)]
        return [
          [point, (1 - next) * response],
          [point + 1, next * response],
        ]
      }),
      count,
      1,
      ALONG_STEPS,
      1,
    )
    const isMeasured = along.information.map((information) => information > 2)
    const shares = along.values.map((share) => Math.max(0, share))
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
    const down = fitWalk(
      equations(({ surface, response, surfaceAbove, responseAbove, along: place }) =>
        [
          [cut.indexOf(surface), response],
          [cut.indexOf(surfaceAbove), responseAbove],
        ].flatMap(([unknown, term]): Equation['terms'] =>
          unknown < 0 ? [] : [[unknown, term * shareAlong(profile, place)]],
        ),
      ),
      cut.length,
      size,
      hint.isEven ? DOWN_STEPS.slice(0, 1) : DOWN_STEPS,
      Math.max(Math.abs(size), error),
    )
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
  for (const contrast of parted) zone.contrasts.values[contrast.pick] -= sign * stepOf(contrast, throws, fit.profile)
}

/** The evidence that is left without the hole that gives the most. */
export function evidenceWithoutOneHole({ zone: { contrasts }, parted, fit }: Measured): number {
  const { table, members, weights } = contrasts
  const throws = fit.throws.map((surface) => surface.throw)
  const given = new Map<number, number>()
  for (const contrast of parted) {
    const { pick, value } = contrast
    const gain = costOf(value / fit.scale) - costOf((value - stepOf(contrast, throws, fit.profile)) / fit.scale)
    // A hole makes a contrast where it carries most of the response.
    const isChief = (_: number, at: number): boolean =>
      at === members[pick].length - 1 || Math.abs(weights[pick][at]) > 0.7 * Math.abs(contrast.response)
    const makers = members[pick]
      .filter(isChief)
      .filter((member) => member === pick || Math.abs(contrast.response) > 0.2 * Math.abs(weights[pick].at(-1) ?? 0))
    for (const hole of new Set(makers.map((member) => table.holeOf[member])))
      given.set(hole, (given.get(hole) ?? 0) + gain)
  }
  return fit.evidence - Math.max(0, ...given.values())
}
