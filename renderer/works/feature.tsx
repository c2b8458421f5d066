import { Pickaxe } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { AimedHoles } from './AimedHoles.tsx'

const WorksDialog = lazy(() => import('./WorksDialog.tsx'))

export default {
  actions: [
    {
      id: 'works',
      commands: ['add-works', 'quantities'],
      title: 'Works and quantities…',
      menu: 'Model',
      order: 158,
      icon: Pickaxe,
      enabled: ({ has }) => has.collars || has.picks,
      run: () => openDialog(<WorksDialog />),
    },
  ],
  mapOverlays: [AimedHoles],
} satisfies Feature
