import { sum } from 'd3-array'
import { UserError } from '../common/notes.ts'
import { noProgress, stageOf, type Progress } from '../common/progress.ts'
import { oneThread, type Task, type ThreadPool } from '../parallel/thread-pool.ts'
import type { Horizon } from './horizons.ts'
import { toScale, type Picks } from './picks.ts'
import { classifyBySvm } from './published/classify.ts'
import type { FaultSvm } from './published/experiment.ts'
import { detectSteps, type StepDetection } from './step/detect.ts'
import { shippedDetector } from './step/shipped.ts'
import { buildSurface, tooWideIn, type Surface } from './surface.ts'

/** Up to this many picks, threads do better with a horizon each than with shares of one. */
const SMALL_HORIZON = 5000

export type Method = { name: 'step' } | { name: 'svm'; source: FaultSvm | { seed: number }; verticalScale: number }

/** The published method gives only each triangle's probability, which is NaN where it leaves the triangle out. */
export interface Classified extends Surface {
  detection: StepDetection | Pick<StepDetection, 'probability'>
}

export function isStepped<Given extends Classified>(result: Given): result is Given & { detection: StepDetection } {
  return 'suspects' in result.detection
}

/** 1 for a faulted triangle and 0 for another; NaN for one that was not classified, or that spans undrilled ground. */
export function faultFlags(result: Classified, threshold: number): Float32Array {
  const isTooWide = tooWideIn(result)
  return result.detection.probability.map((probability, at) =>
    Number.isNaN(probability) || isTooWide(at) ? NaN : Number(probability >= threshold),
  )
}

export type Outcome = Classified | { reason: string }

function classify(given: Picks, method: Method, pool: ThreadPool, progress: Progress): Outcome {
  try {
    const surface = buildSurface(given, method.name === 'svm')
    const { picks, mesh } = surface
    const detection =
      method.name === 'step'
        ? detectSteps(picks, mesh, shippedDetector(), pool, progress)
        : { probability: classifyBySvm(toScale(picks, method.verticalScale), mesh, method.source, pool, progress) }
    return { ...surface, detection }
  } catch (error) {
    if (error instanceof UserError) return { reason: error.message }
    throw error
  }
}

export const classifyTask: Task<{ horizons: Picks[]; method: Method }, Outcome> = {
  name: 'faults/classify',
  prepare:
    ({ horizons, method }) =>
    (part) =>
      classify(horizons[part], method, oneThread, noProgress),
}

/** Each from its own picks alone. The outcomes are in the order of the horizons. */
export function classifyHorizons(horizons: Horizon[], method: Method, pool: ThreadPool, progress: Progress): Outcome[] {
  const sizeOf = ({ picks }: Horizon): number => picks.x.length
  const total = sum(horizons, sizeOf)
  const small = horizons.filter((horizon) => sizeOf(horizon) <= SMALL_HORIZON)
  const shared = small.length >= pool.size ? small : []
  const outcomes = new Map<Horizon, Outcome>()
  let done = 0
  const stageFor = (horizon: Horizon): Progress =>
    stageOf(progress, done / total, (done += sizeOf(horizon)) / total, `Classifying ${horizon.name}`)
  for (const outcome of pool.run(classifyTask, { horizons: shared.map(({ picks }) => picks), method }, shared.length)) {
    const horizon = shared[outcomes.size]
    outcomes.set(horizon, outcome)
    stageFor(horizon)(1)
  }
  return horizons.map((horizon) => outcomes.get(horizon) ?? classify(horizon.picks, method, pool, stageFor(horizon)))
}
