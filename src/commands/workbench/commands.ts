import { z } from 'zod'
import { noInput, query } from '../command.ts'
import { layerCommands } from '../layers/commands.ts'

export const workbenchCommands = {
  overview: query(noInput, async () => (await import('../../project/overview.ts')).readOverview),
  revisions: query(noInput, async () => {
    const { readRevisions } = await import('../../project/reads.ts')
    return ({ db }) => readRevisions(db)
  }),
  'find-holes': query(
    z.strictObject({ text: z.string() }),
    async () => (await import('../../project/overview.ts')).findHoles,
  ),
  /** As `layer`, for one that is cut from the model's cells. */
  'cell-layer': { ...layerCommands.layer, cells: true },
  'view-state': query(noInput, async () => (await import('../../project/view-state.ts')).readViewState),
  'keep-view-state': query(
    z.strictObject({ changes: z.record(z.string(), z.unknown()) }),
    async () => {
      const { keepViewState } = await import('../../project/view-state.ts')
      return (project, { changes }) => keepViewState(project, changes)
    },
    { access: 'write' },
  ),
}
