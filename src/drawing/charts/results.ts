// One test's results in one unit against depth or level, and water levels against time.
import { extent } from 'd3-array'
import { capitalised, formatNumber } from '../../common/text.ts'
import type { LengthUnit } from '../../common/units.ts'
import type { Characteristic, DesignValues, PlacedResult } from '../../model/design-values.ts'
import { boundedText, figureText } from '../../model/design-words.ts'
import type { Drawing } from '../drawing.ts'
import { colourAllocator } from '../legend/palette.ts'
import { circle, group, line } from '../marks.ts'
import { axisTitle } from '../symbols.ts'
import { resultMark } from '../tracks.ts'
import { chartFrame, paddedRange, type KeyEntry } from './frame.ts'

export interface PlottedResult extends PlacedResult {
  holeId: string
  excluded?: string | null
  /** What a click on it picks. */
  key?: string
}

const LINES = [
  ['mean', { label: 'Mean', stroke: 'ink', dash: [99, 0] }],
  ['lowMean', { label: 'Characteristic mean', stroke: 'accent', strokeWidth: 1.8, dash: [7, 3] }],
  ['lowFractile', { label: '5% fractile', stroke: 'fault', strokeWidth: 1.4, dash: [2, 3] }],
] satisfies [keyof Characteristic, KeyEntry][]

/** Of more results than this, only one is drawn on each spot of so many pixels, since it would hide the others. */
const [MOST_SHOWN, SPOT] = [2000, 4]

export interface ResultPlot {
  property: string
  against: 'depth' | 'level'
  lengthUnit: LengthUnit | null
  results: PlottedResult[]
  /** Missing where every result is excluded. */
  values?: DesignValues
}

export function plotResults(
  { property, against, lengthUnit, results, values }: ResultPlot,
  width: number,
  height: number,
): Drawing {
  const [low = 0, high = 0] = extent(results, ({ value }) => value)
  const isLogarithmic = low > 0 && high > 300 * low
  const across = (value: number): number => (isLogarithmic ? Math.log10(value) : value)
  const [top, base] = paddedRange(results.map(({ at }) => at))
  const flat = values?.characteristic
  const stations = values?.trend?.isSignificant
    ? values.trend.stations
    : flat
      ? [top, base].map((at) => ({ ...flat, at }))
      : []
  const reach = [
    ...results.map(({ value }) => value),
    ...stations.map(({ lowFractile }) => lowFractile),
    ...(low > 0 && high > 2 * low ? [0] : []),
  ]
  const frame = chartFrame(
    width,
    height,
    {
      title: property,
      range: paddedRange(reach.map(across).filter(Number.isFinite)),
      format: (value) => figureText(isLogarithmic ? 10 ** value : value),
      isWhole: isLogarithmic,
    },
    { title: axisTitle(capitalised(against), lengthUnit), range: against === 'depth' ? [base, top] : [top, base] },
    stations.length > 0 ? LINES.map(([, entry]) => entry) : [],
  )
  const spotOf = (result: PlottedResult): string =>
    [
      ...frame.at(across(result.value), result.at).map((pixel) => Math.round(pixel / SPOT)),
      result.bound,
      !result.excluded,
    ].join()
  const shown = results.length > MOST_SHOWN ? [...new Map(results.map((one) => [spotOf(one), one])).values()] : results
  const points = shown.map((result) => {
    const title = `${result.holeId}, ${against} ${formatNumber(result.at)}: ${boundedText(result)}${result.excluded ? `\nExcluded: ${result.excluded}` : ''}`
    return group([resultMark(frame.at(across(result.value), result.at), result, 2.8, title)], { pick: result.key })
  })
  const lines = LINES.map(([name, { label: title, ...look }]) =>
    line(
      stations
        .filter((station) => Number.isFinite(across(station[name])))
        .map((station) => frame.at(across(station[name]), station.at)),
      { ...look, title },
    ),
  )
  return frame.draw([...points, group(lines, { clip: frame.box })])
}

export interface WaterSeries {
  name: string
  /** In order of time. A dry reading is plotted at the base of the response zone, if that is known. */
  readings: { time: string; value: number; isDry: boolean }[]
}

const DAY = 86_400_000

/** `isDepth` turns the axis downward. */
export function plotWater(
  series: WaterSeries[],
  title: string,
  isDepth: boolean,
  width: number,
  height: number,
): Drawing {
  const dayOf = (time: string): number => Date.parse(`${time.padEnd(16, 'T00:00')}Z`) / DAY
  const all = series.flatMap(({ readings }) => readings)
  const [low, high] = paddedRange(all.map(({ value }) => value))
  const [start = 0, end = 0] = extent(all, ({ time }) => dayOf(time))
  const margin = Math.max(1, 0.03 * (end - start))
  const [first, last] = [start - margin, end + margin]
  const nextColour = colourAllocator()
  const colours = series.map(() => nextColour())
  const frame = chartFrame(
    width,
    height,
    {
      title: 'Date',
      range: [first, last],
      format: (day) => new Date(day * DAY).toISOString().slice(0, 10),
      isWhole: true,
    },
    { title, range: isDepth ? [high, low] : [low, high] },
    series.length <= 24 ? series.map(({ name }, at) => ({ label: name, fill: colours[at] })) : [],
  )
  return frame.draw(
    series.flatMap(({ name, readings }, at) => {
      const points = readings.map(({ time, value }) => frame.at(dayOf(time), value))
      const dots =
        readings.length > 400
          ? []
          : readings.map(({ time, value, isDry }, index) =>
              circle(points[index], 2.6, {
                fill: isDry ? 'paper' : colours[at],
                stroke: colours[at],
                title: `${name}, ${time.replace('T', ' ')}: ${isDry ? 'dry' : formatNumber(value)}`,
              }),
            )
      return [
        line(
          points.filter((_, index) => !readings[index].isDry),
          { stroke: colours[at], strokeWidth: 1.4, title: name },
        ),
        ...dots,
      ]
    }),
  )
}
