import { z } from 'zod'
import { answerLayerOptions } from './model-options.ts'
import { faultLayerOptions } from './fault-options.ts'

/** What narrows a layer down. Each source reads the options that concern it. */
export const layerOptions = z.strictObject({
  run: z.int().positive().optional().describe('The run to take results from (default: the one in use)'),
  ...faultLayerOptions,
  ...answerLayerOptions,
  water: z
    .enum(['highest', 'median', 'latest', 'lowest'])
    .optional()
    .describe('Which reading of each piezometer (default: the highest)'),
  name: z.string().optional().describe('One imported layer or AGS group'),
})
export type LayerOptions = z.output<typeof layerOptions>

export const layerRequest = z.strictObject({
  layer: z.string().describe('A name that "layers" lists'),
  ...layerOptions.shape,
})
export type LayerRequest = z.output<typeof layerRequest>
