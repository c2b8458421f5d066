// Which model the 3D view and the sections show, and how it is coloured.
import type { ReactNode } from 'react'
import type { ModelRun } from '../../src/project/model-runs.ts'
import type { ModelChoices } from '../../src/views/sections/scene.ts'
import type { RockColouring } from '../../src/drawing/legend/legend.ts'
import { useCommand } from '../client/commands.ts'
import { Badge, Checkbox, type Choice } from '../ui/index.ts'

export interface ShownModel extends ModelChoices {
  isKnown: boolean
  model?: ModelRun
}

export function useShownModel(): ShownModel {
  const { data } = useCommand('model-choices', {})
  const { runs = [], properties = [] } = data ?? {}
  return { isKnown: data !== undefined, runs, properties, model: runs[0] }
}

export function ExtrapolatedSwitch(props: { value: boolean; onChange: (shown: boolean) => void }): ReactNode {
  return <Checkbox label="Show extrapolated cells" help="Those far from any hole, or below them all" {...props} />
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
