import { least } from 'd3-array'
import { toFigures } from '../common/rounding.ts'
import { cellAt, cellCentre, type Grid2 } from '../geometry/grid.ts'
import { extentAround, gridExtent, longerSide, overlapOf, widened, type Extent } from '../geometry/extent.ts'
import type { Column, FeatureLayer, RasterLayer, Shapes } from './layer.ts'

type Cells = Pick<RasterLayer, 'grid' | 'values'>

/** The most cells along a side of a picture: what every graphics card draws. */
export const LONGEST_PICTURE_SIDE = 4096

/** A grid of no more cells than this is kept whole, and a larger one is cut to the site. */
export const CELLS_KEPT_WHOLE = LONGEST_PICTURE_SIDE ** 2

/** The most cells of a grid over the site, whatever its shape: 200 MB. */
export const MOST_GRID_CELLS = 50_000_000

/** Blended from the four nearest cells that have data; NaN where the cell at the point has none. */
export function valueAt({ grid, values }: Cells, x: number, y: number): number {
  const [columns, rows] = grid.size
  const at = (column: number, row: number): number =>
    column >= 0 && column < columns && row >= 0 && row < rows ? values[row * columns + column] : NaN
  if (Number.isNaN(at(cellAt(grid, 0, x), cellAt(grid, 1, y)))) return NaN
  const [across, up] = [(x - grid.origin[0]) / grid.cell[0] - 0.5, (y - grid.origin[1]) / grid.cell[1] - 0.5]
  let [sum, weights] = [0, 0]
  for (let corner = 0; corner < 4; corner++) {
    const [column, row] = [Math.floor(across) + (corner & 1), Math.floor(up) + (corner >> 1)]
    const [value, weight] = [at(column, row), (1 - Math.abs(across - column)) * (1 - Math.abs(up - row))]
    if (!Number.isNaN(value)) [sum, weights] = [sum + weight * value, weights + weight]
  }
  return sum / weights
}

/** A grid over a box, with cells as near the wished size as a picture allows, or else a count of cells. */
export function gridOver(box: Extent, wished: number, mostCells?: number): Grid2 {
  const area = (box[2] - box[0]) * (box[3] - box[1])
  const cell = Math.max(wished, mostCells ? Math.sqrt(area / mostCells) : longerSide(box) / LONGEST_PICTURE_SIDE)
  const cellsAlong = (length: number): number => Math.max(1, Math.ceil(length / cell - 1e-6))
  return {
    origin: [box[0], box[1]],
    cell: [cell, cell],
    size: [cellsAlong(box[2] - box[0]), cellsAlong(box[3] - box[1])],
  }
}

/** The box, widened to whole cells of a grid. */
export function snappedTo({ origin, cell }: Pick<Grid2, 'origin' | 'cell'>, box: Extent): Extent {
  return box.map((side, at) => {
    const cells = (side - origin[at % 2]) / cell[at % 2]
    return origin[at % 2] + cell[at % 2] * (at < 2 ? Math.floor(cells + 1e-6) : Math.ceil(cells - 1e-6))
  }) as Extent
}

/** The boxes to cut a large grid to, the widest first: the site with a margin of a quarter, then a twentieth. */
export function boxesAround(site: Extent, leastWidth: number): Extent[] {
  return [0.25, 0.05].map((margin) => widened(site, margin * Math.max(longerSide(site), leastWidth)))
}

/**
 * Joins tiles into one raster. Where they overlap, the finest counts, and then the last. One that is too large to
 * keep whole is cut to the first of `boxes` in which it loses no detail.
 */
export function mosaic(tiles: Cells[], boxes: Extent[] = []): Cells {
  if (tiles.length === 1 && tiles[0].values.length <= CELLS_KEPT_WHOLE) return tiles[0]
  const coarseFirst = tiles.toSorted((a, b) => b.grid.cell[0] - a.grid.cell[0])
  const finest = coarseFirst[tiles.length - 1].grid
  const whole = extentAround(tiles.map((tile) => gridExtent(tile.grid))) as Extent
  const grids = [
    gridOver(whole, finest.cell[0], CELLS_KEPT_WHOLE),
    ...boxes
      .map((box) => overlapOf(box, whole))
      .filter((box) => box !== undefined)
      .map((box) => gridOver(snappedTo(finest, box), finest.cell[0], MOST_GRID_CELLS)),
  ]
  const grid = least(grids, ({ cell }) => cell[0]) as Grid2
  const isUncut = tiles.length === 1 && String(grid.size) === String(finest.size)
  return isUncut ? tiles[0] : resampled(coarseFirst, grid)
}

/** A raster that the screen or a sheet can show. */
export function forDisplay(layer: RasterLayer): RasterLayer {
  if (Math.max(...layer.grid.size) <= LONGEST_PICTURE_SIDE || layer.style.colouring.kind === 'classes') return layer
  return { ...layer, ...resampled([layer], gridOver(gridExtent(layer.grid), layer.grid.cell[0])) }
}

/** Later tiles cover earlier ones. */
function resampled(tiles: Cells[], grid: Grid2): Cells {
  const [columns, rows] = grid.size
  const values = new Float32Array(columns * rows).fill(NaN)
  for (const tile of tiles) {
    const [west, south, east, north] = gridExtent(tile.grid)
    for (let row = Math.max(0, cellAt(grid, 1, south)); row <= Math.min(rows - 1, cellAt(grid, 1, north)); row++) {
      for (
        let column = Math.max(0, cellAt(grid, 0, west));
        column <= Math.min(columns - 1, cellAt(grid, 0, east));
        column++
      ) {
        const value = valueAt(tile, cellCentre(grid, 0, column), cellCentre(grid, 1, row))
        if (!Number.isNaN(value)) values[row * columns + column] = value
      }
    }
  }
  return { grid, values }
}

/** A point at the centre of each cell that has data. */
export function rasterPoints({ grid, values, style }: RasterLayer): FeatureLayer & { shapes: Shapes } {
  const cells = new Float64Array(values.length).map((_, cell) => cell).filter((cell) => !Number.isNaN(values[cell]))
  const x = cells.map((cell) => cellCentre(grid, 0, cell % grid.size[0]))
  const y = cells.map((cell) => cellCentre(grid, 1, Math.floor(cell / grid.size[0])))
  // Past seven digits, a 32-bit number is noise.
  const value = cells.map((cell) => toFigures(values[cell], 7))
  const vertices = new Float64Array(3 * cells.length).fill(NaN)
  cells.forEach((_, point) => vertices.set([x[point], y[point]], 3 * point))
  const columns: Column[] = Object.entries({ x, y, value }).map(([name, numbers]) => ({
    name,
    type: 'real',
    values: numbers,
  }))
  const { colouring } = style
  if (colouring.kind === 'classes') {
    const labels = new Map(colouring.classes.map((entry) => [entry.value, entry.label]))
    columns.push({ name: 'class', type: 'text', values: Array.from(value, (number) => labels.get(number) ?? null) })
  }
  return {
    kind: 'features',
    count: cells.length,
    columns,
    shapes: { type: 'point', vertices },
    columnsHoldShape: true,
    style: { colouring: colouring.kind === 'single' ? colouring : { ...colouring, column: 'value' } },
  }
}

/** The lowest and highest of a raster's values; noughts where all are blank. */
export function valueRange(values: Float32Array): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity]
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] < low) low = values[cell]
    if (values[cell] > high) high = values[cell]
  }
  return low <= high ? [low, high] : [0, 0]
}
