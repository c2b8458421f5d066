import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'

interface Props {
  initial: string
  /** Whether typing replaces the initial text, as it does unless that is the first key typed. */
  replace: boolean
  label: string
  onType: () => void
  onEnd: (typed: string | null, key?: string) => void
}

export function CellEditor({ initial, replace, label, onType, onEnd }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const ended = useRef(false)
  useEffect(() => {
    input.current?.focus()
    if (replace) input.current?.select()
  }, [replace])
  function end(key?: string): void {
    if (ended.current) return
    ended.current = true
    onEnd(key === 'Escape' ? null : (input.current?.value ?? null), key)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!['Enter', 'Tab', 'Escape'].includes(event.key)) return
    event.preventDefault()
    end(event.key)
  }
  return (
    <input
      ref={input}
      aria-label={label}
      defaultValue={initial}
      spellCheck={false}
      onInput={onType}
      onBlur={() => end()}
      onKeyDown={onKeyDown}
    />
  )
}
