// Rebuilds resources/detector.json from synthetic horizons alone. The same seed gives the same file.
import { writeFileSync } from 'node:fs'
import { storeDetector } from '../src/faults/step/detector.ts'
import { BLOCK_SHARE } from '../src/faults/synthetic/horizon.ts'
import { calibrate } from '../src/faults/training/calibrate.ts'
import { trainNetwork, type TrainingStage } from '../src/faults/training/train.ts'

const SHAPE = { width: 24, rounds: 8 }
/** It learns single faults first, and then densely faulted ground as well. */
const FIRST: TrainingStage = { seed: 1, steps: 12_000, rate: 0.01, blockShare: 0 }
const SECOND: TrainingStage = { seed: 3, steps: 7000, rate: 0.004, blockShare: BLOCK_SHARE }
const CALIBRATION = { seed: 2, horizons: 1000 }

const show =
  (stage: number) =>
  (fraction: number): void =>
    void process.stderr.write(`\rStage ${stage}: ${Math.floor(100 * fraction)}%  `)
const network = trainNetwork(trainNetwork(SHAPE, FIRST, show(1)), SECOND, show(2))
const detector = calibrate(network, CALIBRATION.seed, CALIBRATION.horizons)
writeFileSync(new URL('../resources/detector.json', import.meta.url), `${JSON.stringify(storeDetector(detector))}\n`)
process.stderr.write(`\nWrote resources/detector.json, with a threshold of ${detector.threshold}\n`)
