import { mean } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { oncePerObject } from '../../common/remembered.ts'
import { valueAt } from '../../layers/raster.ts'
import type { GuideSurface } from '../interpretation.ts'

/** Each gap takes the mean of the cells beside it, working outward from the data. */
function withoutGaps({
  grid: {
    size: [columns],
  },
  values,
}: GuideSurface): Float32Array {
  const filled = values.slice()
  const beside = (cell: number): number[] =>
    [
      cell % columns > 0 ? cell - 1 : -1,
      (cell + 1) % columns > 0 ? cell + 1 : -1,
      cell - columns,
      cell + columns,
    ].filter((other) => other >= 0 && other < filled.length)
  const isGap = (cell: number): boolean => Number.isNaN(filled[cell])
  let edge = [...filled.keys()].filter((cell) => isGap(cell) && !beside(cell).every(isGap))
  while (edge.length > 0) {
    const levels = edge.map((cell) => mean(beside(cell), (other) => filled[other]) as number)
    edge.forEach((cell, at) => (filled[cell] = levels[at]))
    edge = [...new Set(edge.flatMap(beside).filter(isGap))]
  }
  return filled
}

/** A guide's level anywhere. Beyond its edge it runs on level, so that the surface has no step there. */
export const guideLevel: (guide: GuideSurface) => (x: number, y: number) => number = oncePerObject(
  (guide: GuideSurface) => {
    const raster = { grid: guide.grid, values: withoutGaps(guide) }
    const { origin, cell, size } = guide.grid
    const within = (value: number, axis: number): number =>
      clamp(value, origin[axis] + cell[axis] / 2, origin[axis] + (size[axis] - 0.5) * cell[axis])
    return (x: number, y: number) => valueAt(raster, within(x, 0), within(y, 1))
  },
)
