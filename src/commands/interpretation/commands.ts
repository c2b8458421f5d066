import { z } from 'zod'
import { nameInput } from '../../common/name-input.ts'
import { layerOptions } from '../../views/layers/options.ts'
import { command, coordinateInput, MOST_VERTICES, noInput, query } from '../command.ts'

const pieces = z
  .array(z.int().positive())
  .describe('Their numbers, as "list-interpretation" gives them')
  .meta({ placeholder: 'N,N…' })

const details = {
  stratum: nameInput.optional().describe('The stratum whose top, outcrop or limit it is'),
  points: z
    .array(coordinateInput)
    .max(3 * MOST_VERTICES)
    .describe('X,Y,Z for each point of a control; X,Y or X,Y,Z for a dip; X,Y for each point of the rest')
    .meta({ placeholder: 'X,Y,…' }),
  lies: z
    .enum(['at', 'above', 'below'])
    .optional()
    .describe('For a control: where the top lies, seen from its points (default: at)'),
  dip: z.number().min(0).max(90).optional().describe('In degrees'),
  dipDirection: z.number().min(0).max(360).optional().describe('In degrees from grid north'),
  tolerance: z
    .number()
    .positive()
    .optional()
    .describe('How far out it may be, nine times in ten: a height, or degrees for a dip'),
  note: z.string().max(2000).optional().describe('Why you think so'),
}

export const newPiece = z.strictObject({ kind: z.enum(['control', 'dip', 'contact', 'outcrop', 'limit']), ...details })

export const pieceChange = z.strictObject({
  pieces: pieces.min(1),
  ...details,
  points: details.points.optional(),
  switch: z.enum(['on', 'off']).optional().describe('The model passes over a piece that is off'),
})

export const interpretationCommands = {
  'list-interpretation': command({
    summary: 'List the interpretation, and what of it contradicts a log',
    access: 'read',
    input: noInput,
    load: async () => (await import('./handlers.ts')).list,
  }),
  'known-strata': query(noInput, async () => (await import('../../importing/interpretation.ts')).knownStrata),
  interpret: command({
    summary: 'Add a control point or line, a dip, a mapped contact, an outcrop or the limit of a stratum',
    access: 'write',
    input: newPiece,
    positionals: ['kind'],
    load: async () => (await import('./handlers.ts')).add,
  }),
  'change-interpretation': command({
    summary: 'Change pieces of interpretation, or switch them off or on',
    access: 'write',
    input: pieceChange,
    positionals: ['pieces'],
    load: async () => (await import('./handlers.ts')).change,
  }),
  'update-model': command({
    summary: 'Have the model in use follow a change to the interpretation, and keep its scores',
    access: 'write',
    job: true,
    parallel: true,
    input: noInput,
    load: async () => (await import('./runs.ts')).update,
  }),
  'compare-models': command({
    summary: 'Compare the volumes of two models, such as with and without the interpretation',
    access: 'read',
    job: true,
    parallel: true,
    input: layerOptions.pick({ run: true, against: true }),
    load: async () => (await import('./runs.ts')).compare,
  }),
  'delete-interpretation': command({
    summary: 'Delete pieces of interpretation',
    access: 'write',
    input: z.strictObject({
      pieces: pieces.default([]),
      source: z.string().optional().describe('Delete all that came from this file or layer'),
    }),
    positionals: ['pieces'],
    load: async () => (await import('./handlers.ts')).remove,
  }),
}
