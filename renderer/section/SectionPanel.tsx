import { PencilLine, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { WATER_STATISTICS } from '../../src/boreholes/records.ts'
import { unitLabel } from '../../src/common/units.ts'
import type { SectionLook } from '../../src/drawing/section/frame.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import { run, useOverview } from '../client/commands.ts'
import { LegendSections } from '../legend/LegendSections.tsx'
import { CellsSwitch, ExtrapolatedSwitch, RealisationStepper, useShownModel } from '../legend/model-choice.tsx'
import { RunSelect } from '../run-choice/RunSelect.tsx'
import { useViewState } from '../state/view-state.ts'
import { Checkbox, IconButton, NumberField, Section, Segmented, Select, TextField, type Choice } from '../ui/index.ts'
import { chooseSection, reshapeSection } from './lines.ts'
import {
  useRangeChoice,
  useSectionSettings,
  useSectionTrack,
  useShownSection,
  type SectionSettings,
} from './settings.ts'

const UNCERTAINTIES: Choice<SectionLook['uncertainty']>[] = [
  { value: 'band', label: 'Range' },
  { value: 'fade', label: 'Fade' },
  { value: 'panel', label: 'Panel' },
  { value: 'none', label: 'Off' },
]

function Line({ section }: { section: SectionLine }): ReactNode {
  const [name, setName] = useState(section.name)
  const [mapBeside, setMapBeside] = useViewState('mapBeside', false)
  const { site } = useOverview()
  async function rename(): Promise<void> {
    if (name.trim() === section.name) return
    const renamed = await run('change-section', { section: section.name, name })
    if (renamed) chooseSection(renamed.name)
    else setName(section.name)
  }
  const actions = (
    <>
      <IconButton icon={PencilLine} label="Reshape on the map" onPress={() => void reshapeSection(section)} />
      <IconButton
        icon={Trash2}
        label="Delete this section"
        onPress={() => void run('delete-section', { section: section.name })}
      />
    </>
  )
  return (
    <Section title="Section line" actions={actions}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          event.currentTarget.querySelector('input')?.blur()
        }}
      >
        <TextField label="Name" value={name} onChange={setName} onBlur={() => void rename()} />
      </form>
      <NumberField
        label="Buffer"
        help="Logs this near the line are moved square onto it"
        unit={unitLabel(site.horizontalUnit)}
        minValue={0.01}
        value={section.buffer}
        onChange={(buffer) => void (buffer > 0 && run('change-section', { section: section.name, buffer }))}
      />
      <Checkbox label="Show the map above" help="It mirrors the cursor" value={mapBeside} onChange={setMapBeside} />
    </Section>
  )
}

function Measurements(): ReactNode {
  const [{ water }, change] = useSectionSettings()
  const { names, track = null } = useSectionTrack()
  const { has } = useOverview()
  const hasWater = has.readings || has.strikes
  if (names.length === 0 && !hasWater) return null
  const statistics = has.readings
    ? WATER_STATISTICS.map((value) => ({ value, label: `The ${value} readings` }))
    : [{ value: 'highest' as const, label: 'The strikes' }]
  return (
    <Section title="Tests and water">
      {names.length > 0 && (
        <Select<string | null>
          label="Beside the logs"
          choices={[{ value: null, label: 'Nothing' }, ...names.map((name) => ({ value: name, label: name }))]}
          value={track}
          onChange={(chosen) => change({ track: chosen })}
        />
      )}
      {hasWater && (
        <Select<SectionSettings['water']>
          label="Water surface"
          choices={[...statistics, { value: 'none', label: 'Off' }]}
          value={water}
          onChange={(chosen) => change({ water: chosen })}
        />
      )}
    </Section>
  )
}

export default function SectionPanel(): ReactNode {
  const { shown } = useShownSection()
  const { model } = useShownModel()
  const [settings, change] = useSectionSettings()
  const { tops, rangeOf } = useRangeChoice()
  if (!shown) return null
  const hasSurfaces = givesSurfaces(model?.settings)
  const canBeSmooth = hasSurfaces || model?.summary.classes.every(({ stratum }) => stratum === null)
  const hasRanges = hasSurfaces && !settings.cells
  return (
    <>
      <Line key={shown.name} section={shown} />
      {model && (
        <Section title="Model">
          <RunSelect kind="model" />
          {canBeSmooth && <CellsSwitch value={settings.cells} onChange={(cells) => change({ cells })} />}
          <Segmented
            label="Uncertainty"
            choices={UNCERTAINTIES.slice(hasRanges ? 0 : 1)}
            value={settings.uncertainty === 'band' && !hasRanges ? 'fade' : settings.uncertainty}
            onChange={(uncertainty) => change({ uncertainty })}
          />
          {hasRanges && settings.uncertainty === 'band' && (
            <Select
              label="Range of"
              choices={[
                { value: undefined, label: 'Every contact' },
                ...tops.map((value) => ({ value, label: `Top of ${value}` })),
              ]}
              value={rangeOf}
              onChange={(stratum) => change({ rangeOf: stratum })}
            />
          )}
          {(settings.cells || !canBeSmooth) && (
            <ExtrapolatedSwitch value={settings.extrapolated} onChange={(extrapolated) => change({ extrapolated })} />
          )}
          {hasRanges && <RealisationStepper />}
        </Section>
      )}
      <Measurements />
      <LegendSections />
    </>
  )
}
