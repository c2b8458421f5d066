import { z } from 'zod'
import { FIELDS, KINDS } from '../../boreholes/table-kinds.ts'
import { USES, type LayerUse } from '../../layers/uses.ts'
import { inputFile, lengthUnitInput } from '../command.ts'

/** What settles the doubts that a file may leave. */
const readingInput = z.strictObject({
  crs: z
    .string()
    .min(1)
    .optional()
    .describe('The CRS of the files: an EPSG code, a name, WKT or "local" (default: the project’s)')
    .meta({ title: 'CRS of the files' }),
  units: lengthUnitInput.optional().describe('The unit of every length that no CRS fixes').meta({ title: 'Units' }),
  verticalUnits: lengthUnitInput
    .optional()
    .describe('The unit of depths and elevations, where it differs')
    .meta({ title: 'Vertical units' }),
  axes: z
    .enum(['east-north', 'north-east'])
    .optional()
    .describe('What the x and y columns hold, in that order')
    .meta({ title: 'Axis order' }),
  depths: z
    .enum(['down', 'negative', 'elevations'])
    .optional()
    .describe('What the depths are')
    .meta({ title: 'Depths' }),
  dips: z
    .enum(['from-horizontal', 'from-vertical'])
    .optional()
    .describe('What survey angles are measured from')
    .meta({ title: 'Dips' }),
  decimal: z
    .enum(['point', 'comma'])
    .optional()
    .describe('The decimal mark, for numbers such as 1,234')
    .meta({ title: 'Decimal mark' }),
  noData: z
    .string()
    .optional()
    .describe('The numbers that stand for no value, parted by commas, or "none" (default: -9999 and its like)')
    .meta({ title: 'No-data values' }),
  belowLimit: z
    .enum(['bound', 'skip', 'half', 'limit'])
    .optional()
    .describe('What to take for a result such as <0.5 or >50 (default: keep it as a bound)')
    .meta({ title: 'Results below a limit' }),
  dates: z
    .enum(['day-first', 'month-first'])
    .optional()
    .describe('The order of dates such as 01/02/2024')
    .meta({ title: 'Dates' }),
  waterDepth: z
    .number()
    .min(0)
    .optional()
    .describe('The depth of water for classifying cone tests (default: the file’s, or 1 m)')
    .meta({ title: 'Water depth at cone tests' }),
  encoding: z
    .string()
    .optional()
    .describe('Such as gbk or windows-1250 (default: detected)')
    .meta({ title: 'Text encoding' }),
  prefix: z
    .string()
    .max(50)
    .optional()
    .describe('Put before each hole ID, to keep two investigations apart')
    .meta({ title: 'Hole ID prefix' }),
  replace: z
    .boolean()
    .default(false)
    .describe('Replace known holes even where they would move far')
    .meta({ title: 'Replace holes that move far' }),
  removeMissing: z
    .boolean()
    .default(false)
    .describe('Remove the rows of an earlier file that its revision no longer has')
    .meta({ title: 'Remove what a revised file lacks' }),
})

export const { encoding, decimal } = readingInput.shape

export const useInput = z.enum(Object.keys(USES) as LayerUse[])

export const stratumInput = z
  .string()
  .trim()
  .min(1)
  .optional()
  .describe('For interpretation from GIS files (default: their stratum column)')

export const importInput = z.strictObject({
  files: z.array(inputFile).min(1).describe('CSV, TSV, text, XLSX, AGS, GEF, LAS or GIS files, in any order'),
  as: z
    .enum(KINDS)
    .optional()
    .describe('The kind of every table (default: worked out from the columns)')
    .meta({ placeholder: 'KIND' }),
  map: z
    .array(z.string())
    .default([])
    .describe(`Name a column by its header or number. The fields: ${FIELDS.join(', ')}`)
    .meta({ placeholder: 'FIELD=HEADER' }),
  property: z
    .array(z.string())
    .default([])
    .describe('A column to take as a measured property')
    .meta({ placeholder: 'HEADER' }),
  log: z
    .array(z.string())
    .default([])
    .describe('A column to keep as another log beside the geology')
    .meta({ placeholder: 'HEADER' }),
  sheet: z.array(z.string()).default([]).describe('Read only this sheet or AGS group').meta({ placeholder: 'NAME' }),
  prj: inputFile.optional().describe('A .prj file that gives the CRS of the files'),
  ...readingInput.shape,
  use: useInput.optional().describe('What the GIS files are to serve as').meta({ title: 'Use GIS files as' }),
  stratum: stratumInput,
  dryRun: z.boolean().default(false).describe('Show what would change, and change nothing'),
})

const column = z.int().min(0)

/** The app also sends the user's corrections, by the number of the table. Null passes a table over. */
export const reviewedInput = z.strictObject({
  ...importInput.shape,
  corrections: z
    .array(
      z.strictObject({
        table: column,
        kind: z.enum(KINDS).nullable(),
        columns: z.partialRecord(z.enum(FIELDS), column).optional(),
        properties: z.array(column).optional(),
        logs: z.array(column).optional(),
      }),
    )
    .default([]),
})
