import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { WATER_STATISTICS } from '../../boreholes/records.ts'
import { PATTERN_NAMES } from '../../drawing/patterns.ts'
import { command, coordinateInput, FARTHEST, MOST_VERTICES, noInput, query, runInput } from '../command.ts'
import { realisationInput, sceneCommands } from './scene-commands.ts'

const legendChange = z.strictObject({
  kind: z.enum(['stratum', 'lithology']),
  name: z.string().describe('The label, as in the logs'),
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'Write a colour as #rrggbb')
    .optional()
    .describe('As #rrggbb'),
  pattern: z.enum(PATTERN_NAMES).optional().describe('For a lithology'),
  reset: z.boolean().default(false).describe('Go back to the default look'),
})

const sectionInput = z.string().describe('The name of a section')
const lineInput = z.array(coordinateInput).meta({ placeholder: 'X,Y,X,Y…' })
const bufferInput = z.number().positive().max(FARTHEST).describe('Show the logs that lie this near the line')

const newSection = z.strictObject({
  name: nameInput.optional().describe('Default: Section A, Section B and so on'),
  line: lineInput.optional().describe('Its points, in the coordinates of the project'),
  holes: z.array(z.string()).max(MOST_VERTICES).optional().describe('The holes that it joins, in order'),
  buffer: bufferInput.optional(),
})

const sectionChange = z.strictObject({
  section: sectionInput,
  name: nameInput.optional().describe('A new name'),
  line: lineInput.optional().describe('New points'),
  buffer: bufferInput.optional(),
})

export const sectionRequest = z.strictObject({
  section: sectionInput,
  run: runInput.optional().describe('The model to show (default: the one in use)'),
  extrapolated: z.boolean().default(false).describe('Of cells, show those far from any hole or below them all too'),
  cells: z.boolean().default(false).describe('Draw the cells of the model, in place of its smooth surfaces'),
  rangeOf: z
    .string()
    .optional()
    .describe('Show the range of the top of this stratum alone')
    .meta({ placeholder: 'STRATUM' }),
  realisation: realisationInput.optional(),
  property: z.string().optional().describe('Colour the model by this property'),
  track: z.string().optional().describe('A test or another log, to draw beside each hole'),
  colouring: z
    .enum(['rock', 'stratum', 'lithology'])
    .default('rock')
    .describe('"rock" shows stratum and lithology together'),
  uncertainty: z
    .enum(['band', 'fade', 'panel', 'none'])
    .default('band')
    .describe('The 90% range of each contact, or the entropy as a fade or a panel'),
  waterLine: z
    .enum([...WATER_STATISTICS, 'none'])
    .optional()
    .describe('Which readings the water surface joins (default: highest)'),
})

const shownSection = sectionRequest.extend({ steered: z.boolean().optional() })

export const sectionCommands = {
  sections: command({
    summary: 'List the section lines',
    access: 'read',
    input: noInput,
    load: async () => (await import('./handlers.ts')).list,
  }),
  'add-section': command({
    summary: 'Add a section along a line, through holes or, by default, along the best-drilled line',
    access: 'write',
    input: newSection,
    load: async () => (await import('./handlers.ts')).add,
  }),
  'change-section': command({
    summary: 'Rename or move a section, or change its buffer',
    access: 'write',
    input: sectionChange,
    positionals: ['section'],
    load: async () => (await import('./handlers.ts')).change,
  }),
  'delete-section': command({
    summary: 'Delete a section',
    access: 'write',
    input: z.strictObject({ section: sectionInput }),
    positionals: ['section'],
    load: async () => (await import('./handlers.ts')).remove,
  }),
  section: query(shownSection, async () => (await import('../../views/sections/read-section.ts')).readSection, {
    cells: true,
  }),
  'hole-log': query(
    z.strictObject({ holeId: z.string(), tracks: z.array(z.string()).optional() }),
    async () => (await import('../../views/data/hole-log.ts')).readHoleLog,
  ),
  legend: command({
    summary: 'List the colours of strata and the patterns of lithologies',
    access: 'read',
    input: noInput,
    load: async () => (await import('./handlers.ts')).legend,
  }),
  'set-legend': command({
    summary: 'Change the colour or pattern of a stratum or lithology',
    access: 'write',
    input: legendChange,
    positionals: ['kind', 'name'],
    load: async () => (await import('./handlers.ts')).setLegend,
  }),
  ...sceneCommands,
}
