import { sum } from 'd3-array'
import { barChart, type Bar } from '../../../drawing/charts/bars.ts'
import { confusionChart } from '../../../drawing/charts/confusion.ts'
import type { KeyEntry } from '../../../drawing/charts/frame.ts'
import { rockName } from '../../../drawing/legend/legend.ts'
import type { Analysis, Baseline } from '../../../model/analysis/analyse.ts'
import type { Scorecard, SampleScores } from '../../../model/analysis/scores.ts'
import type { Validation } from '../../../model/analysis/validate.ts'
import { cellText, labelColumns, tableOf, type ColumnOf, type Figure, type Format } from './figure.ts'

export const SPLIT_KEY: KeyEntry[] = [
  { label: 'Holes left out', fill: 'accent' },
  { label: "The paper's split", fill: 'muted', opacity: 0.45 },
]

const SPLIT_WARNING = "The paper's split tests samples whose own hole was seen, so it flatters a model."

const RIVALS: Record<Baseline['rival'], string> = {
  published: 'The published method',
  'nearest by depth': 'Nearest hole, at the same depth',
  'nearest by level': 'Nearest hole, at the same level',
}

/** One bar for each value that there is, in the look of the key's entry at the same place. */
export function keyedBars(values: (number | undefined)[], key: KeyEntry[], format: Format): Bar[] {
  return values.flatMap((value, at) =>
    value === undefined ? [] : [{ value, text: cellText(value, format), fill: key[at].fill, opacity: key[at].opacity }],
  )
}

function overall(validation: Validation, analysis: Analysis | null): Figure {
  type Row = Scorecard & { method: string; test: string }
  const rivals =
    analysis?.rivals.map((scores) => ({
      ...scores,
      method: RIVALS[scores.rival] + (scores.trees ? `, ${scores.trees} trees` : ''),
    })) ?? []
  const byHole = [{ ...validation, method: 'This model' }, ...rivals].map((row) => ({ ...row, test: 'holes left out' }))
  const bySample = [analysis?.bySample, analysis?.publishedBySample].flatMap((scores, at) =>
    scores ? [{ ...scores, method: at === 0 ? 'This model' : RIVALS.published, test: "the paper's split" }] : [],
  )
  const kinds = (['stratum', 'lithology'] as const).filter((kind) => validation[kind])
  const names = { stratum: 'Stratum', lithology: validation.stratum ? 'With lithology' : 'Lithology' }
  const key = kinds.map((kind, at): KeyEntry => ({
    label: `${names[kind]} right`,
    fill: 'accent',
    opacity: 1 - at / 2,
  }))
  const rows = byHole.map((row) => ({
    label: row.method,
    bars: keyedBars(
      kinds.map((kind) => row[kind]?.accuracy),
      key,
      'percent',
    ),
  }))
  return {
    name: 'accuracy',
    title: 'Accuracy at new holes',
    note: 'The share of samples that were right in holes that the model had not seen. A model earns its keep by beating the nearest hole.',
    ...tableOf<Row>(
      [...byHole, ...bySample],
      [
        ['method', 'Method', 'text', ({ method }) => method],
        ['tested_on', 'Tested on', 'text', ({ test }) => test],
        ...kinds.flatMap((kind): ColumnOf<Row>[] => [
          [`${kind}_accuracy`, names[kind], 'percent', (row) => row[kind]?.accuracy],
          [`${kind}_f1`, 'Mean F1', 'decimal', (row) => row[kind]?.f1],
        ]),
      ],
    ),
    chart: (width) => barChart(width, rows, key),
  }
}

function byClass(kind: keyof Scorecard, { classes }: SampleScores, bySample?: SampleScores | null): Figure {
  const rows = classes
    .filter(({ support }) => support > 0)
    .map((own) => ({
      ...own,
      split: bySample?.classes.find(
        ({ stratum, lithology, support }) => stratum === own.stratum && lithology === own.lithology && support > 0,
      ),
    }))
  type Row = (typeof rows)[number]
  const figures = [
    ['precision', 'Precision'],
    ['recall', 'Recall'],
    ['f1', 'F1'],
  ] as const
  const bars = rows.map((row) => ({
    label: rockName(row),
    bars: keyedBars([row.f1, row.split?.f1], SPLIT_KEY, 'decimal'),
  }))
  return {
    name: `${kind}-scores`,
    title: `F1 by ${kind}`,
    note: `F1 is 1 where a class is never missed and never wrongly predicted.${bySample ? ` ${SPLIT_WARNING}` : ''}`,
    ...tableOf<Row>(rows, [
      ...labelColumns(rows),
      ['samples', 'Samples', 'count', ({ support }) => support],
      ...figures.map(([name, title]): ColumnOf<Row> => [name, title, 'decimal', (row) => row[name]]),
      ...(bySample ? figures : []).map(([name, title]): ColumnOf<Row> => [
        `paper_split_${name}`,
        `${title}, paper's split`,
        'decimal',
        ({ split }) => split?.[name],
      ]),
    ]),
    chart: (width) => barChart(width, bars, bySample ? SPLIT_KEY : []),
  }
}

/** None where there are no such scores. */
export function confusionFigure(name: string, title: string, scores?: SampleScores | null): Figure[] {
  if (!scores) return []
  const { classes, confusion } = scores
  const rows = classes.flatMap((logged, row) => {
    const total = sum(confusion[row])
    return classes
      .map((predicted, column) => ({ logged, predicted, samples: confusion[row][column], total }))
      .filter(({ samples }) => samples > 0)
  })
  const across = rows.filter(({ logged, predicted }) => logged.stratum !== predicted.stratum)
  const paired = classes.some(({ stratum, lithology }) => stratum !== null && lithology !== null)
  const crossing = ` ${cellText(sum(across, ({ samples }) => samples) / scores.samples, 'percent')} of all samples went to another stratum.`
  const named = classes.map((rock) => ({ name: rockName(rock), stratum: rock.stratum }))
  return [
    {
      name,
      title,
      note: `Each row shows what the samples of one logged class were taken for.${paired ? crossing : ''}`,
      wide: classes.length > 10,
      ...tableOf(rows, [
        ['logged', 'Logged', 'text', ({ logged }) => rockName(logged)],
        ['predicted', 'Predicted', 'text', ({ predicted }) => rockName(predicted)],
        ['samples', 'Samples', 'count', ({ samples }) => samples],
        ['share', 'Share of logged', 'percent', ({ samples, total }) => samples / total],
        [
          'across_strata',
          'Across strata',
          'text',
          ({ logged, predicted }) => (logged.stratum === predicted.stratum ? 'no' : 'yes'),
        ],
      ]),
      chart: (width) => confusionChart(width, named, confusion),
    },
  ]
}

export function accuracyFigures(validation: Validation, analysis: Analysis | null): Figure[] {
  const classTables = (['stratum', 'lithology'] as const).flatMap((kind) => {
    const scores = validation[kind]
    return scores ? [byClass(kind, scores, analysis?.bySample[kind])] : []
  })
  return [overall(validation, analysis), ...classTables]
}

export function confusionFigures(validation: Validation | null, analysis: Analysis | null): Figure[] {
  return [
    ...confusionFigure('stratum-confusion', 'Strata, in holes left out', validation?.stratum),
    ...confusionFigure('lithology-confusion', 'Lithologies, in holes left out', validation?.lithology),
    ...confusionFigure('stratum-confusion-paper-split', "Strata, on the paper's split", analysis?.bySample.stratum),
    ...confusionFigure(
      'lithology-confusion-paper-split',
      "Lithologies, on the paper's split",
      analysis?.bySample.lithology,
    ),
  ]
}
