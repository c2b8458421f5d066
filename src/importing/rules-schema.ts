import { z } from 'zod'
import { RULE_TESTS, type Condition, type UnitRule } from '../boreholes/unit-rules.ts'
import { nameInput } from '../common/name-input.ts'
import { tidyText } from '../common/text.ts'

const MOST_RULES = 200

export const rulesSchema: z.ZodType<UnitRule[], UnitRule[]> = z
  .array(
    z.strictObject({
      sets: z.enum(['stratum', 'lithology']),
      name: nameInput.nullable(),
      when: z
        .array(
          z.strictObject({
            of: nameInput,
            test: z.enum(Object.keys(RULE_TESTS) as Condition['test'][]),
            value: z.string().overwrite(tidyText).max(2000),
          }),
        )
        .max(20),
      run: z.number().min(0).optional(),
      onward: z.boolean().optional(),
    }),
  )
  .max(MOST_RULES)
