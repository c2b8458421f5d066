import { z } from 'zod'
import { command, nameInput, noInput, query, runInput } from '../command.ts'
import { answerLayerOptions as options } from '../../views/layers/model-options.ts'

const run = runInput.optional().describe('The model (default: the latest)')
const depth = z.number().positive().optional()
const groupName = nameInput.describe('The name of the group')

export const answerCommands = {
  validate: command({
    summary: "Score the model on holes left out, and make the second paper's comparisons",
    access: 'write',
    job: true,
    parallel: true,
    input: z.strictObject({ run, table: options.table }),
    load: async () => (await import('./validate.ts')).validate,
  }),
  findings: query(z.strictObject({ run }), async () => (await import('../../views/model/findings.ts')).readFindings),
  'virtual-borehole': command({
    summary: 'Predict the log of a vertical hole anywhere, with its probabilities',
    access: 'read',
    input: z.strictObject({
      at: options.at.unwrap().describe('Where it stands').meta({ placeholder: 'X,Y' }),
      depth: depth.describe("How deep it goes (default: to the model's base)"),
      run,
    }),
    load: async () => (await import('../../views/model/questions.ts')).borehole,
  }),
  volumes: command({
    summary: 'Measure the volume of each class, inside a polygon and between two levels',
    access: 'read',
    job: true,
    parallel: true,
    input: z.strictObject({ polygon: options.polygon, within: options.within, levels: options.levels, run }),
    load: async () => (await import('../../views/model/questions.ts')).volumes,
  }),
  'drill-next': command({
    summary: 'Rank the sites where new holes would remove the most uncertainty',
    access: 'read',
    input: z.strictObject({
      holes: options.holes,
      depth: depth.describe('How deep they would go (default: as deep as the deeper holes)'),
      run,
    }),
    load: async () => (await import('../../views/model/questions.ts')).drillNext,
  }),
  'slice-range': query(z.strictObject({ run }), async () => (await import('../../views/model/slice.ts')).sliceRange),
  groups: command({
    summary: 'List the named groups of strata or lithologies',
    access: 'read',
    input: noInput,
    load: async () => (await import('./groups.ts')).list,
  }),
  'set-group': command({
    summary: 'Name a group of strata or lithologies, such as Rock, to map as one',
    access: 'write',
    input: z.strictObject({
      name: groupName,
      members: z.array(z.string()).min(1).describe('Its strata or lithologies'),
      replaces: z.string().optional().describe('The group that it takes the place of, to rename one'),
    }),
    positionals: ['name', 'members'],
    load: async () => (await import('./groups.ts')).set,
  }),
  'delete-group': command({
    summary: 'Delete a named group',
    access: 'write',
    input: z.strictObject({ name: groupName }),
    positionals: ['name'],
    load: async () => (await import('./groups.ts')).remove,
  }),
}
