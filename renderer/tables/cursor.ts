import type { KeyboardEvent } from 'react'
import { clamp } from '../../src/common/clamp.ts'

/** The cell that keys act on. The cells from the anchor's to it are marked. */
export interface Cursor {
  row: number
  column: number
  anchor: number
  /** Without one, only the cursor's column is marked. */
  anchorColumn?: number
}

export const FIRST_CELL: Cursor = { row: 0, column: 0, anchor: 0 }

export function markedRows({ row, anchor }: Cursor): [first: number, last: number] {
  return [Math.min(row, anchor), Math.max(row, anchor)]
}

export function markedColumns({ column, anchorColumn = column }: Cursor): [first: number, last: number] {
  return [Math.min(column, anchorColumn), Math.max(column, anchorColumn)]
}

/** With `extend`, the marked cells stretch to the new place. */
export function movedTo(cursor: Cursor, row: number, column: number, extend = false): Cursor {
  return extend ? { anchorColumn: cursor.column, ...cursor, row, column } : { row, column, anchor: row }
}

/** Where a key takes the cursor; undefined for a key that does not move it. */
export function moved(
  cursor: Cursor,
  { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
  size: { rows: number; columns: number; page: number },
): Cursor | undefined {
  const far = ctrlKey || metaKey
  const stride = far ? Infinity : 1
  const steps: Record<string, [down: number, across: number]> = {
    ArrowUp: [-stride, 0],
    ArrowDown: [stride, 0],
    ArrowLeft: [0, -stride],
    ArrowRight: [0, stride],
    PageUp: [-size.page, 0],
    PageDown: [size.page, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  }
  if (far && key === 'a') return { row: 0, column: 0, anchor: size.rows - 1, anchorColumn: size.columns - 1 }
  if (!steps[key]) return undefined
  const within = (value: number, count: number): number => clamp(value, 0, count - 1)
  const row = within(cursor.row + steps[key][0], size.rows)
  return movedTo(cursor, row, within(cursor.column + steps[key][1], size.columns), shiftKey)
}
