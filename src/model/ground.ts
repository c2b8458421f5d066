import { greatest } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { clamp } from '../common/clamp.ts'
import { oncePerObject } from '../common/remembered.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { Points } from '../geometry/points.ts'
import { honouredSurface, krigeThrough, type HonouredField } from '../geostatistics/honoured-field.ts'
import { KrigingError } from '../geostatistics/kriging-error.ts'
import { MisfitFinder } from '../geostatistics/misfits.ts'
import { inOrderOfPlace, samplingOf } from '../geostatistics/places.ts'
import { valueAt } from '../layers/raster.ts'
import type { ModelInputs } from './inputs.ts'

export interface Topography {
  terrain: ModelInputs['terrain']
  /** The levels that serve wherever the terrain has none. */
  collars: Points
  /** The same levels kriged, which is smoother and has an error. */
  kriged?: HonouredField
}

const NEIGHBOURS = 8

export function collarPoints(holes: Hole[]): Points {
  return {
    x: Float64Array.from(holes, ({ path }) => path.collar[0]),
    y: Float64Array.from(holes, ({ path }) => path.collar[1]),
    z: Float64Array.from(holes, ({ path, ground }) => ground ?? path.collar[2]),
  }
}

export function fitGround({ holes, picks, terrain }: ModelInputs, outliers: Set<Hole>): Topography {
  const sound = holes.filter((hole) => !outliers.has(hole))
  const highest = holes.length === 0 && greatest(picks, ({ z }) => z)
  // Picks alone say nothing of the ground, so the model stops level with the highest.
  if (highest)
    return {
      terrain,
      collars: { x: Float64Array.of(highest.x), y: Float64Array.of(highest.y), z: Float64Array.of(highest.z) },
    }
  return { terrain, collars: collarPoints(sound.length > 0 ? sound : holes) }
}

export function withKrigedGround(ground: Topography, { metre, verticalScale }: ModelInputs): Topography {
  const { x, y, z } = ground.collars
  if (z.length < 3) return ground
  const spots = new Map(
    Array.from(z, (level, at) => [`${x[at]} ${y[at]}`, { x: x[at], y: y[at], low: level, high: level }]),
  )
  const levels = inOrderOfPlace([...spots.values()], (spot) => spot)
  const { field, misfits } = krigeThrough(levels, samplingOf(levels, metre * verticalScale), 0.01 * metre)
  return { ...ground, kriged: { field, misfits } }
}

/** The error of the ground level. There is none where the terrain gives it. */
export function groundError(
  { terrain, kriged }: Topography,
  seed: number,
): (x: number, y: number) => { error: KrigingError; deviation: number } | undefined {
  if (!kriged) return () => undefined
  const [error, finder] = [new KrigingError(kriged.field, seed), new MisfitFinder(kriged.misfits)]
  return (x, y) => {
    if (terrain && !Number.isNaN(valueAt(terrain, x, y))) return undefined
    finder.at(x, y)
    return { error, deviation: (1 - finder.closeness) * error.deviationAt(x, y) }
  }
}

/** A damped plane through the nearest collars, weighted so that it meets each collar and has no steps. */
function collarSurface({ x, y, z }: Points): (east: number, north: number) => number {
  const nearest = new NearestSweep(x, y, NEIGHBOURS + 1)
  const { points, distances } = nearest
  return (east, north) => {
    const found = nearest.find(east, north)
    const radius = found > NEIGHBOURS ? distances[NEIGHBOURS] * 1.001 + 1e-6 : Infinity
    let [total, mx, my, mz, xx, xy, yy, xz, yz] = [0, 0, 0, 0, 0, 0, 0, 0, 0]
    let [low, high] = [Infinity, -Infinity]
    for (let at = 0; at < found; at++) {
      const weight = (1 / (distances[at] + 1e-9) - 1 / radius) ** 2
      const dx = x[points[at]] - east
      const dy = y[points[at]] - north
      const level = z[points[at]]
      total += weight
      mx += weight * dx
      my += weight * dy
      mz += weight * level
      xx += weight * dx * dx
      xy += weight * dx * dy
      yy += weight * dy * dy
      xz += weight * dx * level
      yz += weight * dy * level
      low = Math.min(low, level)
      high = Math.max(high, level)
    }
    mx /= total
    my /= total
    mz /= total
    // The damping flattens the plane where the collars lie on a line or all to one side.
    const damping = (0.05 * (xx + yy)) / total + 1e-12
    xx = xx / total - mx * mx + damping
    yy = yy / total - my * my + damping
    xy = xy / total - mx * my
    xz = xz / total - mx * mz
    yz = yz / total - my * mz
    const rise = (mx * (yy * xz - xy * yz) + my * (xx * yz - xy * xz)) / (xx * yy - xy * xy)
    return clamp(mz - rise, low, high)
  }
}

/** Many ask about each place in turn, so they share one surface, which keeps its last answer. */
export const groundSurface: (ground: Topography) => (x: number, y: number) => number = oncePerObject(
  ({ terrain, collars, kriged }: Topography) => {
    const fromCollars = kriged ? honouredSurface(kriged) : collarSurface(collars)
    const last = { x: NaN, y: NaN, level: NaN }
    return (x: number, y: number): number => {
      if (x === last.x && y === last.y) return last.level
      const level = terrain ? valueAt(terrain, x, y) : NaN
      last.x = x
      last.y = y
      return (last.level = Number.isNaN(level) ? fromCollars(x, y) : level)
    }
  },
)
