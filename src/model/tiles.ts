import { cellCentre, type Grid3 } from '../geometry/grid.ts'
import { spansAt } from '../geometry/rings.ts'
import { ENTROPY_STEPS, PROBABILITY_STEPS, tileExtent, type TileExtent, type VoxelTile } from '../layers/voxels.ts'
import { countBelow, type Column } from './column.ts'
import { BoxPainter } from './coordinates/painter.ts'
import { coverageFloor } from './coverage.ts'
import { groundSurface } from './ground.ts'
import type { FittedModel } from './model.ts'
import { classifierOf } from './predictor.ts'
import { Sheet } from './sheet.ts'

export interface FilledTile {
  tile: VoxelTile
  /** How many were classified, and how many of those are extrapolated. */
  cells: number
  extrapolatedCells: number
  maxEntropy: number
}

interface TileClassifier {
  startTile?(extent: TileExtent): void
  classify(column: Column, i: number, j: number): void
}

function tileClassifier(model: FittedModel, grid: Grid3, sheet: Sheet): TileClassifier {
  const { stages, properties } = model
  if (stages.method === 'neighbours' || (stages.second && properties.length > 0))
    return { classify: classifierOf(model, sheet) }
  const painter = new BoxPainter(stages, grid, sheet)
  return {
    startTile: (extent) => painter.startTile(extent),
    classify({ levels }, i, j) {
      painter.moveTo(i, j)
      sheet.combine(levels.length)
    },
  }
}

function emptyTile(extent: TileExtent, levels: number): VoxelTile {
  const cells = extent.columns * extent.rows * levels
  const [classes, entropy] = [new Uint16Array(cells), new Uint16Array(cells)]
  return { ...extent, classes, entropy, probability: new Uint8Array(cells), extrapolated: new Uint8Array(cells) }
}

/** Classifies every cell of a tile whose centre is in the ground and inside the boundary. */
export function tileFiller(model: FittedModel, grid: Grid3): (index: number) => FilledTile {
  const centres = Float64Array.from({ length: grid.size[2] }, (_, level) => cellCentre(grid, 2, level))
  const lowest = Array.from({ length: centres.length + 1 }, (_, count) => centres.subarray(0, count))
  const halfCell: Column['halfCell'] = [grid.cell[0] / 2, grid.cell[1] / 2]
  const sheet = new Sheet(model, centres.length)
  const classifier = tileClassifier(model, grid, sheet)
  const groundAt = groundSurface(model.ground)
  const floorAt = coverageFloor(model.coverage)

  const fillColumn = (filled: FilledTile, i: number, j: number): void => {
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
      classes[start + level] = sheet.best[level] + 1
      probability[start + level] = sheet.probabilityAt(level) * PROBABILITY_STEPS + 0.5
      entropy[start + level] = sheet.entropy[level] * ENTROPY_STEPS + 0.5
      if (sheet.entropy[level] > most) most = sheet.entropy[level]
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
        if (!spans || spans.some(([west, east]) => x >= west && x < east)) fillColumn(filled, i, j)
      }
    }
    return filled
  }
}
