import { FilePlus, FolderOpen, Mountain, SunMoon, type LucideIcon } from 'lucide-react'
import { useEffect, useTransition, type ReactNode } from 'react'
import * as Aria from 'react-aria-components'
import { version } from '../../package.json'
import icon from '../../resources/icon.svg'
import { useJobs } from '../client/jobs.ts'
import { desktop } from '../host/desktop.ts'
import { session } from '../host/transport.ts'
import { switchTheme } from '../state/theme.ts'
import { formatDate, IconButton, Notice } from '../ui/index.ts'
import { newProject, openExample, openProject, showProject } from './projects.tsx'

interface Way {
  id: string
  title: string
  detail: string
  icon: LucideIcon
  accelerator?: string
  run: () => void | Promise<void>
}

const WAYS_IN: Way[] = [
  { id: 'new', title: 'New project', detail: 'Start from your own logs and picks', icon: FilePlus, run: newProject },
  {
    id: 'open',
    title: 'Open project',
    detail: 'Choose a .litho file',
    icon: FolderOpen,
    accelerator: 'CommandOrControl+O',
    run: openProject,
  },
  {
    id: 'example',
    title: 'Open the example',
    detail: 'A synthetic site, faulted and modelled',
    icon: Mountain,
    run: openExample,
  },
].filter(({ id }) => desktop ?? id !== 'open')

function WayIn({ title, detail, icon: Icon, run }: Way): ReactNode {
  const [isPending, start] = useTransition()
  const job = useJobs(({ jobs }) => jobs.at(0))
  const doing = job?.stage ? `${job.stage}… ${Math.round(100 * job.fraction)}%` : 'One moment…'
  return (
    <Aria.Button className="way-in" aria-disabled={isPending} onPress={() => isPending || start(run)}>
      <Icon />
      <span>
        <strong>{title}</strong>
        <span className="muted small" aria-live="polite">
          {isPending ? doing : detail}
        </span>
      </span>
    </Aria.Button>
  )
}

export function StartScreen({ problem }: { problem?: string }): ReactNode {
  useEffect(() => {
    const items = WAYS_IN.map(({ id, title, accelerator }) => ({ id, label: title, accelerator, enabled: true }))
    desktop?.setMenus([
      { label: 'File', groups: [items] },
      { label: 'Edit', groups: [] },
    ])
    return desktop?.onAction((id) => void WAYS_IN.find((way) => way.id === id)?.run())
  }, [])
  return (
    <main className="start">
      <div className="start-card">
        <section className="stack">
          <img src={icon} alt="" width={52} height={52} />
          <h1>Lithoscope</h1>
          <p className="muted">Find the faults between your boreholes, model the ground, and see how sure it is.</p>
          <div className="ways-in stack">
            {WAYS_IN.map((way) => (
              <WayIn key={way.id} {...way} />
            ))}
          </div>
          <div className="row muted small">
            <span className="grow">Version {version} · works offline</span>
            <IconButton icon={SunMoon} label="Switch between light and dark" onPress={switchTheme} />
          </div>
        </section>
        <section className="stack">
          {problem && <Notice tone="danger">{problem}</Notice>}
          <div>
            <h2>{desktop ? 'Recent projects' : 'Projects'}</h2>
            <p className="muted small truncate" title={session.folder}>
              {session.folder}
            </p>
          </div>
          <div className="recent">
            {session.recent.map(({ id, name, folder, modified = 0 }) => (
              <Aria.Button key={id} className="list-item" onPress={() => void showProject(id)}>
                <span className="grow">
                  <strong className="truncate">{name}</strong>
                  {desktop && <span className="muted small truncate">{folder}</span>}
                </span>
                <span className="muted small">{formatDate(modified)}</span>
              </Aria.Button>
            ))}
            {session.recent.length === 0 && <p className="empty muted">Your projects will be listed here.</p>}
          </div>
        </section>
      </div>
    </main>
  )
}
