import { FileText, Printer, Send } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'

const PrintDialog = lazy(() => import('./PrintDialog.tsx'))
const IssueDialog = lazy(() => import('./IssueDialog.tsx'))
const TitleBlockDialog = lazy(() => import('./TitleBlockDialog.tsx'))

export default {
  views: [
    { id: 'report', title: 'Report', order: 60, icon: FileText, component: lazy(() => import('./ReportView.tsx')) },
  ],
  actions: [
    {
      id: 'print',
      title: 'Print a map, section or log…',
      menu: 'File',
      order: 120,
      icon: Printer,
      shortcut: 'Mod+P',
      enabled: ({ has }) => has.collars || has.picks,
      run: () => openDialog(<PrintDialog />),
    },
    {
      id: 'set-title-block',
      title: 'Title block…',
      menu: 'File',
      order: 130,
      run: () => openDialog(<TitleBlockDialog />),
    },
    {
      id: 'issue',
      commands: ['outputs'],
      title: 'Issue drawings and exports…',
      menu: 'File',
      order: 140,
      icon: Send,
      run: () => openDialog(<IssueDialog />),
    },
  ],
} satisfies Feature
