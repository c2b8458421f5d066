// The tasks that other threads may be asked to do.
import type { Task } from '../../parallel/thread-pool.ts'
import { TreeGrower, type ForestSettings } from './grow.ts'
import type { TrainingSet } from './training-set.ts'

export const growTrees: Task<{ set: TrainingSet; settings: ForestSettings }, Int32Array> = {
  name: 'forest/grow',
  prepare({ set, settings }) {
    const grower = new TreeGrower(set, settings)
    return (tree) => grower.grow(tree)
  },
}
