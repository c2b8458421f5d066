import { Globe } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { BoundaryControls, ImportedLayerControls } from './ImportedLayer.tsx'

const SiteDialog = lazy(() => import('./SiteDialog.tsx'))

export default {
  actions: [
    {
      id: 'crs',
      commands: ['set-crs'],
      title: 'CRS and units…',
      menu: 'File',
      order: 300,
      icon: Globe,
      run: () => openDialog(<SiteDialog />),
    },
  ],
  layerControls: [
    ...['shapes', 'backdrop', 'grid', 'terrain'].map((layer) => ({ layer, component: ImportedLayerControls })),
    { layer: 'boundary', component: BoundaryControls },
  ],
} satisfies Feature
