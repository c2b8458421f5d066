import { ChevronRight, CircleCheck, Info, LoaderCircle, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import { closeDialog } from '../state/dialog.ts'
import { useViewState } from '../state/view-state.ts'
import { IconButton } from './buttons.tsx'

export type Tone = 'info' | 'success' | 'warning' | 'danger'

interface SectionProps {
  title: string
  /** Icon buttons beside the title. */
  actions?: ReactNode
  collapsed?: boolean
  /** Opens one that would start folded. */
  unfolded?: boolean
  /** For a list of `.list-item`s, which bring their own padding. */
  flush?: boolean
  children: ReactNode
}

/** A titled, folding part of a side panel. Its content is mounted only while it is open. */
export function Section({ title, actions, collapsed, unfolded, flush, children }: SectionProps): ReactNode {
  const [isOpen, setOpen] = useViewState(`open:${title}`, true)
  // One that starts folded does so every time; one that the user has folded stays so.
  const folding = collapsed ? { defaultExpanded: unfolded } : { isExpanded: isOpen, onExpandedChange: setOpen }
  return (
    <Aria.Disclosure className="section" {...folding}>
      {({ isExpanded }) => (
        <>
          <header>
            <Aria.Heading level={2} className="grow">
              <Aria.Button slot="trigger" className="section-title">
                <ChevronRight className="chevron" />
                <span className="truncate">{title}</span>
              </Aria.Button>
            </Aria.Heading>
            {actions}
          </header>
          <Aria.DisclosurePanel>
            {isExpanded && <div className={`section-body stack ${flush ? 'flush' : ''}`}>{children}</div>}
          </Aria.DisclosurePanel>
        </>
      )}
    </Aria.Disclosure>
  )
}

export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(([label, value], index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  )
}

/** The strip of controls along the top of a view. */
export function Toolbar({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Aria.Group className="toolbar" aria-label={label}>
      {children}
    </Aria.Group>
  )
}

export function Badge({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>
}

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: TriangleAlert }[tone]
  return (
    <div className={`notice ${tone}`} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  )
}

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  /** What to do next. */
  children?: ReactNode
  actions?: ReactNode
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <div className="muted">{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  )
}

export function Loading(): ReactNode {
  return (
    <Aria.ProgressBar className="loading" aria-label="Loading" isIndeterminate>
      <LoaderCircle />
    </Aria.ProgressBar>
  )
}

interface DialogProps {
  title: string
  description?: string
  size?: 'small' | 'medium' | 'large'
  /** Buttons, the main one last. */
  footer?: ReactNode
  /** Called by a `type="submit"` button, or by Enter in a field. */
  onSubmit?: () => void
  children: ReactNode
}

/** Show it with `openDialog`. */
export function Dialog({ title, description, size = 'small', footer, onSubmit, children }: DialogProps): ReactNode {
  return (
    <Aria.ModalOverlay className="veil" isOpen onOpenChange={closeDialog}>
      <Aria.Modal className={`modal ${size}`}>
        <Aria.Dialog className="dialog">
          <form
            onSubmit={(event) => {
              event.preventDefault()
              onSubmit?.()
            }}
          >
            <header>
              <div className="grow">
                <Aria.Heading slot="title">{title}</Aria.Heading>
                {description && <p className="muted">{description}</p>}
              </div>
              <IconButton icon={X} label="Close" onPress={closeDialog} />
            </header>
            <div className="stack">{children}</div>
            {footer && <footer className="row">{footer}</footer>}
          </form>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  )
}

export function TableHead({ titles, numeric = [] }: { titles: string[]; numeric?: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {titles.map((title, at) => (
          <th key={at} scope="col" className={numeric.includes(title) ? 'numeric' : undefined}>
            {title}
          </th>
        ))}
      </tr>
    </thead>
  )
}
