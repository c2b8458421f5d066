import type { ReactNode } from 'react'
import { LegendSections } from '../legend/LegendSections.tsx'
import { Checkbox, Section, Segmented, type Choice } from '../ui/index.ts'
import { Clipping, Fences, ModelLook, Slices } from './ModelControls.tsx'
import { changeScene, toggled, type SceneSettings } from './settings.ts'
import { useSiteInView, type SiteInView } from './use-site.ts'

const HOLES: Choice<SceneSettings['holes']>[] = [
  { value: 'near', label: 'Near holes' },
  { value: 'all', label: 'All holes' },
  { value: 'none', label: 'None' },
]

function Extras({ site: { settings, scene, model } }: { site: SiteInView }): ReactNode {
  const isCut = model !== undefined && settings.form !== 'none'
  const switches: [key: 'picks' | 'ground' | 'faults' | 'axes', title: string, offered: boolean][] = [
    ['picks', 'Picks', scene.picks.length > 0],
    ['ground', scene.hasTerrain ? 'Terrain' : 'Ground', scene.hasTerrain || scene.holes.ids.length > 0],
    ['faults', 'Faults', scene.faults.length > 0],
    ['axes', 'Axes', true],
  ]
  return (
    <Section title="Show">
      {scene.holes.ids.length > 0 && (
        <Segmented
          label="Holes"
          hideLabel
          choices={isCut ? HOLES : HOLES.slice(1)}
          value={isCut || settings.holes === 'none' ? settings.holes : 'all'}
          onChange={(holes) => changeScene({ holes })}
        />
      )}
      <div className="row wrap switches">
        {switches.map(
          ([key, title, offered]) =>
            offered && (
              <Checkbox
                key={key}
                label={title}
                value={settings[key]}
                onChange={(shown) => changeScene({ [key]: shown })}
              />
            ),
        )}
      </div>
    </Section>
  )
}

function Horizons({ site: { horizons, settings, model } }: { site: SiteInView }): ReactNode {
  if (horizons.length === 0) return null
  return (
    <Section title="Horizons" collapsed={model !== undefined}>
      {horizons.map(({ request: { horizon = '' } }) => (
        <Checkbox
          key={horizon}
          label={horizon}
          value={settings.horizons.includes(horizon)}
          onChange={(shown) => changeScene({ horizons: toggled(settings.horizons, horizon, shown) })}
        />
      ))}
    </Section>
  )
}

export default function ScenePanel(): ReactNode {
  const site = useSiteInView()
  if (!site) return null
  const { model, settings } = site
  if (!model || settings.form === 'none') {
    return (
      <>
        <Extras site={site} />
        <Horizons site={site} />
        <LegendSections />
      </>
    )
  }
  const props = { grid: model.summary.grid, settings }
  return (
    <>
      <Extras site={site} />
      <Horizons site={site} />
      {settings.form === 'slices' && <Slices {...props} />}
      {settings.form === 'fences' && <Fences {...props} />}
      <Clipping key={settings.form} {...props} />
      <ModelLook {...site} />
      <LegendSections
        strataOnly={site.isSmooth}
        hidden={settings.hidden}
        onHide={(hidden) => changeScene({ hidden })}
      />
    </>
  )
}
