import { WATER_STATISTICS } from '../../boreholes/records.ts'
import { counted, textTable } from '../../common/text.ts'
import { rockName } from '../../drawing/legend/legend.ts'
import type { Point3 } from '../../geometry/points.ts'
import { excludeResult, type Edited, type Exclusion } from '../../importing/edit.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { DesignValues } from '../../model/design-values.ts'
import {
  DESIGN_HEADINGS,
  designCells,
  estimateText,
  methodSentences,
  SCORE_HEADINGS,
  scoreCells,
} from '../../model/design-words.ts'
import { NO_UNIT, readUnitResults, type DesignRequest, type UnitResults } from '../../views/data/design-values.ts'
import { readWaterRecords, type WaterRecord } from '../../views/data/groundwater.ts'
import { readEstimates } from '../../views/sections/model-cut.ts'
import { readKrigedUnits, type NamedEstimate } from '../../views/sections/property.ts'
import type { Handler } from '../command.ts'

type Listed = Pick<UnitResults, 'property' | 'unit'> & Partial<DesignValues> & { excluded: number }

export const values: Handler<DesignRequest, { values: Listed[] }> = {
  run: (request, { project }) => ({
    values: project
      .read(() => readUnitResults(project, request))
      .map(({ property, unit, results, values: own }) => ({
        property,
        unit,
        ...own,
        excluded: results.length - (own?.count ?? 0),
      })),
  }),
  describe({ values: listed }) {
    const rows = listed.filter((row): row is Listed & DesignValues => row.count !== undefined)
    if (rows.length === 0) return 'There are no test results.'
    const table = textTable([
      ['Test', 'Unit', ...DESIGN_HEADINGS, 'Excluded'],
      ...rows.map((row) => [row.property, row.unit, ...designCells(row), row.excluded]),
    ])
    return [table, '', ...new Set(rows.flatMap(methodSentences))].join('\n')
  },
}

export const exclude: Handler<Exclusion, Edited> = {
  run: (input, { project }) => excludeResult(project, input),
  describe: ({ count }) => `Changed ${counted(count, 'result')}.`,
}

export const water: Handler<unknown, { instruments: Omit<WaterRecord, 'series'>[] }> = {
  run: (_input, { project }) => ({
    instruments: project
      .read(() => readWaterRecords(project))
      .instruments.map(({ series: _series, ...record }) => record),
  }),
  describe({ instruments }) {
    const rows = instruments.map(({ name, zone, readings, depths }) => [
      name,
      zone?.join(' to ') ?? '–',
      readings.length,
      ...WATER_STATISTICS.map((statistic) => depths[statistic] ?? (readings.length > 0 ? 'dry' : '–')),
    ])
    return rows.length === 0
      ? 'There are no piezometers or water readings.'
      : textTable([
          ['Instrument', 'Response zone', 'Readings', ...WATER_STATISTICS.map((statistic) => `Depth, ${statistic}`)],
          ...rows,
        ])
  },
}

type Kriged = { units: ReturnType<typeof readKrigedUnits> } | { rock: RockClass; estimates: NamedEstimate[] }

export const kriging: Handler<{ property?: string; at?: Point3 }, Kriged> = {
  run: ({ property, at }, { project }) =>
    at ? readEstimates(project, at, property) : { units: readKrigedUnits(project, property) },
  describe(found) {
    if ('rock' in found)
      return [
        `${rockName(found.rock)}${found.estimates.length > 0 ? '' : ': no result in this unit lies near.'}`,
        ...found.estimates.map((estimate) => `${estimate.name}: ${estimateText(estimate)}`),
      ].join('\n')
    const rows = found.units.map((row) => [row.name, row.unit ?? NO_UNIT, row.results, row.holes, ...scoreCells(row)])
    return rows.length === 0
      ? 'There are no test results.'
      : textTable([['Test', 'Unit', 'Results', 'Holes', ...SCORE_HEADINGS], ...rows])
  },
}
