import {
  FilePlus,
  FolderOpen,
  Mountain,
  PanelLeft,
  PanelRight,
  Redo2,
  Rows2,
  Search,
  SunMoon,
  Undo2,
} from 'lucide-react'
import { run } from '../client/commands.ts'
import type { Feature } from '../slots.ts'
import { openDialog } from '../state/dialog.ts'
import { useMapState } from '../state/map.ts'
import { notify } from '../state/notices.ts'
import { getSelection, select } from '../state/selection.ts'
import { switchTheme } from '../state/theme.ts'
import { toggleViewState } from '../state/view-state.ts'
import { SearchDialog } from './SearchDialog.tsx'
import { newProject, openExample, openProject, showProject } from './projects.tsx'

/** A hole that is still there stays selected. A feature is known only by values that may have changed. */
async function dropLostSelection(): Promise<void> {
  const selection = getSelection()
  if (selection?.kind === 'feature' || selection?.kind === 'layer') select(null)
  if (selection?.kind !== 'hole') return
  const found = await run('find-holes', { text: selection.holeId })
  if (!found?.some(({ holeId }) => holeId === selection.holeId)) select(null)
}

async function step(direction: 'undo' | 'redo'): Promise<void> {
  const { undoSketch } = useMapState.getState()
  if (undoSketch) return direction === 'undo' ? undoSketch() : undefined
  const edit = await run(direction, {})
  if (!edit) return
  notify(`${direction === 'undo' ? 'Undid' : 'Redid'}: ${edit.label}`)
  await dropLostSelection()
}

export default {
  actions: [
    { id: 'new', title: 'New project…', menu: 'File', order: 1, icon: FilePlus, run: newProject },
    {
      id: 'open',
      title: 'Open project…',
      menu: 'File',
      order: 2,
      icon: FolderOpen,
      shortcut: 'Mod+O',
      run: openProject,
    },
    { id: 'example', title: 'Open the example', menu: 'File', order: 3, icon: Mountain, run: openExample },
    { id: 'close', title: 'Close project', menu: 'File', order: 900, run: () => showProject() },
    {
      id: 'undo',
      title: 'Undo',
      menu: 'Edit',
      order: 1,
      icon: Undo2,
      shortcut: 'Mod+Z',
      enabled: ({ undo }) => undo !== undefined,
      run: () => step('undo'),
    },
    {
      id: 'redo',
      title: 'Redo',
      menu: 'Edit',
      order: 2,
      icon: Redo2,
      shortcut: 'Mod+Shift+Z',
      enabled: ({ redo }) => redo !== undefined,
      run: () => step('redo'),
    },
    {
      id: 'search',
      title: 'Find a hole or a command…',
      menu: 'Edit',
      order: 100,
      icon: Search,
      shortcut: 'Mod+K',
      run: () => openDialog(<SearchDialog />),
    },
    {
      id: 'deselect',
      title: 'Clear the selection',
      menu: 'Edit',
      order: 101,
      shortcut: 'Mod+D',
      run: () => select(null),
    },
    {
      id: 'map-beside',
      title: 'Keep the map above other views',
      menu: 'View',
      order: 800,
      icon: Rows2,
      shortcut: 'Mod+\\',
      run: () => toggleViewState('mapBeside'),
    },
    {
      id: 'left-panel',
      title: 'Show or hide layers and runs',
      menu: 'View',
      order: 801,
      icon: PanelLeft,
      shortcut: 'Mod+B',
      run: () => toggleViewState('leftHidden'),
    },
    {
      id: 'right-panel',
      title: 'Show or hide the inspector',
      menu: 'View',
      order: 802,
      icon: PanelRight,
      shortcut: 'Mod+J',
      run: () => toggleViewState('rightHidden'),
    },
    { id: 'theme', title: 'Switch between light and dark', menu: 'View', order: 900, icon: SunMoon, run: switchTheme },
  ],
} satisfies Feature
