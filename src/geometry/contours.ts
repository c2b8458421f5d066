import { range, tickStep } from 'd3-array'
import { contours } from 'd3-contour'
import { UserError } from '../common/notes.ts'
import { tidyLength } from '../common/rounding.ts'
import { walkGrid } from './grid-walk.ts'
import type { Grid2 } from './grid.ts'
import type { Point2 } from './points.ts'
import { simplifyLine } from './simplify.ts'

export interface Contour {
  level: number
  line: Point2[]
}

const MOST_LEVELS = 500

/** The multiples of `interval` from `low` to `high`. */
export function levelsEvery(interval: number, low: number, high: number, subject: string): number[] {
  if ((high - low) / interval > MOST_LEVELS)
    throw new UserError(
      'too-many-contours',
      `That interval gives ${subject} over ${MOST_LEVELS} contours. Try ${tickStep(low, high, MOST_LEVELS / 5)} or more.`,
    )
  return range(Math.ceil(low / interval), high / interval).map((step) => tidyLength(step * interval))
}

/** 1 for each square between four cell centres that has no data at a corner or that a fault enters. */
function closedSquares({ origin, cell, size }: Grid2, values: Float32Array, faults: Point2[][]): Uint8Array {
  const [columns] = size
  const closed = new Uint8Array(values.length).map((_, at) =>
    Number(
      at % columns === columns - 1 ||
        Number.isNaN(values[at] + values[at + 1] + values[at + columns] + values[at + columns + 1]),
    ),
  )
  const squares: Grid2 = { origin: [origin[0] + cell[0] / 2, origin[1] + cell[1] / 2], cell, size }
  for (const { column, row } of faults.flatMap((line) => walkGrid(squares, line))) closed[row * columns + column] = 1
  return closed
}

/** The stretches of a ring that are open. One that runs through the ring's first vertex stays whole. */
function openStretches(ring: number[][], isOpen: (from: number[], to: number[]) => boolean): number[][][] {
  const stretches = [[ring[0]]]
  for (let at = 1; at < ring.length; at++) {
    if (isOpen(ring[at - 1], ring[at])) stretches[stretches.length - 1].push(ring[at])
    else stretches.push([ring[at]])
  }
  if (stretches.length > 1) stretches[0] = [...(stretches.pop() ?? []), ...stretches[0].slice(1)]
  return stretches.filter(({ length }) => length > 2)
}

/** Structure contours, which stop at the faults and at the edge of the data. */
export function contourSurface(grid: Grid2, values: Float32Array, levels: number[], faults: Point2[][]): Contour[] {
  const { origin, cell, size } = grid
  const closed = closedSquares(grid, values, faults)
  // Where the data ends, a ring runs along the very edge of the last open squares, so both sides are tried.
  const isOpen = ([x1, y1]: number[], [x2, y2]: number[]): boolean =>
    [-1e-9, 1e-9].every((nudge) => {
      const [column, row] = [Math.floor((x1 + x2 - 1) / 2 + nudge), Math.floor((y1 + y2 - 1) / 2 + nudge)]
      return column >= 0 && closed[row * size[0] + column] === 0
    })
  const tracer = contours().size(size)
  return levels.flatMap((level) =>
    tracer
      .contour(values as unknown as number[], level)
      .coordinates.flat()
      .flatMap((ring) => openStretches(ring, isOpen))
      .map((line) => simplifyLine(line as Point2[], 0.05))
      .map((line) => ({
        level,
        line: line.map(([x, y]): Point2 => [origin[0] + x * cell[0], origin[1] + y * cell[1]]),
      })),
  )
}
