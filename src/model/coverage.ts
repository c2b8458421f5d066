import { max, quantile } from 'd3-array'
import Flatbush from 'flatbush'
import { positionAt } from '../boreholes/path.ts'
import { sweepOf, type Place } from '../geostatistics/places.ts'
import type { ModelInputs } from './inputs.ts'
import type { Segment } from './segments.ts'

/** The ground that the data can speak for: within `reach` of a hole or pick in plan, and not below its bottom. */
export interface Coverage {
  reach: number
  /** Deepest first. */
  x: Float64Array
  y: Float64Array
  bottom: Float64Array
  /** The deepest so many lie farther apart, and speak for the depths over a longer reach. */
  deeper?: { count: number; reach: number }[]
}

const DEEPER_SHARES = [0.4, 0.12, 0.03]
const MOST_MEASURED = 1500
const FEWEST_DEEPER = 9
const LONGEST_DEEPER = 6

/** Measured to the third-nearest hole, so that holes drilled in pairs do not shrink it. */
function reachOf(places: Place[]): number | undefined {
  const spots = [...new Map(places.map((place) => [`${place.x} ${place.y}`, place])).values()]
  if (spots.length === 1) return undefined
  const nearest = sweepOf(spots, spots.length > 8 ? 4 : 2)
  return (
    1.5 *
    (quantile(
      spots.filter((_, at) => at % Math.ceil(spots.length / MOST_MEASURED) === 0),
      0.75,
      ({ x, y }) => nearest.distances[nearest.find(x, y) - 1],
    ) as number)
  )
}

export function fitCoverage({ holes, picks, metre, verticalScale }: ModelInputs, segments: Segment[]): Coverage {
  const collars = new Map(holes.map(({ id, path: { collar } }) => [id, { x: collar[0], y: collar[1] }]))
  const logged = segments.map(({ hole, x, y, from, to }) => {
    const { id, path } = holes[hole]
    return {
      x,
      y,
      collar: collars.get(id) as Place,
      bottom: Math.min(positionAt(path, from)[2], positionAt(path, to)[2]),
    }
  })
  const deepestPicks = new Map(picks.toSorted((a, b) => b.z - a.z).map((pick) => [`${pick.x} ${pick.y}`, pick]))
  const picked = Array.from(deepestPicks.values(), ({ x, y, z, holeId }) => ({
    x,
    y,
    collar: collars.get(holeId ?? '') ?? { x, y },
    bottom: z,
  }))
  const ends = [...logged, ...picked].sort((a, b) => a.bottom - b.bottom)
  const reachOfDeepest = (count: number): number | undefined =>
    reachOf(ends.slice(0, count).map(({ collar }) => collar))
  const reach = reachOfDeepest(ends.length) ?? (max(segments, ({ to }) => to) ?? 50 * metre) * verticalScale
  const counts = DEEPER_SHARES.map((share) => Math.round(share * ends.length)).filter((count) => count >= FEWEST_DEEPER)
  return {
    reach,
    x: Float64Array.from(ends, ({ x }) => x),
    y: Float64Array.from(ends, ({ y }) => y),
    bottom: Float64Array.from(ends, ({ bottom }) => bottom),
    deeper: counts.map((count) => ({ count, reach: Math.min(reachOfDeepest(count) ?? reach, LONGEST_DEEPER * reach) })),
  }
}

function deepestWithin(
  { x, y, bottom }: Coverage,
  count: number,
  reach: number,
): (east: number, north: number) => number {
  const index = new Flatbush(count)
  for (let end = 0; end < count; end++) index.add(x[end], y[end])
  index.finish()
  // The ends that could be within reach of anywhere in one square, kept while the columns stay in that square.
  const square = { column: NaN, row: NaN, ends: new Uint32Array() }
  return (east, north) => {
    const column = Math.floor(east / reach)
    const row = Math.floor(north / reach)
    if (column !== square.column || row !== square.row) {
      const around = index.search((column - 1) * reach, (row - 1) * reach, (column + 2) * reach, (row + 2) * reach)
      Object.assign(square, { column, row, ends: new Uint32Array(around).sort() })
    }
    for (const end of square.ends) {
      if ((x[end] - east) ** 2 + (y[end] - north) ** 2 <= reach * reach) return bottom[end]
    }
    return Infinity
  }
}

/** The level below which a column is extrapolated; infinite where no hole is within reach. */
export function coverageFloor(coverage: Coverage): (east: number, north: number) => number {
  const ofAll = deepestWithin(coverage, coverage.x.length, coverage.reach)
  const ofDeeper = (coverage.deeper ?? []).map(({ count, reach }) => deepestWithin(coverage, count, reach))
  return (east, north) => {
    let floor = ofAll(east, north)
    if (floor < Infinity) for (const floorAt of ofDeeper) floor = Math.min(floor, floorAt(east, north))
    return floor
  }
}
