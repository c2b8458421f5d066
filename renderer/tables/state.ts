import { create } from 'zustand'
import type { LabelKind } from '../../src/boreholes/table-kinds.ts'
import { setViewState, showView, useViewState } from '../state/view-state.ts'

export type TablesPage = 'rows' | 'labels' | 'problems'
export type GridCell = string | number | null

export interface Arrangement {
  sort?: { column: string; descending: boolean }
  filters: [column: string, typed: string][]
}

const AS_STORED: Arrangement = { filters: [] }

/** A row that was added or that a problem points to, until its table has shown it. */
export const useWantedRow = create<{ id?: number }>(() => ({}))

export function useArrangement(layer: string): [Arrangement, (arrangement: Arrangement) => void] {
  return useViewState(`tables:arrangement:${layer}`, AS_STORED)
}

export function showPage(page: TablesPage): void {
  setViewState('tables:page', page)
  showView('tables')
}

export function showRow(layer: string, id?: number): void {
  setViewState('tables:layer', JSON.stringify({ layer }))
  setViewState(`tables:arrangement:${layer}`, AS_STORED)
  useWantedRow.setState({ id })
  showPage('rows')
}

export function showLabels(kind: LabelKind): void {
  setViewState('tables:labels', kind)
  showPage('labels')
}
