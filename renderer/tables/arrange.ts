import { naturalOrder } from '../../src/common/text.ts'
import type { Column, FeatureLayer } from '../../src/layers/layer.ts'
import { parseFilter } from '../../src/layers/row-filter.ts'
import type { Arrangement, GridCell } from './state.ts'

export function cellOf({ values }: Column, row: number): GridCell {
  return Number.isNaN(values[row]) ? null : values[row]
}

function matcher(column: Column, typed: string): (row: number) => boolean {
  const filter = parseFilter(typed, column.type !== 'text')
  const { values } = column
  if (filter.kind === 'blank') return (row) => cellOf(column, row) === null
  if (filter.kind === 'range')
    return (row) => (values[row] as number) >= filter.low && (values[row] as number) <= filter.high
  if (filter.kind === 'equal') return (row) => values[row] === filter.text
  return (row) => (values[row] as string | null)?.toLowerCase().includes(filter.text) === true
}

/** Numbers that sort as the column's values do; NaN for a blank. */
function sortKeys(column: Column): Float64Array {
  if (column.type !== 'text') return column.values
  const labels = [...new Set(column.values)].filter((label) => label !== null).sort(naturalOrder)
  const ranks = new Map<string | null, number>(labels.map((label, rank) => [label, rank]))
  return Float64Array.from(column.values, (label) => ranks.get(label) ?? NaN)
}

/** The numbers of the rows that pass the filters, in order, with blanks last. */
export function arrangeRows({ count, columns }: FeatureLayer, { sort, filters }: Arrangement): Uint32Array {
  const named = (name?: string): Column[] => columns.filter((column) => column.name === name)
  const tests = filters.flatMap(([name, typed]) => named(name).map((column) => matcher(column, typed)))
  const rows = new Uint32Array(count).map((_, row) => row).filter((row) => tests.every((test) => test(row)))
  const [sorted] = named(sort?.column)
  if (!sorted) return rows
  const keys = sortKeys(sorted).map((key) => (Number.isNaN(key) ? Infinity : sort?.descending ? -key : key))
  return rows.sort((a, b) => keys[a] - keys[b] || a - b)
}
