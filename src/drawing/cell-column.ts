import { clamp } from '../common/clamp.ts'
import { cellCentre } from '../geometry/grid.ts'
import type { Point3 } from '../geometry/points.ts'
import {
  ENTROPY_STEPS,
  PROBABILITY_STEPS,
  tileHolding,
  type RockClass,
  type VoxelTile,
  type Voxels,
} from '../layers/voxels.ts'

/** One column of a model. Its cell at `level` is number `first + level` of the tile. */
export interface CellColumn {
  column: number
  row: number
  tile: VoxelTile
  first: number
}

export function cellColumn(voxels: Voxels, column: number, row: number): CellColumn {
  const tile = voxels.tile(tileHolding(voxels.grid, column, row))
  const first = ((row - tile.firstRow) * tile.columns + column - tile.firstColumn) * voxels.grid.size[2]
  return { column, row, tile, first }
}

/** Where a cell lies on a colour ramp, from 0 to 1; NaN where it has no value. */
export type Measure = (cells: CellColumn, level: number) => number

/** Entropy divided by the grid's greatest, as the paper shows it. */
export function entropyMeasure({ maxEntropy }: Voxels): Measure {
  const greatest = Math.max(1, Math.round(maxEntropy * ENTROPY_STEPS))
  return ({ tile, first }, level) => Math.min(1, tile.entropy[first + level] / greatest)
}

export const probabilityMeasure: Measure = ({ tile, first }, level) =>
  tile.probability[first + level] / PROBABILITY_STEPS

export interface PropertyValues {
  name: string
  range: [low: number, high: number]
  /** NaN where nothing was measured near, in that rock's unit. */
  valueAt: (at: Point3, rock: RockClass) => number
}

/** Values that span more than a factor of ten are coloured by their logarithm, or the few high ones would take the ramp. */
export function isLogarithmic([low, high]: PropertyValues['range']): boolean {
  return low > 0 && high > 10 * low
}

/** Where the value at a point lies on a colour ramp. */
export function propertyShare({ range, valueAt }: PropertyValues): PropertyValues['valueAt'] {
  const scaled = isLogarithmic(range) ? Math.log : Number
  const [low, high] = range.map((end) => scaled(end))
  return (at, rock) => (scaled(valueAt(at, rock)) - low) / (high - low || 1)
}

export function propertyMeasure({ grid, classes }: Voxels, property: PropertyValues): Measure {
  const shareAt = propertyShare(property)
  return ({ column, row, tile, first }, level) => {
    const rock = classes[tile.classes[first + level] - 1]
    return rock
      ? shareAt([cellCentre(grid, 0, column), cellCentre(grid, 1, row), cellCentre(grid, 2, level)], rock)
      : NaN
  }
}

/** Which of `bands` equal bands a share falls in, counting from 1; 0 where there is no value. */
export function bandOf(share: number, bands: number): number {
  return Number.isNaN(share) ? 0 : 1 + clamp(Math.floor(share * bands), 0, bands - 1)
}
