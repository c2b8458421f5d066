/** Points one above another, which share their ground level and their nearest holes. */
export interface PointColumn {
  x: number
  y: number
  ground: number
  /** Whether the caller gave the ground level, so that it has no error. */
  isGroundGiven?: boolean
  /** Ascending. */
  levels: Float64Array
  /** Half the size in plan of the cells that the points stand for; absent for exact points. */
  halfCell?: [x: number, y: number]
}

/** How many of the ascending `levels` lie below `level`. */
export function countBelow(levels: Float64Array, level: number): number {
  let low = 0
  let high = levels.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (levels[middle] < level) low = middle + 1
    else high = middle
  }
  return low
}
