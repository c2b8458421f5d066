// Derives one command's arguments, options and help from its entry in the table.
import { Option, type Command as Parser } from 'commander'
import type { Command } from '../commands/command.ts'
import { execute } from '../commands/execute.ts'
import { fieldsOf, type InputField } from '../commands/fields.ts'
import { commands, type CommandName, type InputOf } from '../commands/table.ts'
import { writeWhole } from '../exporting/whole-files.ts'
import { flagOf } from '../commands/wording.ts'
import { printResult, terminalProgress } from './print.ts'
import { repeats, toThreadCount, toValue } from './values.ts'

type Typed = Record<string, string | string[] | boolean | undefined>

function helpOf({ description, enum: choices, default: fallback }: InputField): string {
  const shown = ['string', 'number'].includes(typeof fallback) || (Array.isArray(fallback) && fallback.length > 0)
  const notes = [choices?.join(', '), shown && `default: ${String(fallback)}`].filter(Boolean)
  return [description, notes.length > 0 && `(${notes.join('; ')})`].filter(Boolean).join(' ')
}

function optionFor(name: string, field: InputField, required: boolean): Option {
  if (field.type === 'boolean')
    return new Option(
      `--${field.default ? 'no-' : ''}${flagOf(name)}`,
      field.default ? `Do not ${helpOf(field).replace(/^./, (letter) => letter.toLowerCase())}` : helpOf(field),
    )
  const option = new Option(`--${flagOf(name)} <${field.placeholder ?? 'value'}>`, helpOf(field))
  if (repeats(field)) option.argParser((text, earlier: string[] | undefined) => [...(earlier ?? []), text])
  return option.makeOptionMandatory(required)
}

export function configureSubcommand(parser: Parser, name: CommandName): void {
  const declared = commands[name] as Command
  const { access, positionals = [] } = declared
  const fields = fieldsOf(declared.input)
  const asTyped = (key: string): string => (positionals.includes(key) ? '' : '--') + flagOf(key)
  if (access !== 'none') parser.argument('<project>', 'A .litho project file')
  for (const { name: key, field, required } of positionals.flatMap((key) => fields.filter((f) => f.name === key))) {
    const label = flagOf(key) + (repeats(field) ? '...' : '')
    parser.argument(required ? `<${label}>` : `[${label}]`, helpOf(field))
  }
  for (const { name: key, field, required } of fields) {
    if (!positionals.includes(key)) parser.addOption(optionFor(key, field, required))
  }
  if (fields.some(({ field }) => field.file === 'output')) parser.option('--overwrite', 'Replace an existing file')
  if (declared.parallel) parser.option('--threads <count>', 'How many threads to use (default: one a core, up to 8)')
  parser.option('--json', 'Print one JSON object and nothing else')

  parser.action(async () => {
    const given = [...(parser.processedArgs as string[])]
    const projectPath = access === 'none' ? undefined : given.shift()
    const typed: Typed = { ...parser.opts(), ...Object.fromEntries(positionals.map((key, at) => [key, given[at]])) }
    const input = Object.fromEntries(
      fields.flatMap(({ name: key, field }) => {
        const value = typed[key]
        return value === undefined ? [] : [[key, toValue(field, value, asTyped(key))]]
      }),
    )
    const progress = terminalProgress()
    const result = await execute(name, input as InputOf<CommandName>, {
      projectPath,
      progress: progress.report,
      nameOfInput: asTyped,
      deliver: (files) => writeWhole(files, typed.overwrite === true),
      threads: typed.threads === undefined ? undefined : toThreadCount(typed.threads as string),
    }).finally(progress.clear)
    printResult(result, typed.json ? undefined : await declared.load())
  })
}
