// Rebuilds resources/detector.json from synthetic horizons alone. The same seed gives the same file.
import { writeFileSync } from 'node:fs'
import { storeDetector } from '../src/faults/step/detector.ts'
import { calibrate } from '../src/faults/training/calibrate.ts'
import { trainNetwork, type TrainingSettings } from '../src/faults/training/train.ts'

const SETTINGS: TrainingSettings = { seed: 1, steps: 12_000, width: 24, rounds: 8, rate: 0.01 }
const CALIBRATION = { seed: 2, horizons: 1000 }

let shown = -1
const network = trainNetwork(SETTINGS, (fraction) => {
  const percent = Math.floor(100 * fraction)
  if (percent > shown) process.stderr.write(`\rTraining: ${(shown = percent)}%`)
})
const detector = calibrate(network, CALIBRATION.seed, CALIBRATION.horizons)
writeFileSync(new URL('../resources/detector.json', import.meta.url), `${JSON.stringify(storeDetector(detector))}\n`)
process.stderr.write(`\nWrote resources/detector.json, with a threshold of ${detector.threshold}\n`)
