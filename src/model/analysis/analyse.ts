import { sum } from 'd3-array'
import { stageOf } from '../../common/progress.ts'
import type { RockClass, Voxels } from '../../layers/voxels.ts'
import type { ThreadPool, Started } from '../../parallel/thread-pool.ts'
import { BLANK } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import type { FittedModel, Work } from '../method.ts'
import { resampleLogs } from '../samples.ts'
import { takeCensus, type Census } from './census.ts'
import { comparedSplits, inputCandidates, learnerCandidates, type ComparedSetup } from './comparisons.ts'
import { orderEvents, type GeologicalEvent } from './events.ts'
import { nearestHoleGuesses, guessesOn } from './guesses.ts'
import { Scorer, type Guess, type Scorecard, type SampleScores } from './scores.ts'
import { aroundTestHoles, isLogged, middleOf, splitBySample, splitsByHole, type TestSplit } from './splits.ts'
import { compareCandidates, guessByMethods } from './tasks.ts'

export interface Compared extends ComparedSetup {
  byHole: SampleScores | null
  bySample: SampleScores | null
}

export interface Baseline extends Scorecard {
  rival: 'nearest by depth' | 'nearest by level' | 'published'
  /** Where it grew fewer than the model was asked for. */
  trees?: number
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
  rivals: Baseline[]
  comparedHoles: number
  learners: Compared[]
  inputs: Compared[]
}

/** These keep the work bounded on a large site. The paper had 736 holes. */
const COMPARED_HOLES = 300
const PAPER_SPLIT_HOLES = 1000

/** The published rival grows fewer trees where these would see more samples than this in all, but no fewer than so many. */
const [MOST_TREE_SAMPLES, FEWEST_TREES] = [5_000_000, 20]

function rivalTrees(splits: TestSplit[], wanted: number): number {
  const samples = sum(
    splits,
    ({ training: { holes, step } }) => sum(holes, ({ intervals }) => intervals.at(-1)?.to) / step,
  )
  return Math.min(wanted, Math.max(FEWEST_TREES, Math.round(MOST_TREE_SAMPLES / samples)))
}

function countSamples(inputs: ModelInputs, scorer: Scorer): Analysis['samples'] {
  const groups = Map.groupBy(resampleLogs(inputs), ({ stratum, lithology }) => JSON.stringify([stratum, lithology]))
  const placeOf = (rock: RockClass): number => {
    const [unit, within] = [scorer.stratumOf(rock), scorer.classOf(rock)]
    const last = scorer.classes.length
    return (unit === BLANK ? last : unit) * (last + 1) + (within === BLANK ? last : within)
  }
  return Array.from(groups.values(), (all) => ({
    stratum: all[0].stratum,
    lithology: all[0].lithology,
    count: all.length,
  })).sort((a, b) => placeOf(a) - placeOf(b))
}

function scoreRivals(inputs: ModelInputs, settings: ModelSettings, scorer: Scorer, work: Work): Baseline[] {
  const splits = splitsByHole(inputs, settings.seed).filter(({ training }) => training.holes.some(isLogged))
  const rivals = (['depth', 'level'] as const).map((match): Baseline => ({
    rival: `nearest by ${match}`,
    ...scorer.mark(splits.flatMap((split) => nearestHoleGuesses(split, match))),
  }))
  if (settings.method === 'coordinates') return rivals
  const around = splits.map(aroundTestHoles)
  const trees = rivalTrees(around, settings.trees)
  const published = around.flatMap((split, at) => {
    const progress = stageOf(work.progress, at / splits.length, (at + 1) / splits.length)
    return guessesOn(split, { ...settings, trees, method: 'coordinates' }, { ...work, progress })
  })
  return [{ rival: 'published', ...(trees < settings.trees && { trees }), ...scorer.mark(published) }, ...rivals]
}

function startComparing(
  site: ModelInputs,
  settings: ModelSettings,
  pool: ThreadPool,
): Started<Pick<Analysis, 'comparedHoles' | 'learners' | 'inputs'>> {
  const inputs = middleOf(site, COMPARED_HOLES)
  const scorer = new Scorer(inputs)
  const learners = learnerCandidates(scorer)
  const hasLithology = scorer.classes.some(({ lithology }) => lithology !== null)
  const candidates = [...learners, ...(hasLithology ? inputCandidates(inputs) : [])]
  if (!inputs.holes.some(isLogged)) return () => ({ comparedHoles: 0, learners: [], inputs: [] })
  const splits = comparedSplits(inputs, settings.seed)
  const parts = candidates.length * splits.length
  const results = pool.run(compareCandidates, { inputs, settings, candidates, splits }, parts)
  return (progress) => {
    const guesses: Guess[][] = []
    for (const predicted of results) {
      const { samples } = splits[guesses.length % splits.length]
      progress(guesses.push(samples.map((logged, at) => ({ logged, predicted: predicted[at] }))) / parts)
    }
    const compared = candidates.map((candidate): Compared => {
      const [bySample, ...byHole] = guesses.splice(0, splits.length)
      const { target } = candidate
      return { ...candidate, byHole: scorer.mark(byHole.flat())[target], bySample: scorer.mark(bySample)[target] }
    })
    return {
      comparedHoles: inputs.holes.filter(isLogged).length,
      learners: compared.slice(0, learners.length),
      inputs: compared.slice(learners.length),
    }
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
  const scorer = new Scorer(inputs)
  const split = splitBySample(middleOf(inputs, PAPER_SPLIT_HOLES), settings.seed)
  const methods = [...new Set([settings.method, 'coordinates' as const])]
  // Much of a fit cannot be shared out, so other threads take these whole while this one scores the rivals.
  const guesses = pool.run(guessByMethods, { split, settings, methods }, methods.length, methods.length)
  const compare = startComparing(inputs, settings, pool)
  const census = takeCensus(voxels, inputs.verticalScale, stage(0, 0.05, 'Counting cells').progress)
  const rivals = scoreRivals(inputs, settings, scorer, stage(0.05, 0.7, 'Scoring simpler methods'))
  progress(0.7, "Scoring the paper's split")
  const [bySample, publishedBySample = null] = Array.from(guesses, (own) => scorer.mark(own))
  return {
    sampleStep: inputs.step,
    samples: countSamples(inputs, scorer),
    census,
    events: orderEvents(model.order, census, model.faults),
    bySample,
    publishedBySample,
    rivals,
    ...compare(stage(0.75, 1, 'Comparing classifiers').progress),
  }
}
