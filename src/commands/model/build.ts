import { stageOf } from '../../common/progress.ts'
import { counted, formatCount } from '../../common/text.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { tileCount } from '../../layers/voxels.ts'
import { digestOf, saveRun } from '../../project/runs.ts'
import { validateModel } from '../../model/analysis/validate.ts'
import { modelGrid } from '../../model/model-grid.ts'
import type { FittedModel } from '../../model/method.ts'
import { encodeModel, fitModel, MODEL_VERSION } from '../../model/model.ts'
import { isLabelled } from '../../model/samples.ts'
import { assertLogged } from '../../model/setting.ts'
import { fillTiles } from '../../model/tasks.ts'
import { describeValidation, headlineScores } from '../../views/model/headline.ts'
import type { Context, Handler } from '../command.ts'
import type { ModelRunSettings } from './commands.ts'
import { notesOn } from '../../views/model/notes.ts'
import { MODEL_TABLES, readModelInputs } from '../../views/model/inputs.ts'
import { tilePart, type ModelSummary } from '../../project/model-runs.ts'

interface Built extends ModelSummary {
  run: number
  seconds: number
  /** What the user should know of the result, in sentences. */
  notes: string[]
}

interface Cells extends Pick<ModelSummary, 'cells' | 'extrapolatedCells' | 'maxEntropy'> {
  parts: [string, unknown][]
}

function fillGrid(model: FittedModel, grid: Grid3, { pool, progress }: Pick<Context, 'pool' | 'progress'>): Cells {
  const all: Cells = { parts: [], cells: 0, extrapolatedCells: 0, maxEntropy: 0 }
  for (const { tile, cells, extrapolatedCells, maxEntropy } of pool.run(fillTiles, { model, grid }, tileCount(grid))) {
    all.parts.push(tilePart(all.parts.length, tile))
    all.cells += cells
    all.extrapolatedCells += extrapolatedCells
    all.maxEntropy = Math.max(all.maxEntropy, maxEntropy)
    progress(all.parts.length / tileCount(grid))
  }
  return all
}

export const build: Handler<ModelRunSettings, Built> = {
  run(settings, { project, pool, progress }) {
    const started = performance.now()
    const { inputs, digest } = project.read(() => ({
      inputs: readModelInputs(project),
      digest: digestOf(project, MODEL_TABLES),
    }))
    assertLogged(inputs)
    const grid = modelGrid(inputs, settings.cell)
    const built = stageOf(progress, 0, settings.validate ? 0.5 : 1)
    const model = fitModel(inputs, settings, pool, stageOf(built, 0, 0.3, 'Training'))
    const { parts, ...counts } = fillGrid(model, grid, { pool, progress: stageOf(built, 0.3, 1, 'Filling the grid') })
    const notes = notesOn(inputs, model, grid)
    const tested = settings.validate ? validateModel(inputs, settings, grid, pool, stageOf(progress, 0.5, 1)) : null
    if (tested) {
      parts.push(...Object.entries(tested))
      notes.unshift(describeValidation(tested.validation))
    }
    const holes = inputs.holes.filter(({ intervals }) => intervals.some(isLabelled)).length
    const scores = tested?.validation ? headlineScores(tested.validation) : []
    const summary: ModelSummary = { grid, classes: model.classes, holes, ...counts, scores }
    const run = saveRun(project, { kind: 'model', version: MODEL_VERSION, settings, digest, summary }, [
      ['model', encodeModel(model)],
      ...parts,
    ])
    return { run, ...summary, notes, seconds: (performance.now() - started) / 1000 }
  },
  describe: ({ run, holes, classes, grid, cells, extrapolatedCells, seconds, notes }) =>
    [
      `Run ${run}: ${counted(classes.length, 'class', 'classes')} from ${counted(holes, 'hole')}, in ${seconds.toFixed(1)} s.`,
      `${counted(cells, 'cell')} of ${grid.cell.join(' × ')}, of which ${formatCount(extrapolatedCells)} are extrapolated.`,
      ...notes,
    ].join('\n'),
}
