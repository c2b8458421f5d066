import { noProgress, type Progress } from '../common/progress.ts'
import type { ThreadPool } from '../parallel/thread-pool.ts'
import { unitCount, type ClassTable } from './classes.ts'
import { fitCoordinates } from './coordinates/fit.ts'
import type { CoordinateStages } from './coordinates/stages.ts'
import { fitCoverage, type Coverage } from './coverage.ts'
import type { Ground } from './ground.ts'
import type { ModelInputs, ModelSettings, StratumRank } from './inputs.ts'
import { gatherEvidence } from './neighbours/evidence.ts'
import { fitNeighbours, type NeighbourStages } from './neighbours/fit.ts'
import { fitProperties, type PropertyField } from './properties.ts'
import { settingOf } from './setting.ts'
import type { ModelledFault } from './throws.ts'

/** Plain data, which can be stored and sent to threads. A `Predictor` evaluates it. */
export interface FittedModel extends ClassTable, Pick<ModelInputs, 'step' | 'verticalScale' | 'boundary'> {
  /** Every logged stratum, youngest first. */
  order: StratumRank[]
  /** The published method takes none. */
  faults: ModelledFault[]
  ground: Ground
  coverage: Coverage
  /** Those that the second stage sees. */
  properties: PropertyField[]
  stages: CoordinateStages | NeighbourStages
}

/** The same model without its second stage. It is quicker, and tells the strata as well, but not their lithologies. */
export function strataOnly(model: FittedModel): FittedModel {
  const { stages } = model
  if (model.classes.length === unitCount(model)) return model
  return {
    ...model,
    properties: [],
    stages:
      stages.method === 'coordinates'
        ? { ...stages, second: null }
        : { ...stages, second: stages.second.map(() => null) },
  }
}

export function fitModel(
  inputs: ModelInputs,
  settings: ModelSettings,
  pool: ThreadPool,
  progress: Progress = noProgress,
): FittedModel {
  const { step, verticalScale, boundary } = inputs
  const setting = settingOf(inputs, settings.method)
  const { table, order, faults, ground, legs } = setting
  progress(0)
  const hasLithologies = table.classes.some(({ lithology }) => lithology !== null)
  const properties = settings.properties && hasLithologies ? fitProperties(inputs) : []
  const coverage = fitCoverage(inputs, legs)
  progress(0)
  const stages =
    settings.method === 'coordinates'
      ? fitCoordinates(inputs, table, properties, settings, pool, progress)
      : fitNeighbours(inputs, gatherEvidence(inputs, setting), table, properties, settings, pool, progress)
  return { ...table, step, verticalScale, boundary, order, faults, ground, coverage, properties, stages }
}
