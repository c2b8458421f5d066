import { extent, mean, quantileSorted, range, sum } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { labelUnits, mainUnits } from '../answers/map-units.ts'
import type { Forecasts } from '../answers/chances.ts'
import { BLANK } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { contactError, type ContactError } from './contacts.ts'
import { testFolds, type FoldResult } from './folds.ts'
import type { ModelGuess } from './guesses.ts'
import { marginsOf, type Margins } from './margins.ts'
import { Scorer, type Scorecard } from './scores.ts'
import { isLogged, splitsByHole } from './splits.ts'

/** The samples in one band of stated probability, or of distance. */
export interface Band {
  from: number
  to: number
  mean: number
  samples: number
  stated: number
  right: number
}

/** How a model does on whole holes that it has not seen. */
export interface Validation extends Scorecard {
  holes: number
  testedHoles: number
  folds: number
  /** The mean gap between stated probability and hit rate, over ten equal bands of probability. */
  calibrationError: number
  reliability: Band[]
  byDistance: Band[]
  allContacts: ContactError
  contacts: ContactError[]
  margins: Margins[]
}

const DISTANCE_BANDS = 8

/** With 200 classes, each takes about 300 MB. */
const FOLDS_AT_ONCE = 3

type Marked = ModelGuess & { right: number }

function bandsOf(guesses: Marked[], measure: 'probability' | 'distance', bandOf: (value: number) => number): Band[] {
  const bands = Array.from(Map.groupBy(guesses, (guess) => bandOf(guess[measure])).values(), (within) => {
    const [from, to] = extent(within, (guess) => guess[measure]) as [number, number]
    const meanOf = (key: typeof measure | 'right'): number => mean(within, (guess) => guess[key]) as number
    const shares = { stated: meanOf('probability'), right: meanOf('right') }
    return { from, to, mean: meanOf(measure), samples: within.length, ...shares }
  })
  return bands.sort((a, b) => a.from - b.from)
}

function honestyOf(guesses: Marked[]): Pick<Validation, 'calibrationError' | 'reliability' | 'byDistance'> {
  const reliability = bandsOf(guesses, 'probability', (probability) => Math.min(9, Math.floor(10 * probability)))
  const distances = guesses.map(({ distance }) => distance).sort((a, b) => a - b)
  const edges = range(1, DISTANCE_BANDS).map((edge) => quantileSorted(distances, edge / DISTANCE_BANDS) as number)
  return {
    calibrationError: sum(reliability, (band) => (Math.abs(band.stated - band.right) * band.samples) / guesses.length),
    reliability,
    byDistance: bandsOf(guesses, 'distance', (distance) => edges.filter((edge) => edge < distance).length),
  }
}

/**
 * Gives two parts of a run. Each fold is fitted afresh, tuning and calibration included. There is no validation where
 * there is no second hole to leave out.
 */
export function validateModel(
  inputs: ModelInputs,
  settings: ModelSettings,
  grid: Grid3,
  pool: ThreadPool,
  progress: Progress,
): { validation: Validation | null; forecasts: Forecasts[] } {
  const splits = splitsByHole(inputs, settings.seed)
  if (splits.length === 0) return { validation: null, forecasts: [] }
  const scorer = new Scorer(inputs)
  progress(0, 'Validating by borehole')
  const bodies = labelUnits(scorer.classes)
  const trials: FoldResult[] = []
  for (let first = 0; first < splits.length; first += FOLDS_AT_ONCE) {
    const batch = splits.slice(first, first + FOLDS_AT_ONCE)
    for (const trial of pool.run(testFolds, { splits: batch, settings, grid, bodies }, batch.length))
      progress(trials.push(trial) / splits.length)
  }
  const guesses = trials.flatMap((trial) => trial.guesses)
  const checks = trials.flatMap((trial) => trial.checks)
  const marked = guesses
    .filter(({ logged }) => scorer.classOf(logged) !== BLANK)
    .map((guess) => ({ ...guess, right: Number(scorer.classOf(guess.logged) === scorer.classOf(guess.predicted)) }))
  const checksOf = Map.groupBy(checks, ({ body }) => body)
  const names = mainUnits(scorer.classes).map(({ name }) => name)
  const validation: Validation = {
    holes: inputs.holes.filter(isLogged).length,
    testedHoles: sum(splits, ({ testHoles }) => testHoles.length),
    folds: splits.length,
    ...scorer.mark(guesses),
    ...honestyOf(marked),
    allContacts: contactError(
      'All',
      names.flatMap((name) => checksOf.get(name) ?? []),
    ),
    contacts: names.map((name) => contactError(name, checksOf.get(name) ?? [])).filter(({ contacts }) => contacts > 0),
    margins: marginsOf(checks),
  }
  return { validation, forecasts: trials.map(({ forecasts }) => forecasts) }
}
