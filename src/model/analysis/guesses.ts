import { least, max } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { ModelSettings } from '../inputs.ts'
import type { Work } from '../method.ts'
import { fitModel } from '../model.ts'
import { Predictor } from '../predictor.ts'
import { isLabelled } from '../samples.ts'
import { UNLABELLED, type Guess } from './scores.ts'
import { collarSweep, isLogged, type TestSplit } from './splits.ts'

const NEAREST_HOLES = 32

export interface ModelGuess extends Guess {
  probability: number
  /** In plan, to the nearest hole that the model saw. */
  distance: number
}

/** The model is told where each test sample lies and the ground level at its hole, and nothing else. */
export function modelGuesses(predictor: Predictor, { training, testHoles, samples }: TestSplit): ModelGuess[] {
  const grounds = new Map<number, number>()
  for (const [hole, within] of Map.groupBy(samples, (sample) => sample.hole)) {
    const { ground, path } = testHoles[hole]
    grounds.set(hole, Math.max(ground ?? path.collar[2], max(within, ({ z }) => z) as number))
  }
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => Float64Array.from(samples, (sample) => sample[axis]))
  const ground = Float64Array.from(samples, ({ hole }) => grounds.get(hole) as number)
  const { classes, probability } = predictor.points({ x, y, z, ground })
  const nearest = collarSweep(training.holes.filter(isLogged), 1)
  return samples.map((logged, at) => {
    nearest.find(logged.x, logged.y)
    const predicted = predictor.model.classes[classes[at] - 1] ?? UNLABELLED
    return { logged, predicted, probability: probability[at], distance: nearest.distances[0] }
  })
}

/** Those of a model fitted to the split; none if that leaves nothing to learn from. */
export function guessesOn(split: TestSplit, settings: ModelSettings, { pool, progress }: Work): Guess[] {
  if (!split.training.holes.some(isLogged)) return []
  return modelGuesses(new Predictor(fitModel(split.training, settings, pool, progress)), split)
}

/** The simplest rival: copy the nearest hole that logs the same depth or level or, if none does, the nearest of all. */
export function nearestHoleGuesses({ training, samples }: TestSplit, match: 'depth' | 'level'): Guess[] {
  const holes = training.holes.filter(isLogged)
  const nearest = collarSweep(holes, NEAREST_HOLES)
  return samples.map((logged) => {
    const canAnswer = (labels: RockClass): boolean =>
      (['stratum', 'lithology'] as const).every((kind) => logged[kind] === null || labels[kind] !== null)
    const depthIn = ({ path }: Hole): number => (match === 'depth' ? logged.depth : path.collar[2] - logged.z)
    for (const index of nearest.points.subarray(0, nearest.find(logged.x, logged.y))) {
      const depth = depthIn(holes[index])
      const predicted = holes[index].intervals.find((each) => each.from <= depth && depth < each.to && canAnswer(each))
      if (predicted) return { logged, predicted }
    }
    const hole = holes[nearest.points[0]]
    const closest = least(hole.intervals.filter(isLabelled), ({ from, to }) =>
      Math.max(from - depthIn(hole), depthIn(hole) - to),
    )
    return { logged, predicted: closest as RockClass }
  })
}
