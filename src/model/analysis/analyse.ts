import { stageOf, type Progress } from '../../common/progress.ts'
import type { RockClass, Voxels } from '../../layers/voxels.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { BLANK } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { fitModel, type FittedModel } from '../model.ts'
import { Predictor } from '../predictor.ts'
import { resampleLogs } from '../samples.ts'
import { takeCensus, type Census } from './census.ts'
import { comparedSplits, inputContenders, learnerContenders, type Contender } from './comparisons.ts'
import { orderEvents, type GeologicalEvent } from './events.ts'
import { modelGuesses, nearestHoleGuesses } from './guesses.ts'
import { Marker, type Guess, type Scorecard, type Scores } from './scores.ts'
import { aroundTestHoles, isLogged, middleOf, splitBySample, splitsByHole, type TestSplit } from './splits.ts'
import { runContest } from './tasks.ts'

export interface Compared extends Contender {
  byHole: Scores | null
  bySample: Scores | null
}

export interface Rival extends Scorecard {
  rival: 'nearest by depth' | 'nearest by level' | 'published'
}

/** All of the second paper's analysis that a model's own validation leaves to do. */
export interface Analysis {
  sampleStep: number
  samples: (RockClass & { count: number })[]
  census: Census
  events: GeologicalEvent[]
  /** The model's own method on the paper's split. */
  bySample: Scorecard
  /** The published method on it, unless that is the model's own. */
  publishedBySample: Scorecard | null
  /** On the same folds of holes as the model's validation. */
  rivals: Rival[]
  comparedHoles: number
  learners: Compared[]
  inputs: Compared[]
}

/** These keep the work bounded on a large site. The paper had 736 holes. */
const COMPARED_HOLES = 300
const PAPER_SPLIT_HOLES = 1000

interface Work {
  pool: ThreadPool
  progress: Progress
}

function countSamples(inputs: ModelInputs, marker: Marker): Analysis['samples'] {
  const groups = Map.groupBy(resampleLogs(inputs), ({ stratum, lithology }) => JSON.stringify([stratum, lithology]))
  const placeOf = (rock: RockClass): number => {
    const [unit, within] = [marker.stratumOf(rock), marker.classOf(rock)]
    const last = marker.classes.length
    return (unit === BLANK ? last : unit) * (last + 1) + (within === BLANK ? last : within)
  }
  return Array.from(groups.values(), (all) => ({
    stratum: all[0].stratum,
    lithology: all[0].lithology,
    count: all.length,
  })).sort((a, b) => placeOf(a) - placeOf(b))
}

function guessesOn(splits: TestSplit[], settings: ModelSettings, { pool, progress }: Work): Guess[] {
  return splits.flatMap((split, at) => {
    if (!split.training.holes.some(isLogged)) return []
    const stage = stageOf(progress, at / splits.length, (at + 1) / splits.length)
    return modelGuesses(new Predictor(fitModel(split.training, settings, pool, stage)), split)
  })
}

function scoreRivals(inputs: ModelInputs, settings: ModelSettings, marker: Marker, work: Work): Rival[] {
  const splits = splitsByHole(inputs, settings.seed)
  const rivals = (['depth', 'level'] as const).map((match): Rival => ({
    rival: `nearest by ${match}`,
    ...marker.mark(splits.flatMap((split) => nearestHoleGuesses(split, match))),
  }))
  if (settings.method === 'coordinates') return rivals
  const published = guessesOn(splits.map(aroundTestHoles), { ...settings, method: 'coordinates' }, work)
  return [{ rival: 'published', ...marker.mark(published) }, ...rivals]
}

function compare(
  site: ModelInputs,
  settings: ModelSettings,
  { pool, progress }: Work,
): Pick<Analysis, 'comparedHoles' | 'learners' | 'inputs'> {
  const inputs = middleOf(site, COMPARED_HOLES)
  const marker = new Marker(inputs)
  const learners = learnerContenders(marker)
  const hasLithology = marker.classes.some(({ lithology }) => lithology !== null)
  const contenders = [...learners, ...(hasLithology ? inputContenders(inputs) : [])]
  const splits = comparedSplits(inputs, settings.seed)
  const parts = contenders.length * splits.length
  const guesses: Guess[][] = []
  for (const predicted of pool.run(runContest, { inputs, settings, contenders, splits }, parts)) {
    const { samples } = splits[guesses.length % splits.length]
    progress(guesses.push(samples.map((logged, at) => ({ logged, predicted: predicted[at] }))) / parts)
  }
  const compared = contenders.map((contender): Compared => {
    const [bySample, ...byHole] = guesses.splice(0, splits.length)
    const { target } = contender
    return { ...contender, byHole: marker.mark(byHole.flat())[target], bySample: marker.mark(bySample)[target] }
  })
  return {
    comparedHoles: inputs.holes.filter(isLogged).length,
    learners: compared.slice(0, learners.length),
    inputs: compared.slice(learners.length),
  }
}

export function analyseModel(
  inputs: ModelInputs,
  settings: ModelSettings,
  { model, voxels }: { model: FittedModel; voxels: Voxels },
  { pool, progress }: Work,
): Analysis {
  const stage = (from: number, to: number, name: string): Work => ({
    pool,
    progress: stageOf(progress, from, to, name),
  })
  const marker = new Marker(inputs)
  const census = takeCensus(voxels, inputs.verticalScale, stage(0, 0.05, 'Counting cells').progress)
  const paperSplit = [splitBySample(middleOf(inputs, PAPER_SPLIT_HOLES), settings.seed)]
  const bySample = (method: ModelSettings['method'], from: number): Scorecard =>
    marker.mark(guessesOn(paperSplit, { ...settings, method }, stage(from, from + 0.07, "Scoring the paper's split")))
  return {
    sampleStep: inputs.step,
    samples: countSamples(inputs, marker),
    census,
    events: orderEvents(model.order, census, model.faults),
    bySample: bySample(settings.method, 0.05),
    publishedBySample: settings.method === 'coordinates' ? null : bySample('coordinates', 0.12),
    rivals: scoreRivals(inputs, settings, marker, stage(0.2, 0.45, 'Scoring simpler methods')),
    ...compare(inputs, settings, stage(0.45, 1, 'Comparing classifiers')),
  }
}
