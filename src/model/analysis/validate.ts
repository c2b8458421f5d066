import { extent, mean, quantileSorted, range, sum } from 'd3-array'
import { collect } from '../../common/progress.ts'
import { placeOfPick } from '../../faults/picks.ts'
import type { ThreadPool, Started } from '../../parallel/thread-pool.ts'
import type { Forecasts } from '../answers/chances.ts'
import { labelUnits, mainUnits, type MapUnit } from '../answers/map-units.ts'
import { BLANK } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { givesSurfaces } from '../methods.ts'
import { stratigraphicOrder } from '../order.ts'
import { checksOf, contactError, surfaceUnits, type ContactCheck, type ContactError } from './contacts.ts'
import { testFolds, type FoldResult } from './folds.ts'
import type { ModelGuess } from './guesses.ts'
import { marginsOf, type Margins } from './margins.ts'
import { Scorer, type Scorecard } from './scores.ts'
import { isLogged, splitsByHole, type TestSplit } from './splits.ts'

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
  /** Every contact that was tested, so that a group named later has its error too. Runs of version 1 have neither. */
  checks?: ContactCheck[]
  hasSurfaces?: boolean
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

/** Inverse distance has its better frame on each surface. */
function pooled(errors: ContactError[]): number | null {
  const judged = errors.filter(({ inverseDistance }) => inverseDistance !== null)
  return judged.length > 0
    ? sum(judged, (error) => error.contacts * (error.inverseDistance as number)) /
        sum(judged, (error) => error.contacts)
    : null
}

export interface Tested {
  /** Null where there is no second hole to leave out. */
  validation: Validation | null
  forecasts: Forecasts[]
}

/** Each fold is fitted afresh, tuning and calibration included. */
export function startValidation(given: ModelInputs, settings: ModelSettings, pool: ThreadPool): Started<Tested> {
  const inputs = givesSurfaces(settings) ? given : { ...given, picks: [] }
  const splits = splitsByHole(inputs, settings.seed)
  if (splits.length === 0) return () => ({ validation: null, forecasts: [] })
  const scorer = new Scorer(inputs)
  const order = stratigraphicOrder(inputs.holes, inputs.order, inputs.picks)
  const [labels, surfaces] = [labelUnits(scorer.classes), surfaceUnits(order, mainUnits(scorer.classes))]
  const results = pool.run(testFolds, { splits, settings, order, surfaces, labels }, splits.length, FOLDS_AT_ONCE - 1)
  return (progress) => {
    progress(0, 'Validating by borehole')
    const folds = collect(results, splits.length, progress)
    return summarise(folds, { inputs, splits, scorer, surfaces, hasSurfaces: givesSurfaces(settings) })
  }
}

function summarise(
  folds: FoldResult[],
  {
    inputs,
    splits,
    scorer,
    surfaces,
    hasSurfaces,
  }: { inputs: ModelInputs; splits: TestSplit[]; scorer: Scorer; surfaces: MapUnit[]; hasSurfaces: boolean },
): Tested {
  const guesses = folds.flatMap((fold) => fold.guesses)
  const checks = folds.flatMap((fold) => fold.contacts)
  const marked = guesses
    .filter(({ logged }) => scorer.classOf(logged) !== BLANK)
    .map((guess) => ({ ...guess, right: Number(scorer.classOf(guess.logged) === scorer.classOf(guess.predicted)) }))
  const ofEach = surfaces.map((_, rank) => checksOf(checks, [rank], 'top'))
  const contacts = surfaces
    .map(({ name }, rank) => contactError(name, ofEach[rank], hasSurfaces))
    .filter((error) => error.contacts > 0)
  const placesOf = (holes: ModelInputs['holes'], picks: ModelInputs['picks']): number =>
    new Set([...holes.filter(isLogged).map(({ id }) => id), ...picks.map(placeOfPick)]).size
  const validation: Validation = {
    holes: placesOf(inputs.holes, inputs.picks),
    testedHoles: sum(splits, ({ testHoles, testPicks }) => placesOf(testHoles, testPicks)),
    folds: splits.length,
    ...scorer.mark(guesses),
    ...honestyOf(marked),
    allContacts: { ...contactError('All', ofEach.flat(), hasSurfaces), inverseDistance: pooled(contacts) },
    contacts,
    checks,
    hasSurfaces,
    margins: marginsOf(folds.flatMap(({ ranges }) => ranges)),
  }
  return { validation, forecasts: folds.map(({ forecasts }) => forecasts) }
}
