// Quantities as tables and charts, for the terminal, the window, exports and the report.
import { roundedWithin } from '../../common/rounding.ts'
import { formatCount, percent } from '../../common/text.ts'
import { unitLabel } from '../../common/units.ts'
import { histogram, stackedShares } from '../../drawing/charts/quantities.ts'
import type { Drawing } from '../../drawing/drawing.ts'
import { collarColumns } from '../model/figures/answers.ts'
import { tableOf, titled, type ColumnOf, type FigureTable } from '../model/figures/figure.ts'
import type { Aim, Quantities, UnitQuantity } from './quantities.ts'

export function totalInWords({ works, total, extrapolated, horizontalUnit }: Quantities): string {
  const beyond =
    extrapolated > 0.005 * total
      ? ` ${percent(extrapolated / total)} of it is extrapolated, being far from any hole or below them.`
      : ''
  return `"${works}" takes out ${formatCount(Math.round(total))} ${unitLabel(horizontalUnit) || 'units'}³ of ground, measured in place.${beyond}`
}

export function quantityTable({ units, horizontalUnit }: Quantities): FigureTable {
  const rounded =
    (key: 'volume' | 'low' | 'median' | 'high') =>
    (unit: UnitQuantity): number =>
      roundedWithin(unit[key], unit.high - unit.low)
  return tableOf(units, [
    ['unit', 'Unit', 'text', ({ name, isGroup }) => (isGroup ? `${name} (group)` : name)],
    ['volume', titled('Best model', horizontalUnit, '³'), 'count', rounded('volume')],
    ['p5', '5%', 'count', rounded('low')],
    ['p50', '50%', 'count', rounded('median')],
    ['p95', '95%', 'count', rounded('high')],
  ])
}

export function quantityChart(
  width: number,
  { name, draws, colour, low, median, high }: UnitQuantity,
  { horizontalUnit }: Quantities,
): Drawing {
  return histogram(width, titled(name, horizontalUnit, '³'), draws, colour, [
    ['5%', low],
    ['50%', median],
    ['95%', high],
  ])
}

/** The chance that each unit is met at each chainage. */
export function chainageTable({ chainages, units, horizontalUnit, verticalUnit }: Quantities): FigureTable {
  return tableOf(chainages, [
    ['chainage', titled('Chainage', horizontalUnit), 'decimal', ({ chainage }) => chainage],
    ['level', titled('Design level', verticalUnit), 'decimal', ({ level }) => level],
    ...units.map(({ name }, at): ColumnOf<Quantities['chainages'][number]> => [
      `chance of ${name}`,
      name,
      'percent',
      ({ chances }) => chances[at],
    ]),
  ])
}

export function chainageChart(width: number, { chainages, units, horizontalUnit }: Quantities): Drawing {
  const series = units.flatMap(({ name, colour, isGroup }, at) =>
    isGroup ? [] : [{ name, colour, shares: chainages.map(({ shares }) => shares[at]) }],
  )
  return stackedShares(
    width,
    titled('Chainage', horizontalUnit),
    chainages.map(({ chainage }) => chainage),
    series,
  )
}

export function aimInWords({ works, quantity: { name, low, high }, horizontalUnit }: Aim): string {
  const [from, to] = [low, high].map((end) => formatCount(Math.round(roundedWithin(end, high - low))))
  return `${name} in "${works}" is now ${from} to ${to} ${unitLabel(horizontalUnit) || 'units'}³.`
}

export function aimTable({ sites, horizontalUnit, verticalUnit }: Aim): FigureTable {
  return tableOf(sites, [
    ...collarColumns(sites, { horizontalUnit, verticalUnit }),
    ['depth', titled('Depth', verticalUnit), 'count', ({ depth }) => depth],
    [
      'narrows_by',
      'Narrows the range by',
      'percent',
      (site) => (sites[sites.indexOf(site) - 1]?.remaining ?? 1) - site.remaining,
    ],
    [
      'range_after',
      titled('Width of the range after', horizontalUnit, '³'),
      'count',
      ({ range }) => roundedWithin(range, range),
    ],
  ])
}
