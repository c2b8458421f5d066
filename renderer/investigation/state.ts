import type { ResultOf } from '../../src/commands/table.ts'
import { setViewState, showView } from '../state/view-state.ts'

export type InvestigationPage = 'logs' | 'units' | 'values' | 'water'

export function showInvestigation(page: InvestigationPage): void {
  setViewState('investigation:page', page)
  showView('investigation')
}

export type PageProps = ResultOf<'investigation'>

export const AGAINST = [
  { value: 'depth', label: 'Depth' },
  { value: 'level', label: 'Level' },
] as const
