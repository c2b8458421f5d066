import { Box, Maximize, MonitorX, Video } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useOverview } from '../client/commands.ts'
import { Sized } from '../drawing/Sized.tsx'
import { KeyStrip } from '../legend/KeyStrip.tsx'
import { OutOfDate, propertyChoices, ROCK_CHOICES, useRealisation } from '../legend/model-choice.tsx'
import { getViewState, setViewState } from '../state/view-state.ts'
import {
  Badge,
  EmptyState,
  IconButton,
  Loading,
  NeedsWebGl,
  Menu,
  Button,
  NumberField,
  Segmented,
  Select,
  Toolbar,
  type Choice,
} from '../ui/index.ts'
import { firstCamera, type OrbitCamera } from './camera.ts'
import { useHorizons } from './horizon-layers.ts'
import { sceneKey } from './scene-key.ts'
import './scene.css'
import { changeScene, type SceneSettings } from './settings.ts'
import { Stage } from './Stage.tsx'
import { useSceneLayers } from './use-layers.ts'
import { useSiteInView, type SiteInView } from './use-site.ts'

const FORMS: Choice<SceneSettings['form']>[] = [
  { value: 'block', label: 'Block' },
  { value: 'slices', label: 'Slices' },
  { value: 'fences', label: 'Fences' },
  { value: 'none', label: 'Off' },
]

const MEASURES: Choice<SceneSettings['colouring']>[] = [
  { value: 'entropy', label: 'Entropy' },
  { value: 'probability', label: 'Probability' },
]

const VIEWPOINTS: [title: string, rotationOrbit: number, rotationX: number][] = [
  ['From above', 0, 89.99],
  ['From the south', 0, 0],
  ['From the west', 90, 0],
  ['From the north', 180, 0],
  ['From the east', -90, 0],
]

function Tools({ site }: { site: SiteInView }): ReactNode {
  const { model, scene, settings } = site
  const colourings = [...ROCK_CHOICES, ...(model ? MEASURES : []), ...propertyChoices(site)]
  const colouring = colourings.find(({ value }) => value === settings.colouring)?.value ?? 'rock'
  const look = ({ rotationOrbit, rotationX }: OrbitCamera): void => setViewState('camera', { rotationOrbit, rotationX })
  const viewpoints = [
    { title: 'At a slant', run: () => look(firstCamera(scene.bearing)) },
    ...VIEWPOINTS.map(([title, rotationOrbit, rotationX]) => ({
      title,
      run: () => look({ rotationOrbit, rotationX }),
    })),
  ]
  return (
    <Toolbar label="3D view">
      {model && (
        <Segmented
          label="Show the model as"
          hideLabel
          choices={FORMS}
          value={settings.form}
          onChange={(form) => changeScene({ form })}
        />
      )}
      <div className="colour-by" hidden={scene.legend.strata.length + scene.legend.lithologies.length === 0}>
        <Select
          label="Colour"
          choices={colourings}
          value={colouring}
          onChange={(value) =>
            changeScene({ colouring: value, cells: value !== 'stratum' || (!site.isSmooth && settings.cells) })
          }
        />
      </div>
      <div className="exaggeration grow">
        <NumberField
          label="Exaggeration"
          minValue={0.1}
          maxValue={1000}
          value={settings.exaggeration}
          onChange={(value) => changeScene({ exaggeration: Number.isNaN(value) ? null : value })}
        />
      </div>
      <Menu groups={[viewpoints]}>
        <IconButton icon={Video} label="Look from" />
      </Menu>
      <IconButton
        icon={Maximize}
        label="Fit the site"
        onPress={() => look(getViewState('camera', firstCamera(scene.bearing)))}
      />
    </Toolbar>
  )
}

function Shown({ site, onFailure }: { site: SiteInView; onFailure: (error: Error) => void }): ReactNode {
  const { has } = useOverview()
  const realisation = useRealisation()
  const horizons = useHorizons(site.shownHorizons)
  const { isBusy, note, ...staged } = useSceneLayers(site, horizons)
  return (
    <>
      <Tools site={site} />
      <Sized className="stage" aria-busy={isBusy}>
        {(size) => (
          <>
            <Stage
              {...staged}
              size={size}
              bearing={site.scene.bearing}
              axes={site.settings.axes}
              onFailure={onFailure}
            />
            <div className="stage-notes stack">
              <OutOfDate />
              {site.isSmooth && realisation && <Badge>Realisation {realisation}</Badge>}
              {note && <Badge>{note}</Badge>}
              {!site.model && has.intervals && (
                <Badge>These are the logs. Build a model to fill the ground between them.</Badge>
              )}
            </div>
          </>
        )}
      </Sized>
      <KeyStrip groups={sceneKey(site, horizons)} />
    </>
  )
}

export default function SceneView(): ReactNode {
  const site = useSiteInView()
  const [failure, setFailure] = useState<Error>()
  if (failure) {
    return (
      <EmptyState
        icon={MonitorX}
        title="WebGL failed while drawing"
        actions={<Button onPress={() => setFailure(undefined)}>Try again</Button>}
      >
        Sections, tables and exports work without it. A newer graphics driver may mend it. ({failure.message})
      </EmptyState>
    )
  }
  if (site === undefined) return <Loading />
  if (site === null)
    return (
      <EmptyState icon={Box} title="Nothing to show in 3D yet">
        Import logs or picks, with their levels.
      </EmptyState>
    )
  return (
    <NeedsWebGl>
      <Shown site={site} onFailure={setFailure} />
    </NeedsWebGl>
  )
}
