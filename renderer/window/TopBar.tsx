import { Search } from 'lucide-react'
import type { ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import icon from '../../resources/icon.svg'
import { useOverview } from '../client/commands.ts'
import { desktop } from '../host/desktop.ts'
import { Badge, Button, IconButton, Menu } from '../ui/index.ts'
import { asMenuEntry, menusOf, type ReadyAction } from './actions.ts'
import { shortcutLabel } from './shortcuts.ts'

/** The order of the work: data in, faults, model, results out. */
const STEPS: string[] = ['import', 'faults', 'model']

interface ActionIconProps {
  action?: ReadyAction
  isSelected?: boolean
  tooltipAt?: 'right'
}

export function ActionIcon({ action, ...props }: ActionIconProps): ReactNode {
  if (!action?.icon) return null
  const { title, shortcut, isDisabled, run } = asMenuEntry(action)
  const label = shortcut ? `${title} (${shortcut})` : title
  return <IconButton {...props} {...{ label, isDisabled }} icon={action.icon} onPress={() => void run()} />
}

export function TopBar({ name, actions }: { name: string; actions: ReadyAction[] }): ReactNode {
  const { site, isReadOnly } = useOverview()
  const named = (id: string): ReadyAction | undefined => actions.find((action) => action.id === id)
  const step = ({ id }: ReadyAction): number => (STEPS.includes(id) ? STEPS.indexOf(id) : STEPS.length)
  return (
    <header className="top-bar row">
      <img src={icon} alt="" width={22} height={22} />
      <h1 className="truncate">{name}</h1>
      {site.synthetic && <Badge tone="warning">Synthetic</Badge>}
      {isReadOnly && <Badge tone="warning">Read-only</Badge>}
      {!desktop && (
        <nav className="cluster" aria-label="Menus">
          {menusOf(actions).map(({ label, groups }) => (
            <Menu key={label} groups={groups.map((group) => group.map(asMenuEntry))}>
              <Button variant="quiet">{label}</Button>
            </Menu>
          ))}
        </nav>
      )}
      <Aria.Button className="input search-button muted" onPress={() => void named('search')?.run()}>
        <Search />
        <span className="grow truncate">Search</span>
        <kbd className="small">{shortcutLabel('Mod+K')}</kbd>
      </Aria.Button>
      <div className="cluster">
        <ActionIcon action={named('undo')} />
        <ActionIcon action={named('redo')} />
      </div>
      <div className="cluster">
        {actions
          .toSorted((a, b) => step(a) - step(b))
          .map(
            ({ id, button, icon, isDisabled, run }) =>
              button?.in === 'bar' && (
                <Button key={id} variant="quiet" {...{ icon, isDisabled }} onPress={() => void run()}>
                  {button.label}
                </Button>
              ),
          )}
      </div>
    </header>
  )
}
