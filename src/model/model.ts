import { noProgress, type Progress } from '../common/progress.ts'
import { oncePerObject } from '../common/remembered.ts'
import type { ThreadPool } from '../parallel/thread-pool.ts'
import { unitCount } from './classes.ts'
import { coordinates } from './coordinates/method.ts'
import { upgradedFaults } from './first-version.ts'
import type { ModelInputs, ModelSettings } from './inputs.ts'
import type { FittedModel, ModelMethod } from './method.ts'
import { neighbours } from './neighbours/method.ts'
import { surfaces } from './surfaces/method.ts'

const METHODS: Record<ModelSettings['method'], ModelMethod> = { surfaces, neighbours, coordinates }

/** Of a stored run. Version 1 did not name its forests' features, and its faults had no dip. */
export const MODEL_VERSION = 2

export function methodOf({ stages }: FittedModel): ModelMethod {
  return METHODS[stages.method]
}

export function fitModel(
  inputs: ModelInputs,
  settings: ModelSettings,
  pool: ThreadPool,
  progress: Progress = noProgress,
): FittedModel {
  return METHODS[settings.method].fit(inputs, settings, { pool, progress })
}

export function encodeModel(model: FittedModel): unknown {
  return { ...model, stages: methodOf(model).encode(model) }
}

export function decodeModel(stored: FittedModel<never>, version: number): FittedModel {
  const faults = version === 1 ? upgradedFaults(stored) : stored.faults
  return { ...stored, faults, stages: methodOf(stored).decode(stored, version) as FittedModel['stages'] }
}

/** The same model without its second stage. It is quicker, and tells the strata as well, but not their lithologies. */
export const strataOnly: (model: FittedModel) => FittedModel = oncePerObject((model: FittedModel) => {
  if (model.classes.length === unitCount(model)) return model
  return { ...model, properties: [], stages: methodOf(model).withoutLithologies(model.stages) as FittedModel['stages'] }
})
