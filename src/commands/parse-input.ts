import type { z } from 'zod'
import { UserError } from '../common/notes.ts'
import { capitalised, formatCount, inQuotes, titleOf } from '../common/text.ts'
import { fieldsOf } from './fields.ts'

const TYPES: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'yes or no',
}

function limitText(origin: string, limit: number, word: string): string {
  if (origin === 'string') return limit === 1 ? 'cannot be blank' : `must have ${word} ${limit} characters`
  return origin === 'array' ? `needs ${word} ${formatCount(limit)} of them` : `must be ${word} ${limit}`
}

/** For a rule that has no message of its own. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'needs a value'
  switch (issue.code) {
    case 'invalid_type':
      if (issue.path?.length === 2 && Number.isNaN(issue.input)) return 'needs a number in each place'
      return `must be ${TYPES[issue.expected] ?? 'of another sort'}`
    case 'too_small':
      return limitText(issue.origin, Number(issue.minimum), issue.inclusive === false ? 'more than' : 'at least')
    case 'too_big':
      return limitText(issue.origin, Number(issue.maximum), issue.inclusive === false ? 'less than' : 'at most')
    case 'invalid_value':
      return `must be one of ${inQuotes(issue.values.map(String))}`
    case 'unrecognized_keys':
      return `There is no setting ${inQuotes(issue.keys)}`
    default:
      return undefined
  }
}

/** A failure's `values.inputs` says what is wrong with each input, so that a form can show it there. */
export function parseInput<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
  nameOf = (key: string): string => fieldsOf(schema).find(({ name }) => name === key)?.field.title ?? titleOf(key),
): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: inPlainWords })
  if (parsed.success) return parsed.data
  const problems = new Map(
    parsed.error.issues.map(({ path: [key = ''], message }) => [String(key), message.replace(/\.?$/, '.')]),
  )
  const lines = [...problems].map(([key, problem]) => (key ? `${nameOf(key)}: ${problem}` : problem))
  const inputs = Object.fromEntries([...problems].map(([key, problem]) => [key, capitalised(problem)]))
  throw new UserError('bad-input', lines.join('\n'), { values: { inputs } })
}
