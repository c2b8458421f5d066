import type { ReactNode } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { Group, Panel, Separator } from 'react-resizable-panels'
import type { View } from '../slots.ts'
import { slot } from '../state/features.ts'
import { showView, useViewState } from '../state/view-state.ts'
import { SidePanel } from './SidePanel.tsx'
import { useActionKeys, useActions, type ReadyAction } from './actions.ts'
import { Guard } from './Guard.tsx'
import { Inspector } from './Inspector.tsx'
import { KeptPanel } from './KeptPanel.tsx'
import { StatusBar } from './StatusBar.tsx'
import { ActionIcon, TopBar } from './TopBar.tsx'

function ViewFrame({ view }: { view: View }): ReactNode {
  return (
    <div className="view">
      <Guard key={view.id}>
        <view.component />
      </Guard>
    </div>
  )
}

function Views({ shown, actions }: { shown: View; actions: ReadyAction[] }): ReactNode {
  const views = slot('views')
  const [mapBeside] = useViewState('mapBeside', false)
  const map = views.find(({ id }) => id === 'map')
  const split = mapBeside && map && shown !== map
  const named = (id: string): ReadyAction | undefined => actions.find((action) => action.id === id)
  return (
    <Tabs
      className="view"
      selectedKey={shown.id}
      keyboardActivation="manual"
      onSelectionChange={(id) => showView(String(id))}
    >
      <div className="view-tabs">
        <ActionIcon action={named('left-panel')} />
        <TabList aria-label="Views" className="tabs grow">
          {views.map(({ id, title, icon: Icon }) => (
            <Tab key={id} id={id}>
              <Icon />
              {title}
            </Tab>
          ))}
        </TabList>
        <ActionIcon action={named('map-beside')} isSelected={mapBeside} />
        <ActionIcon action={named('theme')} />
        <ActionIcon action={named('right-panel')} />
      </div>
      <TabPanel key={shown.id} id={shown.id} className="view">
        <Group orientation="vertical">
          {split && (
            <>
              <KeptPanel id="map-beside" defaultSize={260} minSize={140}>
                <ViewFrame view={map} />
              </KeptPanel>
              <Separator aria-label="Height of the map" />
            </>
          )}
          <Panel id="view" minSize={140}>
            <ViewFrame view={shown} />
          </Panel>
        </Group>
      </TabPanel>
    </Tabs>
  )
}

export function Workbench({ name }: { name: string }): ReactNode {
  const actions = useActions()
  useActionKeys(actions)
  const [viewId] = useViewState('view', 'map')
  const [leftHidden, hideLeft] = useViewState('leftHidden', false)
  const [rightHidden, hideRight] = useViewState('rightHidden', false)
  const view = slot('views').find(({ id }) => id === viewId) ?? slot('views')[0]
  return (
    <div className="workbench">
      <TopBar name={name} actions={actions} />
      <main className="view">
        <Group>
          <KeptPanel
            id="left"
            defaultSize={256}
            minSize={200}
            maxSize="40%"
            isHidden={leftHidden}
            onHiddenChange={hideLeft}
          >
            <SidePanel />
          </KeptPanel>
          <Separator aria-label="Width of the left panel" />
          <Panel id="middle" minSize={360}>
            <Views shown={view} actions={actions} />
          </Panel>
          <Separator aria-label="Width of the inspector" />
          <KeptPanel
            id="right"
            defaultSize={304}
            minSize={240}
            maxSize="50%"
            isHidden={rightHidden}
            onHiddenChange={hideRight}
          >
            <Inspector view={view} />
          </KeptPanel>
        </Group>
      </main>
      <StatusBar />
    </div>
  )
}
