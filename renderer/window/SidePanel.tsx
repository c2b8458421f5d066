import type { ReactNode } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { SIDE_TABS, type SideTab } from '../slots.ts'
import { slot } from '../state/features.ts'
import { useViewState } from '../state/view-state.ts'
import { Guard } from './Guard.tsx'

function Parts({ place }: { place: SideTab | 'above' | 'below' }): ReactNode {
  return slot('sidebar')
    .filter((part) => part.place === place)
    .map(({ component: Part }, index) => (
      <Guard key={index}>
        <Part />
      </Guard>
    ))
}

/** Its lists take turns, as together they outgrow a laptop's screen. All stay mounted, and keep their data loaded. */
export function SidePanel(): ReactNode {
  const [shown, show] = useViewState<SideTab>('sideTab', 'Layers')
  return (
    <aside className="side" aria-label="Layers and runs">
      <Parts place="above" />
      <Tabs className="side-tabs" selectedKey={shown} onSelectionChange={(tab) => show(tab as SideTab)}>
        <TabList aria-label="Lists" className="tabs">
          {SIDE_TABS.map((tab) => (
            <Tab key={tab} id={tab}>
              {tab}
            </Tab>
          ))}
        </TabList>
        {SIDE_TABS.map((tab) => (
          <TabPanel key={tab} id={tab} shouldForceMount className="side-list">
            <Parts place={tab} />
          </TabPanel>
        ))}
      </Tabs>
      <Parts place="below" />
    </aside>
  )
}
