import { readFileSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import type { InputFile } from '../commands/command.ts'
import { isNumeric, type InputField } from '../commands/fields.ts'
import { assertFileSize } from '../common/file-limits.ts'
import { distinctNames } from '../common/file-names.ts'
import { UserError } from '../common/notes.ts'
import { withSideFiles } from '../formats/maps/side-files.ts'

const MOST_THREADS = 256

function isNumberList({ type, items, prefixItems }: InputField): boolean {
  return type === 'array' && isNumeric(prefixItems?.[0] ?? items)
}

function isMapping({ type, additionalProperties }: InputField): boolean {
  return type === 'object' && typeof additionalProperties === 'object'
}

/** Whether the option is given once for each of its values. */
export function repeats(field: InputField): boolean {
  return isMapping(field) || (field.type === 'array' && !isNumberList(field))
}

function toNumber(text: string, label: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new UserError('bad-input', `${label}: "${text}" is not a number.`)
  return Number(text)
}

function toNumbers({ prefixItems, placeholder, isRange }: InputField, typed: string, label: string): number[] {
  const numbers = typed.split(',').map((text) => toNumber(text, label))
  if (isRange && numbers.length === 1) return [numbers[0], numbers[0]]
  if (!prefixItems || numbers.length === prefixItems.length) return numbers
  throw new UserError(
    'bad-input',
    `${label}: "${typed}" needs ${prefixItems.length} numbers${placeholder ? `, as ${placeholder}` : ''}.`,
  )
}

function toPair(text: string, label: string): [string, string] {
  const at = text.indexOf('=')
  if (at < 1) throw new UserError('bad-input', `${label}: "${text}" needs the form NAME=VALUE.`)
  return [text.slice(0, at), text.slice(at + 1)]
}

function readInput(path: string, name = basename(path)): InputFile {
  const stats = statSync(path)
  if (stats.isDirectory()) throw new UserError('bad-input', `${path} is a folder. Name the files in it.`)
  assertFileSize(path, stats.size)
  return { name, bytes: readFileSync(path) }
}

/** Turns what was typed into the value that the field's schema expects. */
export function toValue(field: InputField, typed: string | string[] | boolean, label: string): unknown {
  if (typeof typed === 'boolean') return typed
  if (Array.isArray(typed)) {
    if (isMapping(field)) return Object.fromEntries(typed.map((text) => toPair(text, label)))
    if (field.items?.file !== 'input') return typed.map((text) => toValue(field.items ?? {}, text, label))
    const paths = withSideFiles(typed)
    return distinctNames(paths).map((name, at) => readInput(paths[at], name))
  }
  if (field.file === 'input') return readInput(typed)
  if (isNumberList(field)) return toNumbers(field, typed, label)
  return isNumeric(field) ? toNumber(typed, label) : typed
}

export function toThreadCount(text: string): number {
  const count = Number(text)
  if (Number.isInteger(count) && count >= 1 && count <= MOST_THREADS) return count
  throw new UserError('bad-input', `--threads: "${text}" is not a whole number from 1 to ${MOST_THREADS}.`)
}
