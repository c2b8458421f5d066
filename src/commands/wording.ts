// Notes as the command line words them.
import type { Fix, Note } from '../common/notes.ts'
import { capitalised } from '../common/text.ts'

export function flagOf(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
}

function typed(value: unknown): string {
  const text = String(value as string | number)
  return /\s/.test(text) ? `"${text}"` : text
}

function optionsOf([name, value]: [string, unknown]): string[] {
  const flag = flagOf(name)
  if (typeof value === 'boolean') return [`--${value ? '' : 'no-'}${flag}`]
  if (value === null) return [`--${flag}`]
  if (typeof value !== 'object' || Array.isArray(value)) return [`--${flag} ${typed(value)}`]
  return Object.entries(value).map(([key, entry]) => `--${flag} ${typed(`${key}=${entry ?? 'HEADER'}`)}`)
}

function fixInWords({ when, command, input = {} }: Fix): string {
  const options = Object.entries(input).flatMap(optionsOf).join(' ')
  const action = command ? `run "${command}"${options && ` with ${options}`}` : `add ${options}`
  return `${when ? `${when}, ${action}` : capitalised(action)}.`
}

export function inWords({ text, fixes }: Note): string {
  return [text, ...fixes.map(fixInWords)].filter(Boolean).join(' ')
}

export function staleNote({ run, outOfDate }: { run: number; outOfDate: boolean }): string {
  return outOfDate ? `\nThe data has changed since run ${run}. Run "model" again to take it in.` : ''
}
