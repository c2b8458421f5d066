import { CONE_CURVES } from '../../boreholes/cone-tests.ts'
import { curveOf } from '../../boreholes/curves.ts'
import type { Curve } from '../../boreholes/records.ts'
import { toFigures } from '../../common/rounding.ts'
import { plainKey } from '../../common/words.ts'
import { writtenHoleId } from './positions.ts'
import { Reading, type KnownHoles } from './reading.ts'
import { atDepths } from './samples.ts'
import { coneQuantity } from './vocabulary.ts'

const MEGAPASCALS_PER: Record<string, number> = {
  mpa: 1,
  mnm2: 1,
  kpa: 0.001,
  knm2: 0.001,
  bar: 0.1,
  tsf: 0.09576,
  psi: 0.006895,
  kgcm2: 0.09807,
}

/** Cone readings take one name and one unit, whatever the file's. */
function curveColumn(
  reading: Reading,
  column: number,
): Pick<Curve, 'property' | 'unit'> & { column: number; scale: number } {
  const { name, unit, header } = reading.table.columns[column]
  const quantity = coneQuantity(name)
  if (!quantity)
    return { column, property: reading.nameOf(column), unit: unit && !header.includes(unit) ? unit : null, scale: 1 }
  const stated = plainKey(unit) || /[mk]pa$/.exec(name)?.[0] || ''
  if (!Object.hasOwn(MEGAPASCALS_PER, stated))
    reading.refuse(
      'cone-unit',
      `${reading.header(column)} states no unit that is known. Head it as "${header} (MPa)" or "${header} (kPa)".`,
    )
  return { column, property: CONE_CURVES[quantity], unit: null, scale: MEGAPASCALS_PER[stated] }
}

export function readCurves(reading: Reading, holes: KnownHoles): Curve[] {
  const columns = reading.layout.properties.map((column) => curveColumn(reading, column))
  const rows = reading.mapSound(reading.table.rows, (row) => {
    if (!reading.table.layout) reading.assertFits(row)
    const holeId = holes.idOf(writtenHoleId(reading, row))
    return { line: row.line, row, holeId, depth: reading.requiredLength(row, reading.columns.depth) }
  })
  return [...Map.groupBy(atDepths(reading, rows, holes), ({ holeId }) => holeId)].flatMap(([holeId, own]) =>
    columns.flatMap(({ column, scale, ...named }) => {
      const [depths, values]: number[][] = [[], []]
      for (const { row, depth } of own) {
        const value = reading.optionalNumber(row, column)
        if (value === null) continue
        depths.push(depth)
        values.push(scale === 1 ? value : toFigures(value * scale, 9))
      }
      return depths.length > 0 ? curveOf({ holeId, ...named }, depths, values) : []
    }),
  )
}
