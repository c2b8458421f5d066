import { mean, range } from 'd3-array'
import type { RockClass } from '../../layers/voxels.ts'
import {
  accuracy,
  classScores,
  confusionMatrix,
  macroF1,
  type ClassScores,
  type Confusion,
} from '../../learn/metrics.ts'
import { BLANK, classTable, labelCoder } from '../classes.ts'
import type { ModelInputs } from '../inputs.ts'
import { stratigraphicOrder } from '../order.ts'

export interface Guess {
  logged: RockClass
  predicted: RockClass
}

/** Precision, recall and F1 are means over the logged classes, so a rare class counts as much as a common one. */
export interface SampleScores {
  samples: number
  accuracy: number
  precision: number
  recall: number
  f1: number
  classes: (RockClass & ClassScores)[]
  confusion: Confusion
}

/** `lithology` counts a sample as right only if its stratum is right too. Null where the logs have no such label. */
export interface Scorecard {
  stratum: SampleScores | null
  lithology: SampleScores | null
}

export const UNLABELLED: RockClass = { stratum: null, lithology: null }

/** Marks guesses against the classes of a whole site, which a model fitted to part of it may not all know. */
export class Scorer {
  readonly classes: RockClass[]
  readonly strata: RockClass[]
  readonly #codesOf: ReturnType<typeof labelCoder>

  constructor({ holes, order }: ModelInputs) {
    const table = classTable(holes, stratigraphicOrder(holes, order))
    this.classes = table.classes
    this.strata = Array.from(table.starts.subarray(0, -1), (rock) => ({ ...table.classes[rock], lithology: null }))
    this.#codesOf = labelCoder(table)
  }

  /** An index into `strata`, or `BLANK`. */
  readonly stratumOf = (labels: RockClass): number => (labels.stratum === null ? BLANK : this.#codesOf(labels).unit)

  /** An index into `classes`, or `BLANK` where a label is missing. */
  readonly classOf = (labels: RockClass): number => this.#codesOf(labels).rock

  mark(guesses: Guess[]): Scorecard {
    const hasLithology = this.classes.some(({ lithology }) => lithology !== null)
    return {
      stratum: scoresOf(guesses, this.strata, this.stratumOf),
      lithology: hasLithology ? scoresOf(guesses, this.classes, this.classOf) : null,
    }
  }
}

function scoresOf(guesses: Guess[], known: RockClass[], codeOf: (labels: RockClass) => number): SampleScores | null {
  const scored = guesses.filter(({ logged }) => codeOf(logged) !== BLANK)
  if (scored.length === 0) return null
  const all = [...known, UNLABELLED]
  const actual = scored.map(({ logged }) => codeOf(logged))
  const predicted = scored.map((guess) => codeOf(guess.predicted)).map((code) => (code === BLANK ? known.length : code))
  const met = new Set([...actual, ...predicted])
  const kept = range(all.length).filter((code) => met.has(code))
  const whole = confusionMatrix(actual, predicted, all.length)
  const confusion = kept.map((row) => kept.map((column) => whole[row][column]))
  const classes = kept.map((code, at) => ({ ...all[code], ...classScores(confusion, at) }))
  const logged = classes.filter(({ support }) => support > 0)
  return {
    samples: scored.length,
    accuracy: accuracy(confusion),
    precision: mean(logged, ({ precision }) => precision) as number,
    recall: mean(logged, ({ recall }) => recall) as number,
    f1: macroF1(confusion),
    classes,
    confusion,
  }
}
