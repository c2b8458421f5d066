import { z } from 'zod'
import { REALISATIONS } from '../../model/beds.ts'
import { noInput, query, runInput } from '../command.ts'

export const realisationInput = z
  .int()
  .min(1)
  .max(REALISATIONS)
  .describe('Show this one of the equally likely models, in place of the best')

const share = z.number().min(0).max(1)
const index = z.int().min(0)
const cellIndices = z.tuple([index, index, index])
const point = z.tuple([z.number(), z.number()])
const groundSteps = z.int().min(2).max(512)

const facesRequest = z.strictObject({
  run: runInput,
  filter: z.strictObject({
    hiddenClasses: z.array(index),
    extrapolated: z.boolean(),
    entropy: z.tuple([share, share]),
    leastProbability: share,
    box: z.strictObject({ low: cellIndices, high: cellIndices }),
    cutOut: z.boolean(),
    apart: z.boolean(),
  }),
  cuts: z.strictObject({ lines: z.array(z.array(point)), level: index.optional() }).optional(),
  measure: z.enum(['entropy', 'probability']).optional(),
  property: z.string().optional(),
})
const surfacesRequest = facesRequest.pick({ run: true, cuts: true }).extend({
  filter: facesRequest.shape.filter.pick({ box: true, cutOut: true, extrapolated: true }),
  realisation: realisationInput.optional(),
})
const cellRequest = z.strictObject({ run: runInput.optional(), at: z.tuple([z.number(), z.number(), z.number()]) })
const wallsRequest = z.strictObject({ run: runInput, extrapolated: z.boolean().default(false) })
const groundRequest = z.strictObject({
  grid: z.strictObject({ origin: point, cell: point, size: z.tuple([groundSteps, groundSteps]) }),
})

const view = (): Promise<typeof import('../../views/sections/scene.ts')> => import('../../views/sections/scene.ts')
const cells = { cells: true }

export const sceneCommands = {
  scene: query(noInput, async () => (await view()).readScene, cells),
  'model-choices': query(noInput, async () => (await view()).readModelChoices, cells),
  'model-faces': query(facesRequest, async () => (await view()).readFaces, cells),
  'model-surfaces': query(surfacesRequest, async () => (await view()).readSurfaces, cells),
  'model-cell': query(cellRequest, async () => (await view()).readCell, cells),
  'fault-walls': query(wallsRequest, async () => (await view()).readFaultWalls, cells),
  'ground-levels': query(groundRequest, async () => (await view()).readGroundLevels, cells),
}
