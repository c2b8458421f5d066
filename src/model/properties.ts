import { extent, median } from 'd3-array'
import { positionAt } from '../boreholes/path.ts'
import { remembered } from '../common/remembered.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { PointColumn } from './column.ts'
import type { ModelInputs, PropertyGrid } from './inputs.ts'
import { segmentsBetween } from './segments.ts'

/** A property's known values, as vertical profiles: the segments of holes, or the columns of an imported grid. */
export interface PropertyField {
  name: string
  isGrid: boolean
  /** 0 for the paper's log10. With zeros or negatives there is no logarithm, and asinh(value / softness) stands in. */
  softness: number
  range: [low: number, high: number]
  x: Float64Array
  y: Float64Array
  /** The hole of each profile, or `NO_HOLE`. */
  hole: Int32Array
  /** The first reading of each profile, then the number of readings. Levels ascend within a profile. */
  starts: Uint32Array
  levels: Float64Array
  normalised: Float32Array
}

interface Profile {
  x: number
  y: number
  hole: number
  readings: { level: number; value: number }[]
}

const NO_HOLE = -1
const NEIGHBOURS = 6

/** Ground changes about this many times faster downward than sideways. */
const LAYERING = 30

function packField(name: string, profiles: Profile[]): PropertyField {
  const readings = profiles.flatMap((profile) => profile.readings.sort((a, b) => a.level - b.level))
  const range = extent(readings, ({ value }) => value) as [number, number]
  const softness = range[0] > 0 ? 0 : (median(readings, ({ value }) => Math.abs(value) || undefined) ?? 1)
  const starts = new Uint32Array(profiles.length + 1)
  profiles.forEach((profile, at) => (starts[at + 1] = starts[at] + profile.readings.length))
  return {
    name,
    isGrid: profiles[0].hole === NO_HOLE,
    softness,
    range,
    x: Float64Array.from(profiles, ({ x }) => x),
    y: Float64Array.from(profiles, ({ y }) => y),
    hole: Int32Array.from(profiles, ({ hole }) => hole),
    starts,
    levels: Float64Array.from(readings, ({ level }) => level),
    normalised: Float32Array.from(readings, ({ value }) =>
      softness ? Math.asinh(value / softness) : Math.log10(value),
    ),
  }
}

/** A normalised value in the property's own unit again. */
export function measuredValue({ softness }: PropertyField, normalised: number): number {
  return softness ? softness * Math.sinh(normalised) : 10 ** normalised
}

function gridProfiles({ x, y, z, value }: PropertyGrid): Profile[] {
  return Array.from(Map.groupBy(x.keys(), (node) => `${x[node]} ${y[node]}`).values(), (nodes) => ({
    x: x[nodes[0]],
    y: y[nodes[0]],
    hole: NO_HOLE,
    readings: nodes.map((node) => ({ level: z[node], value: value[node] })),
  }))
}

function sampleProfiles({ holes, metre }: ModelInputs): Map<string, Profile[]> {
  const profiles = new Map<string, Profile[]>()
  holes.forEach((hole, index) => {
    for (const [name, samples] of Map.groupBy(hole.samples, ({ property }) => property)) {
      const segments = segmentsBetween(hole, samples[0].depth, samples[samples.length - 1].depth, metre)
      const list = remembered(profiles, name, () => [])
      for (const [{ x, y }, within] of Map.groupBy(
        samples,
        ({ depth }) => segments.find(({ to }) => depth <= to) ?? segments[0],
      )) {
        const readings = within.map(({ depth, value }) => ({ level: positionAt(hole.path, depth)[2], value }))
        list.push({ x, y, hole: index, readings })
      }
    }
  })
  return profiles
}

/** Every property, by name. An imported grid takes the place of samples of the same name. */
export function fitProperties(inputs: ModelInputs): PropertyField[] {
  const profiles = sampleProfiles(inputs)
  for (const grid of inputs.propertyGrids) profiles.set(grid.property, gridProfiles(grid))
  return [...profiles].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, list]) => packField(name, list))
}

/** Writes a column's normalised values from `out[start]` on. It takes nothing from a hole that `ignores` names. */
export type Interpolator = (
  column: PointColumn,
  out: Float32Array,
  start: number,
  ignores?: (hole: number) => boolean,
) => void

/** Linear along each of the nearest profiles, then by inverse squared distance to the profile's nearest reading. */
export function interpolator(field: PropertyField, verticalScale: number): Interpolator {
  const { starts, levels: known, normalised, hole } = field
  const nearest = new NearestSweep(field.x, field.y, NEIGHBOURS + 2)
  const stretch = LAYERING * verticalScale
  const usual = median(normalised) as number
  let sums = new Float64Array()
  return ({ x, y, levels }, out, start, ignores) => {
    if (sums.length < 2 * levels.length) sums = new Float64Array(2 * levels.length)
    const weighted = sums.fill(0)
    const found = nearest.find(x, y)
    for (let at = 0, used = 0; at < found && used < NEIGHBOURS; at++) {
      const profile = nearest.points[at]
      if (hole[profile] !== NO_HOLE && ignores?.(hole[profile])) continue
      used++
      const across = nearest.distances[at] ** 2 + 1e-12
      const last = starts[profile + 1] - 1
      let below = starts[profile]
      for (let row = 0; row < levels.length; row++) {
        const level = levels[row]
        while (below < last && known[below + 1] <= level) below++
        let gap = level - known[below]
        let value = normalised[below]
        if (gap > 0 && below < last) {
          const span = known[below + 1] - known[below]
          value += ((normalised[below + 1] - value) * gap) / span
          gap = Math.min(gap, span - gap)
        }
        const weight = 1 / (across + gap * gap * stretch * stretch)
        weighted[2 * row] += weight * value
        weighted[2 * row + 1] += weight
      }
    }
    for (let row = 0; row < levels.length; row++) {
      out[start + row] = weighted[2 * row + 1] > 0 ? weighted[2 * row] / weighted[2 * row + 1] : usual
    }
  }
}

/** One value for each field at a point, normalised as the second stage sees them. */
export function propertiesAt(
  fields: PropertyField[],
  verticalScale: number,
): (x: number, y: number, z: number) => Float32Array {
  const interpolators = fields.map((field) => interpolator(field, verticalScale))
  const levels = new Float64Array(1)
  const values = new Float32Array(fields.length)
  return (x, y, z) => {
    levels[0] = z
    interpolators.forEach((interpolate, at) => interpolate({ x, y, ground: NaN, levels }, values, at))
    return values
  }
}
