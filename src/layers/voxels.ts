import type { Grid3 } from '../geometry/grid.ts'

/** A label is null where the logs have none of that sort. */
export interface RockClass {
  stratum: string | null
  lithology: string | null
}

/** A tile is this many columns of cells each way, and as tall as the grid. */
export const TILE_WIDTH = 32

/** The class of a cell above the ground or outside the boundary. */
export const NO_DATA = 0

/** `VoxelTile.probability` holds 0 to 1 in this many steps. */
export const PROBABILITY_STEPS = 255

/** `VoxelTile.entropy` holds this many steps a bit. */
export const ENTROPY_STEPS = 256

/** The grid columns that a tile covers. */
export interface TileExtent {
  firstColumn: number
  firstRow: number
  columns: number
  rows: number
}

/** The cell at column i, row j and level k of the tile is number `(j * columns + i) * levels + k`; k runs upward. */
export interface VoxelTile extends TileExtent {
  /** `NO_DATA`, or one more than the index into `Voxels.classes`. */
  classes: Uint16Array
  probability: Uint8Array
  entropy: Uint16Array
  extrapolated: Uint8Array
}

/** A model's cells, read a tile at a time so that nothing needs the whole grid in memory. */
export interface Voxels {
  grid: Grid3
  classes: RockClass[]
  /** In bits. */
  maxEntropy: number
  tile(index: number): VoxelTile
}

function tilesAlong({ size }: Grid3, axis: number): number {
  return Math.ceil(size[axis] / TILE_WIDTH)
}

export function tileCount(grid: Grid3): number {
  return tilesAlong(grid, 0) * tilesAlong(grid, 1)
}

export function tileHolding(grid: Grid3, column: number, row: number): number {
  return Math.floor(row / TILE_WIDTH) * tilesAlong(grid, 0) + Math.floor(column / TILE_WIDTH)
}

export function tileExtent(grid: Grid3, index: number): TileExtent {
  const firstColumn = (index % tilesAlong(grid, 0)) * TILE_WIDTH
  const firstRow = Math.floor(index / tilesAlong(grid, 0)) * TILE_WIDTH
  const columns = Math.min(TILE_WIDTH, grid.size[0] - firstColumn)
  return { firstColumn, firstRow, columns, rows: Math.min(TILE_WIDTH, grid.size[1] - firstRow) }
}

export function emptyTile(extent: TileExtent, levels: number): VoxelTile {
  const cells = extent.columns * extent.rows * levels
  const [classes, entropy] = [new Uint16Array(cells), new Uint16Array(cells)]
  return { ...extent, classes, entropy, probability: new Uint8Array(cells), extrapolated: new Uint8Array(cells) }
}
