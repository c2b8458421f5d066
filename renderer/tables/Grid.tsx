import { range } from 'd3-array'
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react'
import { clamp } from '../../src/common/clamp.ts'
import { notifyFailure } from '../state/notices.ts'
import { cellsAsText, cellsOfText } from './clipboard.ts'
import { CellEditor } from './CellEditor.tsx'
import { GridHeader, type GridColumn } from './GridHeader.tsx'
import { markedColumns, markedRows, moved, movedTo, type Cursor } from './cursor.ts'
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
  /** Fetches the rows from `first` to `last`, where `rowAt` may not have them all. */
  fetchRows?: (first: number, last: number) => Promise<GridCell[][]>
  /** Rows of typed text, from this cell down and to the right. */
  onEdit?: (index: number, column: number, typed: string[][]) => void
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
  fetchRows,
  onEdit,
  onDelete,
  ...header
}: Props): ReactNode {
  const { columns } = header
  const scroller = useRef<HTMLDivElement>(null)
  const grid = useRef<HTMLTableElement>(null)
  const cursorId = useId()
  const [editing, setEditing] = useState<{ initial: string; replace: boolean; save: (typed: string) => void }>()
  const { first, rows, height, reveal } = useRowWindow(scroller, count)
  const [firstMarked, lastMarked] = markedRows(cursor)
  const [leftMarked, rightMarked] = markedColumns(cursor)
  const indices = range(first, Math.min(first + rows + 1, count))
  // A cell that is being typed in outlasts being scrolled out of view.
  const mounted = editing ? [...new Set([...indices, cursor.row])].sort((a, b) => a - b) : indices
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

  /** As in a spreadsheet, a single value fills all the marked cells. */
  function fill(typed: string[][]): void {
    const isSingle = typed.length === 1 && typed[0].length === 1
    const filled = range(firstMarked, lastMarked + 1).map(() =>
      range(leftMarked, rightMarked + 1).map(() => typed[0][0]),
    )
    onEdit?.(firstMarked, leftMarked, isSingle ? filled : typed)
  }
  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    if (document.activeElement !== grid.current) return
    event.preventDefault()
    if (event.type === 'paste') return fill(cellsOfText(event.clipboardData?.getData('text/plain') ?? ''))
    const textOf = (whole: GridCell[][]): string =>
      cellsAsText(whole.map((cells) => cells.slice(leftMarked, rightMarked + 1)))
    const marked = range(firstMarked, Math.min(lastMarked + 1, count)).map(rowAt)
    if (marked.every((cells) => cells !== undefined)) event.clipboardData?.setData('text/plain', textOf(marked))
    else
      fetchRows?.(firstMarked, lastMarked)
        .then((whole) => navigator.clipboard.writeText(textOf(whole)))
        .catch(notifyFailure)
  })
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['copy', 'paste'] as const)
      document.addEventListener(type, (event) => onClipboard(event), listening)
    return () => listening.abort()
  }, [])

  function startEdit(typed?: string): void {
    const cells = rowAt(cursor.row)
    if (!onEdit || !cells) return
    const old = String(cells[cursor.column] ?? '')
    // Bound now, so that it reaches this row whatever happens to the table meanwhile.
    const save = (text: string): void => {
      if (text !== old) onEdit(cursor.row, cursor.column, [[text]])
    }
    reveal(cursor.row)
    setEditing({ replace: typed === undefined, initial: typed ?? old, save })
  }
  function endEdit(typed: string | null, key?: string): void {
    const { row, column } = cursor
    setEditing(undefined)
    if (typed !== null) editing?.save(typed)
    if (key) grid.current?.focus({ preventScroll: true })
    if (key === 'Enter') onCursor(movedTo(cursor, Math.min(row + 1, count - 1), column))
    if (key === 'Tab') onCursor(movedTo(cursor, row, Math.min(column + 1, columns.length - 1)))
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== grid.current || count === 0) return
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event
    const next = moved(cursor, event, { rows: count, columns: columns.length, page: rows })
    if (next) onCursor(next)
    else if (key === ' ') onPick(cursor.row)
    else if (key === 'Enter' || key === 'F2') startEdit()
    else if (key === 'Delete' && event.repeat) return
    else if (key === 'Delete' && shiftKey) onDelete?.()
    else if (key === 'Delete') fill([['']])
    else if (key.length === 1 && !ctrlKey && !metaKey && !altKey) startEdit(key)
    else return
    event.preventDefault()
  }
  function point(event: MouseEvent, row: number, column: number): void {
    if (event.target instanceof HTMLInputElement) return
    // This saves a cell that is being typed in, before the cursor leaves it.
    grid.current?.focus({ preventScroll: true })
    onCursor(movedTo(cursor, row, column, event.shiftKey))
    onPick(row)
  }

  const cellAt = (row: number, cell: GridCell, column: number): ReactNode => (
    <td
      key={column}
      id={row === cursor.row && column === cursor.column ? cursorId : undefined}
      className={
        row === cursor.row && column === cursor.column ? `${columns[column].type} cursor` : columns[column].type
      }
      data-marked={
        (row >= firstMarked && row <= lastMarked && column >= leftMarked && column <= rightMarked) || undefined
      }
      title={typeof cell === 'string' && cell.length > 18 ? cell : undefined}
      onMouseDown={(event) => point(event, row, column)}
      onDoubleClick={() => startEdit()}
    >
      {editing && cursor.row === row && cursor.column === column ? (
        <CellEditor
          initial={editing.initial}
          replace={editing.replace}
          label={`New ${columns[column].name}`}
          onEnd={endEdit}
          onType={() => reveal(row)}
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
            {mounted.map((row) => (
              <tr
                key={row}
                aria-rowindex={row + 2}
                aria-selected={row >= firstMarked && row <= lastMarked}
                aria-busy={!rowAt(row)}
                className={!indices.includes(row) ? 'out-of-view' : isLit(row) ? 'lit' : undefined}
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
