import { noProgress } from '../../common/progress.ts'
import type { ModelInputs } from '../inputs.ts'
import type { FittedModel } from '../method.ts'
import { loggedSegments } from '../segments.ts'
import { fitSurfaces } from './fit.ts'
import type { SurfaceStages } from './method.ts'

/**
 * The model with its surfaces kriged again to follow the inputs' interpretation. Its order, relations, variograms and
 * lithologies stay, so the holes must be those that it was fitted to.
 */
export function steer(model: FittedModel, inputs: ModelInputs): FittedModel {
  if (model.stages.method !== 'surfaces') return model
  const earlier = model.stages as SurfaceStages
  const { surfaces } = fitSurfaces(
    inputs,
    { ...model, segments: loggedSegments(inputs) },
    earlier.seed,
    noProgress,
    earlier,
  )
  return { ...model, stages: { ...earlier, ...surfaces } }
}
