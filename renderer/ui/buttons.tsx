import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import * as Aria from 'react-aria-components'

export interface ButtonProps extends Omit<Aria.ButtonProps, 'children' | 'className'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger'
  icon?: LucideIcon
  children: ReactNode
}

export function Button({ variant = 'plain', icon: Icon, children, isPending, ...props }: ButtonProps): ReactNode {
  // React Aria's own pending state announces the button by its id, which names nothing once its dialog has closed.
  const pending = isPending && ({ 'aria-disabled': true, type: 'button', onPress: undefined } as const)
  return (
    <Aria.Button {...props} {...pending} className={`button ${variant}`}>
      {Icon && <Icon />}
      {children}
    </Aria.Button>
  )
}

interface IconButtonProps {
  icon: LucideIcon
  /** Read out, and shown as a tooltip. */
  label: string
  onPress?: () => void
  isDisabled?: boolean
  /** Makes it a toggle. */
  isSelected?: boolean
  tooltipAt?: Aria.TooltipProps['placement']
}

export function IconButton({ icon: Icon, label, tooltipAt = 'bottom', ...props }: IconButtonProps): ReactNode {
  const Pressed = props.isSelected === undefined ? Aria.Button : Aria.ToggleButton
  return (
    <Aria.TooltipTrigger delay={500} closeDelay={0}>
      <Pressed {...props} aria-label={label} className="button quiet icon">
        <Icon />
      </Pressed>
      <Aria.Tooltip className="tooltip" placement={tooltipAt} offset={6}>
        {label}
      </Aria.Tooltip>
    </Aria.TooltipTrigger>
  )
}

export interface MenuEntry {
  title: string
  icon?: LucideIcon
  shortcut?: string
  isDisabled?: boolean
  run: () => unknown
}

interface MenuProps {
  groups: MenuEntry[][]
  /** One for each group. */
  headings?: string[]
  /** The button that opens it. */
  children: ReactNode
}

export function Menu({ groups, headings, children }: MenuProps): ReactNode {
  const item = ({ title, icon: Icon, shortcut, isDisabled, run }: MenuEntry): ReactNode => (
    <Aria.MenuItem key={title} className="option" textValue={title} isDisabled={isDisabled} onAction={run}>
      {Icon ? <Icon /> : <span className="lucide" />}
      <Aria.Text slot="label">{title}</Aria.Text>
      {shortcut && <Aria.Keyboard>{shortcut}</Aria.Keyboard>}
    </Aria.MenuItem>
  )
  return (
    <Aria.MenuTrigger>
      {children}
      <Aria.Popover className="popover" offset={4}>
        <Aria.Menu className="options">
          {groups.map((group, index) => (
            <Aria.MenuSection key={index}>
              {headings && <Aria.Header>{headings[index]}</Aria.Header>}
              {group.map(item)}
            </Aria.MenuSection>
          ))}
        </Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  )
}
