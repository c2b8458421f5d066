import type { Point2, Point3 } from './points.ts'

/** Cell (i, j) is number `j * size[0] + i`, so rows run from south to north. */
export interface Grid2 {
  /** The south-west corner of the first cell. */
  origin: Point2
  cell: Point2
  size: [columns: number, rows: number]
}

export interface Grid3 {
  /** The lower south-west corner of the first cell. */
  origin: Point3
  cell: Point3
  size: [columns: number, rows: number, levels: number]
}

/** The middle of cell `index` along one axis. */
export function cellCentre(grid: Grid2 | Grid3, axis: number, index: number): number {
  return grid.origin[axis] + (index + 0.5) * grid.cell[axis]
}

/** The cell along one axis that holds a coordinate; it may lie outside the grid. */
export function cellAt(grid: Grid2 | Grid3, axis: number, coordinate: number): number {
  return Math.floor((coordinate - grid.origin[axis]) / grid.cell[axis])
}

/** The middle of a cell, by its number. */
export function centreOfCell(grid: Grid2, cell: number): Point2 {
  return [cellCentre(grid, 0, cell % grid.size[0]), cellCentre(grid, 1, Math.floor(cell / grid.size[0]))]
}

export function sampleGrid(grid: Grid2, valueAt: (x: number, y: number) => number): Float32Array {
  return new Float32Array(grid.size[0] * grid.size[1]).map((_, cell) => valueAt(...centreOfCell(grid, cell)))
}

/** Turns rows from south first to north first, or back. */
export function flipRows<Values extends Float32Array | Uint8Array | Uint16Array>(values: Values, rows: number): Values {
  const [flipped, length] = [values.slice() as Values, values.length / rows]
  for (let row = 0; row < rows; row++)
    flipped.set(values.subarray(row * length, (row + 1) * length), (rows - 1 - row) * length)
  return flipped
}
