import { percent } from '../../../common/text.ts'
import { bandChart } from '../../../drawing/charts/bands.ts'
import { barChart } from '../../../drawing/charts/bars.ts'
import type { KeyEntry } from '../../../drawing/charts/frame.ts'
import type { Band, Validation } from '../../../model/analysis/validate.ts'
import { keyedBars } from './accuracy.ts'
import { tableOf, titled, type ColumnOf, type Figure, type Presentation } from './figure.ts'

const BAND_COLUMNS: ColumnOf<Band>[] = [
  ['samples', 'Samples', 'count', ({ samples }) => samples],
  ['stated', 'Stated', 'percent', ({ stated }) => stated],
  ['right', 'Was right', 'percent', ({ right }) => right],
]

function plotted(bands: Band[]): (Band & { x: number })[] {
  return bands.map((band) => ({ ...band, x: band.mean }))
}

function reliability({ reliability: bands, calibrationError }: Validation): Figure {
  return {
    name: 'reliability',
    title: 'Can its probabilities be trusted?',
    note: `Dots under the dashed line are too sure of themselves. At new holes the mean gap is ${(100 * calibrationError).toFixed(1)} points.`,
    ...tableOf(bands, [
      ['from', 'From', 'percent', ({ from }) => from],
      ['to', 'To', 'percent', ({ to }) => to],
      ...BAND_COLUMNS,
    ]),
    chart: (width) => bandChart(width, { title: 'Stated probability', range: [0, 1], format: percent }, plotted(bands)),
  }
}

function distance({ byDistance: bands }: Validation, { horizontalUnit: unit }: Presentation): Figure {
  const title = titled('Distance to the nearest hole', unit)
  const furthest = bands.at(-1)?.mean || 1
  return {
    name: 'distance',
    title: 'Accuracy against distance',
    note: 'The samples left out, in bands of about equal number by their distance from the nearest hole that the model saw.',
    ...tableOf(bands, [
      ['from', titled('From', unit), 'count', ({ from }) => from],
      ['to', titled('To', unit), 'count', ({ to }) => to],
      ...BAND_COLUMNS,
    ]),
    chart: (width) => bandChart(width, { title, range: [0, 1.08 * furthest] }, plotted(bands)),
  }
}

export function contactFigure(
  { allContacts, contacts: each }: Validation,
  { verticalUnit: unit }: Presentation,
): Figure {
  const rows = [allContacts, ...each]
  const key: KeyEntry[] = [
    { label: titled('This model', unit), fill: 'accent' },
    { label: titled('Inverse distance', unit), fill: 'muted', opacity: 0.45 },
  ]
  const bars = rows.map(({ name, contacts: logged, mean, median, inverseDistance }) => ({
    label: `${name} (${logged})`,
    bars: keyedBars([mean ?? median ?? undefined, inverseDistance ?? undefined], key, 'decimal'),
  }))
  return {
    name: 'contact-error',
    title: 'Error in the level of each top',
    note: 'How far each first top lay from the model in holes left out, on average. Found counts those where the model had the stratum at all; a positive bias is too deep.',
    ...tableOf(rows, [
      ['top_of', 'Top of', 'text', ({ name }) => name],
      ['logged', 'Logged', 'count', (row) => row.contacts],
      ['found', 'Found', 'count', ({ found }) => found],
      ['mean_error', titled('Mean', unit), 'decimal', ({ mean }) => mean],
      ['inverse_distance_error', 'Inverse distance', 'decimal', ({ inverseDistance }) => inverseDistance],
      ['range_held', 'Range held', 'percent', ({ held }) => held],
      ['range_width', 'Its width', 'decimal', ({ range }) => range],
      ['median_error', 'Median', 'decimal', ({ median }) => median],
      ['error_90', '90% within', 'decimal', ({ ninetieth }) => ninetieth],
      ['bias', 'Bias', 'decimal', ({ bias }) => bias],
    ]),
    chart: (width) => barChart(width, bars, key),
  }
}

export function honestyFigures(validation: Validation, site: Presentation): Figure[] {
  return validation.reliability.length > 0 ? [reliability(validation), distance(validation, site)] : []
}
