import type { Progress } from '../../common/progress.ts'
import { ENTROPY_STEPS, NO_DATA, TILE_WIDTH, tileCount, type RockClass, type Voxels } from '../../layers/voxels.ts'

export interface ClassCount extends RockClass {
  /** Not counting those that are extrapolated. */
  cells: number
  extrapolatedCells: number
  /** Summed over `cells`, each as a share of the grid's greatest. */
  entropy: number
}

/** Two classes that touch, by their indices. Areas are those of cell faces, in the horizontal unit. */
interface Touch {
  first: number
  second: number
  area: number
  /** The parts of it where each lies on top of the other. */
  firstOver: number
  secondOver: number
}

export interface Census {
  classes: ClassCount[]
  touches: Touch[]
}

/** Counts a model's cells and the faces between its classes. An extrapolated cell touches nothing. */
export function takeCensus(voxels: Voxels, verticalScale: number, progress: Progress): Census {
  const { grid, classes } = voxels
  const [[dx, dy, dz], levels, codes] = [grid.cell, grid.size[2], classes.length + 1]
  const [cells, extrapolatedCells, entropy] = [0, 1, 2].map(() => new Float64Array(codes))
  const [over, beside] = [0, 1].map(() => new Float64Array(codes * codes))
  const [westFace, southFace] = [dy * dz * verticalScale, dx * dz * verticalScale]
  // The columns last met to the south and to the west, which may lie in other tiles.
  const [south, west] = [grid.size[0], TILE_WIDTH].map((columns) => new Uint16Array(columns * levels))

  for (let index = 0; index < tileCount(grid); index++) {
    const tile = voxels.tile(index)
    if (tile.firstColumn === 0) west.fill(NO_DATA)
    for (let column = 0, at = 0; column < tile.columns * tile.rows; column++) {
      let southAt = (tile.firstColumn + (column % tile.columns)) * levels
      let westAt = Math.floor(column / tile.columns) * levels
      for (let level = 0, below = NO_DATA; level < levels; level++, at++, southAt++, westAt++) {
        let rock = tile.classes[at]
        if (tile.extrapolated[at]) {
          extrapolatedCells[rock]++
          rock = NO_DATA
        }
        cells[rock]++
        entropy[rock] += tile.entropy[at]
        if (rock !== below) over[rock * codes + below] += dx * dy
        if (rock !== west[westAt]) beside[rock * codes + west[westAt]] += westFace
        if (rock !== south[southAt]) beside[rock * codes + south[southAt]] += southFace
        below = west[westAt] = south[southAt] = rock
      }
    }
    progress((index + 1) / tileCount(grid))
  }

  const touches: Touch[] = []
  for (let first = 0; first < classes.length; first++) {
    for (let second = first + 1; second < classes.length; second++) {
      const [down, up] = [(first + 1) * codes + second + 1, (second + 1) * codes + first + 1]
      const area = over[down] + over[up] + beside[down] + beside[up]
      if (area > 0) touches.push({ first, second, area, firstOver: over[down], secondOver: over[up] })
    }
  }
  const greatest = Math.max(1, voxels.maxEntropy * ENTROPY_STEPS)
  const counts = classes.map((rock, at) => ({
    ...rock,
    cells: cells[at + 1],
    extrapolatedCells: extrapolatedCells[at + 1],
    entropy: entropy[at + 1] / greatest,
  }))
  return { classes: counts, touches }
}

/** The same census with the classes of each stratum taken as one. */
export function censusByStratum({ classes, touches }: Census): Census {
  const strata = [...new Set(classes.map(({ stratum }) => stratum))]
  const merged = strata.map((stratum) => ({ stratum, lithology: null, cells: 0, extrapolatedCells: 0, entropy: 0 }))
  const unitOf = classes.map(({ stratum }) => strata.indexOf(stratum))
  classes.forEach((count, rock) => {
    for (const key of ['cells', 'extrapolatedCells', 'entropy'] as const) merged[unitOf[rock]][key] += count[key]
  })
  const between = new Map<number, Touch>()
  for (const touch of touches) {
    const [first, second] = [unitOf[touch.first], unitOf[touch.second]]
    if (first === second) continue
    const total = between.get(first * strata.length + second) ?? { first, second, area: 0, firstOver: 0, secondOver: 0 }
    for (const key of ['area', 'firstOver', 'secondOver'] as const) total[key] += touch[key]
    between.set(first * strata.length + second, total)
  }
  return { classes: merged, touches: [...between.values()] }
}
