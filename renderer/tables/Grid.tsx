import {
  useEffect,
  useId,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react'
import { clamp } from '../../src/common/clamp.ts'
import { CellEditor } from './CellEditor.tsx'
import { GridHeader, type GridColumn } from './GridHeader.tsx'
import { markedRows, moved, type Cursor } from './cursor.ts'
import type { GridCell } from './state.ts'
import { useRowWindow } from './use-window.ts'

interface Props extends ComponentProps<typeof GridHeader> {
  label: string
  count: number
  /** Undefined while the row is on its way. */
  rowAt: (index: number) => GridCell[] | undefined
  /** Whether the row belongs to what is selected across the views. */
  isLit: (index: number) => boolean
  cursor: Cursor
  onCursor: (cursor: Cursor) => void
  /** The user has clicked a row, or pressed Space on it. */
  onPick: (index: number) => void
  onScroll?: (first: number) => void
  onEdit?: (index: number, column: number, typed: string) => void
  onDelete?: () => void
}

function widthOf({ name, type }: GridColumn): number {
  if (/description|WKT/.test(name)) return 420
  return clamp(8 * name.length + 40, type === 'text' ? 150 : 96, 220)
}

/** Results are shown to ten figures, which keeps a coordinate's millimetres and hides the noise of arithmetic. */
function shown(cell: GridCell): string {
  return typeof cell === 'number' ? String(Number(cell.toPrecision(Math.abs(cell) < 1000 ? 6 : 10))) : (cell ?? '')
}

/** A table of any length, of which only the rows in view exist. */
export function Grid({
  label,
  count,
  rowAt,
  isLit,
  cursor,
  onCursor,
  onPick,
  onScroll,
  onEdit,
  onDelete,
  ...header
}: Props): ReactNode {
  const { columns } = header
  const scroller = useRef<HTMLDivElement>(null)
  const grid = useRef<HTMLTableElement>(null)
  const cursorId = useId()
  const [editing, setEditing] = useState<{ at: Cursor; initial: string; replace: boolean }>()
  const { first, rows, height, reveal } = useRowWindow(scroller, count)
  const [firstMarked, lastMarked] = markedRows(cursor)
  const indices = Array.from({ length: Math.min(rows + 1, count - first) }, (_, offset) => first + offset)
  useEffect(() => onScroll?.(first), [first, onScroll])
  useEffect(() => {
    reveal(cursor.row)
    const [box, heading] = [scroller.current as HTMLElement, grid.current?.rows[0].cells[cursor.column]]
    if (heading)
      box.scrollLeft = Math.max(
        box.scrollLeft,
        Math.min(heading.offsetLeft, heading.offsetLeft + heading.offsetWidth - box.clientWidth),
      )
  }, [cursor, reveal])

  function startEdit(typed?: string): void {
    const cells = rowAt(cursor.row)
    if (onEdit && cells)
      setEditing({ at: cursor, replace: typed === undefined, initial: typed ?? String(cells[cursor.column] ?? '') })
  }
  function endEdit({ row, column }: Cursor, typed: string | null, key?: string): void {
    setEditing(undefined)
    if (typed !== null && typed !== String(rowAt(row)?.[column] ?? '')) onEdit?.(row, column, typed)
    if (key) grid.current?.focus({ preventScroll: true })
    const below = Math.min(row + 1, count - 1)
    if (key === 'Enter') onCursor({ row: below, anchor: below, column })
    if (key === 'Tab') onCursor({ row, anchor: row, column: Math.min(column + 1, columns.length - 1) })
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== grid.current || count === 0) return
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event
    const next = moved(cursor, event, { rows: count, columns: columns.length, page: rows })
    if (next) onCursor(next)
    else if (key === ' ') onPick(cursor.row)
    else if (key === 'Enter' || key === 'F2') startEdit()
    else if (key === 'Delete' && shiftKey) onDelete?.()
    else if (key === 'Delete') onEdit?.(cursor.row, cursor.column, '')
    else if (key.length === 1 && !ctrlKey && !metaKey && !altKey) startEdit(key)
    else return
    event.preventDefault()
  }
  function point(event: MouseEvent, row: number, column: number): void {
    if (event.target instanceof HTMLInputElement) return
    onCursor({ row, column, anchor: event.shiftKey ? cursor.anchor : row })
    onPick(row)
  }

  const cellAt = (row: number, cell: GridCell, column: number): ReactNode => (
    <td
      key={column}
      id={row === cursor.row && column === cursor.column ? cursorId : undefined}
      className={
        row === cursor.row && column === cursor.column ? `${columns[column].type} cursor` : columns[column].type
      }
      title={typeof cell === 'string' && cell.length > 18 ? cell : undefined}
      onMouseDown={(event) => point(event, row, column)}
      onDoubleClick={() => startEdit()}
    >
      {editing?.at.row === row && editing.at.column === column ? (
        <CellEditor
          initial={editing.initial}
          replace={editing.replace}
          label={`New ${columns[column].name}`}
          onEnd={(typed, key) => endEdit(editing.at, typed, key)}
        />
      ) : (
        shown(cell)
      )}
    </td>
  )
  const width = columns.reduce((sum, column) => sum + widthOf(column), 0)
  return (
    <div ref={scroller} className="grid">
      <div style={{ height, minWidth: width }}>
        <table
          ref={grid}
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-to-interactive-role -- ARIA builds grids on tables
          role="grid"
          tabIndex={0}
          aria-label={label}
          aria-rowcount={count + 1}
          aria-readonly={!onEdit}
          aria-multiselectable
          aria-activedescendant={indices.includes(cursor.row) ? cursorId : undefined}
          onKeyDown={onKeyDown}
        >
          <colgroup>
            {columns.map((column) => (
              <col key={column.name} style={{ width: widthOf(column) }} />
            ))}
          </colgroup>
          <GridHeader {...header} />
          <tbody>
            {indices.map((row) => (
              <tr
                key={row}
                aria-rowindex={row + 2}
                aria-selected={row >= firstMarked && row <= lastMarked}
                aria-busy={!rowAt(row)}
                className={isLit(row) ? 'lit' : undefined}
              >
                {columns.map((_, column) => cellAt(row, rowAt(row)?.[column] ?? null, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  )
}
