import { Droplets, ListOrdered, Sigma, TestTubes } from 'lucide-react'
import { lazy, type ReactNode } from 'react'
import type { Action, Feature, LayerControlProps } from '../slots.ts'
import { Select, titleOf } from '../ui/index.ts'
import { showInvestigation } from './state.ts'

const onHoles: Pick<Action, 'menu' | 'enabled'> = { menu: 'Data', enabled: ({ has }) => has.collars || has.intervals }

function WaterControls({ request, setOptions }: LayerControlProps): ReactNode {
  return (
    <Select
      label="Reading"
      help="Of the shallowest piezometer in each hole."
      choices={(['highest', 'median', 'latest', 'lowest'] as const).map((value) => ({ value, label: titleOf(value) }))}
      value={request.water ?? 'highest'}
      onChange={(water) => setOptions({ water })}
    />
  )
}

export default {
  views: [
    {
      id: 'investigation',
      title: 'Logs',
      icon: TestTubes,
      order: 35,
      component: lazy(() => import('./InvestigationView.tsx')),
    },
  ],
  actions: [
    {
      ...onHoles,
      id: 'rules',
      commands: ['add-rule', 'propose-rules'],
      title: 'Unit rules',
      order: 100,
      icon: ListOrdered,
      run: () => showInvestigation('units'),
    },
    {
      ...onHoles,
      id: 'design-values',
      title: 'Design values',
      order: 101,
      icon: Sigma,
      run: () => showInvestigation('values'),
    },
    {
      ...onHoles,
      id: 'groundwater',
      title: 'Groundwater',
      order: 102,
      icon: Droplets,
      run: () => showInvestigation('water'),
    },
  ],
  layerControls: ['water-levels', 'water-surface'].map((layer) => ({ layer, component: WaterControls })),
} satisfies Feature
