import { capitalised, counted } from '../../../common/text.ts'
import { barChart } from '../../../drawing/charts/bars.ts'
import type { Analysis, Compared } from '../../../model/analysis/analyse.ts'
import { confusionFigure, keyedBars, SPLIT_KEY } from './accuracy.ts'
import { tableOf, type ColumnOf, type Figure } from './figure.ts'

const LEARNER_NAMES: Record<Compared['learner'], string> = {
  forest: 'Random forest',
  svm: 'SVM',
  tree: 'Decision tree',
  network: 'Neural network',
  progressive: 'Progressive',
}

const FIGURES = [
  ['precision', 'Precision'],
  ['recall', 'Recall'],
  ['f1', 'F1'],
] as const

function comparison(
  heading: Pick<Figure, 'name' | 'title' | 'note'>,
  rows: Compared[],
  nameOf: (row: Compared) => string,
): Figure {
  const bars = rows.map((row) => ({
    label: nameOf(row),
    bars: keyedBars([row.byHole?.f1, row.bySample?.f1], SPLIT_KEY, 'decimal'),
  }))
  return {
    ...heading,
    ...tableOf(rows, [
      ['compared', 'Compared', 'text', nameOf],
      ['accuracy', 'Right', 'percent', ({ byHole }) => byHole?.accuracy],
      ...FIGURES.map(([name, title]): ColumnOf<Compared> => [name, title, 'decimal', ({ byHole }) => byHole?.[name]]),
      ...FIGURES.map(([name, title]): ColumnOf<Compared> => [
        `paper_split_${name}`,
        `${title}, paper's split`,
        'decimal',
        ({ bySample }) => bySample?.[name],
      ]),
    ]),
    chart: (width) => barChart(width, bars, SPLIT_KEY),
  }
}

function inputsName({ coordinates, properties }: Compared): string {
  const named = properties.length > 1 ? 'the properties' : properties[0]
  if (!named) return 'Position alone'
  return coordinates ? `Position and ${named}` : `${capitalised(named)} alone`
}

export function comparisonFigures({ learners, inputs, comparedHoles }: Analysis): Figure[] {
  const scope = `Mean F1, on ${counted(comparedHoles, 'hole')}.`
  const classifiers = {
    name: 'classifiers',
    title: 'Four classifiers',
    note: `Each predicts the ${learners[0].target} from position alone, as in the paper. ${scope}`,
  }
  const figures = [comparison(classifiers, learners, ({ learner }) => LEARNER_NAMES[learner])]
  const forests = inputs.filter(({ learner }) => learner === 'forest')
  if (forests.length > 1) {
    const note = `One forest predicts the lithology. A hole left out has only the properties that its neighbours imply. ${scope}`
    figures.push(comparison({ name: 'properties', title: 'What the properties add', note }, forests, inputsName))
  }
  const oneStep = forests.findLast(({ coordinates }) => coordinates)
  const progressive = inputs.find(({ learner }) => learner === 'progressive')
  if (!oneStep || !progressive || learners[0].target !== 'stratum') return figures
  const stages = {
    name: 'stages',
    title: 'One step against progressive',
    note: `The published method finds the stratum first; one step goes straight to the lithology from the same inputs. ${scope}`,
  }
  return [
    ...figures,
    comparison(stages, [oneStep, progressive], (row) => (row === oneStep ? 'One step' : 'Progressive')),
    ...confusionFigure('one-step-confusion', 'One step, in holes left out', oneStep.byHole),
    ...confusionFigure('progressive-confusion', 'Progressive, in holes left out', progressive.byHole),
  ]
}
