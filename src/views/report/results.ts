// The chapters of what was measured: design values by unit, and groundwater.
import { greatest } from 'd3-array'
import { WATER_STATISTICS } from '../../boreholes/records.ts'
import { plotResults } from '../../drawing/charts/results.ts'
import { REPORT_WIDTH, type Block } from '../../drawing/paper/report.ts'
import { DESIGN_HEADINGS, designCells, methodSentences } from '../../model/design-words.ts'
import type { Project } from '../../project/project.ts'
import { readUnitResults } from '../data/design-values.ts'
import { readWaterRecords } from '../data/groundwater.ts'
import { titled } from '../model/figures/figure.ts'
import { heading, table, text } from './blocks.ts'

const MOST_PLOTS = 8

/** A table for each unit, and a plot of the test that it has most results of. */
export function designChapter(project: Project, order: string[]): Block[] {
  const all = project
    .read(() => readUnitResults(project, { against: 'depth' }))
    .flatMap(({ values, ...plot }) => (values ? { ...plot, values } : []))
  if (all.length === 0) return []
  const byUnit = Map.groupBy(all, ({ unit }) => unit)
  const units = [...new Set([...order, ...byUnit.keys()])].filter((unit) => byUnit.has(unit))
  const methods = new Set(all.flatMap(({ values }) => methodSentences(values).slice(0, 1)))
  return [
    heading('Design values'),
    text(
      ...methods,
      'Where the distribution is lognormal, m and s are of the logarithms. A trend gives the mean at two depths; the single values ignore it.',
      'These are statistics of the results, taken as independent. Choosing a value for a design remains the designer’s judgement.',
    ),
    ...units.flatMap((unit, at): Block[] => {
      const own = byUnit.get(unit) ?? []
      const most = at < MOST_PLOTS ? greatest(own, ({ values }) => values.count) : undefined
      const plots = most?.values.characteristic ? [most] : []
      return [
        heading(unit, 3),
        ...table([
          ['Test', ...DESIGN_HEADINGS],
          ...own.map(({ property, values }) => [property, ...designCells(values)]),
        ]),
        ...plots.map((plot): Block => ({
          kind: 'figure',
          drawing: plotResults(plot, REPORT_WIDTH, 240),
          caption: `${plot.property} in ${unit}.`,
        })),
      ]
    }),
  ]
}

export function waterChapter(project: Project): Block[] {
  const { instruments, unit } = project.read(() => readWaterRecords(project))
  const read = instruments.filter(({ readings }) => readings.length > 0)
  if (read.length === 0) return []
  return [
    heading('Groundwater'),
    text('Depths to water in the instruments. The water may have stood higher between the readings.'),
    ...table([
      [
        'Instrument',
        titled('Response zone', unit),
        'Readings',
        ...WATER_STATISTICS.map((statistic) => titled(`Depth, ${statistic}`, unit)),
      ],
      ...read.map(({ name, zone, readings, depths }) => [
        name,
        zone?.join(' to ') ?? '–',
        readings.length,
        ...WATER_STATISTICS.map((statistic) => depths[statistic]?.toFixed(2) ?? 'dry'),
      ]),
    ]),
  ]
}
