import { create } from 'zustand'
import type { CommandName } from '../../src/commands/table.ts'
import { note, UserError, type Note } from '../../src/common/notes.ts'
import { Cancelled } from '../host/transport.ts'

export interface Toast {
  id: number
  tone: 'success' | 'danger'
  notes: Note[]
  /** The command that gave them. */
  command?: CommandName
}

const SHOWN_MS = 4000
const READING_MS_A_LETTER = 60
const MOST_SHOWN = 3

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }))
let lastId = 0

export function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }))
}

export function dismissSuccesses(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ tone }) => tone !== 'success') }))
}

function textOf(notes: Note[]): string {
  return notes.map(({ text }) => text).join()
}

/** A success fades; a failure stays until it is dismissed. */
export function notify(
  message: string | (string | Note)[],
  tone: Toast['tone'] = 'success',
  command?: CommandName,
): void {
  const id = ++lastId
  const notes = [message].flat().map((part) => (typeof part === 'string' ? note('message', part) : part))
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((toast) => textOf(toast.notes) !== textOf(notes)), { id, tone, notes, command }].slice(
      -MOST_SHOWN,
    ),
  }))
  if (tone === 'success') setTimeout(() => dismiss(id), SHOWN_MS + READING_MS_A_LETTER * textOf(notes).length)
}

/** Anything thrown as a note, with the command that it came from. */
export function failureOf(error: unknown): { note: Note; command?: CommandName } {
  return error instanceof UserError ? error : { note: note('failed', (error as Error).message) }
}

export function notifyFailure(error: unknown): void {
  if (!(error instanceof Cancelled)) notify([failureOf(error).note], 'danger', failureOf(error).command)
}
