import { unitCount } from '../classes.ts'
import { matchFeatures, type FeatureRuns } from '../feature-names.ts'
import { commonParts, propertyInterpolators, type FittedModel, type ModelMethod } from '../method.ts'
import { settingOf } from '../setting.ts'
import { fitCoordinates } from './fit.ts'
import { BoxPainter } from './painter.ts'
import { AXES, coordinateClassifier, type CoordinateStages } from './stages.ts'

function featuresOf(model: FittedModel): FeatureRuns {
  return [
    ['position', AXES],
    ['property', model.properties.length],
    ['stratum', unitCount(model)],
  ]
}

export const coordinates: ModelMethod<CoordinateStages> = {
  fit(inputs, settings, { pool, progress }) {
    const setting = settingOf({ ...inputs, faults: [], picks: [] })
    const parts = commonParts(inputs, setting, settings)
    return { ...parts, stages: fitCoordinates(inputs, setting.table, parts.properties, settings, pool, progress) }
  },
  classifier: (model, buffer) => coordinateClassifier(model.stages, propertyInterpolators(model), buffer),
  tileClassifier({ stages, properties }, buffer, grid) {
    if (stages.second && properties.length > 0) return undefined
    const painter = new BoxPainter(stages, grid, buffer)
    return {
      startTile: (extent) => painter.startTile(extent),
      classify({ levels }, i, j) {
        painter.moveTo(i, j)
        buffer.combine(levels.length)
      },
    }
  },
  withoutLithologies: (stages) => ({ ...stages, second: null }),
  encode: (model) => ({ ...model.stages, features: featuresOf(model) }),
  decode(stored, version) {
    const { features, ...stages } = stored.stages as CoordinateStages & { features: FeatureRuns }
    const counts = new Map(featuresOf(stored))
    const first = ['position', 'property', 'stratum'].map((name): FeatureRuns[0] => [name, counts.get(name) ?? 0])
    matchFeatures([stages.first, stages.second], version === 1 ? first : features, featuresOf(stored))
    return stages
  },
}
