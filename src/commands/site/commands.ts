import { z } from 'zod'
import { command, inputFile, lengthUnitInput, noInput } from '../command.ts'

const siteInput = z.strictObject({
  crs: z.string().min(1).optional().describe('An EPSG code, a name, WKT, or "local" for a local grid'),
  prj: inputFile.optional().describe('A .prj file that gives the CRS'),
  units: lengthUnitInput.optional().describe('The unit of x and y on a local grid; a CRS has its own'),
  verticalUnits: lengthUnitInput.optional().describe('The unit of elevations and depths (at first, that of x and y)'),
})

export const siteCommands = {
  new: command({
    summary: 'Create an empty project',
    access: 'create',
    input: siteInput,
    load: async () => (await import('./settings.ts')).create,
  }),
  site: command({
    summary: "Show the project's CRS and units",
    access: 'read',
    input: noInput,
    load: async () => (await import('./settings.ts')).show,
  }),
  'set-crs': command({
    summary: 'State the CRS or units that the numbers in the project are in; no number changes',
    access: 'write',
    input: siteInput,
    positionals: ['crs'],
    load: async () => (await import('./settings.ts')).change,
  }),
  'find-crs': command({
    summary: 'Search coordinate reference systems by code, name or region',
    access: 'none',
    input: z.strictObject({ words: z.array(z.string().max(200)).min(1).max(20).describe('Such as "british grid"') }),
    positionals: ['words'],
    load: () => import('./find-crs.ts'),
  }),
  undo: command({
    summary: 'Undo the last edit or import',
    access: 'write',
    job: true,
    input: noInput,
    load: async () => (await import('./history.ts')).historyHandler('undo'),
  }),
  redo: command({
    summary: 'Redo what was last undone',
    access: 'write',
    job: true,
    input: noInput,
    load: async () => (await import('./history.ts')).historyHandler('redo'),
  }),
}
