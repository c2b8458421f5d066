import './investigation.css'
import { TestTubes } from 'lucide-react'
import type { ReactNode } from 'react'
import { useCommand } from '../client/commands.ts'
import { useViewState } from '../state/view-state.ts'
import { EmptyState, Loaded, Segmented, Toolbar, type Choice } from '../ui/index.ts'
import { LogsPage } from './LogsPage.tsx'
import { UnitsPage } from './UnitsPage.tsx'
import { ValuesPage } from './ValuesPage.tsx'
import { WaterPage } from './WaterPage.tsx'
import type { InvestigationPage } from './state.ts'

const PAGES: Choice<InvestigationPage>[] = [
  { value: 'logs', label: 'Logs' },
  { value: 'units', label: 'Units' },
  { value: 'values', label: 'Design values' },
  { value: 'water', label: 'Groundwater' },
]

export default function InvestigationView(): ReactNode {
  const [page, setPage] = useViewState<InvestigationPage>('investigation:page', 'logs')
  const Shown = { logs: LogsPage, units: UnitsPage, values: ValuesPage, water: WaterPage }[page]
  return (
    <>
      <Toolbar label="Pages">
        <Segmented label="Page" hideLabel choices={PAGES} value={page} onChange={setPage} />
      </Toolbar>
      <Loaded query={useCommand('investigation', {}, { keepPrevious: true })}>
        {(choices) =>
          choices.holes.length > 0 ? (
            <Shown {...choices} />
          ) : (
            <EmptyState icon={TestTubes} title="No holes yet">
              Import an AGS file, logs or cone tests to see them here, group them into units and get design values.
            </EmptyState>
          )
        }
      </Loaded>
    </>
  )
}
