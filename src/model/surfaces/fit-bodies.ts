// Whatever a hole logs that the surfaces do not give there becomes a body: an intrusion, a lens or a repeat.
import { greatest, group, least, max, mean, median, min, mode, pairs, sum } from 'd3-array'
import { positionAt } from '../../boreholes/path.ts'
import { clamp } from '../../common/clamp.ts'
import { misfitsAt } from '../../geostatistics/misfits.ts'
import { inOrderOfPlace, samplingOf } from '../../geostatistics/places.ts'
import type { Bed } from '../beds.ts'
import type { ModelInputs, StratumRank } from '../inputs.ts'
import type { Segment } from '../segments.ts'
import type { Body } from './bodies.ts'
import { runsOf } from './readings.ts'
import { successionOf, type Succession } from './succession.ts'

/** A vertical stretch of hole, and the contacts that the surfaces give there. */
interface Profile {
  x: number
  y: number
  top: number
  base: number
  contacts: Float64Array
}

interface Intercept {
  profile: Profile
  unit: number
  ceiling: number
  /** The stratum that the surfaces put there, as its place in the succession. */
  host: number
  top: number
  base: number
}

const THINNEST_METRES = 0.005

/** A lone body is about this many times as wide as it is thick, and no more than so many spacings of the holes. */
const ASPECT = 100
const LONGEST_REACH = 4

/** A plane is taken for a sheet if it fits this many holes with this share of the scatter that is left otherwise. */
const FEWEST_FOR_PLANE = 5
const PLANAR = 0.4

type ColumnAt = (x: number, y: number) => { beds: Bed[]; contacts: Float64Array }

function interceptsIn(
  segment: Segment,
  inputs: ModelInputs,
  order: StratumRank[],
  { rankOf, isBody }: Succession,
  columnAt: ColumnAt,
): { profile?: Profile; intercepts: Intercept[] } {
  const hole = inputs.holes[segment.hole]
  const runs = runsOf({ ...hole, intervals: segment.intervals }, inputs.metre)
  if (runs.length === 0) return { intercepts: [] }
  const levelAt = (depth: number): number => positionAt(hole.path, depth)[2]
  const { beds, contacts } = columnAt(segment.x, segment.y)
  const ends = [levelAt(runs[0].from), levelAt(runs[runs.length - 1].to)]
  const profile = { x: segment.x, y: segment.y, top: Math.max(...ends), base: Math.min(...ends), contacts }
  const thinnest = THINNEST_METRES * inputs.metre
  const intercepts = runs.flatMap(({ stratum, from, to }): Intercept[] => {
    const [base, top] = [levelAt(from), levelAt(to)].sort((a, b) => a - b)
    const unit = order.findIndex((rank) => rank.stratum === stratum)
    const ceiling = isBody(stratum) && top <= contacts[rankOf(stratum)] + thinnest ? rankOf(stratum) : 0
    const crossed = beds.filter((bed) => Math.min(top, bed.top) - Math.max(base, bed.base) > thinnest)
    const host = rankOf(crossed[0]?.stratum ?? '')
    const others = crossed.filter((bed) => bed.stratum !== stratum)
    if (others.length === 0) return []
    if (others.length === crossed.length && hole.path.stations.length === 0)
      return [{ profile, unit, ceiling, host, top, base }]
    if (hole.path.stations.length === 0)
      return others.map((bed) => ({
        profile,
        unit,
        ceiling,
        host,
        top: Math.min(top, bed.top),
        base: Math.max(base, bed.base),
      }))
    // An inclined hole is not this vertical line, so it is judged at its own middle.
    const [x, y, z] = positionAt(hole.path, (from + to) / 2)
    return columnAt(x, y).beds.find((bed) => bed.base <= z)?.stratum === stratum
      ? []
      : [{ profile, unit, ceiling, host, top, base }]
  })
  return { profile, intercepts }
}

/** The end of a hole, the ground and an erosion surface cut a body off, and are no edges of its own. */
function signedDistances(
  { top, base, contacts }: Profile,
  own: Intercept[],
  scale: number,
  thinnest: number,
): Pick<Body['holes'][0], 'levels' | 'distances'> {
  const highest = own.length > 0 ? Math.min(top, contacts[own[0].ceiling]) : top
  const all = own.flatMap((intercept) => [intercept.base, intercept.top]).sort((a, b) => a - b)
  const edges = all.filter(
    (edge, at) => edge > base + thinnest && edge < highest - thinnest && edge !== all[at - 1] && edge !== all[at + 1],
  )
  const knots = [
    base,
    highest,
    ...edges.flatMap((edge) => [edge - scale, edge, edge + scale]),
    ...pairs(edges, (a, b) => (a + b) / 2),
  ]
  const levels = [...new Set(knots.filter((level) => level >= base && level <= highest))].sort((a, b) => a - b)
  const distances = levels.map((level) => {
    const isInside = own.some((intercept) => level >= intercept.base - thinnest && level <= intercept.top + thinnest)
    return (isInside ? 1 : -1) * Math.min(1, ...edges.map((edge) => Math.abs(edge - level) / scale))
  })
  return { levels, distances }
}

