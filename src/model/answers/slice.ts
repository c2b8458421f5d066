import { cellAt } from '../../geometry/grid.ts'
import { NO_DATA, tileCount, type Voxels, type VoxelTile } from '../../layers/voxels.ts'

export type Cut = { level: number } | { depth: number }

/** One value for each column of the model, NaN where the cut meets no cell, or an extrapolated one that is not wanted. */
export function sliceOf(
  voxels: Voxels,
  cut: Cut,
  extrapolated: boolean,
  valueOf: (tile: VoxelTile, cell: number) => number,
): Float32Array {
  const { grid } = voxels
  const [width, height, levels] = grid.size
  const values = new Float32Array(width * height).fill(NaN)
  const levelIn = ({ classes }: VoxelTile, first: number): number => {
    if ('level' in cut) return cellAt(grid, 2, cut.level)
    let top = levels - 1
    while (top >= 0 && classes[first + top] === NO_DATA) top--
    return top - Math.floor(cut.depth / grid.cell[2])
  }
  for (let index = 0; index < tileCount(grid); index++) {
    const tile = voxels.tile(index)
    for (let column = 0; column < tile.columns * tile.rows; column++) {
      const level = levelIn(tile, column * levels)
      const cell = column * levels + level
      if (level < 0 || level >= levels || tile.classes[cell] === NO_DATA) continue
      if (tile.extrapolated[cell] && !extrapolated) continue
      const row = tile.firstRow + Math.floor(column / tile.columns)
      values[row * width + tile.firstColumn + (column % tile.columns)] = valueOf(tile, cell)
    }
  }
  return values
}
