import { median, sort } from 'd3-array'
import { intervalAt } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { UserError } from '../../common/notes.ts'
import { tidyLength } from '../../common/rounding.ts'
import { someOf } from '../../common/text.ts'
import type { PlottedResult, ResultPlot } from '../../drawing/charts/results.ts'
import { figureColumn, numberColumn, textColumn } from '../../layers/columns.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import { designValues, type Characteristic, type Distribution } from '../../model/design-values.ts'
import { trendText } from '../../model/design-words.ts'
import { readPaths } from '../../project/boreholes.ts'
import { logTable, selectRows } from '../../project/data-tables.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { readTrackNames } from '../../project/unit-rules.ts'
import { readResults } from '../../project/curves.ts'

export interface DesignRequest {
  property?: string
  unit?: string
  /** By default the stratum, if the logs have any. */
  by?: 'stratum' | 'lithology'
  against: 'depth' | 'level'
  distribution?: Distribution
  /** Only the results between these depths or levels. */
  between?: [number, number]
}

export interface UnitResults extends ResultPlot {
  unit: string
  results: (PlottedResult & { depth: number; row?: number })[]
}

export const NO_UNIT = 'No unit'

/** One for each test and each unit that has results of it; units from the shallowest down. */
export function readUnitResults(project: Project, request: DesignRequest): UnitResults[] {
  const { against, between = [-Infinity, Infinity], distribution } = request
  const { tests } = readTrackNames(project)
  if (request.property !== undefined && !tests.includes(request.property))
    throw new UserError(
      'no-such-property',
      `There is no test "${request.property}". ${tests.length > 0 ? `There are: ${someOf(tests, 40)}.` : 'No results have been imported.'}`,
    )
  const intervals = selectRows(project, logTable(project))
  const by = request.by ?? (intervals.some(({ stratum }) => stratum !== null) ? 'stratum' : 'lithology')
  const [logs, pathOf] = [Map.groupBy(intervals, ({ holeId }) => holeId), readPaths(project)]
  const units = by === 'stratum' ? intervals : intervals.map((interval) => ({ ...interval, stratum: null }))
  const found = (request.property === undefined ? tests : [request.property]).flatMap((property) => {
    const results = readResults(project, property, units).flatMap(
      ({ id: row, holeId, depth, value, bound, excluded }) => {
        const path = against === 'level' ? pathOf(holeId) : undefined
        const at = against === 'depth' ? depth : path ? tidyLength(positionAt(path, depth)[2]) : NaN
        const unit = intervalAt(logs.get(holeId) ?? [], depth)?.[by] ?? NO_UNIT
        const isWanted = at >= Math.min(...between) && at <= Math.max(...between) && unit === (request.unit ?? unit)
        return isWanted ? { unit, row, key: row?.toString(), holeId, depth, at, value, bound, excluded } : []
      },
    )
    return sort(
      Map.groupBy(results, ({ unit }) => unit),
      ([unit]) => unit === NO_UNIT,
      ([, own]) => median(own, ({ depth }) => depth),
    ).map(([unit, own]): UnitResults => {
      const kept = own.filter(({ excluded }) => !excluded)
      return {
        property,
        unit,
        against,
        lengthUnit: readSite(project).verticalUnit,
        results: own,
        values: kept.length > 0 ? designValues(kept, distribution) : undefined,
      }
    })
  })
  if (found.length === 0 && request.unit !== undefined)
    throw new UserError('no-results', `No such result lies in a ${by} called "${request.unit}".`)
  return found
}

export function designValueLayer(project: Project): FeatureLayer {
  const rows = project
    .read(() => readUnitResults(project, { against: 'depth' }))
    .flatMap(({ values, ...row }) => (values ? { ...row, ...values } : []))
  type DesignRow = (typeof rows)[number]
  const characteristic = (name: string, key: keyof Characteristic): Column =>
    figureColumn(name, rows, (row) => row.characteristic?.[key])
  const bounded = (name: 'least' | 'median' | 'greatest'): Column[] => [
    figureColumn(name, rows, (row) => row[name].value),
    textColumn(`${name}_bound`, rows, (row) => row[name].bound ?? null),
  ]
  const count = (name: string, of: (row: DesignRow) => number): Column => numberColumn(name, rows, of, 'integer')
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('test', rows, ({ property }) => property),
      textColumn('unit', rows, ({ unit }) => unit),
      count('results', (row) => row.count),
      count('bounds', ({ bounds }) => bounds),
      count('excluded', (row) => row.results.length - row.count),
      ...(['least', 'median', 'greatest'] as const).flatMap(bounded),
      textColumn('distribution', rows, ({ distribution }) => distribution ?? null),
      characteristic('mean', 'mean'),
      characteristic('characteristic_mean', 'lowMean'),
      characteristic('fractile_5', 'lowFractile'),
      characteristic('upper_mean', 'highMean'),
      characteristic('fractile_95', 'highFractile'),
      textColumn('trend_with_depth', rows, (row) => (row.trend ? trendText(row) : null)),
    ],
  }
}
