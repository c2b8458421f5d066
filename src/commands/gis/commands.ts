import { z } from 'zod'
import { command, lengthUnitInput, noInput } from '../command.ts'
import { stratumInput, useInput } from '../data/import-input.ts'

const importedName = z.string().describe('A name that "map-layers" lists')

export const useLayerInput = z.strictObject({
  name: importedName,
  as: useInput.describe('What it is to serve as'),
  where: z
    .record(z.string(), z.string())
    .optional()
    .describe('Take only the features with this value')
    .meta({ placeholder: 'COLUMN=VALUE' }),
  stratum: stratumInput,
  horizon: z.string().trim().min(1).optional().describe("For picks (default: the horizon column, or the layer's name)"),
  verticalUnits: lengthUnitInput
    .optional()
    .describe("For picks: the unit of a column of elevations (default: the project's)"),
})

export const gisCommands = {
  'map-layers': command({
    summary: 'List the imported GIS layers',
    access: 'read',
    input: noInput,
    load: async () => (await import('./manage.ts')).list,
  }),
  'use-layer': command({
    summary: 'Use an imported GIS layer as the boundary, sections, faults, picks, terrain or interpretation',
    access: 'write',
    input: useLayerInput,
    positionals: ['name'],
    load: async () => (await import('./manage.ts')).use,
  }),
  'remove-layer': command({
    summary: 'Remove an imported GIS layer',
    access: 'write',
    input: z.strictObject({ name: importedName }),
    positionals: ['name'],
    load: async () => (await import('./manage.ts')).remove,
  }),
  'remove-boundary': command({
    summary: "Remove the model's boundary",
    access: 'write',
    input: noInput,
    load: async () => (await import('./manage.ts')).removeBoundary,
  }),
}
