import { z } from 'zod'
import { RULE_TESTS, type Condition, type UnitRule } from '../boreholes/unit-rules.ts'
import { tidyText } from '../common/text.ts'

const MOST_RULES = 200

const name = z.string().overwrite(tidyText).min(1).max(200)

export const rulesSchema: z.ZodType<UnitRule[], UnitRule[]> = z
  .array(
    z.strictObject({
      sets: z.enum(['stratum', 'lithology']),
      name: name.nullable(),
      when: z
        .array(
          z.strictObject({
            of: name,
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
