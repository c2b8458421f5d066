import { FileInput } from 'lucide-react'
import { lazy } from 'react'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { startDraft } from './draft.ts'

const ImportDialog = lazy(() => import('./ImportDialog.tsx'))

function openImport(files: File[]): true {
  if (files.length > 0) startDraft(files)
  openDialog(<ImportDialog />)
  return true
}

export default {
  actions: [
    {
      id: 'import',
      title: 'Import…',
      menu: 'File',
      order: 100,
      icon: FileInput,
      shortcut: 'Mod+I',
      button: { in: 'bar', label: 'Import' },
      run: () => openImport([]),
    },
  ],
  drops: [{ order: 100, take: openImport }],
} satisfies Feature
