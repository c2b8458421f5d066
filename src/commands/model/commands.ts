import { z } from 'zod'
import { MOST_TREES } from '../../learn/forest/nodes.ts'
import { METHOD_NAMES } from '../../model/methods.ts'
import { command, inputFile, noInput, seedInput } from '../command.ts'
import { encoding, decimal } from '../data/import-input.ts'

const length = z.number().positive()

const modelInput = z.strictObject({
  method: z
    .enum(METHOD_NAMES)
    .optional()
    .describe(
      'Smooth surfaces, the default wherever there are strata; forests on nearby logs; or the published forests',
    )
    .meta({ title: 'Method' }),
  cell: z
    .tuple([length, length, length])
    .optional()
    .describe("A cell's size east, north and up, in the project's units (default: to suit the site)")
    .meta({ title: 'Cell size', placeholder: 'DX,DY,DZ' }),
  trees: z
    .int()
    .min(1)
    .max(MOST_TREES)
    .default(100)
    .describe('Trees in a forest; "neighbours" grows about half as many')
    .meta({ title: 'Trees' }),
  properties: z
    .boolean()
    .default(true)
    .describe('use measured properties to tell lithologies apart')
    .meta({ title: 'Use properties' }),
  interpretation: z
    .boolean()
    .default(true)
    .describe('follow the controls, dips, maps and guides that are switched on')
    .meta({ title: 'Use interpretation' }),
  seed: seedInput,
  validate: z
    .boolean()
    .default(true)
    .describe('score the model on holes that it has not seen')
    .meta({ title: 'Validate by borehole' }),
})
export type ModelRunSettings = z.output<typeof modelInput>

const gridInput = z.strictObject({
  file: inputFile.describe('A table of x, y and z, then one column for each property'),
  property: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The property's name (default: the column's header)")
    .meta({ title: 'Property' }),
  noData: z.number().default(-9999).describe('The value that stands for none').meta({ title: 'No-data value' }),
  encoding,
  decimal,
})
export type GridInput = z.output<typeof gridInput>

function strataThat(phrase: string): z.ZodDefault<z.ZodArray<z.ZodString>> {
  return z.array(z.string()).default([]).describe(`A stratum that ${phrase}`)
}

export const modelCommands = {
  model: command({
    summary: 'Build the 3D model of strata and lithology',
    access: 'write',
    job: true,
    parallel: true,
    input: modelInput,
    load: async () => (await import('./build.ts')).build,
  }),
  order: command({
    summary: 'Show the stratigraphic order, and how each surface lies',
    access: 'read',
    input: noInput,
    load: async () => (await import('./order.ts')).show,
  }),
  'set-order': command({
    summary: 'Correct the stratigraphic order, the relations of its surfaces, or what is an intrusion',
    access: 'write',
    input: z.strictObject({
      strata: z.array(z.string()).default([]).describe('Some or all of the strata, youngest first'),
      intrusion: strataThat('is a body outside the order, such as a dyke or a sill'),
      conformable: strataThat('has its base parallel to the surfaces next to it'),
      erosional: strataThat('has a base of its own shape, which cuts what is older'),
      followsGround: strataThat('has a base that hangs from the ground'),
      proposed: strataThat('goes back to the relation that the data propose'),
    }),
    positionals: ['strata'],
    load: async () => (await import('./order.ts')).set,
  }),
  'reset-order': command({
    summary: 'Go back to the stratigraphic order that the logs propose',
    access: 'write',
    input: noInput,
    load: async () => (await import('./order.ts')).reset,
  }),
  'import-grid': command({
    summary: 'Import 3D models of properties, to be used in place of their samples',
    access: 'write',
    job: true,
    input: gridInput,
    positionals: ['file'],
    load: async () => (await import('./property-grids.ts')).add,
  }),
  'delete-grid': command({
    summary: "Delete a property's imported grid",
    access: 'write',
    input: z.strictObject({ property: z.string().describe("The property's name").meta({ title: 'Property' }) }),
    positionals: ['property'],
    load: async () => (await import('./property-grids.ts')).remove,
  }),
}
