import { lazy } from 'react'
import { openDialog } from '../state/dialog.ts'

const CompareDialog = lazy(() => import('./CompareDialog.tsx'))

export function compareRuns(first?: number): void {
  openDialog(<CompareDialog first={first} />)
}
