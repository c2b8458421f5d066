import { ListChecks, Mountain, Shapes, Table2, Tags } from 'lucide-react'
import { lazy } from 'react'
import type { Action, Feature } from '../slots.ts'
import { showPage, showRow } from './state.ts'
import { takeTerrainLevels } from './terrain-levels.ts'

const onData: Pick<Action, 'menu' | 'enabled'> = {
  menu: 'Data',
  enabled: ({ has }) => has.collars || has.intervals || has.picks,
}

export default {
  views: [
    { id: 'tables', title: 'Tables', icon: Table2, order: 40, component: lazy(() => import('./TablesView.tsx')) },
  ],
  actions: [
    { ...onData, id: 'check', title: 'Check the data', order: 1, icon: ListChecks, run: () => showPage('problems') },
    {
      ...onData,
      id: 'labels',
      commands: ['merge-labels'],
      title: 'Merge and rename labels',
      order: 2,
      icon: Tags,
      run: () => showPage('labels'),
    },
    {
      ...onData,
      id: 'legend-codes',
      title: 'Edit the AGS legend codes',
      order: 3,
      icon: Shapes,
      run: () => showRow('legend-codes'),
    },
    {
      ...onData,
      id: 'terrain-levels',
      commands: ['levels-from-terrain'],
      title: 'Take missing elevations from the terrain',
      order: 4,
      icon: Mountain,
      run: takeTerrainLevels,
    },
  ],
} satisfies Feature
