import { Check, ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import * as Aria from 'react-aria-components'

interface FieldProps<Value> {
  label: string
  /** The label is then only read out. */
  hideLabel?: boolean
  help?: string
  /** What is wrong with the value. */
  problem?: string
  value: Value
  onChange: (value: Value) => void
  isDisabled?: boolean
}

export interface Choice<Value> {
  value: Value
  label: string
}

type Labels = Pick<FieldProps<unknown>, 'label' | 'hideLabel' | 'help' | 'problem'>

function Labelled({ label, hideLabel, help, problem, children }: Labels & { children: ReactNode }): ReactNode {
  const text = <Aria.Label className="field-label">{label}</Aria.Label>
  return (
    <>
      {hideLabel ? <Aria.VisuallyHidden>{text}</Aria.VisuallyHidden> : text}
      {children}
      {(problem ?? help) && (
        <Aria.Text slot="description" className={problem ? 'field-help problem' : 'field-help'}>
          {problem ?? help}
        </Aria.Text>
      )}
    </>
  )
}

type TextFieldProps = FieldProps<string> & Pick<Aria.TextFieldProps, 'autoFocus' | 'onBlur' | 'isRequired'>

export function TextField({ placeholder, ...props }: TextFieldProps & { placeholder?: string }): ReactNode {
  return (
    <Aria.TextField {...props} className="field">
      <Labelled {...props}>
        <Aria.Input className="input" placeholder={placeholder} spellCheck={false} />
      </Labelled>
    </Aria.TextField>
  )
}

interface NumberFieldProps extends FieldProps<number>, Pick<Aria.NumberFieldProps, 'minValue' | 'maxValue' | 'step'> {
  unit?: string
  placeholder?: string
}

const PLAIN_NUMBER: Intl.NumberFormatOptions = { useGrouping: false, maximumFractionDigits: 10 }

/** Blank is NaN. It reports a change on Enter or on leaving the field. */
export function NumberField({ unit, placeholder, ...props }: NumberFieldProps): ReactNode {
  return (
    <Aria.NumberField {...props} className="field" formatOptions={PLAIN_NUMBER} isWheelDisabled>
      <Labelled {...props}>
        <Aria.Group className="input">
          <Aria.Input className="numeric" placeholder={placeholder} />
          {unit && <span className="muted small">{unit}</span>}
        </Aria.Group>
      </Labelled>
    </Aria.NumberField>
  )
}

type ChoiceProps<Value> = FieldProps<Value> & { choices: readonly Choice<Value>[] }

export function Select<Value>({ choices, value, onChange, ...props }: ChoiceProps<Value>): ReactNode {
  const chosen = choices.findIndex((choice) => choice.value === value)
  return (
    <Aria.Select
      className="field"
      placeholder="Choose…"
      isDisabled={props.isDisabled}
      value={chosen < 0 ? null : chosen}
      onChange={(index) => onChange(choices[index as number].value)}
    >
      <Labelled {...props}>
        <Aria.Button className="input">
          <Aria.SelectValue className="grow truncate" />
          <ChevronDown className="muted" />
        </Aria.Button>
      </Labelled>
      <Aria.Popover className="popover" offset={4}>
        <Aria.ListBox className="options">
          {choices.map(({ label }, index) => (
            <Aria.ListBoxItem key={index} id={index} className="option">
              {label}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  )
}

/** For two to four short choices. */
export function Segmented<Value>({ choices, value, onChange, ...props }: ChoiceProps<Value>): ReactNode {
  return (
    <div className="field">
      {!props.hideLabel && <span className="field-label">{props.label}</span>}
      <Aria.ToggleButtonGroup
        className="segmented"
        aria-label={props.label}
        isDisabled={props.isDisabled}
        disallowEmptySelection
        selectedKeys={[String(choices.findIndex((choice) => choice.value === value))]}
        onSelectionChange={([index]) => onChange(choices[Number(index)].value)}
      >
        {choices.map(({ label }, index) => (
          <Aria.ToggleButton key={index} id={String(index)}>
            {label}
          </Aria.ToggleButton>
        ))}
      </Aria.ToggleButtonGroup>
      {props.help && <span className="field-help">{props.help}</span>}
    </div>
  )
}

export function Checkbox({ label, hideLabel, help, value, ...props }: FieldProps<boolean>): ReactNode {
  return (
    <Aria.CheckboxField
      {...props}
      slot={null}
      className="field"
      isSelected={value}
      aria-label={hideLabel ? label : undefined}
    >
      <Aria.CheckboxButton className="checkbox">
        <span className="box">
          <Check />
        </span>
        {!hideLabel && label}
      </Aria.CheckboxButton>
      {help && (
        <Aria.Text slot="description" className="field-help">
          {help}
        </Aria.Text>
      )}
    </Aria.CheckboxField>
  )
}

interface SliderProps<Value> extends FieldProps<Value> {
  minValue: number
  maxValue: number
  step?: number
  format?: (value: number) => string
  onChangeEnd?: (value: Value) => void
}

/** With a pair for its value it has two thumbs. */
export function Slider<Value extends number | number[]>({ format = String, ...props }: SliderProps<Value>): ReactNode {
  const values = [props.value].flat() as number[]
  return (
    <Aria.Slider {...props} className="field" aria-label={props.hideLabel ? props.label : undefined}>
      {!props.hideLabel && (
        <div className="row">
          <Aria.Label className="field-label grow">{props.label}</Aria.Label>
          <Aria.SliderOutput className="muted small numeric">{values.map(format).join(' to ')}</Aria.SliderOutput>
        </div>
      )}
      <Aria.SliderTrack className="slider-track">
        {values.map((_, index) => (
          <Aria.SliderThumb
            key={index}
            index={index}
            className="slider-thumb"
            aria-label={values.length > 1 ? ['From', 'To'][index] : undefined}
          />
        ))}
      </Aria.SliderTrack>
      {props.help && <span className="field-help">{props.help}</span>}
    </Aria.Slider>
  )
}
