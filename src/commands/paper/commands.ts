import { z } from 'zod'
import { PAPER_NAMES, parseScale } from '../../drawing/paper/paper.ts'
import { layerOptions, layerRequest } from '../../views/layers/options.ts'
import { command, outputFile } from '../command.ts'
import { designRequest, waterRequest } from '../investigation/commands.ts'
import { saveable } from '../saveable.ts'
import { sectionRequest } from '../sections/commands.ts'

export const titleText = z.string().trim().max(200).optional()

const scaleInput = z
  .union([z.number(), z.string()])
  .transform((typed) => (typeof typed === 'string' ? parseScale(typed) : typed))
  .refine((scale) => scale >= 1 && scale <= 1e8, 'Write a scale as 1:2500, or as 2500')
  .optional()

export const issueMarks = {
  revision: z.string().trim().max(8).optional().meta({ title: 'Revision', description: 'Such as P01 or B' }),
  status: titleText.meta({ title: 'Status', description: 'Such as "For information"' }),
}

const sheet = {
  paper: z.enum(PAPER_NAMES).default('A3').meta({ title: 'Paper', description: 'The size of the page' }),
  orientation: z
    .enum(['landscape', 'portrait'])
    .optional()
    .meta({ title: 'Orientation', description: 'Which way the page lies (default: to suit the drawing)' }),
  scale: scaleInput.meta({
    title: 'Scale',
    description: 'Such as 1:2500 (default: the largest round scale that fits)',
  }),
  title: titleText.meta({ title: 'Title', description: 'For the title block' }),
  author: titleText.meta({ title: 'Drawn by', description: 'For the title block' }),
  number: titleText.meta({ title: 'Drawing number', description: 'For the title block' }),
  ...issueMarks,
}

const output = {
  file: outputFile.describe('The file to write: .pdf, .svg or .png'),
  dpi: z.int().min(50).max(1200).default(200).describe('The resolution of a PNG'),
}

/** The app names each layer with the settings that it has on the map. */
const shownLayer = z.strictObject({
  request: layerRequest,
  opacity: z.number().min(0).max(1).optional(),
  labels: z.boolean().optional(),
})

const mapSheet = z.strictObject({
  ...sheet,
  layer: z
    .array(z.union([z.string(), shownLayer]))
    .max(50)
    .optional()
    .describe('A layer to draw; give one for each, topmost first (default: those that a new map shows)'),
  centre: z
    .tuple([z.number(), z.number()])
    .optional()
    .meta({ description: 'The middle of the map (default: that of its layers)', placeholder: 'X,Y' }),
  ...layerOptions.shape,
  horizon: z.string().optional().describe('The horizon to draw (default: the one with the most faults)'),
})

const sectionSheet = z.strictObject({
  ...sectionRequest.shape,
  ...sheet,
  verticalScale: scaleInput.meta({
    title: 'Vertical scale',
    description: 'Such as 1:200 (default: the largest round scale that fits)',
  }),
  exaggeration: z.number().min(0.1).max(1000).optional().meta({
    title: 'Exaggeration',
    description: 'Vertical exaggeration, in place of a vertical scale (1 in DXF unless given)',
  }),
})

const logSheets = z.strictObject({
  ...sheet,
  paper: sheet.paper.default('A4'),
  orientation: sheet.orientation
    .unwrap()
    .default('portrait')
    .meta({ title: 'Orientation', description: 'Which way the page lies' }),
  hole: z.array(z.string()).optional().describe('A hole to print; give one for each (default: all that have a log)'),
  track: z
    .array(z.string())
    .max(8)
    .optional()
    .describe('A test or another log to draw; give one for each (default: the usual ones)'),
})

const { scale: _scale, ...plotSheet } = { ...sheet, paper: logSheets.shape.paper }

const sheetPreview = z.strictObject({
  map: mapSheet.optional(),
  section: sectionSheet.optional(),
  logs: logSheets.optional(),
})
export type SheetPreview = z.output<typeof sheetPreview>

const reportInput = z.strictObject({
  title: sheet.title.describe("Default: the project's name"),
  author: titleText.describe('Who prepared it'),
})

export const paperCommands = {
  'print-map': saveable('print-map', {
    summary: 'Draw the map on a sheet, at a true scale',
    input: mapSheet.extend(output),
    positionals: ['file'],
    load: async () => (await import('./print.ts')).printMap,
  }),
  'print-section': saveable('print-section', {
    summary: 'Draw a section on a sheet, at a true scale, or for CAD',
    input: sectionSheet.extend({
      ...output,
      file: outputFile.describe('The file to write: .pdf, .svg, .png or .dxf'),
      outlines: z
        .boolean()
        .default(false)
        .meta({ title: 'Closed polygons only', description: 'In DXF, write only the units, for a slope program' }),
      estimate: z.enum(['best', 'low', 'high']).optional().describe('For such outlines: which model'),
    }),
    positionals: ['section', 'file'],
    load: async () => (await import('./print.ts')).printSection,
  }),
  'print-cross-sections': saveable('print-cross-sections', {
    summary: 'Draw sections across a tunnel or road, at even chainages',
    input: sectionSheet.omit({ section: true }).extend({
      works: z.string().describe('A name that "works" lists'),
      spacing: z.number().positive().optional().describe('The distance between them (default: a round one)'),
      reach: z
        .number()
        .min(1)
        .max(10_000)
        .optional()
        .describe('How far they run to each side (default: past the works)'),
      ...output,
    }),
    positionals: ['works', 'file'],
    load: async () => (await import('./print.ts')).printCrossSections,
  }),
  'print-logs': saveable('print-logs', {
    summary: 'Draw borehole logs on sheets, at a true scale',
    input: logSheets.extend(output),
    positionals: ['file'],
    load: async () => (await import('./print.ts')).printLogs,
  }),
  'print-results': saveable('print-results', {
    summary: 'Plot each test in each unit, with its design values',
    input: designRequest.extend({ ...plotSheet, ...output }),
    positionals: ['file'],
    load: async () => (await import('./print.ts')).printResults,
  }),
  'print-water': saveable('print-water', {
    summary: 'Plot the water readings against time',
    input: waterRequest.extend({ ...plotSheet, ...output }),
    positionals: ['file'],
    load: async () => (await import('./print.ts')).printWater,
  }),
  'preview-sheet': command({
    access: 'read',
    input: sheetPreview,
    load: async () => (await import('./print.ts')).previewSheet,
  }),
  report: saveable('report', {
    summary: 'Write a report of the data, methods, results, validation and limits',
    input: reportInput.extend({ file: outputFile.describe('The file to write: .pdf or .html') }),
    positionals: ['file'],
    load: async () => (await import('./print.ts')).report,
  }),
  'preview-report': command({
    access: 'read',
    input: reportInput,
    load: async () => (await import('./print.ts')).previewReport,
  }),
}
