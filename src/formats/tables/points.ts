import { UserError } from '../../common/notes.ts'
import type { Points } from '../../geometry/points.ts'
import type { NamedBytes } from '../../common/file-kinds.ts'
import { BadRow, Cells, type NumberOptions } from './cells.ts'
import { guessColumns } from './columns.ts'
import { readTables } from './read.ts'
import { holdsNumbers } from './table.ts'

/** A blank is NaN. */
export interface PointTable extends Points {
  ground?: Float64Array
  /** Every other column of numbers, by its header. */
  values: Map<string, Float64Array>
}

/** One point for each row, in order, so a bad row is refused and not passed over. Points `inPlan` need no z. */
export async function readPointTable(
  file: NamedBytes,
  options: NumberOptions & { encoding?: string; inPlan?: boolean } = {},
): Promise<PointTable> {
  const [table] = await readTables(file, options.encoding)
  const { x, y, z, ground } = table.hasHeader
    ? guessColumns(table, {}, ['x', 'y', 'z', 'ground'])
    : { x: 0, y: 1, z: 2, ground: undefined }
  const { inPlan = false } = options
  if (x === undefined || y === undefined || (z === undefined && !inPlan) || table.columns.length < (inPlan ? 2 : 3)) {
    throw new UserError('missing-columns', `${file.name} needs the columns ${inPlan ? 'x and y' : 'x, y and z'}.`)
  }
  const cells = new Cells(table, options)
  const read = (column: number, required: boolean): Float64Array =>
    Float64Array.from(table.rows, (row) => {
      try {
        cells.assertFits(row)
        if (required) return cells.requiredNumber(row, column)
        return (column === ground ? cells.number(row, column) : cells.anyNumber(row, column)) ?? NaN
      } catch (error) {
        throw error instanceof BadRow
          ? new UserError('bad-row', `${file.name}, line ${row.line}: ${error.reason}.`)
          : error
      }
    })
  const others = [...table.columns.entries()].filter(
    ([at, column]) => ![x, y, z, ground].includes(at) && holdsNumbers(column),
  )
  return {
    x: read(x, true),
    y: read(y, true),
    z: z === undefined || inPlan ? new Float64Array(table.rows.length).fill(NaN) : read(z, true),
    ground: ground === undefined ? undefined : read(ground, false),
    values: new Map(others.map(([at, { header }]) => [header, read(at, false)])),
  }
}
