import { stageOf } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import { hasPart, savePart } from '../../project/runs.ts'
import { analyseModel } from '../../model/analysis/analyse.ts'
import { validateModel } from '../../model/analysis/validate.ts'
import type { Context, Handler } from '../command.ts'
import { readModelInputs } from '../../views/model/inputs.ts'
import { findModelRun, readModel, readVoxels } from '../../project/model-runs.ts'
import { tableText, type Figure } from '../../views/model/figures/figure.ts'
import { topicsOf, type Findings } from '../../views/model/figures/topics.ts'
import { findFigure, readFindings, storedPart } from '../../views/model/findings.ts'
import { describeValidation, staleNote } from '../../views/model/headline.ts'

/** The terminal gets these, and the names of the rest. */
const PRINTED = [
  'accuracy',
  'stratum-scores',
  'lithology-scores',
  'contact-error',
  'classifiers',
  'properties',
  'stages',
]

function analyse(run: number, { project, pool, progress }: Context): void {
  const { settings, summary, inputs } = project.read(() => {
    const found = findModelRun(project, run)
    if (!found.outOfDate) return { ...found, inputs: readModelInputs(project) }
    throw new UserError(
      `The data has changed since run ${run}, so its scores would be another model's. Run "model" again.`,
    )
  })
  const known = storedPart(project, run, 'validation')
  const tested = known ? {} : validateModel(inputs, settings, summary.grid, pool, stageOf(progress, 0, 0.5))
  const built = { model: readModel(project, run), voxels: readVoxels(project, run) }
  const analysis = analyseModel(inputs, settings, built, { pool, progress: stageOf(progress, known ? 0 : 0.5, 1) })
  project.write(() => {
    for (const [name, part] of Object.entries({ ...tested, analysis })) savePart(project, run, name, part)
  })
}

function figureText(figure: Figure): string {
  return `${figure.title} [${figure.name}]\n${figure.note}\n${tableText(figure)}`
}

export const validate: Handler<{ run?: number; table?: string }, Findings & { table?: string }> = {
  run({ run, table }, context) {
    const { id } = findModelRun(context.project, run)
    if (!hasPart(context.project, id, 'analysis')) analyse(id, context)
    const found = readFindings(context.project, { run: id })
    return { ...found, table: table === undefined ? undefined : findFigure(found, table).name }
  },
  describe(found) {
    if (found.table !== undefined) return figureText(findFigure(found, found.table)) + staleNote(found)
    const all = topicsOf(found).flatMap(({ figures }) => figures)
    const others = all.map(({ name }) => name).filter((name) => !PRINTED.includes(name))
    return [
      `Run ${found.run}. ${describeValidation(found.validation)}${staleNote(found)}`,
      ...all.filter(({ name }) => PRINTED.includes(name)).map(figureText),
      `More, with --table NAME: ${others.join(', ')}.`,
    ].join('\n\n')
  },
}
