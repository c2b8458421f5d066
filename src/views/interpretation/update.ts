import { UserError } from '../../common/notes.ts'
import { findModelRun, listModelRuns } from '../../project/model-runs.ts'
import { chooseRun, deleteRun, findRun, hasPart, readPart, savePart, saveSummary } from '../../project/runs.ts'
import type { ViewContext } from '../layers/source.ts'
import { buildRun } from '../model/build.ts'

/** The scores come from the facts alone, so they outlast any change of interpretation. */
const SCORE_PARTS = ['validation', 'forecasts']

/**
 * Builds the model in use again, after a change to the interpretation alone. The new run takes the place of the last
 * such update, and the run that the user built stays, to be compared with.
 */
export function updateModel(context: ViewContext): { run: number } {
  const { project } = context
  const earlier = findModelRun(project)
  if (!earlier.outOfDate) return { run: earlier.id }
  if (String(earlier.changed) !== 'interpretation') {
    throw new UserError('out-of-date', `More than the interpretation has changed since run ${earlier.id}.`, {
      fixes: [{ command: 'model' }],
    })
  }
  const { updates = earlier.id } = earlier.settings
  const original = listModelRuns(project).find(({ id }) => id === updates)
  const run =
    original?.outOfDate === false ? updates : buildRun({ ...earlier.settings, validate: false, updates }, context).run
  project.write(() => {
    if (run !== updates) {
      for (const part of SCORE_PARTS.filter((name) => hasPart(project, earlier.id, name)))
        savePart(project, run, part, readPart(project, earlier.id, part))
      saveSummary(project, run, {
        ...findRun<unknown, object>(project, 'model', run).summary,
        scores: earlier.summary.scores,
      })
    }
    chooseRun(project, run)
    if (earlier.id !== updates && earlier.name === null) deleteRun(project, earlier.id)
  })
  return { run }
}
