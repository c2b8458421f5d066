import { z } from 'zod'
import { layerRequest } from '../../views/layers/options.ts'
import { command, noInput, outputFile } from '../command.ts'
import { saveable } from '../saveable.ts'
import { EXPORT_FORMATS } from '../../exporting/formats.ts'

const targetCrs = z
  .string()
  .min(1)
  .optional()
  .describe("The CRS to write in (default: the project's; WGS 84 for GeoJSON and KML)")

const exportInput = z.strictObject({
  ...layerRequest.shape,
  file: outputFile.describe(
    `The file to write, whose extension gives the format: ${EXPORT_FORMATS.map(({ extension }) => extension).join(', ')}`,
  ),
  crs: targetCrs,
})

const exportProjectInput = z.strictObject({
  file: outputFile.describe('The .gpkg file to write'),
  crs: targetCrs,
})

export const exportCommands = {
  export: saveable('export', {
    summary: 'Write a layer to a file',
    input: exportInput,
    positionals: ['layer', 'file'],
    load: async () => (await import('./export.ts')).oneLayer,
  }),
  'export-project': saveable('export-project', {
    summary: 'Write every layer to one GeoPackage, styled for QGIS',
    input: exportProjectInput,
    positionals: ['file'],
    load: async () => (await import('./export.ts')).wholeProject,
  }),
  'export-formats': command({
    access: 'none',
    input: noInput,
    load: async () => (await import('./export.ts')).formats,
  }),
}
