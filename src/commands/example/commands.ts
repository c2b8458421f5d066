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
      faultDip: z
        .number()
        .min(30)
        .max(90)
        .optional()
        .describe('The dip of its faults, in degrees (default: 90, or 60 with its results)'),
      seed: seedInput,
      results: z
        .boolean()
        .default(false)
        .describe('Also add groundwater, mapping, works and a section, find its faults and build its model'),
    }),
    load: () => import('./example.ts'),
  }),
}
