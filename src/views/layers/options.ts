import { z } from 'zod'
import { WATER_STATISTICS } from '../../boreholes/records.ts'

export const MOST_CLUSTERS = 8

export const thresholdInput = z.number().min(0.01).max(0.99)

const pair = z.tuple([z.number(), z.number()])
const rising = pair.refine(([first, second]) => first < second, 'The first number must be less than the second')

const ESTIMATES = ['best', 'low', 'high', 'range'] as const

/** What narrows a layer down. Each source reads the options that concern it. */
export const layerOptions = z.strictObject({
  run: z.int().positive().optional().describe('The run to take results from (default: the one in use)'),
  horizon: z.string().optional().describe('One horizon (default: all)'),
  threshold: thresholdInput
    .optional()
    .describe('The probability that counts as a fault, this once (default: the project’s)'),
  interval: z
    .number()
    .positive()
    .optional()
    .describe('For contours: the rise from one to the next (default: a round one)'),
  clusters: z.int().min(2).max(MOST_CLUSTERS).optional().describe('For k-means: how many clusters (default: 3)'),
  vectors: z.enum(['normal', 'dip']).optional().describe('For k-means: the vectors to cluster (default: dip)'),
  of: z.string().optional().describe('The stratum, lithology or group to map'),
  estimate: z
    .enum(ESTIMATES)
    .optional()
    .describe('For maps, solids and virtual logs: the best estimate, an end of its 90% range, or the width of that'),
  against: z
    .int()
    .positive()
    .optional()
    .describe('For difference: the run to compare with (default: that from the facts alone, or the last)'),
  quantity: z.enum(['top', 'base', 'thickness']).optional().describe('What a difference is of (default: top)'),
  spacing: z
    .number()
    .positive()
    .optional()
    .describe(
      'The cell size of a map from the model, or the distance between virtual logs or chainages (default: to suit)',
    ),
  depths: rising.optional().describe('For probability: the depths to look between').meta({ placeholder: 'FROM,TO' }),
  show: z.enum(['class', 'stratum', 'entropy', 'probability']).optional().describe('What a slice shows'),
  level: z.number().optional().describe('The elevation of a slice, or for chance-above'),
  depth: z.number().min(0).optional().describe('The depth of a slice, a virtual borehole or the holes to drill next'),
  extrapolated: z.boolean().optional().describe('Let a slice or a map show extrapolated ground too'),
  at: pair.optional().describe('Where the virtual borehole stands').meta({ placeholder: 'X,Y' }),
  polygon: z
    .array(z.number())
    .refine(({ length }) => length >= 6 && length % 2 === 0, 'Give an easting and a northing for three corners or more')
    .optional()
    .describe('The corners of the area to measure volumes in (default: the whole model)')
    .meta({ placeholder: 'X,Y,X,Y,…' }),
  within: z.string().optional().describe('An imported layer of polygons to measure volumes in'),
  levels: rising
    .optional()
    .describe('The elevations to measure volumes between (default: all)')
    .meta({ placeholder: 'LOW,HIGH' }),
  batter: z
    .number()
    .min(0)
    .max(20)
    .optional()
    .describe('The sides slope out from the polygon at the lower level, this far across for one up'),
  works: z.string().optional().describe('The works to measure, as "works" lists them'),
  tolerance: z.number().min(0.01).optional().meta({
    description: 'How closely solids follow the surfaces (default: the finest that keeps them small)',
    unit: 'vertical',
  }),
  holes: z.int().min(1).max(500).optional().describe('How many holes to suggest (default: 10)'),
  table: z.string().optional().describe('One of the tables of "validate", by the name that it prints'),
  water: z.enum(WATER_STATISTICS).optional().describe('Which reading of each piezometer (default: the highest)'),
  name: z.string().optional().describe('One imported layer or AGS group'),
})
export type LayerOptions = z.output<typeof layerOptions>

export const layerRequest = z.strictObject({
  layer: z.string().describe('A name that "layers" lists'),
  ...layerOptions.shape,
})
export type LayerRequest = z.output<typeof layerRequest>
