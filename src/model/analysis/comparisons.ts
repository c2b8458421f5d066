// The paper's comparisons of classifiers and of inputs. They share one part of the site, so that they stay quick.
import { maxIndex, sort } from 'd3-array'
import type { RockClass } from '../../layers/voxels.ts'
import { fitForest, DECISION_TREE, RANDOM_FOREST } from '../../learn/forest/forest.ts'
import { predictForest } from '../../learn/forest/predict.ts'
import { emptyMatrix, rowOf, type Matrix } from '../../learn/matrix.ts'
import { fitNetwork, predictNetwork } from '../../learn/network/network.ts'
import { oneThread } from '../../parallel/thread-pool.ts'
import { BLANK } from '../classes.ts'
import type { ModelInputs, ModelSettings } from '../inputs.ts'
import { fitModel } from '../model.ts'
import { Predictor } from '../predictor.ts'
import { fitProperties, propertiesAt, type PropertyField } from '../properties.ts'
import { resampleLogs, type LogSample } from '../samples.ts'
import { modelGuesses } from './guesses.ts'
import { voteOfSvms } from './pairwise-svm.ts'
import { UNLABELLED, type Scorer } from './scores.ts'
import { splitBySample, splitsByHole, type TestSplit } from './splits.ts'

const LEARNERS = ['forest', 'svm', 'tree', 'network'] as const
type Learner = (typeof LEARNERS)[number]

/** One classifier on one set of inputs. */
export interface ComparedSetup {
  learner: Learner | 'progressive'
  target: 'stratum' | 'lithology'
  coordinates: boolean
  properties: string[]
}

const MOST_TREES = 50
const MOST_PROPERTIES_ALONE = 4

/** The paper's split, on about as many samples as the paper had, and then the folds of holes, which need fewer. */
export function comparedSplits(inputs: ModelInputs, seed: number): TestSplit[] {
  const samples = resampleLogs(inputs).length
  const thinned = (most: number): ModelInputs => ({ ...inputs, step: inputs.step * Math.ceil(samples / most || 1) })
  return [splitBySample(thinned(15_000), seed), ...splitsByHole(thinned(5000), seed)]
}

export function learnerCandidates({ strata }: Scorer): ComparedSetup[] {
  const target = strata.some(({ stratum }) => stratum !== null) ? 'stratum' : 'lithology'
  return LEARNERS.map((learner) => ({ learner, target, coordinates: true, properties: [] }))
}

/** The groups of the paper's Table 5, each one forest straight to the lithology, and then the two stages. */
export function inputCandidates(inputs: ModelInputs): ComparedSetup[] {
  const names = sort(fitProperties(inputs), ({ levels }) => -levels.length).map(({ name }) => name)
  const alone = names.length > 1 ? names.slice(0, MOST_PROPERTIES_ALONE).map((name) => [name]) : []
  const oneStep = (properties: string[], coordinates = true): ComparedSetup => ({
    learner: 'forest',
    target: 'lithology',
    coordinates,
    properties,
  })
  const withProperties = names.length > 0 ? [oneStep(names), oneStep(names, false)] : []
  const progressive: ComparedSetup = { ...oneStep(names), learner: 'progressive' }
  return [oneStep([]), ...alone.map((one) => oneStep(one)), ...withProperties, progressive]
}

/** Coordinates are counted from a sample, as seven digits would not fit a feature. No learner here minds their scale. */
function featuresOf(
  samples: LogSample[],
  from: LogSample,
  coordinates: boolean,
  fields: PropertyField[],
  verticalScale: number,
): Matrix {
  const valuesAt = propertiesAt(fields, verticalScale)
  const features = emptyMatrix(samples.length, (coordinates ? 3 : 0) + fields.length)
  samples.forEach(({ x, y, z }, at) => {
    rowOf(features, at).set(valuesAt(x, y, z))
    if (coordinates) rowOf(features, at).set([x - from.x, y - from.y, z - from.z], fields.length)
  })
  return features
}

function classify(
  learner: Learner,
  known: Matrix,
  labels: number[],
  classes: number,
  asked: Matrix,
  { trees, seed }: ModelSettings,
): Uint16Array {
  if (learner === 'svm') return voteOfSvms(known, labels, asked)
  if (learner === 'network') return predictNetwork(fitNetwork(known, labels, classes, seed), asked)
  const settings = learner === 'tree' ? { ...DECISION_TREE, seed } : { ...RANDOM_FOREST, trees, seed }
  const votes = predictForest(fitForest(known, labels, classes, settings, oneThread), asked)
  return new Uint16Array(asked.rows).map((_, row) => maxIndex(rowOf(votes, row)))
}

/** What a candidate makes of a split's test samples. Properties come from the training holes alone. */
export function tryCandidate(
  candidate: ComparedSetup,
  split: TestSplit,
  scorer: Scorer,
  own: ModelSettings,
): RockClass[] {
  const settings = { ...own, trees: Math.min(own.trees, MOST_TREES) }
  const { learner, target, coordinates, properties } = candidate
  const { training, samples } = split
  const [codeOf, classes] = target === 'stratum' ? [scorer.stratumOf, scorer.strata] : [scorer.classOf, scorer.classes]
  const known = resampleLogs(training).filter((sample) => codeOf(sample) !== BLANK)
  const fields = properties.length > 0 ? fitProperties(training).filter(({ name }) => properties.includes(name)) : []
  if (known.length === 0 || !(coordinates || fields.length > 0)) return samples.map(() => UNLABELLED)
  if (learner === 'progressive') {
    const model = fitModel(training, { ...settings, method: 'coordinates', properties: true }, oneThread)
    return modelGuesses(new Predictor(model), split).map(({ predicted }) => predicted)
  }
  const [seen, asked] = [known, samples].map((rows) =>
    featuresOf(rows, known[0], coordinates, fields, training.verticalScale),
  )
  return Array.from(
    classify(learner, seen, known.map(codeOf), classes.length, asked, settings),
    (code) => classes[code],
  )
}
