// A map far finer than the holes are apart is mostly smooth, so most of its cells can be interpolated.
import { cellCentre, type Grid2 } from '../../geometry/grid.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { Coverage } from '../coverage.ts'

/** The value of each raster at a place, or none where all are blank. */
export type Answer = (x: number, y: number) => number[] | undefined

/** Cells along the side of a tile. */
export const TILE = 64

/** No block is wider than this share of the model's reach. */
const WIDEST = 1 / 5

/** The largest block, in cells, that may be interpolated. Under 4, none may. */
export function blockSize({ cell }: Grid2, { reach }: Coverage): number {
  return Math.min(TILE, 2 ** Math.floor(Math.log2((WIDEST * reach) / Math.max(...cell))))
}

/** Through three values, at a share of the way from the first to the last. */
function parabola(first: number, middle: number, last: number, share: number): number {
  return first + share * (last - first + 2 * (1 - share) * (2 * middle - first - last))
}

/**
 * Asks at the corners, the middles of the sides and the centre of each block. A block is cut in four if a hole is in or
 * beside it, or if any raster is partly blank or bends by more than the tolerance. The function gives a tile's value
 * at `(row * (TILE + 1) + column) * rasters + raster`.
 */
export function tileMapper(
  answer: Answer,
  map: Grid2,
  rasters: number,
  coverage: Coverage,
  tolerance: number,
): (firstColumn: number, firstRow: number) => Float64Array {
  const [largest, holes] = [blockSize(map, coverage), new NearestSweep(coverage.x, coverage.y, 1)]
  const side = TILE + 1
  const [values, isAsked] = [new Float64Array(side * side * rasters), new Uint8Array(side * side)]
  const first = { column: 0, row: 0 }
  const eastOf = (node: number): number => cellCentre(map, 0, first.column + (node % side))
  const northOf = (node: number): number => cellCentre(map, 1, first.row + Math.floor(node / side))

  const ask = (node: number): void => {
    if (isAsked[node]) return
    isAsked[node] = 1
    const found = answer(eastOf(node), northOf(node))
    for (let raster = 0; raster < rasters; raster++) values[node * rasters + raster] = found ? found[raster] : NaN
  }

  const isStraight = (middle: number, step: number): boolean => {
    for (let at = middle * rasters; at < (middle + 1) * rasters; at++) {
      const before = values[at - step * rasters]
      const after = values[at + step * rasters]
      const isBlank = Number.isNaN(before) && Number.isNaN(values[at]) && Number.isNaN(after)
      if (!isBlank && !(Math.abs(values[at] - (before + after) / 2) <= tolerance)) return false
    }
    return true
  }

  const interpolate = (corner: number, size: number): void => {
    const [across, up] = [(size / 2) * rasters, (size / 2) * side * rasters]
    const upward = (at: number, share: number): number =>
      parabola(values[at], values[at + up], values[at + 2 * up], share)
    for (let at = corner * rasters; at < (corner + 1) * rasters; at++) {
      for (let row = 0; row < size; row++) {
        const west = upward(at, row / size)
        const middle = upward(at + across, row / size)
        const east = upward(at + 2 * across, row / size)
        for (let column = 0, offset = row * side; column < size; column++, offset++) {
          if (!isAsked[corner + offset]) values[at + offset * rasters] = parabola(west, middle, east, column / size)
        }
      }
    }
  }

  const fill = (corner: number, size: number): void => {
    const half = size / 2
    if (size <= largest) {
      for (let row = 0; row <= size; row += half)
        for (let column = 0; column <= size; column += half) ask(corner + row * side + column)
      if (size === 2) return
      const centre = corner + half * (side + 1)
      holes.find(eastOf(centre), northOf(centre))
      const isSmooth =
        holes.distances[0] > 0.75 * size * Math.max(...map.cell) &&
        [-half, 0, half].every((by) => isStraight(centre + by * side, half) && isStraight(centre + by, half * side))
      if (isSmooth) return interpolate(corner, size)
    }
    for (const offset of [0, 1, side + 1, side]) fill(corner + half * offset, half)
  }

  return (column, row) => {
    Object.assign(first, { column, row })
    isAsked.fill(0)
    fill(0, TILE)
    return values
  }
}
