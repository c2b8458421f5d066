import { useState } from 'react'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { select, type Selection } from '../state/selection.ts'
import { FIRST_CELL, markedRows, type Cursor } from './cursor.ts'
import type { GridColumn } from './GridHeader.tsx'
import type { GridCell } from './state.ts'

/** A row that names a hole selects the hole; any other row, itself. */
export function selectRow(
  layer: LayerRequest,
  title: string,
  row: number,
  columns: GridColumn[],
  cells: GridCell[],
): void {
  const values = Object.fromEntries(columns.map(({ name }, column) => [name, cells[column]]))
  if (typeof values.hole_id === 'string') select({ kind: 'hole', holeId: values.hole_id })
  else select({ kind: 'feature', layer, title, row, values })
}

/** The filters that leave only the rows of the selection; null where it has none in this table. */
export function filtersFor(
  selection: Selection | null,
  layer: string,
  columns: GridColumn[],
): [string, string][] | null {
  if (selection?.kind === 'hole')
    return columns.some(({ name }) => name === 'hole_id') ? [['hole_id', `=${selection.holeId}`]] : null
  if (selection?.kind !== 'feature' || selection.layer.layer !== layer) return null
  return columns.flatMap(({ name }) =>
    (selection.values[name] ?? NaN) === selection.values[name]
      ? [[name, `=${selection.values[name]}`] as [string, string]]
      : [],
  )
}

/** The grid's cursor, which goes to the selection's first row whenever the selection is made elsewhere. */
export function useGridCursor(
  ids: Uint32Array | undefined,
  lit: Set<number> | undefined,
  selectionKey: string,
): [Cursor, (cursor: Cursor) => void] {
  const [cursor, setCursor] = useState(FIRST_CELL)
  const [followed, setFollowed] = useState<string>()
  if (selectionKey !== followed && ids && lit) {
    const row = lit.has(ids[cursor.row]) ? -1 : ids.findIndex((id) => lit.has(id))
    setFollowed(selectionKey)
    if (row >= 0) setCursor({ ...cursor, row, anchor: row })
  }
  const [, last] = markedRows(cursor)
  if (ids && last > 0 && last >= ids.length)
    setCursor({ ...cursor, row: Math.max(0, ids.length - 1), anchor: Math.max(0, ids.length - 1) })
  return [cursor, setCursor]
}
