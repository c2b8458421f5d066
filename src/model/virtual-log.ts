// The classes down a vertical line, from samples. Where the model has surfaces their contacts are exact, and any other
// change of class is narrowed down to a few centimetres.
import { max, min, pairs, range } from 'd3-array'
import { oncePerObject } from '../common/remembered.ts'
import type { RockClass } from '../layers/voxels.ts'
import type { FittedModel } from './method.ts'
import type { Predictor } from './predictor.ts'

export interface ClassSpan {
  /** An index into the model's classes. */
  rock: number
  top: number
  base: number
}

export interface VirtualLog {
  /** From the ground down. Sample n stands for the ground between edges n and n + 1. */
  edges: number[]
  /** At `sample * classes + class`. */
  joint: Float32Array
  spans: ClassSpan[]
}

const [USUAL_SAMPLES, ROUGH_SAMPLES] = [120, 60]

/** Samples thin towards the ground, where beds are thinnest, and thicken below the holes. */
const GROWTH = 1.25
const PIECES = 8

const drilledOf = oncePerObject(({ step, coverage, ground }: FittedModel) =>
  Math.max(step, (max(ground.collars.z) as number) - (min(coverage.bottom) as number)),
)

/** The depths of the edges depend on the model alone, so that no answer depends on how deep it was asked for. */
function edgeDepths(model: FittedModel, depth: number, samples: number): number[] {
  const { step } = model
  const drilled = drilledOf(model)
  const usual = Math.max(step / 2, drilled / samples)
  const depths = [0]
  for (let height = step / 5; depths[depths.length - 1] < depth; height *= GROWTH) {
    const reached = depths[depths.length - 1]
    if (reached < drilled) height = Math.min(height, usual)
    depths.push(reached + height)
  }
  return depths
}

export interface LogOptions {
  /** The ground level, where it is known better than the model knows it. */
  ground?: number
  /** Fewer samples, with changes of class left halfway between them, for a log that stands for a wide area. */
  isRough?: boolean
}

/** `contacts` are the exact ones. The log goes down to `bottom` or a little past it. */
export function sampleLog(
  predictor: Predictor,
  x: number,
  y: number,
  bottom: number,
  contacts: number[],
  { ground: given, isRough }: LogOptions,
): VirtualLog {
  const { model } = predictor
  const ground = given ?? predictor.ground(x, y)
  const even = edgeDepths(model, Math.max(ground - bottom, 1e-3), isRough ? ROUGH_SAMPLES : USUAL_SAMPLES).map(
    (depth) => ground - depth,
  )
  // One more sample settles where the class changes near the bottom.
  even.push(2 * even[even.length - 1] - even[even.length - 2])
  const exact = contacts.filter((level) => level < ground && level > even[even.length - 1])
  const edges = [...even, ...exact].sort((a, b) => b - a).filter((edge, at, all) => edge !== all[at - 1])
  const middles = pairs(edges, (top, base) => (top + base) / 2)
  const rising = predictor.column(x, y, middles.toReversed(), given)
  const count = model.classes.length
  const joint = new Float32Array(rising.joint.length)
  const rocks = middles.map((_, at) => {
    const from = middles.length - 1 - at
    for (let rock = 0; rock < count; rock++) joint[at * count + rock] = rising.joint[from * count + rock]
    return rising.classes[from] - 1
  })
  const changes = range(1, rocks.length).filter((at) => rocks[at] !== rocks[at - 1])
  const unsettled = changes
    .filter((at) => !isRough && !exact.includes(edges[at]))
    .map((at) => ({ at, above: rocks[at - 1], below: rocks[at], top: middles[at - 1], base: middles[at] }))
  while (unsettled.some(({ top, base }) => top - base > model.step / 8)) narrow(predictor, x, y, unsettled, given)
  const levels = [
    ground,
    ...changes
      .map((at) => unsettled.find((change) => change.at === at) ?? { top: edges[at], base: edges[at] })
      .map(({ top, base }) => (top + base) / 2),
  ]
  const spans = [0, ...changes].map((at, span) => ({
    rock: rocks[at],
    top: levels[span],
    base: levels[span + 1] ?? edges[edges.length - 1],
  }))
  return { edges, joint, spans }
}

interface Change {
  above: number
  below: number
  top: number
  base: number
}

/** Keeps the piece of each stretch in which the upper class gives way. */
function narrow(predictor: Predictor, x: number, y: number, changes: Change[], ground?: number): void {
  const { classes } = predictor.model
  const levelIn = ({ top, base }: Change, piece: number): number => base + ((top - base) * piece) / PIECES
  const rising = changes.toReversed()
  const found = predictor.column(
    x,
    y,
    rising.flatMap((change) => range(1, PIECES).map((piece) => levelIn(change, piece))),
    ground,
  ).classes
  rising.forEach((change, at) => {
    const isStratumEdge = classes[change.above].stratum !== classes[change.below].stratum
    const isLower = (rock: RockClass): boolean =>
      isStratumEdge ? rock.stratum !== classes[change.above].stratum : rock !== classes[change.above]
    const piece = found
      .subarray(at * (PIECES - 1), (at + 1) * (PIECES - 1))
      .filter((rock) => isLower(classes[rock - 1])).length
    ;[change.base, change.top] = [levelIn(change, piece), levelIn(change, piece + 1)]
  })
}
