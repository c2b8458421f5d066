import { useMemo, type ReactNode } from 'react'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import { useCommand } from '../client/commands.ts'
import { useSelection } from '../state/selection.ts'
import { Loaded } from '../ui/index.ts'
import { arrangeRows, cellOf } from './arrange.ts'
import { Grid } from './Grid.tsx'
import { RowsToolbar } from './RowsToolbar.tsx'
import { filtersFor, selectRow, useGridCursor } from './selecting.ts'
import { useArrangement, type GridCell } from './state.ts'

/** A result or an imported map layer. It comes whole, as the map takes it, and cannot be edited. */
export function LayerRows({ request, title }: { request: LayerRequest; title: string }): ReactNode {
  const query = useCommand('layer', request, { keepPrevious: true })
  const layer = query.data?.kind === 'features' ? query.data : undefined
  const columns = layer?.columns ?? []
  const key = JSON.stringify(request)
  const [arrangement, arrange] = useArrangement(key)
  const ids = useMemo(() => layer && arrangeRows(layer, arrangement), [layer, arrangement])
  const selected = JSON.stringify(filtersFor(useSelection(), request.layer, columns))
  const lit = useMemo(() => {
    const filters = JSON.parse(selected) as [string, string][] | null
    return layer && filters?.length ? new Set(arrangeRows(layer, { filters })) : undefined
  }, [layer, selected])
  const [cursor, setCursor] = useGridCursor(ids, lit, selected)
  const rowAt = (index: number): GridCell[] => columns.map((column) => cellOf(column, ids?.[index] ?? 0))
  return (
    <>
      <RowsToolbar layer={key} count={ids?.length} />
      <Loaded query={query}>
        {() =>
          ids && (
            <Grid
              {...{ columns, arrangement, rowAt, cursor }}
              label={title}
              count={ids.length}
              isLit={(index) => lit?.has(ids[index]) === true}
              onArrange={arrange}
              onCursor={setCursor}
              onPick={(index) => selectRow(request, title, ids[index], columns, rowAt(index))}
            />
          )
        }
      </Loaded>
    </>
  )
}
