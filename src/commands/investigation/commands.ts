import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { rulesSchema } from '../../importing/rules-schema.ts'
import { command, coordinateInput, inputFile, noInput, outputFile, query } from '../command.ts'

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

const against = z.enum(['depth', 'level']).default('depth').describe('What to plot against')

export const designRequest = z.strictObject({
  property: z.string().optional().describe('One test (default: all)'),
  unit: z.string().optional().describe('One stratum or lithology (default: all)'),
  by: z
    .enum(['stratum', 'lithology'])
    .optional()
    .describe('What the units are (default: strata, if the logs have any)'),
  against: against.describe('What the trend is against'),
  distribution: z
    .enum(['normal', 'lognormal'])
    .optional()
    .describe('By default lognormal where the results are positive and vary by over 30%'),
  between: z
    .tuple([z.number(), z.number()])
    .optional()
    .describe('Only the results between these depths or levels')
    .meta({ placeholder: 'FROM,TO' }),
})

export const waterRequest = z.strictObject({
  hole: z.array(z.string()).optional().describe('A hole to plot; give one for each (default: all)'),
  against: against.default('level'),
})

const result = z.strictObject({
  hole: z.string(),
  depth: z.number(),
  property: z.string().describe('The test'),
  value: z.number().optional().describe('Its value, where there are several at that depth'),
})

const results = (): Promise<typeof import('./results.ts')> => import('./results.ts')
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
  'design-values': command({
    summary: 'Give the statistics and characteristic values of each test in each unit',
    access: 'read',
    input: designRequest,
    load: async () => (await results()).values,
  }),
  'exclude-result': command({
    summary: 'Leave a test result out of every statistic and model',
    access: 'write',
    input: result.extend({ reason: nameInput.describe('Why') }),
    positionals: ['hole', 'depth', 'property'],
    load: async () => (await results()).exclude,
  }),
  'include-result': command({
    summary: 'Let an excluded result count again',
    access: 'write',
    input: result,
    positionals: ['hole', 'depth', 'property'],
    load: async () => (await results()).exclude,
  }),
  kriging: command({
    summary: 'Say how well each test is kriged in each unit, or give the values at a point of the model',
    access: 'read',
    input: z.strictObject({
      property: designRequest.shape.property,
      at: z
        .tuple([coordinateInput, coordinateInput, coordinateInput])
        .optional()
        .describe('A point to estimate')
        .meta({ placeholder: 'X,Y,Z' }),
    }),
    load: async () => (await results()).kriging,
  }),
  groundwater: command({
    summary: 'List the piezometers, with the depths of water read in each',
    access: 'read',
    input: noInput,
    load: async () => (await results()).water,
  }),
  'unit-results': query(designRequest, async () => (await import('../../views/data/design-values.ts')).readUnitResults),
  'water-records': query(waterRequest, async () => (await import('../../views/data/groundwater.ts')).readWaterRecords),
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
  'track-names': query(noInput, async () => (await import('../../project/unit-rules.ts')).readTrackNames),
  investigation: query(noInput, async () => (await ruleViews()).readChoices),
}
