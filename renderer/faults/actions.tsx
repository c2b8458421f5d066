import { lazy } from 'react'
import { call } from '../client/commands.ts'
import { switchOn } from '../map/layer-rows.ts'
import { openDialog } from '../state/dialog.ts'
import { revealMap } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { setViewState } from '../state/view-state.ts'
import { bringIntoView, selectTrace } from './selecting.ts'

const CompareDialog = lazy(() => import('./CompareDialog.tsx'))

export function compareRuns(first?: number): void {
  openDialog(<CompareDialog first={first} />)
}

/** Goes to a trace that awaits a decision, on whichever horizon it is. */
export async function reviewNextTrace(): Promise<void> {
  const trace = (await call('interpretation', {})).traces.find(({ status }) => status === 'proposed')
  if (!trace) return notify('No trace awaits a decision.')
  setViewState('horizon', trace.horizon)
  switchOn('traces')
  revealMap()
  selectTrace(trace)
  bringIntoView(trace.line)
}
