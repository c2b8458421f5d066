// Ordered rules that set each interval's stratum or lithology from what was logged.
import { sort } from 'd3-array'
import { withUnit, type LengthUnit } from '../common/units.ts'
import type { Sample } from './records.ts'

export const RULE_TESTS = {
  '~': 'contains',
  '!~': 'does not contain',
  '=': 'is',
  '!=': 'is not',
  '<=': 'is at most',
  '>=': 'is at least',
  '<': 'is under',
  '>': 'is over',
  '?': 'is given',
} as const

/** What every interval has. A condition may also be of another log or of a test, by its name. */
export const LOGGED_FIELDS: string[] = ['tag', 'description', 'stratum', 'lithology', 'legend', 'depth', 'level']

export interface Condition {
  of: string
  test: keyof typeof RULE_TESTS
  /** Alternatives are parted by bars. */
  value: string
}

export interface UnitRule {
  sets: 'stratum' | 'lithology'
  /** Null for that of the interval above. */
  name: string | null
  /** All must hold. */
  when: Condition[]
  /** They must hold without a break for this length. */
  run?: number
  /** It takes everything from the first place where it holds to the base of the hole. */
  onward?: boolean
}

/** From "Weathering grade <= III", or a name alone. */
export function parseCondition(text: string): Condition {
  const [, of = text, test = '?', value = ''] = /^(.+?)(!~|!=|<=|>=|[~=<>])(.*)$/s.exec(text) ?? []
  return { of: of.trim(), test: test as Condition['test'], value: value.trim() }
}

export function ruleInWords({ name, when, run, onward }: UnitRule, unit: LengthUnit | null): string {
  const conditions = when
    .map(({ of, test, value }) => `${of} ${RULE_TESTS[test]} ${test === '?' ? '' : value}`.trim())
    .join(' and ')
  const stretch = onward
    ? `from the first ${run ? `run of ${withUnit(run, unit)}` : 'place'} where`
    : run
      ? `in runs of ${withUnit(run, unit)} where`
      : 'where'
  return `${name ?? 'As the interval above'}, ${conditions ? `${stretch} ${conditions}` : 'for the rest'}`
}

const ROMAN = ['I', 'II', 'III', 'IV', 'V', 'VI']

/** The least and the greatest that a value may be, as for 12, ">20" or the grade "III/IV". NaN where it is no number. */
export function rangeOfValue(text: string): [low: number, high: number] {
  const [, sign, digits] = /^([<>]?)=?\s*(-?[\d.]+(?:e[-+]?\d+)?)$/i.exec(text) ?? []
  if (digits) return [sign === '<' ? -Infinity : Number(digits), sign === '>' ? Infinity : Number(digits)]
  const grades = text
    .toUpperCase()
    .replace(/^GRADE\s*/, '')
    .split(/\s*(?:\/|-|TO)\s*/)
    .map((grade) => ROMAN.indexOf(grade.replace(/[A-C]$/, '')) + 1 || NaN)
  return [Math.min(...grades), Math.max(...grades)]
}

export function rangeOfResult({ value, bound }: Pick<Sample, 'value' | 'bound'>): [low: number, high: number] {
  return [bound === '<' ? -Infinity : value, bound === '>' ? Infinity : value]
}

/** Why the condition can never hold, if its form shows that. */
export function flawOf({ of, test, value }: Condition): string | undefined {
  if (test !== '?' && value === '') return `"${of} ${RULE_TESTS[test]}" needs a value.`
  const isNumber = Number.isFinite(rangeOfValue(value)[0])
  return /[<>]/.test(test) && !isNumber ? `"${value}" is neither a number nor a grade from I to VI.` : undefined
}

/** Proposed rules come after the user's own, but before any that takes all the rest. None is added twice. */
export function withProposed(rules: UnitRule[], proposed: UnitRule[]): UnitRule[] {
  const keyOf = ({ sets, when }: UnitRule): string => JSON.stringify([sets, when])
  const known = new Set(rules.map(keyOf))
  return sort([...rules, ...proposed.filter((rule) => !known.has(keyOf(rule)))], ({ when }) =>
    Number(when.length === 0),
  )
}
