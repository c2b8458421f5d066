import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { layerOptions } from '../../views/layers/options.ts'
import { command, inputFile, noInput, outputFile, query, runInput } from '../command.ts'
import { encoding, decimal } from '../data/import-input.ts'

const options = layerOptions.shape

const run = runInput.optional().describe('The model (default: the one in use)')
const depth = z.number().positive().optional()
const groupName = nameInput.describe('The name of the group')

const predictInput = z.strictObject({
  points: inputFile.describe('A table of x, y and z, and optionally the ground level there'),
  file: outputFile.describe('The CSV file to write'),
  run,
  encoding,
  decimal,
})
export type PredictInput = z.output<typeof predictInput>

const levelsInput = predictInput.extend({
  points: inputFile.describe('A table of x and y, and optionally the ground level there'),
  of: z.string().describe('The stratum, group or horizon').meta({ title: 'Of', placeholder: 'NAME' }),
  level: z
    .number()
    .optional()
    .describe('Also give the chance that the top lies above this elevation')
    .meta({ title: 'Above the level' }),
})
export type LevelsInput = z.output<typeof levelsInput>

export const answerCommands = {
  predict: command({
    summary: 'Evaluate the model at exact points',
    access: 'read',
    job: true,
    parallel: true,
    input: predictInput,
    positionals: ['points', 'file'],
    load: async () => (await import('./questions.ts')).predict,
  }),
  levels: command({
    summary: "Give a stratum's top, base and thickness at points, with their ranges",
    access: 'read',
    job: true,
    parallel: true,
    input: levelsInput,
    positionals: ['points', 'file'],
    load: async () => (await import('./questions.ts')).levels,
  }),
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
    load: async () => (await import('./questions.ts')).borehole,
  }),
  volumes: command({
    summary:
      'Measure the volume of each stratum with its range, and of each class, inside a polygon and between two levels',
    access: 'read',
    job: true,
    parallel: true,
    input: z.strictObject({
      polygon: options.polygon,
      within: options.within,
      levels: options.levels,
      batter: options.batter,
      run,
    }),
    load: async () => (await import('./questions.ts')).volumes,
  }),
  'drill-next': command({
    summary: 'Rank the sites where new holes would remove the most uncertainty',
    access: 'read',
    input: z.strictObject({
      holes: options.holes,
      works: options.works.describe('Aim at a quantity in these works'),
      of: options.of.describe('With works: the stratum or group (default: the least certain)'),
      depth: depth.describe('How deep they would go (default: as deep as the deeper holes)'),
      run,
    }),
    load: async () => (await import('./questions.ts')).drillNext,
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
