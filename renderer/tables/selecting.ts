import { useState } from 'react'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { select, type Selection } from '../state/selection.ts'
import { FIRST_CELL, type Cursor } from './cursor.ts'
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

/** The grid's cursor, which keeps its row as others come and go, and goes to a selection that is made elsewhere. */
export function useGridCursor(
  ids: Uint32Array | undefined,
  lit: Set<number> | undefined,
  selectionKey: string,
): [Cursor, (cursor: Cursor) => void] {
  const [cursor, setCursor] = useState(FIRST_CELL)
  const [followed, setFollowed] = useState<string>()
  const [seen, setSeen] = useState(ids)
  if (ids !== seen) {
    const follow = (row: number): number => {
      const at = ids?.indexOf(seen?.[row] ?? -1) ?? -1
      return at >= 0 ? at : Math.max(0, Math.min(row, (ids?.length ?? 0) - 1))
    }
    const row = follow(cursor.row)
    // Other rows may have come between the marked ones, and must not be deleted with them.
    const isWhole = follow(cursor.anchor) - row === cursor.anchor - cursor.row
    setSeen(ids)
    if (row !== cursor.row || cursor.anchor !== cursor.row)
      setCursor({ ...cursor, row, anchor: isWhole ? follow(cursor.anchor) : row })
  } else if (selectionKey !== followed && ids && lit) {
    const row = lit.has(ids[cursor.row]) ? -1 : ids.findIndex((id) => lit.has(id))
    setFollowed(selectionKey)
    if (row >= 0) setCursor({ ...cursor, row, anchor: row })
  }
  return [cursor, setCursor]
}
