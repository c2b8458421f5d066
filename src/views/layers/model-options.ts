import { z } from 'zod'

const pair = z.tuple([z.number(), z.number()])
const rising = pair.refine(([first, second]) => first < second, 'The first number must be less than the second')

const ESTIMATES = ['best', 'low', 'high', 'range'] as const

export const answerLayerOptions = {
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
}
