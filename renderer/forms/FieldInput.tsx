import { FileUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { FileTrigger, Group } from 'react-aria-components'
import type { InputFile } from '../../src/commands/command.ts'
import { isNumeric, type InputField } from '../../src/commands/fields.ts'
import { unitLabel } from '../../src/common/units.ts'
import { upload, useOverview } from '../client/commands.ts'
import { notifyFailure } from '../state/notices.ts'
import { Button, Checkbox, NumberField, Select, TextField, titleOf, type Choice } from '../ui/index.ts'

interface Props {
  name: string
  /** A `unit` of "horizontal" or "vertical" stands for the site's own. */
  field: InputField & { unit?: string }
  required: boolean
  choices?: Choice<unknown>[]
  problem?: string
  value: unknown
  onChange: (value: unknown) => void
}

interface Shared extends Pick<Props, 'field' | 'problem' | 'value' | 'onChange'> {
  label: string
  help?: string
  unit?: string
}

/** One box for each number of a range or a cell size. A blank among them is left for the command to refuse. */
function TupleInput({ field, label, help, problem, unit, value, onChange }: Shared): ReactNode {
  const numbers = (value as number[] | undefined) ?? field.prefixItems?.map(() => NaN) ?? []
  const parts = field.placeholder?.toLowerCase().split(',') ?? []
  return (
    <Group className="field" aria-label={label}>
      <span className="field-label">{label}</span>
      <div className="row">
        {numbers.map((number, at) => (
          <NumberField
            key={at}
            label={`${label} ${parts[at] ?? at + 1}`}
            hideLabel
            placeholder={parts[at]}
            unit={unit}
            value={number}
            onChange={(typed) =>
              onChange(numbers.with(at, typed).every(Number.isNaN) ? undefined : numbers.with(at, typed))
            }
          />
        ))}
      </div>
      <span className={problem ? 'field-help problem' : 'field-help'}>{problem ?? help}</span>
    </Group>
  )
}

function ListInput({ field, label, help, problem, value, onChange }: Shared): ReactNode {
  const [text, setText] = useState((value as unknown[] | undefined)?.join(', ') ?? '')
  const change = (typed: string): void => {
    setText(typed)
    const items = typed
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean)
    onChange(items.length === 0 ? undefined : isNumeric(field.items) ? items.map(Number) : items)
  }
  return <TextField {...{ label, help, problem }} placeholder="Separate with commas" value={text} onChange={change} />
}

function FileInput({ label, help, problem, value, onChange }: Omit<Shared, 'field'>): ReactNode {
  return (
    <div className="field">
      <span className="field-label">{label}</span>
      <FileTrigger onSelect={(files) => void (files && upload(files[0]).then(onChange, notifyFailure))}>
        <Button icon={FileUp}>{(value as InputFile | undefined)?.name ?? 'Choose a file…'}</Button>
      </FileTrigger>
      <span className={problem ? 'field-help problem' : 'field-help'}>{problem ?? help}</span>
    </div>
  )
}

/** The control that suits one input of a command. `undefined` leaves the input to its default. */
export function FieldInput({ name, field, required, value = field.default, onChange, ...props }: Props): ReactNode {
  const { site } = useOverview()
  const siteUnit = { horizontal: site.horizontalUnit, vertical: site.verticalUnit }[field.unit ?? '']
  const unit = siteUnit === undefined ? field.unit : unitLabel(siteUnit)
  const labels = {
    problem: props.problem,
    label: field.title ?? titleOf(name),
    help: field.description?.replace(/^./, (first) => first.toUpperCase()),
  }
  const automatic = !required && field.default === undefined
  const named = /default: (\p{L}+)\)/u.exec(field.description ?? '')?.[1]
  const placeholder = automatic && field.description?.includes('default') ? titleOf(named ?? 'automatic') : undefined
  const listed = field.enum?.map((choice): Choice<unknown> => ({ value: choice, label: titleOf(choice) }))
  const choices =
    props.choices ?? (listed && automatic ? [{ value: undefined, label: 'Automatic' }, ...listed] : listed)

  if (choices) return <Select {...labels} choices={choices} value={value} onChange={onChange} />
  if (field.file === 'input') return <FileInput {...labels} value={value} onChange={onChange} />
  if (field.type === 'boolean') return <Checkbox {...labels} value={value === true} onChange={onChange} />
  if (field.type === 'array') {
    const Input = field.prefixItems ? TupleInput : ListInput
    return <Input {...labels} {...{ field, unit, value, onChange }} />
  }
  if (isNumeric(field)) {
    const change = (typed: number): void => onChange(Number.isNaN(typed) ? undefined : typed)
    return <NumberField {...labels} {...{ unit, placeholder }} value={(value as number) ?? NaN} onChange={change} />
  }
  const change = (typed: string): void => onChange(typed || undefined)
  return <TextField {...labels} placeholder={placeholder} value={(value as string) ?? ''} onChange={change} />
}
