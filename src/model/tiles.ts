import { cellCentre, type Grid3 } from '../geometry/grid.ts'
import { isInSpans, spansAt } from '../geometry/rings.ts'
import { emptyTile, ENTROPY_STEPS, PROBABILITY_STEPS, tileExtent, type VoxelTile } from '../layers/voxels.ts'
import { countBelow, type PointColumn } from './column.ts'
import { coverageFloor } from './coverage.ts'
import { groundSurface } from './ground.ts'
import type { FittedModel, TileClassifier } from './method.ts'
import { methodOf } from './model.ts'
import { ColumnBuffer } from './column-buffer.ts'

export interface FilledTile {
  /** None where no cell of it is in the ground and inside the boundary. */
  tile?: VoxelTile
  /** How many were classified, and how many of those are extrapolated. */
  cells: number
  extrapolatedCells: number
  maxEntropy: number
}

/** Classifies every cell of a tile whose centre is in the ground and inside the boundary. */
export function tileFiller(model: FittedModel, grid: Grid3): (index: number) => FilledTile {
  const centres = Float64Array.from({ length: grid.size[2] }, (_, level) => cellCentre(grid, 2, level))
  const lowest = Array.from({ length: centres.length + 1 }, (_, count) => centres.subarray(0, count))
  const halfCell: PointColumn['halfCell'] = [grid.cell[0] / 2, grid.cell[1] / 2]
  const buffer = new ColumnBuffer(model, centres.length)
  const method = methodOf(model)
  const classifier: TileClassifier = method.tileClassifier?.(model, buffer, grid) ?? {
    classify: method.classifier(model, buffer),
  }
  const groundAt = groundSurface(model.ground)
  const floorAt = coverageFloor(model.coverage)

  const fillColumn = (filled: Required<FilledTile>, i: number, j: number): void => {
    const { firstColumn, firstRow, columns, classes, probability, entropy, extrapolated } = filled.tile
    const x = cellCentre(grid, 0, firstColumn + i)
    const y = cellCentre(grid, 1, firstRow + j)
    const ground = groundAt(x, y)
    const levels = lowest[countBelow(centres, ground)]
    if (levels.length === 0) return
    classifier.classify({ x, y, ground, levels, halfCell }, i, j)
    const start = (j * columns + i) * centres.length
    let most = filled.maxEntropy
    for (let level = 0; level < levels.length; level++) {
      classes[start + level] = buffer.best[level] + 1
      probability[start + level] = buffer.probabilityAt(level) * PROBABILITY_STEPS + 0.5
      entropy[start + level] = buffer.entropy[level] * ENTROPY_STEPS + 0.5
      if (buffer.entropy[level] > most) most = buffer.entropy[level]
    }
    const beyond = countBelow(levels, floorAt(x, y))
    extrapolated.fill(1, start, start + beyond)
    filled.cells += levels.length
    filled.extrapolatedCells += beyond
    filled.maxEntropy = most
  }

  return (index) => {
    const extent = tileExtent(grid, index)
    const filled = { tile: emptyTile(extent, centres.length), cells: 0, extrapolatedCells: 0, maxEntropy: 0 }
    classifier.startTile?.(extent)
    for (let j = 0; j < extent.rows; j++) {
      const spans = model.boundary && spansAt(model.boundary, cellCentre(grid, 1, extent.firstRow + j))
      for (let i = 0; i < extent.columns; i++) {
        const x = cellCentre(grid, 0, extent.firstColumn + i)
        if (!spans || isInSpans(spans, x)) fillColumn(filled, i, j)
      }
    }
    return filled.cells > 0 ? filled : { ...filled, tile: undefined }
  }
}
