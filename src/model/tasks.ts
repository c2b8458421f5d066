// The tasks that other threads may be asked to do.
import type { Grid3 } from '../geometry/grid.ts'
import { indices } from '../learn/folds.ts'
import { sharedCopy } from '../parallel/shared.ts'
import type { Task } from '../parallel/thread-pool.ts'
import type { FittedModel, Work } from './method.ts'
import { Predictor, type Prediction, type QueryPoints } from './predictor.ts'
import { tileFiller, type FilledTile } from './tiles.ts'

export { findMisfits } from './neighbours/misfits.ts'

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

const POINTS_A_PART = 2000

/** Cuts points that are sorted by column into parts, between columns unless one is very long. */
function cutsOf({ x, y }: QueryPoints): number[] {
  const cuts = [0]
  for (let point = 1; point < x.length; point++) {
    const isNewColumn = x[point] !== x[point - 1] || y[point] !== y[point - 1]
    if (point - cuts[cuts.length - 1] >= POINTS_A_PART * (isNewColumn ? 1 : 2)) cuts.push(point)
  }
  return [...cuts, x.length]
}

export function predictAll(
  model: FittedModel,
  { x, y, z, ground }: QueryPoints,
  { pool, progress }: Work,
): PointPredictions {
  // The points of a column are put in stratigraphic order together, and share their nearest holes.
  const order = indices(x.length).sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b])
  const sorted = (values: Float64Array): Float64Array =>
    sharedCopy(
      Float64Array,
      values.map((_, at) => values[order[at]]),
    )
  const points = { x: sorted(x), y: sorted(y), z: sorted(z), ground: ground && sorted(ground) }
  const cuts = cutsOf(points)
  const all: PointPredictions = {
    classes: new Uint16Array(x.length),
    probability: new Float32Array(x.length),
    entropy: new Float32Array(x.length),
    extrapolated: new Uint8Array(x.length),
  }
  let done = 0
  for (const part of pool.run(predictPoints, { model, points, cuts }, cuts.length - 1)) {
    for (const name of ['classes', 'probability', 'entropy', 'extrapolated'] as const) {
      part[name].forEach((value, at) => (all[name][order[done + at]] = value))
    }
    progress((done += part.classes.length) / x.length)
  }
  return all
}
