// The tasks that other threads may be asked to do.
import { noProgress } from '../../common/progress.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { oneThread, type Task } from '../../parallel/thread-pool.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import type { MethodName } from '../methods.ts'
import { tryCandidate, type ComparedSetup } from './comparisons.ts'
import { guessesOn } from './guesses.ts'
import { Scorer, type Guess } from './scores.ts'
import type { TestSplit } from './splits.ts'

export { measurePlaces } from '../answers/levels.ts'
export { fillMapRows } from '../answers/maps.ts'
export { sumVolumes } from '../answers/volumes.ts'
export { testFolds } from './folds.ts'

interface Comparison {
  inputs: ModelInputs
  settings: ModelSettings
  candidates: ComparedSetup[]
  splits: TestSplit[]
}

/** One part for each candidate on each split in turn. */
export const compareCandidates: Task<Comparison, RockClass[]> = {
  name: 'analysis/comparison',
  prepare({ inputs, settings, candidates, splits }) {
    const scorer = new Scorer(inputs)
    return (part) =>
      tryCandidate(candidates[Math.floor(part / splits.length)], splits[part % splits.length], scorer, settings)
  },
}

/** One part for each method. */
export const guessByMethods: Task<{ split: TestSplit; settings: ModelSettings; methods: MethodName[] }, Guess[]> = {
  name: 'analysis/guesses',
  prepare:
    ({ split, settings, methods }) =>
    (part) =>
      guessesOn(split, { ...settings, method: methods[part] }, { pool: oneThread, progress: noProgress }),
}
