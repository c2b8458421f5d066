import { roundedWithin, toFigures } from '../../common/rounding.ts'
import { formatCount } from '../../common/text.ts'
import { unitLabel } from '../../common/units.ts'
import type { VolumeChanges } from './compare.ts'

/** A row of headings, then one for each stratum. */
export function changeRows({ run, against, strata, horizontalUnit }: VolumeChanges): string[][] {
  const unit = horizontalUnit ? ` (${unitLabel(horizontalUnit)}³)` : ''
  const ranged = ({ volume, low, high }: VolumeChanges['strata'][number]['run']): string => {
    const [best, least, most] = [volume, low, high].map((value) => formatCount(roundedWithin(value, high - low)))
    return `${best} (${least}–${most})`
  }
  return [
    ['Stratum', `Run ${against}, with its 90% range${unit}`, `Run ${run}`, 'Change'],
    ...strata.map((row) => [
      row.stratum,
      ranged(row.against),
      ranged(row.run),
      (row.change >= 0.5 ? '+' : '') + formatCount(toFigures(Math.round(row.change), 2) + 0),
    ]),
  ]
}
