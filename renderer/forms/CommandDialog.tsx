import { useEffect, useState, type ReactNode } from 'react'
import type { CommandName, InputOf, ResultOf } from '../../src/commands/table.ts'
import { call } from '../client/commands.ts'
import { Cancelled, session } from '../host/transport.ts'
import { closeDialog, openDialog, useDialog } from '../state/dialog.ts'
import { notifyFailure } from '../state/notices.ts'
import { Button, Dialog, Failure, inputProblems, Section, type Choice } from '../ui/index.ts'
import { FieldInput } from './FieldInput.tsx'

type Values<Name extends CommandName> = Partial<InputOf<Name>>

interface FieldsProps<Name extends CommandName> {
  name: Name
  /** The inputs to show, in order. */
  only: string[]
  /** Offers a list for an input whose values the schema cannot know, such as the project's horizons. */
  choices?: Record<string, Choice<unknown>[]>
  /** What the call threw, so that each input can show what is wrong with it. */
  error?: unknown
  values: Values<Name>
  onChange: (values: Values<Name>) => void
}

/** Controls for a command's inputs, with the titles, help, units and defaults of its schema. */
export function CommandFields<Name extends CommandName>(props: FieldsProps<Name>): ReactNode {
  const { name, only, choices, error, values, onChange } = props
  return only
    .flatMap((key) => session.commands[name].fields.filter((input) => input.name === key))
    .map((input) => (
      <FieldInput
        key={input.name}
        {...input}
        choices={choices?.[input.name]}
        problem={inputProblems(error)[input.name]}
        value={(values as Record<string, unknown>)[input.name]}
        onChange={(value) => onChange({ ...values, [input.name]: value })}
      />
    ))
}

interface DialogProps<Name extends CommandName> extends Pick<FieldsProps<Name>, 'name' | 'choices'> {
  /** Of the dialog, its button and the job. */
  title: string
  /** The inputs that most users need; the rest fold away. By default all are shown. */
  main?: string[]
  hidden?: string[]
  initial?: Values<Name>
  onDone?: (result: ResultOf<Name>) => void
  /** Shown above the settings. */
  children?: ReactNode
}

/** A job that outlasts this goes on in the background. */
const WAIT_MS = 1000

/** What was typed for a job that failed or was cancelled in the background, for its dialog to start from. */
const unfinished = new Map<CommandName, { values: object; error?: unknown }>()

/** Asks for a command's settings and runs it. After a failure it is still there, or back, with what was typed. */
export function CommandDialog<Name extends CommandName>(props: DialogProps<Name>): ReactNode {
  const { name, title, hidden = [], choices, onDone, children } = props
  const { summary, fields, job } = session.commands[name]
  const [earlier] = useState(unfinished.get(name))
  const [values, setValues] = useState(
    (earlier?.error ? earlier.values : { ...earlier?.values, ...props.initial }) as Values<Name>,
  )
  const [error, setError] = useState(earlier?.error)
  const [isPending, setPending] = useState(false)
  useEffect(() => void unfinished.delete(name), [name])
  const offered = fields.map((input) => input.name).filter((key) => !hidden.includes(key))
  const { main = offered } = props
  const rest = offered.filter((key) => !main.includes(key))
  const isChanged = (key: string): boolean =>
    ![undefined, fields.find((input) => input.name === key)?.field.default].includes(
      (values as Record<string, unknown>)[key],
    )
  const controls = (only: string[]): ReactNode => (
    <div className="settings stack">
      <CommandFields {...{ name, only, choices, error, values }} onChange={setValues} />
    </div>
  )

  async function start(): Promise<void> {
    const { dialog } = useDialog.getState()
    const isOpen = (): boolean => useDialog.getState().dialog === dialog
    const leave = (): void => {
      if (isOpen()) closeDialog()
    }
    const timer = job ? setTimeout(leave, WAIT_MS) : undefined
    setPending(true)
    try {
      const result = await call(name, values as InputOf<Name>, { title })
      leave()
      onDone?.(result)
    } catch (thrown) {
      const comesBack = !useDialog.getState().dialog && !(thrown instanceof Cancelled)
      if (isOpen()) return setError(thrown)
      unfinished.set(name, { values, error: comesBack ? thrown : undefined })
      if (comesBack) openDialog(dialog)
      else notifyFailure(thrown)
    } finally {
      clearTimeout(timer)
      setPending(false)
    }
  }

  const footer = (
    <>
      <Button onPress={closeDialog}>{isPending ? 'Close' : 'Cancel'}</Button>
      <Button variant="primary" type="submit" isDisabled={isPending}>
        {title}
      </Button>
    </>
  )
  // A setting that may be the cause of a failure is never folded away.
  const unfolded = (error ?? earlier) !== undefined && rest.some(isChanged)
  return (
    <Dialog
      size="medium"
      title={title}
      description={summary && `${summary}.`}
      footer={footer}
      onSubmit={() => void (isPending || start())}
    >
      <Failure error={error} onSet={(input) => setValues({ ...values, ...input })} />
      {children}
      {controls(main)}
      {rest.length > 0 && (
        <Section key={String(error)} title="More settings" collapsed unfolded={unfolded}>
          {controls(rest)}
        </Section>
      )}
    </Dialog>
  )
}
