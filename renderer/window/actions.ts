import { useEffect, useMemo } from 'react'
import { useOverview } from '../client/commands.ts'
import { desktop } from '../host/desktop.ts'
import { MENUS, type Action } from '../slots.ts'
import { useDialog } from '../state/dialog.ts'
import { slot } from '../state/features.ts'
import { useMapState } from '../state/map.ts'
import { showView } from '../state/view-state.ts'
import type { MenuEntry } from '../ui/index.ts'
import { isTyping, shortcutLabel, shortcutOf } from './shortcuts.ts'

export interface ReadyAction extends Action {
  isDisabled: boolean
}

/** While the user types, these belong to the text. */
const TEXT_COMMANDS: string[] = ['undo', 'redo']

function viewActions(): Action[] {
  return slot('views').map(({ id, title, icon }, index) => ({
    id: `view-${id}`,
    title,
    icon,
    menu: 'View',
    order: index,
    shortcut: `Mod+${index + 1}`,
    run: () => showView(id),
  }))
}

/** Every action, with what the project's state makes of it. */
export function useActions(): ReadyAction[] {
  const overview = useOverview()
  const isSketching = useMapState(({ sketch }) => sketch !== null)
  return useMemo(() => {
    const edits: Record<string, string | undefined> = isSketching ? {} : { undo: overview.undo, redo: overview.redo }
    return [...viewActions(), ...slot('actions')].map((action) => ({
      ...action,
      title: [action.title, edits[action.id]].filter(Boolean).join(' '),
      isDisabled: action.enabled?.(overview) === false && !(isSketching && action.id === 'undo'),
    }))
  }, [overview, isSketching])
}

export function menusOf(actions: ReadyAction[]): { label: string; groups: ReadyAction[][] }[] {
  return MENUS.map((label) => {
    const own = actions.filter(({ menu }) => menu === label)
    return { label, groups: [...Map.groupBy(own, ({ order }) => Math.floor(order / 100)).values()] }
  }).filter(({ groups }) => groups.length > 0)
}

export function asMenuEntry({ title, icon, shortcut, isDisabled, run }: ReadyAction): MenuEntry {
  return { title, icon, isDisabled, shortcut: shortcut && shortcutLabel(shortcut), run: () => run() }
}

function perform(action?: ReadyAction): void {
  if (action && !action.isDisabled && !useDialog.getState().dialog) action.run()
}

/** Connects the actions to the keyboard and, on the desktop, to the native menus. */
export function useActionKeys(actions: ReadyAction[]): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const action = actions.find(({ shortcut }) => shortcut === shortcutOf(event))
      if (!action || event.defaultPrevented) return
      // A bare key may be meant for a field, or to find an item in an open list; and it acts once, however long it is held.
      const isBare = !action.shortcut?.startsWith('Mod')
      if (isBare && (isTyping() || event.repeat || document.querySelector('.popover, .veil'))) return
      if (isTyping() && TEXT_COMMANDS.includes(action.id)) return
      event.preventDefault()
      perform(action)
    }
    desktop?.setMenus(
      menusOf(actions).map(({ label, groups }) => ({
        label,
        groups: groups.map((group) =>
          group.map(({ id, title, shortcut, isDisabled }) => ({
            id,
            label: title,
            // A bare key in a native menu would be taken from the text fields.
            accelerator: shortcut?.startsWith('Mod') ? shortcut.replace('Mod', 'CommandOrControl') : undefined,
            enabled: !isDisabled || TEXT_COMMANDS.includes(id),
          })),
        ),
      })),
    )
    const stopListening = desktop?.onAction((id) => {
      if (isTyping() && TEXT_COMMANDS.includes(id)) document.execCommand(id)
      else perform(actions.find((action) => action.id === id))
    })
    // Widgets stop the keys that they see from bubbling.
    addEventListener('keydown', onKeyDown, true)
    return () => {
      removeEventListener('keydown', onKeyDown, true)
      stopListening?.()
    }
  }, [actions])
}
