import { bisector, greatest, range, sum } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel } from '../method.ts'
import { mainUnits } from './map-units.ts'
import { measure } from './measures.ts'

export interface PredictedInterval extends RockClass {
  from: number
  to: number
  /** The 90% range of `from`, where it is a stratum's first top and the model has surfaces. */
  fromRange: [least: number, most: number] | null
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
export function virtualHole(fitted: FittedModel, at: Point2, bottom: number, depth?: number): VirtualHole {
  const model = new GroundModel(fitted)
  const { classes } = fitted
  const [ground, floor] = [model.ground(...at), model.floor(...at)]
  const length = depth ?? Math.max(fitted.step, Math.floor((ground - bottom) / fitted.step) * fitted.step)
  const { edges, joint, spans } = model.log(...at, ground - length)
  const chancesBetween = (top: number, base: number): number[] => {
    const heights = range(edges.length - 1).map((sample) =>
      Math.max(0, Math.min(top, edges[sample]) - Math.max(base, edges[sample + 1])),
    )
    return classes.map(
      (_, rock) => sum(heights, (height, sample) => height * joint[sample * classes.length + rock]) / (top - base),
    )
  }
  const tops = model.hasSurfaces ? measure(model, ...at, mainUnits(classes)).filter(({ isMet }) => isMet) : []
  const intervals = spans.flatMap(({ rock, top: highest, base }) => {
    const lowest = Math.max(base, ground - length)
    const parts = [
      [highest, Math.max(lowest, floor)],
      [Math.min(highest, floor), lowest],
    ].filter(([top, end]) => top > end + 1e-9)
    return parts.map(([top, end]): PredictedInterval => {
      const chances = chancesBetween(top, end).map((probability, other) => ({ ...classes[other], probability }))
      const [predicted] = chances.splice(rock, 1)
      const otherwise = greatest(
        chances.filter(({ probability }) => probability >= 0.005),
        ({ probability }) => probability,
      )
      const known = top < ground ? tops.find((measures) => measures.top[1] === top)?.depth : undefined
      return {
        from: ground - top,
        to: ground - end,
        fromRange: known ? [known[0], known[2]] : null,
        ...predicted,
        otherwise: otherwise ?? null,
        extrapolated: top <= floor,
      }
    })
  })
  const count = Math.min(MOST_STEPS, Math.ceil((2 * length) / fitted.step))
  const step = length / count
  const sampleAt = (level: number): number => bisector((edge: number) => -edge).right(edges, -level) - 1
  const probabilities = range(count)
    .map((row) => sampleAt(ground - (row + 0.5) * step))
    .map((sample) => Array.from(joint.subarray(sample * classes.length, (sample + 1) * classes.length)))
  return { at, ground, intervals, classes, step, probabilities }
}
