// The ground that the holes speak for, with its steps smoothed away, as the 3D view outlines it.
import { blur2 } from 'd3-array'
import { contours } from 'd3-contour'
import { clamp } from '../../common/clamp.ts'
import type { Point2 } from '../../geometry/points.ts'
import { simplifyLine } from '../../geometry/simplify.ts'
import { longerSide, widened, type Extent } from '../../geometry/extent.ts'
import type { GroundModel } from '../../model/ground-model.ts'

/** In cells, of which this many make the model's reach. */
const [BLUR, CELLS_A_REACH] = [2.5, 4]
const MOST_CELLS = 500

/** Under a half, so that the blur leaves no lone hole outside. */
const EDGE = 0.3

export interface KnownGround {
  polygons: Point2[][][]
  isInside: (x: number, y: number) => boolean
  /** The level below which the ground is extrapolated, carried on a little past the polygons. */
  floorAt: (x: number, y: number) => number
}

export function knownGround(model: GroundModel, extent: Extent): KnownGround {
  const cell = Math.max(model.model.coverage.reach / CELLS_A_REACH, longerSide(extent) / MOST_CELLS)
  const [west, south, east, north] = widened(extent, 3 * BLUR * cell)
  const [width, height] = [Math.ceil((east - west) / cell), Math.ceil((north - south) / cell)]
  const floors = Array.from({ length: width * height }, (_, at) =>
    model.floor(west + cell * (0.5 + (at % width)), south + cell * (0.5 + Math.floor(at / width))),
  )
  const [weights, sums] = [
    floors.map((floor) => Number(floor < Infinity)),
    floors.map((floor) => (floor < Infinity ? floor : 0)),
  ]
  for (const data of [weights, sums]) blur2({ data, width, height }, BLUR / 2)
  const valueAt = (values: number[], x: number, y: number): number => {
    const [u, v] = [
      clamp((x - west) / cell - 0.5, 0, width - 1.001),
      clamp((y - south) / cell - 0.5, 0, height - 1.001),
    ]
    const inRow = (at: number): number => values[at] + (u % 1) * (values[at + 1] - values[at])
    const at = Math.floor(v) * width + Math.floor(u)
    return inRow(at) + (v % 1) * (inRow(at + width) - inRow(at))
  }
  const placed = (ring: number[][]): Point2[] =>
    simplifyLine(
      ring.map(([x, y]) => [west + x * cell, south + y * cell]),
      cell / 20,
    )
  return {
    polygons: contours()
      .size([width, height])
      .contour(weights, EDGE)
      .coordinates.map((rings) => rings.map(placed)),
    isInside: (x, y) => valueAt(weights, x, y) >= EDGE,
    floorAt: (x, y) => (valueAt(weights, x, y) > 1e-3 ? valueAt(sums, x, y) / valueAt(weights, x, y) : Infinity),
  }
}
