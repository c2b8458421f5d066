import { Printer } from 'lucide-react'
import type { ReactNode } from 'react'
import { drawLog } from '../../src/drawing/log.ts'
import { run, useCommand } from '../client/commands.ts'
import { DrawingView } from '../drawing/DrawingView.tsx'
import { Sized } from '../drawing/Sized.tsx'
import { useViewState } from '../state/view-state.ts'
import { Checkbox, IconButton, Loaded, Toolbar } from '../ui/index.ts'
import { HoleChooser, useShownHole } from './HoleChooser.tsx'
import type { PageProps } from './state.ts'

export function LogsPage({ holes }: PageProps): ReactNode {
  const holeId = useShownHole(holes)
  const [chosen, choose] = useViewState<string[] | null>('investigation:tracks', null)
  const track = chosen ?? undefined
  const query = useCommand('hole-log', { holeId, tracks: track }, { keepPrevious: true })
  const shown = chosen ?? query.data?.log.tracks?.map(({ name }) => name) ?? []
  const toggle = (name: string, isOn: boolean): void =>
    choose(isOn ? [...shown, name] : shown.filter((other) => other !== name))
  return (
    <>
      <Toolbar label="Log">
        <HoleChooser holes={holes} />
        {query.data?.log.available.map((name) => (
          <Checkbox key={name} label={name} value={shown.includes(name)} onChange={(isOn) => toggle(name, isOn)} />
        ))}
        <span className="grow" />
        <IconButton
          icon={Printer}
          label="Save this log as PDF"
          onPress={() => void run('print-logs', { hole: [holeId], track, file: 'log.pdf' })}
        />
      </Toolbar>
      <Loaded query={query}>
        {({ log, legend }) => (
          <Sized className="investigation-chart">
            {({ width, height }) => (
              <DrawingView
                drawing={drawLog(
                  log,
                  legend,
                  Math.min(width, 320 + 130 * (log.tracks?.length ?? 0)),
                  Math.max(height, 260),
                )}
                label={`Log and tests of ${holeId}`}
              />
            )}
          </Sized>
        )}
      </Loaded>
    </>
  )
}
