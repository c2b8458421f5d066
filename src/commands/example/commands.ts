import { z } from 'zod'
import { command, seedInput } from '../command.ts'

const length = z.number().min(100).max(100_000)

export const exampleCommands = {
  example: command({
    summary: 'Create the example project: a synthetic site with strata, lenses, faults and soil tests',
    access: 'create',
    job: true,
    input: z.strictObject({
      holes: z.int().min(10).max(50_000).default(300).describe('How many boreholes to drill'),
      extent: z
        .tuple([length, length])
        .optional()
        .describe('The size of the site in metres (default: about 80 m between holes)')
        .meta({ placeholder: 'WIDTH,HEIGHT' }),
      seed: seedInput,
      results: z
        .boolean()
        .default(false)
        .describe('Also find its faults, build its model, and add a section and works'),
    }),
    load: () => import('./example.ts'),
  }),
}
