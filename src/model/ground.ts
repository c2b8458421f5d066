import { greatest, median, quantile } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { clamp } from '../common/clamp.ts'
import { oncePerObject, remembered } from '../common/remembered.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { Points } from '../geometry/points.ts'
import { krige, Kriger, type KrigedField } from '../geostatistics/field.ts'
import { fitPrior } from '../geostatistics/fit-prior.ts'
import { KrigingError } from '../geostatistics/kriging-error.ts'
import { MisfitFinder, misfitsAt, type Misfits } from '../geostatistics/misfits.ts'
import { inOrderOfPlace, samplingOf } from '../geostatistics/patches.ts'
import { valueAt } from '../layers/raster.ts'
import type { ModelInputs } from './inputs.ts'

export interface Topography {
  terrain: ModelInputs['terrain']
  /** The levels that serve wherever the terrain has none. */
  collars: Points
  /** The same levels kriged, which is smoother and has an error. */
  kriged?: { field: KrigedField; misfits: Misfits }
}

const NEIGHBOURS = 8

/** Less than this above or below the neighbours is ordinary relief, such as a bank or a cutting. */
const LEAST_OUTLIER_METRES = 3

function collarPoints(holes: Hole[]): Points {
  return {
    x: Float64Array.from(holes, ({ path }) => path.collar[0]),
    y: Float64Array.from(holes, ({ path }) => path.collar[1]),
    z: Float64Array.from(holes, ({ path, ground }) => ground ?? path.collar[2]),
  }
}

/** The holes whose level differs from their neighbours' by far more than the site's relief explains. */
export function outlyingCollars({ holes, metre }: Pick<ModelInputs, 'holes' | 'metre'>): Set<Hole> {
  return remembered(outliersOf(holes), metre, () =>
    findOutliers(
      inOrderOfPlace(
        holes,
        ({
          path: {
            collar: [x, y],
          },
        }) => ({ x, y }),
      ),
      metre,
    ),
  )
}

const outliersOf = oncePerObject((_holes: Hole[]) => new Map<number, Set<Hole>>())

function findOutliers(holes: Hole[], metre: number): Set<Hole> {
  if (holes.length < 4) return new Set()
  const { x, y, z } = collarPoints(holes)
  const nearest = new NearestSweep(x, y, NEIGHBOURS + 1)
  const surroundings = holes.map((_, hole) => {
    const others = [...nearest.points.subarray(0, nearest.find(x[hole], y[hole]))].filter((other) => other !== hole)
    const levels = others.map((other) => z[other])
    const usual = median(levels) as number
    const scatter = median(levels, (level) => Math.abs(level - usual)) as number
    const distance = nearest.distances[1]
    const step = median(levels.slice(0, 3), (level) => Math.abs(level - z[hole])) as number
    return { departure: Math.abs(z[hole] - usual), scatter, distance, step, slope: step / nearest.distances[2] }
  })
  const slope = quantile(surroundings, 0.6, (around) => (Number.isFinite(around.slope) ? around.slope : undefined)) ?? 0
  return new Set(
    holes.filter((_, hole) => {
      const { departure, step, scatter, distance } = surroundings[hole]
      return Math.min(departure, step) > LEAST_OUTLIER_METRES * metre + 5 * Math.max(scatter, slope * distance)
    }),
  )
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
  const sampling = samplingOf(levels, metre * verticalScale)
  const { field } = krige(levels, fitPrior(levels, sampling, 0.01 * metre))
  const kriger = new Kriger(field)
  const misfits = misfitsAt(
    levels.map((spot) => ({ ...spot, amount: spot.low - kriger.at(spot.x, spot.y) })),
    1.5 * sampling.spacing,
  )
  return { ...ground, kriged: { field, misfits } }
}

function krigedSurface({ field, misfits }: Required<Topography>['kriged']): (x: number, y: number) => number {
  const [kriger, finder] = [new Kriger(field), new MisfitFinder(misfits)]
  return (x, y) => kriger.at(x, y) + finder.at(x, y)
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

export function groundSurface({ terrain, collars, kriged }: Topography): (x: number, y: number) => number {
  const fromCollars = kriged ? krigedSurface(kriged) : collarSurface(collars)
  if (!terrain) return fromCollars
  return (x, y) => {
    const level = valueAt(terrain, x, y)
    return Number.isNaN(level) ? fromCollars(x, y) : level
  }
}
