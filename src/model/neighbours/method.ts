import { matchFeatures, type FeatureRuns } from '../feature-names.ts'
import { commonParts, propertyInterpolators, type FittedModel, type ModelMethod } from '../method.ts'
import { neighbourClassifier } from './classifier.ts'
import { gatherEvidence, neighbourSetting } from './evidence.ts'
import { fitNeighbours, type NeighbourStages } from './fit.ts'
import { topOfLogs } from './honour.ts'
import { layOut } from './layout.ts'

/** The order in which version 1 numbered its features. */
const FIRST_LAYOUT = ['place', 'support', 'unit votes', 'lithology votes', 'class votes', 'contacts', 'property']

function featuresOf(model: FittedModel, stages: NeighbourStages): FeatureRuns {
  return layOut(stages, model, model.properties.length).runs
}

export const neighbours: ModelMethod<NeighbourStages> = {
  fit(inputs, settings, { pool, progress }) {
    const setting = neighbourSetting(inputs)
    const parts = commonParts(inputs, setting, settings)
    const evidence = gatherEvidence(inputs, setting)
    return {
      ...parts,
      stages: fitNeighbours(inputs, evidence, setting.table, parts.properties, settings, pool, progress),
    }
  },
  classifier: (model, buffer) => neighbourClassifier(model.stages, propertyInterpolators(model), buffer),
  topOfLogs,
  withoutLithologies: (stages) => ({ ...stages, second: stages.second.map(() => null) }),
  encode: (model) => ({ ...model.stages, features: featuresOf(model, model.stages) }),
  decode(stored, version) {
    const { features, teachers, ...stages } = stored.stages as NeighbourStages & {
      features: FeatureRuns
      teachers: number[]
    }
    const today = featuresOf(stored, stages)
    const first = today.toSorted(([a], [b]) => FIRST_LAYOUT.indexOf(a) - FIRST_LAYOUT.indexOf(b))
    matchFeatures([stages.first, ...stages.second], version === 1 ? first : features, today)
    return version === 1 ? { ...stages, trainingHoles: teachers } : stages
  },
}
