import { rollups, sum } from 'd3-array'
import { barChart } from '../../../drawing/charts/bars.ts'
import type { Drawing } from '../../../drawing/drawing.ts'
import { rockName, type Legend } from '../../../drawing/legend/legend.ts'
import { lengthText, rockLook } from '../../../drawing/symbols.ts'
import type { RockClass } from '../../../layers/voxels.ts'
import type { Analysis } from '../../../model/analysis/analyse.ts'
import { censusByStratum, type Census, type ClassCount } from '../../../model/analysis/census.ts'
import { cellText, labelColumns, tableOf, type Figure, type Presentation } from './figure.ts'

type Kind = keyof RockClass

function rockBars<Row extends RockClass>(
  rows: Row[],
  legend: Legend,
  barOf: (row: Row) => [value: number, text: string],
): (width: number) => Drawing {
  const bars = rows.map((row) => {
    const [value, text] = barOf(row)
    return { label: rockName(row), bars: [{ value, text, ...rockLook(legend, row) }] }
  })
  return (width) => barChart(width, bars)
}

/** The census of each sort of label that the model has. */
export function censuses(census: Census): [Kind, Census][] {
  const all: [Kind, Census][] = [
    ['stratum', censusByStratum(census)],
    ['lithology', census],
  ]
  return all.filter(([kind]) => census.classes.some((rock) => rock[kind] !== null))
}

function withShare(count: number, total: number): [number, string] {
  return [count, `${cellText(count, 'count')} (${cellText(count / (total || 1), 'percent')})`]
}

function samples(kind: Kind, analysis: Analysis, { legend, verticalUnit }: Presentation): Figure {
  const byStratum = rollups(
    analysis.samples,
    (all) => sum(all, ({ count }) => count),
    ({ stratum }) => stratum,
  )
  const rows =
    kind === 'lithology' ? analysis.samples : byStratum.map(([stratum, count]) => ({ stratum, lithology: null, count }))
  const total = sum(rows, ({ count }) => count)
  return {
    name: `${kind}-samples`,
    title: `Samples by ${kind}`,
    note: `The logs, sampled every ${lengthText(analysis.sampleStep, verticalUnit)} down each hole.`,
    ...tableOf<(typeof rows)[number]>(rows, [
      ...labelColumns(rows),
      ['samples', 'Samples', 'count', ({ count }) => count],
      ['share', 'Share', 'percent', ({ count }) => count / total],
    ]),
    chart: rockBars(rows, legend, ({ count }) => withShare(count, total)),
  }
}

function cellsAndEntropy(kind: Kind, { classes }: Census, { legend }: Presentation): Figure[] {
  const total = sum(classes, ({ cells }) => cells)
  const present = classes.filter(({ cells }) => cells > 0)
  const meanEntropy = ({ entropy, cells }: ClassCount): number => entropy / cells
  return [
    {
      name: `${kind}-cells`,
      title: `Cells by ${kind}`,
      note: 'Extrapolated cells are counted apart, in the table.',
      ...tableOf<ClassCount>(classes, [
        ...labelColumns(classes),
        ['cells', 'Cells', 'count', ({ cells }) => cells],
        ['share', 'Share', 'percent', ({ cells }) => cells / (total || 1)],
        ['extrapolated_cells', 'Extrapolated', 'count', ({ extrapolatedCells }) => extrapolatedCells],
      ]),
      chart: rockBars(classes, legend, ({ cells }) => withShare(cells, total)),
    },
    {
      name: `${kind}-entropy`,
      title: `Mean entropy by ${kind}`,
      note: 'Joint entropy, from 0 for certain to 1 for the least certain cell of the model.',
      ...tableOf<ClassCount>(present, [
        ...labelColumns(classes),
        ['mean_entropy', 'Mean entropy', 'decimal', meanEntropy],
      ]),
      chart: rockBars(present, legend, (count) => [meanEntropy(count), cellText(meanEntropy(count), 'decimal')]),
    },
  ]
}

export function contentFigures(analysis: Analysis, site: Presentation): Figure[] {
  return censuses(analysis.census).flatMap(([kind, census]) => [
    samples(kind, analysis, site),
    ...cellsAndEntropy(kind, census, site),
  ])
}
