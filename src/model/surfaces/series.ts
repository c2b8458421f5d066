// Conformable surfaces share one shape, so a hole that meets any of them informs them all.
import { greatest, group, mean, median, range } from 'd3-array'
import { RADIANS } from '../../geometry/points.ts'
import { isValue } from '../../geostatistics/fit-prior.ts'
import type { Observation } from '../../geostatistics/kriging-system.ts'
import { DEVIATIONS_FOR_90 } from '../../geostatistics/normal.ts'
import { sweepOf } from '../../geostatistics/places.ts'
import type { Relation } from '../inputs.ts'
import type { BeddingDip } from '../interpretation.ts'
import type { Readings } from './readings.ts'

/** Two surfaces are conformable where the gap between them is this much smoother than the smoother of them. */
const SMOOTHER = 0.8
const FEWEST_SHARED = 3
const MOST_COMPARED = 400

/** By site. */
type Levels = Map<number, number>

function levelsOf({ ofSurface }: Readings): Levels[] {
  return ofSurface.map(
    (readings) =>
      new Map(
        readings
          .values()
          .filter(isValue)
          .map(({ site, low }) => [site, low]),
      ),
  )
}

/** Undefined where too few holes meet both to tell. */
function areConformable(upper: Levels, lower: Levels, { sites }: Readings, grounds: Float64Array): boolean | undefined {
  const shared = [...upper.keys()].filter((site) => lower.has(site)).slice(0, MOST_COMPARED)
  if (shared.length < FEWEST_SHARED) return undefined
  const nearest = sweepOf(
    shared.map((site) => sites[site]),
    3,
  )
  const neighbours = shared.map((site) =>
    Array.from(nearest.points.subarray(1, nearest.find(sites[site].x, sites[site].y)), (at) => shared[at]),
  )
  const roughness = (valueOf: (site: number) => number): number =>
    mean(shared, (site, at) => mean(neighbours[at], (other) => Math.abs(valueOf(site) - valueOf(other)))) as number
  const alone = (levels: Levels): number =>
    Math.min(
      roughness((site) => levels.get(site) as number),
      roughness((site) => grounds[site] - (levels.get(site) as number)),
    )
  return (
    roughness((site) => (upper.get(site) as number) - (lower.get(site) as number)) <
    SMOOTHER * Math.min(alone(upper), alone(lower))
  )
}

/** `relations` has the user's choice for each surface. A map or dips make even one surface a series. */
export function findSeries(
  readings: Readings,
  grounds: Float64Array,
  relations: (Relation | undefined)[],
  isMapped: boolean,
): number[][] {
  const levels = levelsOf(readings)
  const all: { members: number[]; isShown: boolean }[] = []
  for (let surface = levels.length - 1; surface > 0; surface--) {
    const series = all.at(-1)
    const sharedWith = (other: number): number =>
      [...levels[surface].keys()].filter((site) => levels[other].has(site)).length
    const partner = series && greatest(series.members, sharedWith)
    const chosen = relations[surface] && relations[surface] === 'conformable'
    const fits =
      partner === undefined ? false : (chosen ?? areConformable(levels[surface], levels[partner], readings, grounds))
    if (series && fits !== false)
      Object.assign(series, { members: [surface, ...series.members], isShown: series.isShown || !!fits })
    else all.push({ members: chosen === false ? [] : [surface], isShown: false })
  }
  const size = ({ members }: (typeof all)[0]): number =>
    members.reduce((total, surface) => total + levels[surface].size, 0)
  const largest = isMapped ? greatest(all, (series) => size(series) * series.members.length) : undefined
  return all
    .filter((series) => size(series) > 0 && (series.isShown || series === largest))
    .map(({ members }) => members)
}

/** How far each member lies above the series' shared shape, and which members holes tie together. */
function offsetsOf(members: Levels[]): { offsets: number[]; groups: number[] } {
  const [offsets, groups] = [members.map(() => NaN), members.map(() => 0)]
  const shared = members.map((a) => members.map((b) => [...a.keys()].filter((site) => b.has(site))))
  for (let groupCount = 0; offsets.some(Number.isNaN);) {
    const open = range(members.length).filter((member) => Number.isNaN(offsets[member]))
    const ties = open.flatMap((member) =>
      range(members.length)
        .filter((other) => !open.includes(other))
        .map((other) => ({ member, other, sites: shared[member][other] })),
    )
    const tie = greatest(ties, ({ sites }) => sites.length)
    if (tie && tie.sites.length > 0) {
      const gap = mean(
        tie.sites,
        (site) => (members[tie.member].get(site) as number) - (members[tie.other].get(site) as number),
      )
      ;[offsets[tie.member], groups[tie.member]] = [offsets[tie.other] + (gap as number), groups[tie.other]]
    } else {
      const first = greatest(open, (member) => members[member].size) as number
      ;[offsets[first], groups[first]] = [median(members[first].values()) ?? 0, groupCount++]
    }
  }
  return { offsets, groups }
}

/** One observation of the shared shape for each site that meets the series. */
export function structureObservations(members: number[], readings: Readings): (Observation & { site: number })[] {
  const all = levelsOf(readings)
  const { offsets, groups } = offsetsOf(members.map((surface) => all[surface]))
  const met = members.flatMap((surface, member) =>
    Array.from(all[surface], ([site, level]) => ({ site, surface, member, value: level - offsets[member] })),
  )
  return Array.from(
    group(met, ({ site }) => site),
    ([site, contacts]) => {
      const value = mean(contacts, (contact) => contact.value) as number
      const error = Math.min(...contacts.map(({ surface }) => readings.ofSurface[surface].get(site)?.error ?? 0))
      const { x, y } = readings.sites[site]
      return {
        site,
        x,
        y,
        low: value,
        high: value,
        group: groups[contacts[0].member],
        noise: error ** 2,
        isSmooth: error > 0,
      }
    },
  )
}

/** Dips steeper than this are taken at it: a surface has one level at each place. */
const STEEPEST = 80
const FIRST_DIP_GROUP = 10_000

/** A dip is three points on its plane, at an unknown level. `sign` is -1 for a field that is measured downward. */
export function dipObservations(dips: BeddingDip[], radius: number, verticalScale: number, sign = 1): Observation[] {
  return dips.flatMap(({ x, y, dip, dipDirection, tolerance }, at) => {
    const slope = Math.tan(Math.min(dip, STEEPEST) * RADIANS)
    const error = ((1 + slope ** 2) * (tolerance / DEVIATIONS_FOR_90) * RADIANS * radius) / verticalScale
    return [0, 120, 240].map((turn) => {
      const bearing = (dipDirection + turn) * RADIANS
      const value = (-sign * slope * radius * Math.cos(turn * RADIANS)) / verticalScale
      const place = { x: x + radius * Math.sin(bearing), y: y + radius * Math.cos(bearing) }
      return { ...place, low: value, high: value, group: FIRST_DIP_GROUP + at, noise: 1.5 * error ** 2, isSmooth: true }
    })
  })
}
