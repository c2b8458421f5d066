import { z } from 'zod'
import { layerRequest } from '../../views/layers/options.ts'
import { command, outputFile } from '../command.ts'
import { extensionsFor } from './export-formats.ts'

const targetCrs = z
  .string()
  .min(1)
  .optional()
  .describe("The CRS to write in (default: the project's; WGS 84 for GeoJSON and KML)")

export const exportInput = z.strictObject({
  ...layerRequest.shape,
  file: outputFile.describe(`The file to write, whose extension gives the format: ${extensionsFor().join(', ')}`),
  crs: targetCrs,
})

export const exportProjectInput = z.strictObject({
  file: outputFile.describe('The .gpkg file to write'),
  crs: targetCrs,
})

export const exportCommands = {
  export: command({
    summary: 'Write a layer to a file',
    access: 'read',
    job: true,
    input: exportInput,
    positionals: ['layer', 'file'],
    load: async () => (await import('./export.ts')).oneLayer,
  }),
  'export-project': command({
    summary: 'Write every layer to one GeoPackage, styled for QGIS',
    access: 'read',
    job: true,
    input: exportProjectInput,
    positionals: ['file'],
    load: async () => (await import('./export.ts')).wholeProject,
  }),
}
