import { z } from 'zod'

export const MOST_CLUSTERS = 8

export const thresholdInput = z.number().min(0.01).max(0.99)

export const faultLayerOptions = {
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
  against: z.int().positive().optional().describe('For a comparison: the other run (default: the one before)'),
}
