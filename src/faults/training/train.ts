import type { Progress } from '../../common/progress.ts'
import { Random } from '../../common/random.ts'
import { randomNetwork, type MeshNetwork } from '../../learn/mesh/network.ts'
import { MeshTrainer } from '../../learn/mesh/trainer.ts'
import { OUTPUTS } from '../step/detector.ts'
import { FEATURES } from '../step/features.ts'
import { trainingHorizon } from '../synthetic/horizon.ts'
import { labelledExample, type LabelledExample } from './example.ts'

const MOST_EDGES = 9000
const EDGES_A_STEP = 6000
/** A horizon costs about as much to make as to learn from, so each is kept for a while and used this often. */
const USES = 3
const KEPT = 500
const WARM_UP = 50

export interface TrainingStage {
  seed: number
  steps: number
  rate: number
  /** The share of horizons that are densely faulted. */
  blockShare: number
}

/** Trains on an endless stream of synthetic horizons, from a network or from random weights of some shape. */
export function trainNetwork(
  from: MeshNetwork | Pick<MeshNetwork, 'width' | 'rounds'>,
  { seed, steps, rate, blockShare }: TrainingStage,
  progress: Progress,
): MeshNetwork {
  const random = new Random(seed)
  const start = 'weights' in from ? from : randomNetwork({ features: FEATURES, outputs: OUTPUTS, ...from }, random)
  const trainer = new MeshTrainer(start, MOST_EDGES)
  const examples: LabelledExample[] = []
  let [made, used] = [0, 0]
  for (let step = 0; step < steps; step++) {
    for (let edges = 0; edges < EDGES_A_STEP; used++) {
      if (made < KEPT / 5 || used % USES === 0)
        examples[made++ % KEPT] = labelledExample(trainingHorizon(seed, made, blockShare))
      const { example, loss } = examples[random.below(examples.length)]
      trainer.learn(example, loss)
      edges += example.graph.edges
    }
    trainer.step(rate * Math.min((step + 1) / WARM_UP, 1 - step / steps))
    progress((step + 1) / steps)
  }
  // As the file will hold them, so that what is calibrated is what ships.
  return { ...trainer.network, weights: Float32Array.from(Float16Array.from(trainer.network.weights)) }
}
