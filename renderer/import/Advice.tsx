import type { ReactNode } from 'react'
import { session } from '../host/transport.ts'
import { Button, Notice } from '../ui/index.ts'
import type { Settings } from './use-preview.ts'

const OPTION = /--([a-z-]+)(?: ((?:EPSG:\d+|[A-Z]+|[a-z][a-z-]*)(?:=\S*[^\s.,])?))?/g

interface Props {
  tone: 'info' | 'warning' | 'danger'
  message: string
  onSettle: (settings: Settings) => void
}

/** A message names the command line's options. Here each becomes a button that sets it, or the control's name. */
export function Advice({ tone, message, onSettle }: Props): ReactNode {
  const fixes = new Map<string, Settings>()
  const worded = message.replace(OPTION, (whole, flag: string, next: string | undefined) => {
    if (flag === 'map' || flag === 'property') return 'a choice above its column'
    if (flag === 'as') return 'a choice under “Read as”'
    const key = flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())
    const field = session.commands['import-reviewed'].fields.find(({ name }) => name === key)?.field
    if (!field?.title) return whole
    const isValue = next !== undefined && (field.enum ?? ['none', 'local', 'EPSG:4326']).includes(next)
    const label = isValue ? `${field.title}: ${next}` : field.title
    if (isValue || field.type === 'boolean') fixes.set(label, { [key]: isValue ? next : true })
    return isValue || next === undefined || next === next.toUpperCase() ? `“${label}”` : `“${label}” ${next}`
  })
  const text = worded.replace(/\b([Aa])dd (?=“|a choice)/g, (_, first: string) => (first === 'A' ? 'Use ' : 'use '))
  return (
    <Notice tone={tone}>
      <p className="import-message">{text}</p>
      {fixes.size > 0 && (
        <div className="row wrap import-fixes">
          {[...fixes].map(([label, settings]) => (
            <Button key={label} onPress={() => onSettle(settings)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </Notice>
  )
}
