import { greatest, mean, range } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { FittedModel } from '../method.ts'
import { Predictor } from '../predictor.ts'

export interface PredictedInterval extends RockClass {
  from: number
  to: number
  /** That both labels are right, as a mean over the interval. */
  probability: number
  /** The most probable of the other classes. */
  otherwise: (RockClass & { probability: number }) | null
  extrapolated: boolean
}

export interface VirtualHole {
  at: Point2
  ground: number
  intervals: PredictedInterval[]
  classes: RockClass[]
  /** The probability of each class in each step down from the ground. */
  step: number
  probabilities: number[][]
}

const MOST_STEPS = 400

/** The log that the model expects of a vertical hole. Without a depth, it goes down to the level `bottom`. */
export function virtualHole(model: FittedModel, at: Point2, bottom: number, depth?: number): VirtualHole {
  const predictor = new Predictor(model)
  const ground = predictor.ground(...at)
  const length = depth ?? Math.max(model.step, Math.floor((ground - bottom) / model.step) * model.step)
  const count = Math.min(MOST_STEPS, Math.ceil((2 * length) / model.step))
  const step = length / count
  const { joint, classes, extrapolated } = predictor.column(
    ...at,
    range(count).map((row) => ground - length + (row + 0.5) * step),
    ground,
  )
  const rocks = model.classes.length
  const rows = range(count - 1, -1, -1)
  const probabilities = rows.map((row) => Array.from(joint.subarray(row * rocks, (row + 1) * rocks)))
  const starts = range(count).filter(
    (next) =>
      next === 0 ||
      classes[rows[next]] !== classes[rows[next - 1]] ||
      extrapolated[rows[next]] !== extrapolated[rows[next - 1]],
  )
  const intervals = starts.map((start, index): PredictedInterval => {
    const end = starts[index + 1] ?? count
    const within = probabilities.slice(start, end)
    const chances = model.classes.map((labels, rock) => ({
      ...labels,
      probability: mean(within, (row) => row[rock]) as number,
    }))
    const [predicted] = chances.splice(classes[rows[start]] - 1, 1)
    const otherwise =
      greatest(
        chances.filter(({ probability }) => probability >= 0.005),
        ({ probability }) => probability,
      ) ?? null
    return {
      from: start * step,
      to: end * step,
      ...predicted,
      otherwise,
      extrapolated: extrapolated[rows[start]] === 1,
    }
  })
  return { at, ground, intervals, classes: model.classes, step, probabilities }
}