/** The slope of the plane that fits the points best, damped so that points in a line give none across it. */
function slopeThrough(points: number[][]): Body['slope'] {
  const centre = [0, 1, 2].map((axis) => mean(points, (point) => point[axis]) as number)
  const moment = (a: number, b: number): number =>
    mean(points, (point) => (point[a] - centre[a]) * (point[b] - centre[b])) as number
  const damping = 1e-4 * (moment(0, 0) + moment(1, 1)) + 1e-12
  const [xx, xy, yy, xz, yz] = [
    moment(0, 0) + damping,
    moment(0, 1),
    moment(1, 1) + damping,
    moment(0, 2),
    moment(1, 2),
  ]
  return [(yy * xz - xy * yz) / (xx * yy - xy * xy), (xx * yz - xy * xz) / (xx * yy - xy * xy)]
}

/** Whether a body lies parallel to its host's top, level, or as an inclined sheet. */
function attitudeOf(intercepts: Intercept[]): Pick<Body, 'follows' | 'slope'> {
  const main = Array.from(
    group(intercepts, ({ profile }) => profile).values(),
    (own) => greatest(own, ({ top, base }) => top - base) as Intercept,
  )
  const parallel: Pick<Body, 'follows' | 'slope'> = {
    follows:
      intercepts[0].ceiling ||
      Math.max(
        0,
        mode(main, ({ host }) => host),
      ),
    slope: [0, 0],
  }
  if (main.length < FEWEST_FOR_PLANE) return parallel
  const middles = main.map(({ profile: { x, y }, top, base }) => [x, y, (top + base) / 2])
  const scatter = ({ follows, slope }: typeof parallel): number => {
    const levels = middles.map(
      ([x, y, z], at) => z - slope[0] * x - slope[1] * y - (follows === null ? 0 : main[at].profile.contacts[follows]),
    )
    const usual = median(levels) as number
    return mean(levels, (level) => Math.abs(level - usual)) as number
  }
  const plain = least([parallel, { ...parallel, follows: null }], scatter) as typeof parallel
  const sheet = { follows: null, slope: slopeThrough(middles) }
  return scatter(sheet) < PLANAR * scatter(plain) ? sheet : plain
}

/** A margin or a core belongs to its intrusion. Taken apart, each could lose to the country rock where the two meet. */
function isPartOf(part: Intercept[], whole: Intercept[]): boolean {
  const inHole = group(whole, ({ profile }) => profile)
  const touching = part.filter(({ profile, top, base }) =>
    inHole.get(profile)?.some((other) => other.top === base || other.base === top),
  )
  return whole[0].ceiling > 0 && touching.length > part.length / 2
}

export function fitBodies(inputs: ModelInputs, segments: Segment[], order: StratumRank[], columnAt: ColumnAt): Body[] {
  const { metre, verticalScale } = inputs
  const succession = successionOf(order)
  const found = inOrderOfPlace(segments, (segment) => segment).map((segment) =>
    interceptsIn(segment, inputs, order, succession, columnAt),
  )
  const profiles = found.flatMap(({ profile }) => profile ?? [])
  const siteSpacing = samplingOf(profiles, 50 * metre * verticalScale).spacing
  const around = misfitsAt(
    profiles.map(({ x, y }) => ({ x, y, amount: 0 })),
    siteSpacing,
  )
  const kinds = [
    ...group(
      found.flatMap(({ intercepts }) => intercepts),
      ({ unit, ceiling }) => `${unit} ${ceiling}`,
    ).values(),
  ]
  // Rare bodies are laid over common ones, or they would be lost inside them.
  kinds.sort((a, b) => sum(b, ({ top, base }) => top - base) - sum(a, ({ top, base }) => top - base))
  return kinds.map((own, kind): Body => {
    const { unit } = own[0]
    // A lens keeps under the top of the highest stratum that it was found in.
    const ceiling = own[0].ceiling || Math.max(0, min(own, ({ host }) => host) as number)
    const intercepts = [
      ...own,
      ...kinds
        .slice(kind + 1)
        .filter((other) => isPartOf(other, own))
        .flat(),
    ]
    const scale = Math.max(0.1 * metre, mean(intercepts, ({ top, base }) => top - base) as number)
    const attitude = attitudeOf(intercepts)
    const inHole = group(intercepts, ({ profile }) => profile)
    // A hole that stops above all of them would only crowd out those that can tell.
    const height = ({ contacts }: Profile, level: number): number => level - contacts[ceiling]
    const highest = max(intercepts, ({ profile, top }) => height(profile, top)) as number
    const isTelling = (profile: Profile): boolean => inHole.has(profile) || height(profile, profile.base) < highest
    const telling = profiles.filter(isTelling)
    const { spacing } = samplingOf(telling, 50 * metre * verticalScale)
    return {
      unit,
      ceiling,
      ...attitude,
      scale,
      reach: clamp(ASPECT * scale * verticalScale, Math.min(spacing, siteSpacing), LONGEST_REACH * spacing),
      x: Float64Array.from(telling, ({ x }) => x),
      y: Float64Array.from(telling, ({ y }) => y),
      shallow: { ...around, amount: Float64Array.from(profiles, (one) => (isTelling(one) ? Infinity : one.base)) },
      holes: telling.map((profile) => ({
        datum: profile.contacts[attitude.follows ?? 0],
        ...signedDistances(profile, inHole.get(profile) ?? [], scale, THINNEST_METRES * metre),
      })),
    }
  })
}
