import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import { restoreDetector, storeDetector } from '../../src/faults/step/detector.ts'
import { calibrate } from '../../src/faults/training/calibrate.ts'
import { trainNetwork } from '../../src/faults/training/train.ts'
import { LINKS, randomNetwork } from '../../src/learn/mesh/network.ts'
import { MeshTrainer } from '../../src/learn/mesh/trainer.ts'

test('the gradient agrees with finite differences', () => {
  const random = new Random(1)
  // More edges than one block, and not a whole number of tiles.
  const [nodes, edges] = [25, 75]
  const graph = {
    nodes,
    edges,
    firstEdge: Int32Array.from({ length: nodes + 1 }, (_, node) => 3 * node),
    links: Int32Array.from({ length: LINKS * edges }, () => random.below(edges + nodes + 1)),
  }
  const example = { graph, features: Float32Array.from({ length: 8 * edges }, () => random.normal()) }
  const trainer = new MeshTrainer(randomNetwork({ features: 8, width: 8, rounds: 2, outputs: 8 }, random), edges)
  const loss = () => {
    let sum = 0
    trainer.learn(example, (outputs, slopes) => {
      slopes.set(outputs)
      sum = outputs.reduce((total, output) => total + output ** 2 / 2, 0)
    })
    return sum
  }
  loss()
  const gradient = trainer.gradient.slice()
  const { weights } = trainer.network
  const differences = gradient.map((_, at) => {
    const held = weights[at]
    const [above, below] = [1e-3, -1e-3].map((nudge) => ((weights[at] = held + nudge), loss()))
    weights[at] = held
    return (above - below) / 2e-3
  })
  const error = Math.hypot(...gradient.map((slope, at) => slope - differences[at]))
  expect(error / Math.hypot(...gradient)).toBeLessThan(0.01)
})

test('a seed rebuilds the same detector, which survives being stored', () => {
  const build = (seed: number) =>
    storeDetector(calibrate(trainNetwork({ seed, steps: 3, width: 8, rounds: 1, rate: 0.02 }, noProgress), 9, 2))
  const stored = build(1)
  expect(build(1)).toEqual(stored)
  expect(storeDetector(restoreDetector(JSON.parse(JSON.stringify(stored))))).toEqual(stored)
})
