// Which model the 3D view and the sections show, and how it is coloured.
import type { ReactNode } from 'react'
import type { ModelRun } from '../../src/project/model-runs.ts'
import type { ModelChoices } from '../../src/views/sections/scene.ts'
import type { RockColouring } from '../../src/drawing/legend/legend.ts'
import { useCommand } from '../client/commands.ts'
import { useViewState } from '../state/view-state.ts'
import { Badge, Checkbox, Select, type Choice } from '../ui/index.ts'

export interface ShownModel extends ModelChoices {
  isKnown: boolean
  model?: ModelRun
}

/** The run that the user chose, until a newer one is made; otherwise the latest. */
export function useShownModel(): ShownModel {
  const { data } = useCommand('model-choices', {})
  const [chosen] = useViewState<{ run: number; latest: number } | null>('shownModel', null)
  const { runs = [], properties = [] } = data ?? {}
  const model = runs.find(({ id }) => id === chosen?.run && chosen.latest === runs[0].id) ?? runs[0]
  return { isKnown: data !== undefined, runs, properties, model }
}

export function RunSelect(): ReactNode {
  const { runs, model } = useShownModel()
  const [, choose] = useViewState<object | null>('shownModel', null)
  if (!model || runs.length < 2) return null
  const choices = runs.map(({ id, name, settings }) => ({ value: id, label: `Run ${id}: ${name ?? settings.method}` }))
  return (
    <Select label="Model" choices={choices} value={model.id} onChange={(run) => choose({ run, latest: runs[0].id })} />
  )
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
