import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { layerOptions } from '../../views/layers/options.ts'
import { command, coordinateInput, inputFile, noInput, query, runInput } from '../command.ts'

const options = layerOptions.shape

const points = z
  .array(coordinateInput)
  .refine(({ length }) => length % 2 === 0, 'Give an easting and a northing for each point')
  .optional()
const size = z.number().positive().max(1000).optional()

const newWorks = z.strictObject({
  name: nameInput.meta({ title: 'Name', description: 'Works of the same name are replaced' }),
  files: z.array(inputFile).optional().describe('A design: DXF, LandXML, a grid, or a GIS file of one outline or line'),
  part: z
    .string()
    .optional()
    .meta({ title: 'Part', description: 'Which surface, CAD layer or alignment, if the file has several' }),
  outline: points.meta({ description: "The corners of an excavation's floor", placeholder: 'X,Y,X,Y,…' }),
  floor: coordinateInput
    .optional()
    .meta({ title: 'Floor level', description: 'The elevation of an excavation’s floor', unit: 'vertical' }),
  line: points.meta({ description: 'The centre line of a tunnel or road', placeholder: 'X,Y,X,Y,…' }),
  levels: z.array(coordinateInput).min(1).optional().meta({
    title: 'Levels',
    description: "Of the tunnel's axis or the road's formation: at its two ends, or at every point",
    placeholder: 'Z,Z,…',
  }),
  diameter: size.meta({ title: 'Diameter', description: 'Of a tunnel', unit: 'horizontal' }),
  width: size.meta({ title: 'Width', description: "Of a road's formation", unit: 'horizontal' }),
  batter: options.batter.meta({
    title: 'Batter',
    description: 'The sides slope this far across for one up (default: vertical)',
  }),
  start: coordinateInput
    .optional()
    .meta({ title: 'First chainage', description: "Default: the file's, or 0", unit: 'horizontal' }),
})
export type NewWorks = z.output<typeof newWorks>

const works = z.string().describe('A name that "works" lists')

export const worksCommands = {
  works: command({
    summary: 'List the excavations, tunnels and roads',
    access: 'read',
    input: noInput,
    load: async () => (await import('./works.ts')).list,
  }),
  'add-works': command({
    summary: 'Add an excavation, a tunnel or a road, by its dimensions or from a design file',
    access: 'write',
    input: newWorks,
    positionals: ['name', 'files'],
    load: async () => (await import('./works.ts')).add,
  }),
  'delete-works': command({
    summary: 'Delete works',
    access: 'write',
    input: z.strictObject({ works }),
    positionals: ['works'],
    load: async () => (await import('./works.ts')).remove,
  }),
  quantities: command({
    summary: 'Measure each unit that works take out, at 5, 50 and 95%',
    access: 'read',
    job: true,
    parallel: true,
    input: z.strictObject({
      works: works.optional(),
      spacing: z.number().positive().optional().describe('The distance between chainages (default: a round one)'),
      run: runInput.optional().describe('The model (default: the one in use)'),
    }),
    positionals: ['works'],
    load: async () => (await import('./works.ts')).quantities,
  }),
  'ground-along': query(
    z.strictObject({ points }),
    async () => (await import('../../views/works/works.ts')).groundAlong,
  ),
  'works-lines': query(noInput, async () => (await import('../../views/works/works.ts')).readWireframes),
}
