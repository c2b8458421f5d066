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
  // Which half it is in cannot be foreseen, so the loop takes no branch on that.
  for (let left = levels.length; left > 1; left -= left >> 1)
    low += (left >> 1) * Number(levels[low + (left >> 1) - 1] < level)
  return low + Number(levels[low] < level)
}

/** As `countBelow`, for levels that are mostly evenly spaced, where the answer can be guessed. */
export function counterBelow(levels: Float64Array): (level: number) => number {
  const last = levels.length - 1
  const perUnit = last / (levels[last] - levels[0])
  return (level) => {
    if (!(level > levels[0])) return 0
    if (level > levels[last]) return last + 1
    const guess = ((level - levels[0]) * perUnit) | 0
    return guess < last && levels[guess] < level && level <= levels[guess + 1] ? guess + 1 : countBelow(levels, level)
  }
}
