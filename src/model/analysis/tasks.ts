// The tasks that other threads may be asked to do.
import type { RockClass } from '../../layers/voxels.ts'
import type { Task } from '../../parallel/thread-pool.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { contend, type Contender } from './comparisons.ts'
import { Marker } from './scores.ts'
import type { TestSplit } from './splits.ts'

export { mapChances, mapMeasures } from '../answers/maps.ts'
export { sumVolumes } from '../answers/volumes.ts'
export { testFolds } from './folds.ts'

interface Contest {
  inputs: ModelInputs
  settings: ModelSettings
  contenders: Contender[]
  splits: TestSplit[]
}

/** One part for each contender on each split in turn. */
export const runContest: Task<Contest, RockClass[]> = {
  name: 'analysis/contest',
  prepare({ inputs, settings, contenders, splits }) {
    const marker = new Marker(inputs)
    return (part) =>
      contend(contenders[Math.floor(part / splits.length)], splits[part % splits.length], marker, settings)
  },
}
