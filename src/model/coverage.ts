import { max, quantile } from 'd3-array'
import Flatbush from 'flatbush'
import { positionAt } from '../boreholes/path.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { ModelInputs } from './inputs.ts'
import type { Segment } from './segments.ts'

/** The ground that the logs can speak for: within `reach` of a segment in plan, and not below its bottom. */
export interface Coverage {
  reach: number
  /** Deepest first. */
  x: Float64Array
  y: Float64Array
  bottom: Float64Array
}

/** Measured to the third-nearest hole, so that holes drilled in pairs do not shrink it. */
function reachOf({ holes, verticalScale }: ModelInputs, segments: Segment[]): number {
  const firstSegments = segments.filter(({ hole }, at) => hole !== segments[at - 1]?.hole)
  const spots = new Map(firstSegments.map(({ hole }) => holes[hole].path.collar).map(([x, y]) => [`${x} ${y}`, [x, y]]))
  const [x, y] = [0, 1].map((axis) => Float64Array.from(spots.values(), (spot) => spot[axis]))
  if (x.length === 1) return (max(segments, ({ to }) => to) as number) * verticalScale
  const nearest = new NearestSweep(x, y, x.length > 8 ? 4 : 2)
  const spacings = x.map((_, spot) => nearest.distances[nearest.find(x[spot], y[spot]) - 1])
  return 1.5 * (quantile(spacings, 0.75) as number)
}

export function fitCoverage(inputs: ModelInputs, segments: Segment[]): Coverage {
  const ends = segments
    .map(({ hole, x, y, from, to }) => {
      const { path } = inputs.holes[hole]
      return { x, y, bottom: Math.min(positionAt(path, from)[2], positionAt(path, to)[2]) }
    })
    .sort((a, b) => a.bottom - b.bottom)
  return {
    reach: reachOf(inputs, segments),
    x: Float64Array.from(ends, ({ x }) => x),
    y: Float64Array.from(ends, ({ y }) => y),
    bottom: Float64Array.from(ends, ({ bottom }) => bottom),
  }
}

/** The level below which a column is extrapolated; infinite where no hole is within reach. */
export function coverageFloor({ reach, x, y, bottom }: Coverage): (east: number, north: number) => number {
  const index = new Flatbush(x.length)
  for (let segment = 0; segment < x.length; segment++) index.add(x[segment], y[segment])
  index.finish()
  // The segments that could be within reach of anywhere in one square, kept while the columns stay in that square.
  const square = { column: NaN, row: NaN, segments: new Uint32Array() }
  return (east, north) => {
    const column = Math.floor(east / reach)
    const row = Math.floor(north / reach)
    if (column !== square.column || row !== square.row) {
      const around = index.search((column - 1) * reach, (row - 1) * reach, (column + 2) * reach, (row + 2) * reach)
      Object.assign(square, { column, row, segments: new Uint32Array(around).sort() })
    }
    for (const segment of square.segments) {
      if ((x[segment] - east) ** 2 + (y[segment] - north) ** 2 <= reach * reach) return bottom[segment]
    }
    return Infinity
  }
}
