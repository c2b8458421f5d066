import type { Grid3 } from '../../geometry/grid.ts'
import { oneThread, type Task } from '../../parallel/thread-pool.ts'
import type { MapUnit } from '../answers/map-units.ts'
import type { Forecasts } from '../answers/chances.ts'
import type { ModelSettings } from '../inputs.ts'
import { fitModel } from '../model.ts'
import { Predictor } from '../predictor.ts'
import { checkContacts, type Check } from './contacts.ts'
import { forecastsOf } from './forecasts.ts'
import { modelGuesses, type ModelGuess } from './guesses.ts'
import type { TestSplit } from './splits.ts'

export interface FoldResult {
  guesses: ModelGuess[]
  checks: Check[]
  forecasts: Forecasts
}

/** A thread takes a whole fold, because much of a fit cannot be shared out. */
export const testFolds: Task<
  { splits: TestSplit[]; settings: ModelSettings; grid: Grid3; bodies: MapUnit[] },
  FoldResult
> = {
  name: 'analysis/folds',
  prepare:
    ({ splits, settings, grid, bodies }) =>
    (fold) => {
      const split = splits[fold]
      const model = fitModel(split.training, settings, oneThread)
      const predictor = new Predictor(model)
      return {
        guesses: modelGuesses(predictor, split),
        checks: checkContacts(predictor, grid, bodies, split),
        forecasts: forecastsOf(predictor, split),
      }
    },
}
