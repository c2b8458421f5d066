import { oneThread, type Task } from '../../parallel/thread-pool.ts'
import type { Forecasts } from '../answers/chances.ts'
import type { MapUnit } from '../answers/map-units.ts'
import { withOwnThrows } from '../faults.ts'
import { GroundModel } from '../ground-model.ts'
import type { ModelSettings, StratumRank } from '../inputs.ts'
import { fitModel, strataOnly } from '../model.ts'
import { checkContacts, type ContactCheck } from './contacts.ts'
import { forecastsOf } from './forecasts.ts'
import { modelGuesses, type ModelGuess } from './guesses.ts'
import { checkRanges, type RangeCheck } from './margins.ts'
import type { TestSplit } from './splits.ts'

export interface FoldResult {
  guesses: ModelGuess[]
  contacts: ContactCheck[]
  ranges: RangeCheck[]
  forecasts: Forecasts
}

interface Folds {
  splits: TestSplit[]
  settings: ModelSettings
  order: StratumRank[]
  surfaces: MapUnit[]
  /** Every stratum and lithology. */
  labels: MapUnit[]
}

/** A thread takes a whole fold, because much of a fit cannot be shared out. */
export const testFolds: Task<Folds, FoldResult> = {
  name: 'analysis/folds',
  prepare:
    ({ splits, settings, order, surfaces, labels }) =>
    (fold) => {
      const split = splits[fold]
      const model = new GroundModel(fitModel(withOwnThrows(split.training), settings, oneThread))
      return {
        guesses: modelGuesses(model.predictor, split),
        contacts: checkContacts(
          model.hasSurfaces || order.length === 0 ? model : new GroundModel(strataOnly(model.model)),
          order,
          surfaces,
          split,
        ),
        ranges: checkRanges(model, labels, split),
        forecasts: forecastsOf(model.predictor, split),
      }
    },
}
