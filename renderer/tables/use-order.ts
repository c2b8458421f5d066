import type { UseQueryResult } from '@tanstack/react-query'
import { useState } from 'react'
import type { DataLayer } from '../../src/boreholes/table-kinds.ts'
import type { ResultOf } from '../../src/commands/table.ts'
import { useCommand } from '../client/commands.ts'
import type { Arrangement } from './state.ts'

/** The rows of `shown` that still exist, in their places. Each new row of `fresh` follows the one before it there. */
function heldInPlace(shown: Uint32Array, fresh: Uint32Array, existing: Uint32Array): Uint32Array {
  const exists = new Set(existing)
  const kept = new Set(shown.filter((id) => exists.has(id)))
  const following = new Map<number, number[]>()
  let last = 0
  for (const id of fresh) {
    if (kept.has(id)) last = id
    else if (!following.get(last)?.push(id)) following.set(last, [id])
  }
  return Uint32Array.from([0, ...kept].flatMap((id) => [id, ...(following.get(id) ?? [])]).slice(1))
}

/** As in a spreadsheet, an edited row stays where it is until the user sorts or filters again. */
export function useRowOrder(
  table: DataLayer,
  arrangement: Arrangement,
): { order: UseQueryResult<ResultOf<'table-order'>>; ids?: Uint32Array } {
  const order = useCommand('table-order', { table, ...arrangement }, { keepPrevious: true })
  const whole = useCommand('table-order', arrangement.filters.length > 0 ? { table, filters: [] } : null).data
  const fresh = order.isPlaceholderData ? undefined : order.data?.ids
  const existing = whole?.ids ?? fresh
  const [held, hold] = useState<{ arrangement: Arrangement; ids: Uint32Array; from: unknown[] }>()
  if (fresh && existing && (held?.arrangement !== arrangement || held.from[0] !== fresh || held.from[1] !== existing)) {
    const ids = held?.arrangement === arrangement ? heldInPlace(held.ids, fresh, existing) : fresh
    hold({ arrangement, ids, from: [fresh, existing] })
  }
  return { order, ids: held?.ids }
}
