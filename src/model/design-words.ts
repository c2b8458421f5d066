// Design values in words, the same in the terminal, in the window and on paper.
import { toFigures } from '../common/rounding.ts'
import { formatCount } from '../common/text.ts'
import type { Bounded, DesignValues } from './design-values.ts'
import type { KrigedUnit, PropertyEstimate } from './unit-properties.ts'

export function figureText(value: number): string {
  const rounded = Math.abs(value) >= 1000 ? Math.round(value) : toFigures(value)
  return rounded !== 0 && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded)
}

export function boundedText({ value, bound }: Bounded): string {
  return `${bound ?? ''}${figureText(value)}`
}

export function trendText({ trend }: DesignValues): string {
  if (!trend) return '–'
  const ends = [trend.stations[0], trend.stations[trend.stations.length - 1]]
  return trend.isSignificant
    ? ends.map(({ mean, at }) => `${figureText(mean)} at ${figureText(at)}`).join('; ')
    : 'None shown'
}

/** Under these headings. */
export const DESIGN_HEADINGS: string[] = [
  'Results',
  'Bounds',
  'Range',
  'Median',
  'Characteristic mean',
  '5% fractile',
  'Distribution',
  'Trend',
]

export function designCells(values: DesignValues): string[] {
  const { count, bounds, least, greatest, median, characteristic, distribution = '–' } = values
  const own = characteristic ? [characteristic.lowMean, characteristic.lowFractile].map(figureText) : ['–', '–']
  return [
    formatCount(count),
    formatCount(bounds),
    `${boundedText(least)} to ${boundedText(greatest)}`,
    boundedText(median),
    ...own,
    distribution,
    trendText(values),
  ]
}

export function methodSentences({ distribution, bounds, trend }: DesignValues): string[] {
  if (!distribution) return ['Characteristic values need three measured results, and at least a fifth of all.']
  return [
    'Eurocode 7, variance unknown, 95% confidence: the characteristic mean is m − t·s·√(1/n), and the 5% fractile m − t·s·√(1 + 1/n).',
    distribution === 'lognormal' && 'If lognormal, m and s are of the logarithms, so the mean is the geometric one.',
    bounds > 0 && 'Bounds count as such, by maximum likelihood, and n counts only measured results.',
    trend?.isSignificant && 'Where a trend is stated, the single values ignore it, and the plotted lines follow it.',
    'Results are taken as independent.',
  ].filter((sentence) => sentence !== false && sentence !== undefined)
}

export function estimateText({ value, range }: PropertyEstimate): string {
  return range ? `${figureText(value)} (90%: ${figureText(range[0])} to ${figureText(range[1])})` : figureText(value)
}

export const SCORE_HEADINGS: string[] = ['Error at holes left out', 'Of the trend alone', 'Within the 90% range']

export function scoreCells({ score, distribution }: KrigedUnit): string[] {
  if (!score) return ['too few holes', '–', '–']
  const errorText = (error: number): string =>
    distribution === 'lognormal' ? `×${Math.exp(error).toFixed(2)}` : `±${figureText(error)}`
  return [errorText(score.error), errorText(score.plainError), `${Math.round(100 * score.covered)}%`]
}
