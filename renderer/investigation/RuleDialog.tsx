import { Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { flawOf, LOGGED_FIELDS, RULE_TESTS, type Condition, type UnitRule } from '../../src/boreholes/unit-rules.ts'
import { capitalised, titleOf } from '../../src/common/text.ts'
import { unitLabel } from '../../src/common/units.ts'
import { useOverview } from '../client/commands.ts'
import { closeDialog } from '../state/dialog.ts'
import { Button, Checkbox, Dialog, IconButton, NumberField, Segmented, Select, TextField } from '../ui/index.ts'

interface Props {
  rule: UnitRule
  /** The names of the other logs and the tests. */
  tracks: string[]
  onSave: (rule: UnitRule) => void
}

const LABELS = (['stratum', 'lithology'] as const).map((value) => ({ value, label: titleOf(value) }))
const TESTS = Object.entries(RULE_TESTS).map(([value, label]) => ({ value: value as Condition['test'], label }))
const BLANK: Condition = { of: 'description', test: '~', value: '' }

export const NEW_RULE: UnitRule = { sets: 'stratum', name: '', when: [BLANK] }

export function RuleDialog({ rule: first, tracks, onSave }: Props): ReactNode {
  const [rule, setRule] = useState(first)
  const { sets, name, when, run: length, onward } = rule
  const change = (changes: Partial<UnitRule>): void => setRule({ ...rule, ...changes })
  const revise = (at: number, changes: Partial<Condition>): void =>
    change({ when: when.with(at, { ...when[at], ...changes }) })
  const fields = [...new Set([...LOGGED_FIELDS, ...tracks, ...when.map(({ of }) => of)])].map((value) => ({
    value,
    label: capitalised(value),
  }))
  const flaw = when.map(flawOf).find(Boolean)
  const isWhole = !flaw && name?.trim() !== ''
  function save(): void {
    if (!isWhole) return
    closeDialog()
    onSave({ ...rule, name: name && name.trim() })
  }
  const footer = (
    <>
      <span className="grow muted small">{flaw}</span>
      <Button onPress={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" isDisabled={!isWhole}>
        Preview
      </Button>
    </>
  )
  return (
    <Dialog title="Unit rule" size="medium" footer={footer} onSubmit={save}>
      <div className="row even">
        <Segmented label="Set the" choices={LABELS} value={sets} onChange={(value) => change({ sets: value })} />
        <TextField
          label="Name"
          placeholder="Rock"
          isDisabled={name === null}
          value={name ?? ''}
          onChange={(value) => change({ name: value })}
        />
      </div>
      <Checkbox
        label="As the interval above"
        value={name === null}
        onChange={(isOn) => change({ name: isOn ? null : '' })}
      />
      {when.map(({ of, test, value }, at) => (
        <div key={at} className="rule-condition">
          <Select
            label={at === 0 ? 'Where' : 'And'}
            choices={fields}
            value={of}
            onChange={(field) => revise(at, { of: field })}
          />
          <Select
            label="Comparison"
            hideLabel
            choices={TESTS}
            value={test}
            onChange={(other) => revise(at, { test: other })}
          />
          <TextField
            label="Value"
            hideLabel
            placeholder={/[<>]/.test(test) ? '50, or III' : 'clay|silt*'}
            isDisabled={test === '?'}
            value={value}
            onChange={(text) => revise(at, { value: text })}
          />
          <IconButton icon={X} label="Remove the condition" onPress={() => change({ when: when.toSpliced(at, 1) })} />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} variant="quiet" onPress={() => change({ when: [...when, BLANK] })}>
          Add a condition
        </Button>
        <span className="muted small">Words match whole. A bar parts alternatives, and * stands for any letters.</span>
      </div>
      <NumberField
        label="Only in unbroken runs of at least"
        unit={unitLabel(useOverview().site.verticalUnit)}
        placeholder="Any length"
        minValue={0}
        value={length ?? NaN}
        onChange={(value) => change({ run: value || undefined })}
      />
      <Checkbox
        label="And everything below the first such place"
        help="As for rockhead."
        value={onward ?? false}
        onChange={(isOn) => change({ onward: isOn || undefined })}
      />
    </Dialog>
  )
}
