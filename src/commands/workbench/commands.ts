import { z } from 'zod'
import { command, noInput, query } from '../command.ts'
import { layerCommands } from '../layers/commands.ts'

export const workbenchCommands = {
  overview: command({
    access: 'read',
    input: noInput,
    load: async () => (await import('./handlers.ts')).overview,
  }),
  revisions: query(noInput, async () => {
    const { readRevisions } = await import('../../project/reads.ts')
    return ({ db }) => readRevisions(db)
  }),
  'find-holes': command({
    access: 'read',
    input: z.strictObject({ text: z.string() }),
    load: async () => (await import('./handlers.ts')).holeSearch,
  }),
  /** As `layer`, for one that is cut from the model's cells. */
  'cell-layer': { ...layerCommands.layer, cells: true },
  'view-state': command({
    access: 'read',
    input: noInput,
    load: async () => (await import('./handlers.ts')).viewState,
  }),
  'keep-view-state': command({
    access: 'write',
    input: z.strictObject({ changes: z.record(z.string(), z.unknown()) }),
    load: async () => (await import('./handlers.ts')).viewStateKeeper,
  }),
}
