// A map far finer than the holes are apart is mostly smooth, so most of its cells can be interpolated.
import { cross } from 'd3-array'
import { remembered } from '../../common/remembered.ts'
import { cellCentre, type Grid2 } from '../../geometry/grid.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import type { Coverage } from '../coverage.ts'

/** The value of each raster at a place, or none where all are blank. */
export type Answer = (x: number, y: number) => number[] | undefined

/** Cells along the side of a tile. */
export const TILE = 64

/** No block is wider than this share of the model's reach. */
const WIDEST = 2 / 5

/** A block with this many holes in or beside it is always cut. */
const MOST_HOLES = 4

/** The corners, the middles of the sides and the centre of a block, in halves of its side. */
const NINE = cross([0, 1, 2], [0, 1, 2])

/** The largest block, in cells, that may be interpolated. Under 4, none may. */
export function blockSize({ cell }: Grid2, { reach }: Coverage): number {
  return Math.min(TILE / 2, 2 ** Math.floor(Math.log2((WIDEST * reach) / Math.max(...cell))))
}

/** Through three values, at a share of the way from the first to the last. */
function parabola(first: number, middle: number, last: number, share: number): number {
  return first + share * (last - first + 2 * (1 - share) * (2 * middle - first - last))
}

/**
 * Asks at the corners, the middles of the sides and the centre of each block. A block is cut in four if any raster is
 * partly blank, if it bends other than the block around it foretold, or if it misses a hole in or beside it. The function gives a tile's value
 * at `(row * (TILE + 1) + column) * rasters + raster`.
 */
export function tileMapper(
  answer: Answer,
  map: Grid2,
  rasters: number,
  coverage: Coverage,
  tolerance: number,
): (firstColumn: number, firstRow: number) => Float64Array {
  const [largest, holes] = [blockSize(map, coverage), new NearestSweep(coverage.x, coverage.y, MOST_HOLES)]
  const atHoles = new Map<number, number[] | undefined>()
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

  /** What a block's nine answers give at a place, in cells from its corner. */
  const foretold = (corner: number, size: number, raster: number, column: number, row: number): number => {
    const [at, across, up] = [corner * rasters + raster, (size / 2) * rasters, (size / 2) * side * rasters]
    const upward = (from: number): number =>
      parabola(values[from], values[from + up], values[from + 2 * up], row / size)
    return parabola(upward(at), upward(at + across), upward(at + 2 * across), column / size)
  }

  const isClose = (a: number, b: number): boolean =>
    Math.abs(a - b) <= tolerance || (Number.isNaN(a) && Number.isNaN(b))

  const isBlankInPart = (corner: number, size: number, raster: number): boolean => {
    const nodes = NINE.map(([column, row]) => values[(corner + (size / 2) * (row * side + column)) * rasters + raster])
    return nodes.some(Number.isNaN) && !nodes.every(Number.isNaN)
  }

  const isSmooth = (corner: number, size: number, around: number): boolean => {
    const [column, row] = [(corner - around) % side, Math.floor((corner - around) / side)]
    for (let raster = 0; raster < rasters; raster++) {
      for (const [east, north] of NINE) {
        const found = values[(corner + (size / 2) * (north * side + east)) * rasters + raster]
        if (!isClose(found, foretold(around, 2 * size, raster, column + (east * size) / 2, row + (north * size) / 2)))
          return false
      }
      if (isBlankInPart(corner, size, raster)) return false
    }
    return true
  }

  /** A surface is pulled through each hole, which may leave a dimple too small for the cells that are asked. */
  const meetsHoles = (corner: number, size: number): boolean => {
    const centre = corner + (size / 2) * (side + 1)
    const found = holes.find(eastOf(centre), northOf(centre))
    for (let at = 0; at < found && holes.distances[at] < 0.75 * size * Math.max(...map.cell); at++) {
      if (at + 1 === MOST_HOLES) return false
      const [x, y] = [coverage.x[holes.points[at]], coverage.y[holes.points[at]]]
      const there = remembered(atHoles, holes.points[at], () => answer(x, y))
      const [column, row] = [(x - eastOf(corner)) / map.cell[0], (y - northOf(corner)) / map.cell[1]]
      for (let raster = 0; raster < rasters; raster++)
        if (!isClose(there?.[raster] ?? NaN, foretold(corner, size, raster, column, row))) return false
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

  /** `around` is the corner of the block of twice the size, if that has been asked. */
  const fill = (corner: number, size: number, around?: number): void => {
    const [half, isAsking] = [size / 2, size <= 2 * largest]
    for (const [column, row] of isAsking ? NINE : []) ask(corner + half * (row * side + column))
    if (size === 2) return
    if (around !== undefined && isSmooth(corner, size, around) && meetsHoles(corner, size))
      return interpolate(corner, size)
    for (const offset of [0, 1, side + 1, side]) fill(corner + half * offset, half, isAsking ? corner : undefined)
  }

  return (column, row) => {
    Object.assign(first, { column, row })
    isAsked.fill(0)
    fill(0, TILE)
    return values
  }
}
