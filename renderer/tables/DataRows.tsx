import { Plus, Trash2 } from 'lucide-react'
import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import type { DataLayer } from '../../src/boreholes/table-kinds.ts'
import { counted } from '../../src/common/text.ts'
import { call, run, useCommand } from '../client/commands.ts'
import { openDialog } from '../state/dialog.ts'
import { notify } from '../state/notices.ts'
import { useSelection } from '../state/selection.ts'
import { Button, Loaded } from '../ui/index.ts'
import { AddRowDialog } from './AddRowDialog.tsx'
import { markedRows } from './cursor.ts'
import { Grid } from './Grid.tsx'
import { RowsToolbar } from './RowsToolbar.tsx'
import { filtersFor, selectRow, useGridCursor } from './selecting.ts'
import { useArrangement, useWantedRow, type GridCell } from './state.ts'
import { useRowOrder } from './use-order.ts'

/** Rows are fetched a page above those in view and three from there down, so that scrolling seldom waits. */
const PAGE = 60

/** One of the project's own tables, which stays in SQLite and can be edited. */
export function DataRows({ table, title }: { table: DataLayer; title: string }): ReactNode {
  const [arrangement, arrange] = useArrangement(table)
  const { order, ids } = useRowOrder(table, arrangement)
  const columns = order.data?.columns ?? []
  const [page, setPage] = useState(0)
  const nearby = useMemo(() => ids && [...ids.subarray(Math.max(0, page - 1) * PAGE, (page + 3) * PAGE)], [ids, page])
  const fetched = useCommand('table-rows', nearby ? { table, ids: nearby } : null, { keepPrevious: true }).data
  const rows = useMemo(() => new Map(fetched?.rows.map(([id, ...cells]) => [id, cells])), [fetched])
  const rowAt = (index: number): GridCell[] | undefined => rows.get(ids?.[index] ?? 0)

  const filters = filtersFor(useSelection(), table, columns)
  const selected = useCommand('table-order', filters && { table, filters }).data
  const lit = useMemo(() => selected && new Set(selected.ids), [selected])
  const [cursor, setCursor] = useGridCursor(ids, lit, JSON.stringify(filters))
  const wanted = useWantedRow(({ id }) => id)
  useEffect(() => {
    const row = order.isPlaceholderData ? -1 : (ids?.indexOf(wanted ?? 0) ?? -1)
    if (row < 0) return
    setCursor({ row, anchor: row, column: 0 })
    useWantedRow.setState({ id: undefined })
  }, [wanted, ids, order.isPlaceholderData, setCursor])

  const [first, last] = markedRows(cursor)
  // Until the table shows a deletion, the cursor's rows are not those that the user means.
  const deletedFrom = useRef<Uint32Array>(undefined)
  async function remove(): Promise<void> {
    if (deletedFrom.current === ids) return
    deletedFrom.current = ids
    const edited = await run('edit', { table, row: Array.from(ids?.subarray(first, last + 1) ?? []), delete: true })
    if (!edited) return void (deletedFrom.current = undefined)
    setCursor({ ...cursor, row: first, anchor: first })
    notify(`Deleted ${counted(edited.count, 'row')}. Undo brings ${edited.count === 1 ? 'it' : 'them'} back.`)
  }
  /** What is pasted past the last row becomes new rows. */
  function edit(index: number, column: number, typed: string[][]): void {
    if (typed.some((cells) => column + cells.length > columns.length))
      return notify('That is more columns than the table has from here.', 'danger')
    const changes = typed.map((cells, down) => ({
      row: ids?.[index + down],
      set: Object.fromEntries(cells.map((text, across) => [columns[column + across].name, text])),
    }))
    void run('edit-cells', { table, changes })
  }
  async function fetchRows(from: number, to: number): Promise<GridCell[][]> {
    const wantedIds = Array.from(ids?.subarray(from, to + 1) ?? [])
    const found = new Map(
      (await call('table-rows', { table, ids: wantedIds })).rows.map(([id, ...cells]) => [id, cells]),
    )
    return wantedIds.map((id) => found.get(id) ?? [])
  }
  const onScroll = useCallback((top: number) => setPage(Math.floor(top / PAGE)), [])

  return (
    <>
      <RowsToolbar layer={table} count={ids?.length}>
        <Button
          icon={Plus}
          variant="quiet"
          isDisabled={!ids}
          onPress={() => openDialog(<AddRowDialog {...{ table, columns }} above={rowAt(cursor.row)} />)}
        >
          Add row
        </Button>
        <Button
          icon={Trash2}
          variant="quiet"
          isDisabled={!ids?.length}
          onClick={({ detail }) => void (detail < 2 && remove())}
        >
          Delete {last > first ? counted(last - first + 1, 'row') : 'row'}
        </Button>
      </RowsToolbar>
      <Loaded query={order}>
        {() =>
          ids && (
            <Grid
              {...{ columns, arrangement, rowAt, cursor, onScroll, fetchRows }}
              label={title}
              count={ids.length}
              isLit={(index) => lit?.has(ids[index]) === true}
              onArrange={arrange}
              onCursor={setCursor}
              onPick={(index) => rowAt(index) && selectRow({ layer: table }, title, index, columns, rowAt(index) ?? [])}
              onEdit={edit}
              onDelete={() => void remove()}
            />
          )
        }
      </Loaded>
    </>
  )
}
