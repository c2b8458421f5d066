import { rockName } from '../../../drawing/legend/legend.ts'
import type { Units } from '../../../common/units.ts'
import type { DrillSite } from '../../../model/answers/drill-sites.ts'
import type { PredictedInterval, VirtualHole } from '../../../model/answers/virtual-hole.ts'
import type { ClassVolumes } from '../../../model/answers/volumes.ts'
import { labelColumns, tableOf, titled, type FigureTable } from './figure.ts'

export function logTable({ intervals, ground }: VirtualHole, { verticalUnit: unit }: Units): FigureTable {
  return tableOf<PredictedInterval>(intervals, [
    ['from', titled('From', unit), 'decimal', ({ from }) => from],
    ['to', titled('To', unit), 'decimal', ({ to }) => to],
    ['top_level', 'Top level', 'decimal', ({ from }) => ground - from],
    ...labelColumns(intervals),
    ['probability', 'Probability', 'percent', ({ probability }) => probability],
    ['otherwise', 'Otherwise', 'text', ({ otherwise }) => otherwise && rockName(otherwise)],
    ['otherwise_probability', 'Its probability', 'percent', ({ otherwise }) => otherwise?.probability],
    ['extrapolated', 'Extrapolated', 'text', ({ extrapolated }) => (extrapolated ? 'yes' : 'no')],
  ])
}

export function volumeTable(classes: ClassVolumes[], { horizontalUnit: unit }: Units): FigureTable {
  return tableOf<ClassVolumes>(classes, [
    ...labelColumns(classes),
    ['most_probable', titled('Most probable', unit, '³'), 'count', (row) => row.mostProbable],
    ['weighted', titled('Weighted', unit, '³'), 'count', (row) => row.weighted],
    ['extrapolated_most_probable', 'Extrapolated, most probable', 'count', (row) => row.extrapolatedMostProbable],
    ['extrapolated_weighted', 'Extrapolated, weighted', 'count', (row) => row.extrapolatedWeighted],
  ])
}

export function siteTable(sites: DrillSite[], { horizontalUnit, verticalUnit }: Units): FigureTable {
  return tableOf(sites, [
    ['rank', 'Rank', 'count', (site) => sites.indexOf(site) + 1],
    ['x', 'Easting', 'decimal', ({ x }) => x],
    ['y', 'Northing', 'decimal', ({ y }) => y],
    ['ground', 'Ground', 'decimal', ({ ground }) => ground],
    ['depth', titled('Depth', verticalUnit), 'decimal', ({ depth }) => depth],
    ['entropy_removed', 'Entropy removed', 'percent', ({ gain }) => gain],
    ['nearest_hole', titled('Nearest hole', horizontalUnit), 'count', ({ nearestHole }) => nearestHole],
  ])
}
