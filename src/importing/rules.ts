// Changes to the unit rules, and the file that carries them to the next job.
import { z } from 'zod'
import { proposeRules } from '../boreholes/propose-rules.ts'
import { flawOf, LOGGED_FIELDS, parseCondition, withProposed, type UnitRule } from '../boreholes/unit-rules.ts'
import { UserError } from '../common/notes.ts'
import { toFigures } from '../common/rounding.ts'
import { someOf } from '../common/text.ts'
import { LENGTH_UNITS, metresIn } from '../common/units.ts'
import type { NamedBytes } from '../common/file-kinds.ts'
import { selectRows } from '../project/data-tables.ts'
import { Project } from '../project/project.ts'
import { readSite } from '../project/site.ts'
import { readRules, readTrackNames, recodeUnits, writeRules } from '../project/unit-rules.ts'
import { rulesSchema } from './rules-schema.ts'

/** The label completes "Undo …". */
export function setRules(project: Project, label: string, change: (rules: UnitRule[]) => UnitRule[]): void {
  project.edit(label, () => {
    const parsed = rulesSchema.safeParse(change(readRules(project)))
    if (!parsed.success) throw new UserError('bad-rule', `The rules cannot be kept: ${parsed.error.issues[0].message}.`)
    parsed.data.forEach(({ when }, at) => {
      const flaw = when.map(flawOf).find(Boolean)
      if (flaw) throw new UserError('bad-rule', `Rule ${at + 1}: ${flaw}`, { values: { rule: at + 1 } })
    })
    writeRules(project, parsed.data)
    recodeUnits(project)
  })
}

export interface NewRule extends Pick<UnitRule, 'sets' | 'run' | 'onward'> {
  name?: string
  asAbove: boolean
  /** Each as `parseCondition` takes it. */
  where: string[]
  position?: number
}

export function addRule(project: Project, { sets, name, asAbove, where, run, onward, position }: NewRule): void {
  if (asAbove === (name !== undefined))
    throw new UserError('bad-rule', 'A rule needs either a name or to take that of the interval above.', {
      fixes: [{ when: 'For the second', input: { asAbove: true } }],
    })
  const [when, { logs, tests }] = [where.map(parseCondition), readTrackNames(project)]
  const known = [...LOGGED_FIELDS, ...new Set([...logs, ...tests])]
  const unknown = when.find(({ of }) => !known.some((field) => field.toLowerCase() === of.toLowerCase()))
  if (unknown)
    throw new UserError('bad-rule', `Nothing is called "${unknown.of}". A rule can go by: ${someOf(known, 40)}.`)
  const rule = { sets, name: name ?? null, when, run, onward: onward || undefined }
  setRules(project, 'add a rule', (rules) => {
    // After a rule that takes all the rest, it would take nothing.
    const rest = rules.findIndex((other) => other.sets === sets && other.when.length === 0)
    return rules.toSpliced(position ? position - 1 : rest < 0 ? rules.length : rest, 0, rule)
  })
}

export function removeRules(project: Project, numbers: number[]): void {
  setRules(project, 'remove rules', (rules) => {
    const unknown = numbers.find((number) => number > rules.length)
    if (unknown) throw new UserError('bad-rule', `There is no rule ${unknown}.`)
    return rules.filter((_, at) => !numbers.includes(at + 1))
  })
}

export function proposedRules(project: Project): UnitRule[] {
  const rules = proposeRules(
    selectRows(project, 'intervals'),
    selectRows(project, 'other_logs'),
    1 / metresIn(readSite(project).verticalUnit),
  )
  if (rules.length > 0) return rules
  throw new UserError(
    'no-proposal',
    'No description has a tag such as "(ALLUVIUM)", and no log has weathering grades from I to VI.',
    { fixes: [{ when: 'To write a rule', command: 'add-rule' }] },
  )
}

const rulesFile = z.object({ unit: z.enum(LENGTH_UNITS).nullable(), rules: rulesSchema })

export function writeRulesFile(project: Project): string {
  return `${JSON.stringify({ unit: readSite(project).verticalUnit, rules: readRules(project) }, null, 2)}\n`
}

/** With their lengths in the project's unit. */
export function readRulesFile(project: Project, { name, bytes }: NamedBytes): UnitRule[] {
  let saved: z.output<typeof rulesFile>
  try {
    saved = rulesFile.parse(JSON.parse(new TextDecoder().decode(bytes)))
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : []
    const why = issue ? `${issue.path.join('.')}: ${issue.message}` : (cause as Error).message
    throw new UserError('bad-rule', `${name} is not a file of unit rules (${why}).`, { cause })
  }
  const scale = metresIn(saved.unit) / metresIn(readSite(project).verticalUnit)
  const scaled = (length: number): number => toFigures(length * scale, 6)
  return saved.rules.map((rule) => ({
    ...rule,
    run: rule.run && scaled(rule.run),
    when: rule.when.map((one) =>
      /^(depth|level)$/i.test(one.of) && one.value ? { ...one, value: String(scaled(Number(one.value))) } : one,
    ),
  }))
}

export function acceptProposal(project: Project): void {
  setRules(project, 'propose rules', (rules) => withProposed(rules, proposedRules(project)))
}
