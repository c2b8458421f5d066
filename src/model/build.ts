import { stageOf } from '../common/progress.ts'
import type { Grid3 } from '../geometry/grid.ts'
import type { Point3 } from '../geometry/points.ts'
import { tileCount, type VoxelTile } from '../layers/voxels.ts'
import type { ModelInputs, ModelSettings } from './inputs.ts'
import type { FittedModel, Work } from './method.ts'
import { givesSurfaces } from './methods.ts'
import { clusterBoundary, modelGrid } from './model-grid.ts'
import { fitModel } from './model.ts'
import { assertLogged } from './setting.ts'
import { fillTiles } from './tasks.ts'

export interface CellCounts {
  /** Those classified, and how many of them are extrapolated. */
  cells: number
  extrapolatedCells: number
  /** In bits. */
  maxEntropy: number
}

/** Fits a model and fills its cells. Each tile that has any goes to `keep` at once, so that none need stay in memory. */
export function buildModel(
  given: ModelInputs,
  settings: ModelSettings & { cell?: Point3 },
  keep: (index: number, tile: VoxelTile) => void,
  { pool, progress }: Work,
): CellCounts & { model: FittedModel; grid: Grid3 } {
  const picks = givesSurfaces(settings) ? given.picks : []
  assertLogged({ ...given, picks })
  const inputs = { ...given, picks, boundary: given.boundary ?? clusterBoundary({ ...given, picks }) }
  const grid = modelGrid(inputs, settings.cell)
  const model = fitModel(inputs, settings, pool, stageOf(progress, 0, 0.3, 'Fitting'))
  const built = { model, grid, cells: 0, extrapolatedCells: 0, maxEntropy: 0 }
  let index = 0
  for (const { tile, cells, extrapolatedCells, maxEntropy } of pool.run(fillTiles, { model, grid }, tileCount(grid))) {
    if (tile) keep(index, tile)
    built.cells += cells
    built.extrapolatedCells += extrapolatedCells
    built.maxEntropy = Math.max(built.maxEntropy, maxEntropy)
    progress(0.3 + (0.7 * ++index) / tileCount(grid), 'Filling the grid')
  }
  return built
}
