import { RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import { percent } from '../../src/common/text.ts'
import { cellCentre, type Grid3 } from '../../src/geometry/grid.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import { useCommand } from '../client/commands.ts'
import { CellsSwitch, ExtrapolatedSwitch, RealisationStepper } from '../legend/model-choice.tsx'
import { drawSectionLine } from '../section/lines.ts'
import { Button, Checkbox, formatNumber, IconButton, Section, Segmented, Slider } from '../ui/index.ts'
import { sliceLevel, sliceLine } from './face-request.ts'
import { changeScene, DEFAULTS, toggled, type SceneSettings, type Slice, type Span } from './settings.ts'
import type { SiteInView } from './use-site.ts'
import { RunSelect } from '../run-choice/RunSelect.tsx'

interface PartProps {
  grid: Grid3
  settings: SiteInView['settings']
}

const AXES: string[] = ['Easting', 'Northing', 'Level']
const SHARE = { minValue: 0, maxValue: 1, step: 0.01 }

/** The upper south-west corner, which faces the first camera. */
const CORNER: SceneSettings['box'] = [
  [0, 0.45],
  [0, 0.5],
  [0.2, 1],
]

export function Slices({ grid, settings: { slices, bearing } }: PartProps): ReactNode {
  const titles =
    bearing === 0 ? ['North–south', 'East–west', 'Level'] : ['Along the bearing', 'Across the bearing', 'Level']
  const place = (index: number, share: number): string => {
    if (index === 2) return formatNumber(cellCentre(grid, 2, sliceLevel(grid, share)))
    return bearing === 0
      ? `${'EN'[index]} ${Math.round(sliceLine(grid, -90 * index, share)[0][index])}`
      : percent(share)
  }
  return (
    <Section title="Slices">
      {slices.map((slice, index) => {
        const change = (changes: Partial<Slice>): void =>
          changeScene({ slices: slices.with(index, { ...slice, ...changes }) as typeof slices })
        return (
          <div key={index}>
            <div className="row">
              <div className="grow">
                <Checkbox label={titles[index]} value={slice.shown} onChange={(shown) => change({ shown })} />
              </div>
              <span className="muted small numeric">{place(index, slice.at)}</span>
            </div>
            <Slider
              {...SHARE}
              step={0.005}
              label={`Position of the slice: ${titles[index]}`}
              hideLabel
              value={slice.at}
              onChange={(at) => change({ at, shown: true })}
            />
          </div>
        )
      })}
      <Slider
        label="Bearing"
        minValue={0}
        maxValue={179}
        format={(degrees) => `${degrees}°`}
        value={bearing}
        onChange={(value) => changeScene({ bearing: value })}
      />
    </Section>
  )
}

export function Fences({ settings: { hiddenFences } }: PartProps): ReactNode {
  const sections = useCommand('sections', {}).data?.sections ?? []
  return (
    <Section title="Fences">
      {sections.map(({ name }) => (
        <Checkbox
          key={name}
          label={name}
          value={!hiddenFences.includes(name)}
          onChange={(shown) => changeScene({ hiddenFences: toggled(hiddenFences, name, !shown) })}
        />
      ))}
      <Button onPress={() => void drawSectionLine('scene')}>Draw a section on the map</Button>
    </Section>
  )
}

export function Clipping({ grid, settings: { box, cutOut, form } }: PartProps): ReactNode {
  const isWhole = box.every(([from, to]) => from === 0 && to === 1)
  const reset = (
    <IconButton
      icon={RotateCcw}
      label="Remove the clipping box"
      onPress={() => changeScene({ box: DEFAULTS.box, cutOut: false })}
    />
  )
  return (
    <Section title="Clipping box" actions={!isWhole && reset} collapsed={form !== 'block'}>
      <Segmented
        label="The box"
        hideLabel
        choices={[
          { value: false, label: 'Keep inside' },
          { value: true, label: 'Cut out' },
        ]}
        value={cutOut}
        onChange={(value) => changeScene({ cutOut: value, box: value && isWhole ? CORNER : box })}
      />
      {AXES.map((title, axis) => (
        <Slider<Span>
          key={title}
          {...SHARE}
          label={title}
          format={(share) => formatNumber(grid.origin[axis] + Math.round(share * grid.size[axis]) * grid.cell[axis])}
          value={box[axis]}
          onChange={(span) => changeScene({ box: box.with(axis, span) as typeof box })}
        />
      ))}
    </Section>
  )
}

export function ModelLook({ settings, model, isSmooth }: SiteInView): ReactNode {
  return (
    <Section title="Model">
      <RunSelect kind="model" />
      {givesSurfaces(model?.settings) && (
        <CellsSwitch value={!isSmooth} onChange={(cells) => changeScene({ cells, colouring: 'rock' })} />
      )}
      <Slider
        {...SHARE}
        label="Pull strata apart"
        format={percent}
        value={settings.apart}
        onChange={(apart) => changeScene({ apart })}
      />
      {isSmooth ? (
        <RealisationStepper />
      ) : (
        <>
          <Slider<Span>
            {...SHARE}
            label="Entropy"
            value={settings.entropy}
            onChange={(entropy) => changeScene({ entropy })}
          />
          <Slider
            {...SHARE}
            label="Probability at least"
            format={percent}
            value={settings.leastProbability}
            onChange={(leastProbability) => changeScene({ leastProbability })}
          />
        </>
      )}
      <ExtrapolatedSwitch value={settings.extrapolated} onChange={(extrapolated) => changeScene({ extrapolated })} />
    </Section>
  )
}
