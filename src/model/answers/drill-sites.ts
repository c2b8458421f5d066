// Where to drill next. The uncertainty in a column is taken to grow with its distance from a hole that is deep enough, so a
// new hole removes a share of the uncertainty from every column that it comes nearer to than any other.
import { maxIndex, quantile, sum } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import { cellCentre } from '../../geometry/grid.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { ENTROPY_STEPS, NO_DATA, tileCount, type Voxels } from '../../layers/voxels.ts'
import { groundSurface } from '../ground.ts'
import type { FittedModel } from '../method.ts'

export interface DrillSite {
  x: number
  y: number
  ground: number
  depth: number
  /** The share of the site's entropy that it is expected to remove, once those before it are drilled. */
  gain: number
  nearestHole: number
}

/** Every `stride`th column of the model. `gap` is NaN off the site. */
interface ColumnEntropies {
  stride: number
  columns: number
  rows: number
  entropy: Float64Array
  gap: Float64Array
}

const MOST_COLUMNS = 250_000
const COLUMNS_IN_REACH = 10
const NEIGHBOURS = 12

/** As deep as the deeper holes go. */
export function usualDepth(model: FittedModel): number {
  const [groundAt, { x, y, bottom }] = [groundSurface(model.ground), model.coverage]
  const depth = quantile(bottom, 0.9, (level, segment) => groundAt(x[segment], y[segment]) - level) as number
  return Number(Math.max(depth, model.step).toPrecision(2))
}

/** The site is what the boundary encloses or, with none, the ground within reach of the holes. */
function columnEntropies(
  { coverage, boundary }: FittedModel,
  voxels: Voxels,
  depth: number,
  progress: Progress,
): ColumnEntropies {
  const { grid } = voxels
  const [[dx, dy, dz], [width, height, levels]] = [grid.cell, grid.size]
  const coarsest = coverage.reach / COLUMNS_IN_REACH / Math.min(dx, dy)
  const stride = Math.ceil(
    Math.max(Math.min(coarsest, Math.sqrt((width * height) / 2500)), Math.sqrt((width * height) / MOST_COLUMNS)),
  )
  const [columns, rows] = [Math.ceil(width / stride), Math.ceil(height / stride)]
  const entropies = {
    stride,
    columns,
    rows,
    entropy: new Float64Array(columns * rows),
    gap: new Float64Array(columns * rows).fill(NaN),
  }
  const nearest = new NearestSweep(coverage.x, coverage.y, NEIGHBOURS)
  const widest = 2 * coverage.reach
  for (let index = 0; index < tileCount(grid); index++) {
    const tile = voxels.tile(index)
    for (let at = 0; at < tile.columns * tile.rows; at++) {
      const [column, row] = [tile.firstColumn + (at % tile.columns), tile.firstRow + Math.floor(at / tile.columns)]
      if (column % stride > 0 || row % stride > 0) continue
      const top = tile.classes.subarray(at * levels, (at + 1) * levels).findLastIndex((rock) => rock !== NO_DATA)
      if (top < 0 || (!boundary && tile.extrapolated[at * levels + top])) continue
      const found = nearest.find(cellCentre(grid, 0, column), cellCentre(grid, 1, row))
      let [entropy, moment, segment] = [0, 0, 0]
      for (let level = top; level >= 0 && (top - level) * dz < depth; level--) {
        while (segment < found && coverage.bottom[nearest.points[segment]] > cellCentre(grid, 2, level)) segment++
        const bits = tile.entropy[at * levels + level] / ENTROPY_STEPS
        entropy += bits
        moment += bits * Math.min(widest, segment < found ? nearest.distances[segment] : widest)
      }
      const kept = (row / stride) * columns + column / stride
      entropies.entropy[kept] = entropy
      entropies.gap[kept] = moment / (entropy || 1)
    }
    progress((index + 1) / tileCount(grid), 'Weighing the uncertainty')
  }
  return entropies
}

/** The best sites first. Each is chosen as if those before it were drilled, which spreads them out. */
export function suggestDrillSites(
  model: FittedModel,
  voxels: Voxels,
  count: number,
  depth: number,
  progress: Progress,
): DrillSite[] {
  const { stride, columns, rows, entropy, gap } = columnEntropies(model, voxels, depth, progress)
  const [dx, dy] = voxels.grid.cell.map((size) => size * stride)
  const around = (middle: number, radius: number, visit: (other: number, distance: number) => void): void => {
    const [i, j] = [middle % columns, Math.floor(middle / columns)]
    const [across, up] = [Math.floor(radius / dx), Math.floor(radius / dy)]
    for (let row = Math.max(0, j - up); row <= Math.min(rows - 1, j + up); row++) {
      for (let column = Math.max(0, i - across); column <= Math.min(columns - 1, i + across); column++) {
        const distance = Math.sqrt(((column - i) * dx) ** 2 + ((row - j) * dy) ** 2)
        if (distance < radius) visit(row * columns + column, distance)
      }
    }
  }
  const gains = gap.map((distance) => (Number.isNaN(distance) ? NaN : 0))
  const offer = (column: number, sign: number): void =>
    around(
      column,
      gap[column],
      (site, distance) => (gains[site] += sign * entropy[column] * (1 - distance / gap[column])),
    )
  for (let column = 0; column < gap.length; column++) offer(column, 1)

  const total = sum(entropy)
  const groundAt = groundSurface(model.ground)
  const nearest = new NearestSweep(model.coverage.x, model.coverage.y, 1)
  const sites: DrillSite[] = []
  for (let best = maxIndex(gains); sites.length < count && gains[best] > 1e-9 * total; best = maxIndex(gains)) {
    const x = cellCentre(voxels.grid, 0, stride * (best % columns))
    const y = cellCentre(voxels.grid, 1, stride * Math.floor(best / columns))
    nearest.find(x, y)
    sites.push({ x, y, ground: groundAt(x, y), depth, gain: gains[best] / total, nearestHole: nearest.distances[0] })
    around(best, 2 * model.coverage.reach, (column, distance) => {
      if (!(distance < gap[column])) return
      offer(column, -1)
      entropy[column] *= distance / gap[column]
      gap[column] = distance
      offer(column, 1)
    })
  }
  return sites
}
