import { useState, type ReactNode } from 'react'
import type { InputOf } from '../../src/commands/table.ts'
import { withUnit } from '../../src/common/units.ts'
import { useCall, useCommand, useOverview } from '../client/commands.ts'
import { CommandFields } from '../forms/CommandDialog.tsx'
import { notify } from '../state/notices.ts'
import { Button, Dialog, Failure } from '../ui/index.ts'

type Values = Partial<InputOf<'add-works'>>

export const FORMS = {
  excavation: ['floor', 'batter'],
  tunnel: ['levels', 'diameter', 'start'],
  road: ['levels', 'width', 'batter', 'start'],
  design: ['part', 'floor', 'batter', 'levels', 'diameter', 'width'],
}

interface Props {
  form: keyof typeof FORMS
  /** What was drawn or chosen. */
  initial: Values
  onClose: (added?: string) => void
}

export function AddWorksDialog({ form, initial, onClose }: Props): ReactNode {
  const [values, setValues] = useState(initial)
  const adding = useCall('add-works')
  const points = initial.outline ?? initial.line
  const ground = useCommand('ground-along', points ? { points } : null).data ?? []
  const { verticalUnit } = useOverview().site
  const levels = [...new Set(ground.map((level) => withUnit(level.toFixed(1), verticalUnit)))].join(' to ')
  const add = (): void =>
    adding.mutate(values as InputOf<'add-works'>, {
      onSuccess({ name, about, notes }) {
        notify([`${about}.`, ...notes])
        onClose(name)
      },
    })
  const footer = (
    <>
      <Button onPress={() => onClose()}>Cancel</Button>
      <Button variant="primary" type="submit" isPending={adding.isPending}>
        Add
      </Button>
    </>
  )
  return (
    <Dialog
      title={`Add the ${form}`}
      description={
        form === 'design'
          ? 'A surface needs only a name. An outline needs a floor, and a line a diameter or a width.'
          : levels && `The ground at the points that you drew is at ${levels}.`
      }
      size="medium"
      footer={footer}
      onSubmit={add}
    >
      <Failure error={adding.error} onSet={(input) => setValues({ ...values, ...input })} />
      <div className="settings stack">
        <CommandFields
          name="add-works"
          only={['name', ...FORMS[form]]}
          error={adding.error}
          values={values}
          onChange={setValues}
        />
      </div>
    </Dialog>
  )
}
