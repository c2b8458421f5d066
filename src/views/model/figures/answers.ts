import { roundedWithin } from '../../../common/rounding.ts'
import { rockName } from '../../../drawing/legend/legend.ts'
import type { Units } from '../../../common/units.ts'
import type { DrillSite } from '../../../model/answers/drill-sites.ts'
import type { PredictedInterval, VirtualHole } from '../../../model/answers/virtual-hole.ts'
import type { ClassVolumes, UnitVolume } from '../../../model/answers/volumes.ts'
import { labelColumns, tableOf, titled, type ColumnOf, type FigureTable } from './figure.ts'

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
    ['from_least', 'From, least', 'decimal', ({ fromRange }) => fromRange?.[0]],
    ['from_most', 'From, most', 'decimal', ({ fromRange }) => fromRange?.[1]],
  ])
}

type RangedVolume = Pick<UnitVolume, 'volume' | 'low' | 'high'>

/** Each figure is rounded to what its range supports. */
export function rangeTable({
  strata,
  groups,
  horizontalUnit: unit,
}: Units & {
  strata: (RangedVolume & { stratum: string })[]
  groups: (RangedVolume & { group: string })[]
}): FigureTable {
  const rows = [
    ...strata.map((row) => ({ ...row, name: row.stratum })),
    ...groups.map((row) => ({ ...row, name: row.group })),
  ]
  const rounded =
    (key: keyof RangedVolume) =>
    (row: RangedVolume): number =>
      roundedWithin(row[key], row.high - row.low)
  return tableOf(rows, [
    ['name', 'Stratum or group', 'text', ({ name }) => name],
    ['volume', titled('Volume', unit, '³'), 'count', rounded('volume')],
    ['low', '90% range: from', 'count', rounded('low')],
    ['high', 'To', 'count', rounded('high')],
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

/** Where each proposed hole stands, the best first. */
export function collarColumns<Site extends Pick<DrillSite, 'x' | 'y' | 'ground'>>(
  sites: Site[],
  { horizontalUnit, verticalUnit }: Units,
): ColumnOf<Site>[] {
  return [
    ['rank', 'Rank', 'count', (site) => sites.indexOf(site) + 1],
    ['x', titled('Easting', horizontalUnit), 'decimal', ({ x }) => x],
    ['y', titled('Northing', horizontalUnit), 'decimal', ({ y }) => y],
    ['ground', titled('Ground', verticalUnit), 'decimal', ({ ground }) => ground],
  ]
}

export function siteTable(sites: DrillSite[], units: Units): FigureTable {
  const { horizontalUnit, verticalUnit } = units
  return tableOf(sites, [
    ...collarColumns(sites, units),
    ['depth', titled('Depth', verticalUnit), 'decimal', ({ depth }) => depth],
    ['entropy_removed', 'Entropy removed', 'percent', ({ gain }) => gain],
    ['nearest_hole', titled('Nearest hole', horizontalUnit), 'count', ({ nearestHole }) => nearestHole],
  ])
}
