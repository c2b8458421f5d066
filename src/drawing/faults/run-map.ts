import type { Point2 } from '../../geometry/points.ts'
import { extentAround, middleOf } from '../../geometry/extent.ts'
import { THEME_PAINTS, type Drawing, type Look, type Mark } from '../drawing.ts'

export const SHARED_COLOUR = '#f2a98c'
export const OWN_COLOUR = '#3d8fd1'
export const UNMATCHED_COLOUR = '#b4b9be'
export const TRACE_COLOUR = THEME_PAINTS.fault.light

const MARGIN = 6

/** One horizon as one of two runs sees it. */
export interface RunMap {
  /** The sides of the hull. */
  outline: Point2[][]
  /** The flagged triangles that the other run flags too, those that it clears, and those that it has not classified. */
  shared: Point2[][]
  own: Point2[][]
  unmatched: Point2[][]
  traces: Point2[][]
}

/** All to one scale, with north up. */
export function runMaps(maps: RunMap[], width: number, mostHeight: number): Drawing[] {
  const extent = extentAround(maps.flatMap(({ outline }) => outline.flat())) ?? [0, 0, 1, 1]
  const [west, south, east, north] = extent
  const scale = Math.min((width - 2 * MARGIN) / (east - west), (mostHeight - 2 * MARGIN) / (north - south))
  const height = scale * (north - south) + 2 * MARGIN
  const [middleX, middleY] = middleOf(extent)
  const place = ([x, y]: Point2): Point2 => [width / 2 + scale * (x - middleX), height / 2 - scale * (y - middleY)]
  const drawn = (paths: Point2[][], look: Look): Mark => ({
    kind: 'path',
    paths: paths.map((path) => path.map(place)),
    closed: look.fill !== undefined,
    ...look,
  })
  return maps.map(({ outline, shared, own, unmatched, traces }) => ({
    width,
    height,
    marks: [
      drawn(shared, { fill: SHARED_COLOUR }),
      drawn(own, { fill: OWN_COLOUR }),
      drawn(unmatched, { fill: UNMATCHED_COLOUR }),
      drawn(outline, { stroke: 'muted' }),
      drawn(traces, { stroke: TRACE_COLOUR, strokeWidth: 1.75 }),
    ],
  }))
}
