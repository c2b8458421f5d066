import { cellCentre, type Grid3 } from '../../geometry/grid.ts'
import { coverageFloor } from '../coverage.ts'
import type { Prediction, Predictor } from '../predictor.ts'

/** The model down one vertical line, as far as the logs can speak for it. Levels ascend. */
export interface Sounding extends Prediction {
  ground: number
  levels: number[]
}

/** Sounds a model at the levels of a grid. */
export function sounder(predictor: Predictor, grid: Grid3): (x: number, y: number) => Sounding {
  const floorAt = coverageFloor(predictor.model.coverage)
  const all = Array.from({ length: grid.size[2] }, (_, level) => cellCentre(grid, 2, level))
  return (x, y) => {
    const [ground, floor] = [predictor.ground(x, y), floorAt(x, y)]
    const levels = all.filter((level) => level >= floor && level <= ground)
    return { ...predictor.column(x, y, levels, ground), ground, levels }
  }
}
