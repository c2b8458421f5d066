import { z } from 'zod'
import { rulesSchema } from '../../importing/rules-schema.ts'
import { command, inputFile, nameInput, noInput, outputFile, query } from '../command.ts'

const newRule = z.strictObject({
  sets: z.enum(['stratum', 'lithology']),
  name: nameInput.optional().describe('The name to give'),
  where: z
    .array(z.string().max(2000))
    .default([])
    .describe('Such as "description~dense SAND" or "Weathering grade<=III"; all must hold')
    .meta({ placeholder: 'CONDITION' }),
  run: z.number().min(0).optional().describe('The length that the conditions must hold for, without a break'),
  onward: z.boolean().default(false).describe('Take everything from the first such place to the base of the hole'),
  asAbove: z.boolean().default(false).describe('Give the name of the interval above'),
  position: z
    .int()
    .positive()
    .optional()
    .describe('Its number in the order (default: last, but before a rule for the rest)'),
})

const rules = (): Promise<typeof import('./rules.ts')> => import('./rules.ts')
const ruleViews = (): Promise<typeof import('../../views/data/rules.ts')> => import('../../views/data/rules.ts')

export const investigationCommands = {
  rules: command({
    summary: 'List the unit rules, with what each takes and what is left',
    access: 'read',
    input: noInput,
    load: async () => (await rules()).list,
  }),
  'propose-rules': command({
    summary: 'Add unit rules made from the tags and weathering grades in the logs',
    access: 'write',
    input: noInput,
    load: async () => (await rules()).propose,
  }),
  'add-rule': command({
    summary: 'Add a rule that sets the stratum or the lithology',
    access: 'write',
    input: newRule,
    positionals: ['sets', 'name'],
    load: async () => (await rules()).add,
  }),
  'remove-rules': command({
    summary: 'Remove unit rules',
    access: 'write',
    input: z.strictObject({ numbers: z.array(z.int().positive()).min(1).describe('Their numbers, parted by commas') }),
    positionals: ['numbers'],
    load: async () => (await rules()).remove,
  }),
  'save-rules': command({
    summary: 'Write the unit rules to a file, for the next job',
    access: 'read',
    input: z.strictObject({ file: outputFile.describe('The .json file to write') }),
    positionals: ['file'],
    load: async () => (await rules()).save,
  }),
  'load-rules': command({
    summary: 'Replace the unit rules by those of a file',
    access: 'write',
    input: z.strictObject({ file: inputFile }),
    positionals: ['file'],
    load: async () => (await rules()).load,
  }),
  'set-rules': command({
    access: 'write',
    input: z.strictObject({ rules: rulesSchema }),
    load: async () => (await rules()).set,
  }),
  'rule-proposals': query(noInput, async () => (await import('../../importing/rules.ts')).proposedRules),
  'rule-counts': query(z.strictObject({ rules: rulesSchema }), async () => (await ruleViews()).countRules),
  'rule-preview': query(
    z.strictObject({ rules: rulesSchema, holeId: z.string() }),
    async () => (await ruleViews()).previewRules,
  ),
  investigation: query(noInput, async () => (await ruleViews()).readChoices),
}
