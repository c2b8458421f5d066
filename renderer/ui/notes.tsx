// Notes and failures, with their fixes as the window's own buttons and the names of its controls.
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { CommandName } from '../../src/commands/table.ts'
import type { Fix, Note } from '../../src/common/notes.ts'
import { capitalised, formatValue, titleOf } from '../../src/common/text.ts'
import { Cancelled, session } from '../host/transport.ts'
import { slot } from '../state/features.ts'
import { failureOf } from '../state/notices.ts'
import { Button } from './buttons.tsx'
import { Loading, Notice, type Tone } from './surfaces.tsx'

type Input = Record<string, unknown>

interface FixProps {
  /** The command that gave the note, whose form names the controls. */
  command?: CommandName
  /** Sets inputs in that command's form. Without it, a fix only names them. */
  onSet?: (input: Input) => void
  /** The names of controls that the form does not title as the command does. */
  controls?: Record<string, string>
  onFixed?: () => void
}

function isLeftToUser(value: unknown): boolean {
  return value === null || (typeof value === 'object' && Object.values(value).includes(null))
}

function settingText(title: string, value: unknown): string {
  if (value === true || isLeftToUser(value)) return title
  const isMapping = typeof value === 'object' && !Array.isArray(value)
  return `${title}: ${formatValue(isMapping ? Object.entries(value as Input).map((pair) => pair.join(' = ')) : value)}`
}

function CommandButton({ name, input, onFixed }: { name: CommandName; input: Input; onFixed?: () => void }): ReactNode {
  const action = slot('actions').find(({ id, commands }) => id === name || commands?.includes(name))
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => !isLeftToUser(value)))
  function open(): void {
    onFixed?.()
    if (action) action.run(given)
    else slot('commandForms')[0](name, given)
  }
  return <Button onPress={open}>{action?.title ?? `${titleOf(name)}…`}</Button>
}

function FixRow({ fix, command, onSet, controls, onFixed }: FixProps & { fix: Fix }): ReactNode {
  const { when, input = {} } = fix
  const fields = command ? session.commands[command].fields : []
  const titleFor = (key: string): string =>
    controls?.[key] ?? fields.find(({ name }) => name === key)?.field.title ?? titleOf(key)
  const settings = Object.entries(input).map(([key, value]) => settingText(titleFor(key), value))
  const isSettable = onSet && !Object.values(input).some(isLeftToUser)
  if (fix.command === undefined && !isSettable) {
    const advice = `use ${settings.map((setting) => `“${setting}”`).join(' and ')}.`
    return <p>{when ? `${when}, ${advice}` : capitalised(advice)}</p>
  }
  return (
    <div className="row wrap fix">
      {when && <span>{when}:</span>}
      {fix.command === undefined ? (
        <Button onPress={() => onSet?.(input)}>{settings.join(', ')}</Button>
      ) : (
        <CommandButton name={fix.command as CommandName} {...{ input, onFixed }} />
      )}
    </div>
  )
}

export function NoteText({ note, ...props }: FixProps & { note: Note }): ReactNode {
  return (
    <>
      <p>{note.text}</p>
      {note.fixes.map((fix, index) => (
        <FixRow key={index} fix={fix} {...props} />
      ))}
    </>
  )
}

export function NoteView({ tone = 'warning', ...props }: FixProps & { note: Note; tone?: Tone }): ReactNode {
  return (
    <Notice tone={tone}>
      <NoteText {...props} />
    </Notice>
  )
}

/** What a call threw. Nothing while there is no error. */
export function Failure({ error, tone = 'danger', ...props }: FixProps & { error: unknown; tone?: Tone }): ReactNode {
  if (!error || error instanceof Cancelled) return null
  const { note, command } = failureOf(error)
  return <NoteView {...{ note, command, tone }} {...props} />
}

/** What is wrong with each input of the call that threw this, by the input's name. */
export function inputProblems(error: unknown): Record<string, string | undefined> {
  return ((error ? failureOf(error).note.values.inputs : undefined) ?? {}) as Record<string, string>
}

/** A query's result, or its error, or a spinner. */
export function Loaded<Data>(props: { query: UseQueryResult<Data>; children: (data: Data) => ReactNode }): ReactNode {
  const { query, children } = props
  if (query.error instanceof Cancelled) return <Button onPress={() => void query.refetch()}>Load again</Button>
  if (query.error) return <Failure tone="warning" error={query.error} />
  return query.data === undefined ? <Loading /> : children(query.data)
}
