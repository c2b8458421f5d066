// Makes a model run, and adds its analysis.
import { note, UserError, type Note } from '../../common/notes.ts'
import { stageOf } from '../../common/progress.ts'
import { analyseModel } from '../../model/analysis/analyse.ts'
import { startValidation } from '../../model/analysis/validate.ts'
import { buildModel } from '../../model/build.ts'
import type { ModelSettings } from '../../model/inputs.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { isLabelled } from '../../model/samples.ts'
import { assertLogged } from '../../model/setting.ts'
import { givesStrata } from '../../model/surfaces/setting.ts'
import {
  findModelRun,
  readModel,
  readVoxels,
  tilePart,
  saveModelRun,
  type ModelRun,
  type ModelSummary,
} from '../../project/model-runs.ts'
import { digestOf, savePart, saveSummary } from '../../project/runs.ts'
import { readUnits } from '../../project/site.ts'
import type { ViewContext } from '../layers/source.ts'
import { storedPart } from './findings.ts'
import { describeValidation, headlineScores } from './headline.ts'
import { MODEL_TABLES, readModelInputs } from './inputs.ts'
import { notesOn } from './notes.ts'
import { NO_INTERPRETATION } from '../../model/interpretation.ts'

export interface BuiltRun extends ModelSummary {
  run: number
  method: ModelSettings['method']
  seconds: number
  /** What the user should know of the result. */
  notes: Note[]
}

export function buildRun(
  given: Omit<ModelRun['settings'], 'method'> & Partial<ModelSettings>,
  { project, pool, progress }: ViewContext,
): BuiltRun {
  const started = performance.now()
  const isFactual = given.interpretation === false
  const { inputs, digest } = project.read(() => ({
    inputs: { ...readModelInputs(project), ...(isFactual && { interpretation: NO_INTERPRETATION }) },
    digest: digestOf(
      project,
      MODEL_TABLES.filter((table) => !isFactual || table !== 'interpretation'),
    ),
  }))
  const settings = { ...given, method: given.method ?? (givesStrata(inputs) ? 'surfaces' : 'neighbours') }
  assertLogged(inputs)
  const validate = settings.validate ? startValidation(inputs, settings, pool) : undefined
  const parts: [string, unknown][] = []
  const building = { pool, progress: stageOf(progress, 0, validate ? 0.8 : 1) }
  const { model, ...cells } = buildModel(inputs, settings, (index, tile) => parts.push(tilePart(index, tile)), building)
  const notes = notesOn(project, inputs, model, cells.grid)
  const tested = validate?.(stageOf(progress, 0.8, 1))
  const { verticalUnit } = readUnits(project)
  if (tested) notes.unshift(note('validated', describeValidation(tested.validation, verticalUnit)))
  const picked = new Set(givesSurfaces(settings) ? inputs.picks.map(({ holeId }) => holeId) : [])
  const holes = inputs.holes.filter(({ id, intervals }) => picked.has(id) || intervals.some(isLabelled)).length
  const scores = tested?.validation ? headlineScores(tested.validation, verticalUnit) : []
  const summary: ModelSummary = { ...cells, classes: model.classes, holes, scores }
  const run = saveModelRun(project, { settings, digest, summary }, model, [...parts, ...Object.entries(tested ?? {})])
  return { run, method: settings.method, ...summary, notes, seconds: (performance.now() - started) / 1000 }
}

export function analyseRun(run: number, { project, pool, progress }: ViewContext): void {
  const { settings, summary, inputs } = project.read(() => {
    const found = findModelRun(project, run)
    if (!found.outOfDate) return { ...found, inputs: readModelInputs(project) }
    throw new UserError(
      'out-of-date',
      `The data has changed since run ${run}, so its scores would be another model's.`,
      { fixes: [{ command: 'model' }] },
    )
  })
  const known = storedPart(project, run, 'validation')
  const tested = known ? undefined : startValidation(inputs, settings, pool)(stageOf(progress, 0, 0.5))
  const built = { model: readModel(project, run), voxels: readVoxels(project, run) }
  const analysis = analyseModel(inputs, settings, built, { pool, progress: stageOf(progress, known ? 0 : 0.5, 1) })
  project.write(() => {
    for (const [name, part] of Object.entries({ ...tested, analysis })) savePart(project, run, name, part)
    if (tested?.validation)
      saveSummary(project, run, {
        ...summary,
        scores: headlineScores(tested.validation, readUnits(project).verticalUnit),
      })
  })
}
