// The tasks that other threads may be asked to do.
import type { Grid3 } from '../geometry/grid.ts'
import type { Task } from '../parallel/thread-pool.ts'
import type { FittedModel } from './method.ts'
import { Predictor, type Prediction, type QueryPoints } from './predictor.ts'
import { tileFiller, type FilledTile } from './tiles.ts'

export const fillTiles: Task<{ model: FittedModel; grid: Grid3 }, FilledTile> = {
  name: 'model/tiles',
  prepare: ({ model, grid }) => tileFiller(model, grid),
}

export type PointPredictions = Omit<Prediction, 'joint'>

/** A part is the points from one of `cuts` to the next. */
export const predictPoints: Task<{ model: FittedModel; points: QueryPoints; cuts: number[] }, PointPredictions> = {
  name: 'model/points',
  prepare({ model, points: { x, y, z, ground }, cuts }) {
    const predictor = new Predictor(model)
    return (part) => {
      const cut = (values: Float64Array): Float64Array => values.subarray(cuts[part], cuts[part + 1])
      const points = { x: cut(x), y: cut(y), z: cut(z), ground: ground && cut(ground) }
      const { classes, probability, entropy, extrapolated } = predictor.points(points)
      return { classes, probability, entropy, extrapolated }
    }
  },
}
