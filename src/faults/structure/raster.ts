import { cellCentre, type Grid2 } from '../../geometry/grid.ts'
import { isBlocked } from '../../geometry/legs.ts'
import { Locator } from '../../geometry/locator.ts'
import type { Points } from '../../geometry/points.ts'
import { OUTSIDE, rimSlivers, nextSide, type Triangulation } from '../../geometry/triangulation.ts'
import { tooWideIn } from '../surface.ts'
import type { Breaks } from './breaks.ts'

type CellValue = (triangle: number, weights: Float64Array, east: number, north: number) => number

/** NaN beyond the outermost picks. */
export function rasterise(points: Points, mesh: Triangulation, grid: Grid2, valueAt: CellValue): Float32Array {
  const [columns, rows] = grid.size
  const values = new Float32Array(columns * rows)
  const locator = new Locator(points, mesh)
  for (let row = 0; row < rows; row++) {
    const north = cellCentre(grid, 1, row)
    for (let step = 0; step < columns; step++) {
      // To and fro, so that each cell lies beside the last.
      const column = row % 2 === 0 ? step : columns - 1 - step
      const east = cellCentre(grid, 0, column)
      const triangle = locator.find(east, north)
      values[row * columns + column] = triangle === OUTSIDE ? NaN : valueAt(triangle, locator.weights, east, north)
    }
  }
  return values
}

/** The slope at each pick, east then north, by least squares along the sides that no fault cuts. */
function slopesAt(
  { x, y, z }: Points,
  { corners }: Triangulation,
  { isCut }: Breaks,
  isBlank: Uint8Array,
): Float64Array {
  const sums = new Float64Array(5 * x.length)
  const add = (pick: number, east: number, north: number, rise: number): void => {
    // By length and not its square, so that the noise between twinned holes is no slope.
    const weight = 1 / Math.sqrt(east * east + north * north)
    sums[5 * pick] += weight * east * east
    sums[5 * pick + 1] += weight * east * north
    sums[5 * pick + 2] += weight * north * north
    sums[5 * pick + 3] += weight * east * rise
    sums[5 * pick + 4] += weight * north * rise
  }
  for (let side = 0; side < corners.length; side++) {
    if (isCut[side] || isBlank[Math.floor(side / 3)]) continue
    const from = corners[side]
    const to = corners[nextSide(side)]
    add(from, x[to] - x[from], y[to] - y[from], z[to] - z[from])
    add(to, x[to] - x[from], y[to] - y[from], z[to] - z[from])
  }
  const slopes = new Float64Array(2 * x.length)
  for (let pick = 0; pick < x.length; pick++) {
    const at = 5 * pick
    // Picks in a row say nothing of the slope across it.
    const ridge = 0.01 * (sums[at] + sums[at + 2])
    const [ee, en, nn] = [sums[at] + ridge, sums[at + 1], sums[at + 2] + ridge]
    slopes[2 * pick] = (nn * sums[at + 3] - en * sums[at + 4]) / (ee * nn - en * en) || 0
    slopes[2 * pick + 1] = (ee * sums[at + 4] - en * sums[at + 3]) / (ee * nn - en * en) || 0
  }
  return slopes
}

/** A surface through every pick. Beside a fault, a cell takes its level only from the picks on its own side. */
export function faultedSurface(points: Points, mesh: Triangulation, breaks: Breaks, grid: Grid2): Float32Array {
  const { x, y, z } = points
  const isTooWide = tooWideIn({ picks: points, mesh })
  const isBlank = rimSlivers(points, mesh).map((sliver, triangle) => Number(sliver || isTooWide(triangle)))
  const slopes = slopesAt(points, mesh, breaks, isBlank)
  return rasterise(points, mesh, grid, (triangle, weights, east, north) => {
    if (isBlank[triangle]) return NaN
    const legs = breaks.legsIn.get(triangle)
    let [share, level, rise] = [0, 0, 0]
    for (let corner = 0; corner < 3; corner++) {
      const pick = mesh.corners[3 * triangle + corner]
      if (legs && isBlocked(legs, east, north, x[pick], y[pick])) continue
      share += weights[corner]
      level += weights[corner] * z[pick]
      rise += weights[corner] * (slopes[2 * pick] * (east - x[pick]) + slopes[2 * pick + 1] * (north - y[pick]))
    }
    // Between three picks, half of the rise along their slopes follows a fold exactly. Beyond them it takes all.
    return (level + (1 - share / 2) * rise) / share
  })
}
