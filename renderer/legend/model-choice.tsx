// Which model the 3D view and the sections show, and how it is coloured.
import { ChevronLeft, ChevronRight, RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import { REALISATIONS } from '../../src/model/beds.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import type { ModelRun } from '../../src/project/model-runs.ts'
import type { ModelChoices } from '../../src/views/sections/scene.ts'
import type { RockColouring } from '../../src/drawing/legend/legend.ts'
import { useCommand } from '../client/commands.ts'
import { Badge, Checkbox, IconButton, Segmented, type Choice } from '../ui/index.ts'

export interface ShownModel extends ModelChoices {
  isKnown: boolean
  model?: ModelRun
}

export function useShownModel(): ShownModel {
  const { data, isPending } = useCommand('model-choices', {})
  const { runs = [], properties = [] } = data ?? {}
  return { isKnown: !isPending, runs, properties, model: runs[0] }
}

const useChosenRealisation = create<{ realisation: number }>(() => ({ realisation: 0 }))

/** Undefined for the best model. The choice is not kept, so that a project never opens on a realisation. */
export function useRealisation(): number | undefined {
  const { realisation } = useChosenRealisation()
  return (givesSurfaces(useShownModel().model?.settings) && realisation) || undefined
}

export function RealisationStepper(): ReactNode {
  const shown = useRealisation() ?? 0
  const show = (realisation: number): void => useChosenRealisation.setState({ realisation })
  return (
    <div className="field">
      <div className="row">
        <output className="field-label grow">{shown ? `Realisation ${shown} of ${REALISATIONS}` : 'Best model'}</output>
        <IconButton icon={RotateCcw} label="Back to the best model" isDisabled={!shown} onPress={() => show(0)} />
        <IconButton
          icon={ChevronLeft}
          label="Previous realisation"
          isDisabled={!shown}
          onPress={() => show(shown - 1)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next realisation"
          isDisabled={shown === REALISATIONS}
          onPress={() => show(shown + 1)}
        />
      </div>
      <span className="field-help">Step through other models that fit the holes as well</span>
    </div>
  )
}

export function CellsSwitch(props: { value: boolean; onChange: (asCells: boolean) => void }): ReactNode {
  const choices = [
    { value: false, label: 'Smooth' },
    { value: true, label: 'Cells' },
  ]
  return <Segmented label="Draw the model as" hideLabel choices={choices} {...props} />
}

export function ExtrapolatedSwitch(props: { value: boolean; onChange: (shown: boolean) => void }): ReactNode {
  return <Checkbox label="Show extrapolated ground" help="Far from any hole, or below them all" {...props} />
}

export function OutOfDate(): ReactNode {
  return (
    useShownModel().model?.outOfDate && <Badge tone="warning">The data has changed since this model was built</Badge>
  )
}

export const ROCK_CHOICES: Choice<RockColouring>[] = [
  { value: 'rock', label: 'Stratum and lithology' },
  { value: 'stratum', label: 'Stratum' },
  { value: 'lithology', label: 'Lithology' },
]

export type PropertyColouring = `property:${string}`

export function propertyChoices({ model, properties }: ShownModel): Choice<PropertyColouring>[] {
  return model ? properties.map(({ name }) => ({ value: `property:${name}`, label: name })) : []
}

export function rockColouringOf(colouring: string): RockColouring {
  return ROCK_CHOICES.find(({ value }) => value === colouring)?.value ?? 'rock'
}

/** Nothing where the colouring is of another sort, or its property has gone. */
export function propertyOf(
  colouring: string,
  { properties }: ShownModel,
): ModelChoices['properties'][number] | undefined {
  return properties.find(({ name }) => `property:${name}` === colouring)
}
