import { Boxes, FileOutput } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'

const ExportDialog = lazy(() => import('./ExportDialog.tsx'))

export default {
  actions: [
    {
      id: 'export',
      title: 'Export…',
      menu: 'File',
      order: 110,
      icon: FileOutput,
      shortcut: 'Mod+E',
      button: { in: 'bar', label: 'Export' },
      run: () => openDialog(<ExportDialog />),
    },
    {
      id: 'export-solids',
      title: 'Export solids for BIM or CAD (IFC, DXF)…',
      menu: 'File',
      order: 111,
      icon: Boxes,
      enabled: ({ runKinds }) => runKinds.includes('model'),
      run: () => openDialog(<ExportDialog layer="solids" />),
    },
  ],
} satisfies Feature
