import { stageOf, type Progress } from '../../common/progress.ts'
import { counted, formatCount } from '../../common/text.ts'
import { writeCsv } from '../../formats/csv.ts'
import { readPointTable } from '../../formats/tables/points.ts'
import type { Column } from '../../layers/layer.ts'
import { NO_DATA, type RockClass } from '../../layers/voxels.ts'
import { indices } from '../../learn/folds.ts'
import type { ThreadPool } from '../../parallel/thread-pool.ts'
import { sharedCopy } from '../../parallel/shared.ts'
import type { FittedModel } from '../../model/method.ts'
import type { QueryPoints } from '../../model/predictor.ts'
import { predictPoints, type PointPredictions } from '../../model/tasks.ts'
import { staleNote } from '../../views/model/headline.ts'
import type { Handler } from '../command.ts'
import type { PredictInput } from './commands.ts'
import { findModelRun, readModel } from '../../project/model-runs.ts'

interface Predicted {
  run: number
  outOfDate: boolean
  points: number
  aboveGround: number
  extrapolated: number
}

/** A blank label means "above the ground", so a class that the logs never gave this label says so in words. */
const NOT_LOGGED = '(not logged)'

const POINTS_A_PART = 2000

/** Cuts points that are sorted by column into parts, between columns unless one is very long. */
function cutsOf({ x, y }: QueryPoints): number[] {
  const cuts = [0]
  for (let point = 1; point < x.length; point++) {
    const isNewColumn = x[point] !== x[point - 1] || y[point] !== y[point - 1]
    if (point - cuts[cuts.length - 1] >= POINTS_A_PART * (isNewColumn ? 1 : 2)) cuts.push(point)
  }
  return [...cuts, x.length]
}

function predictAll(
  model: FittedModel,
  { x, y, z, ground }: QueryPoints,
  pool: ThreadPool,
  progress: Progress,
): PointPredictions {
  // The points of a column are put in stratigraphic order together, and share their nearest holes.
  const order = indices(x.length).sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b])
  const sorted = (values: Float64Array): Float64Array =>
    sharedCopy(
      Float64Array,
      values.map((_, at) => values[order[at]]),
    )
  const points = { x: sorted(x), y: sorted(y), z: sorted(z), ground: ground && sorted(ground) }
  const cuts = cutsOf(points)
  const all: PointPredictions = {
    classes: new Uint16Array(x.length),
    probability: new Float32Array(x.length),
    entropy: new Float32Array(x.length),
    extrapolated: new Uint8Array(x.length),
  }
  let done = 0
  for (const part of pool.run(predictPoints, { model, points, cuts }, cuts.length - 1)) {
    for (const name of ['classes', 'probability', 'entropy', 'extrapolated'] as const) {
      part[name].forEach((value, at) => (all[name][order[done + at]] = value))
    }
    progress((done += part.classes.length) / x.length)
  }
  return all
}

function verdictColumns(
  rocks: RockClass[],
  { classes, probability, entropy, extrapolated }: PointPredictions,
): Column[] {
  const labels = (name: keyof RockClass): Column => {
    const missing = rocks.some((rock) => rock[name] !== null) ? NOT_LOGGED : null
    const values = Array.from(classes, (rock) => (rock === NO_DATA ? null : (rocks[rock - 1][name] ?? missing)))
    return { name, type: 'text', values }
  }
  const rounded = (values: Float32Array): Float64Array =>
    Float64Array.from(values, (value, at) => (classes[at] === NO_DATA ? NaN : Math.round(value * 1e4) / 1e4))
  return [
    labels('stratum'),
    labels('lithology'),
    { name: 'probability', type: 'real', values: rounded(probability) },
    { name: 'entropy', type: 'real', values: rounded(entropy) },
    { name: 'extrapolated', type: 'integer', values: Float64Array.from(extrapolated) },
  ]
}

export const predict: Handler<PredictInput, Predicted> = {
  async run({ points: file, file: name, run, encoding, decimal }, { project, pool, progress, deliver }) {
    const { id, outOfDate } = findModelRun(project, run)
    const model = readModel(project, id)
    const points = await readPointTable(file, { encoding, decimal })
    const verdicts = predictAll(model, points, pool, stageOf(progress, 0, 0.9, 'Predicting'))
    const places = (['x', 'y', 'z'] as const).map((axis): Column => ({
      name: axis,
      type: 'real',
      values: points[axis],
    }))
    const columns = [...verdictColumns(model.classes, verdicts), ...places]
    const count = points.x.length
    deliver([
      {
        name,
        content: writeCsv({ kind: 'features', count, columns }, { progress: stageOf(progress, 0.9, 1, 'Writing') }),
      },
    ])
    return {
      run: id,
      outOfDate,
      points: count,
      aboveGround: verdicts.classes.filter((rock) => rock === NO_DATA).length,
      extrapolated: verdicts.extrapolated.filter(Boolean).length,
    }
  },
  describe: ({ run, outOfDate, points, aboveGround, extrapolated }) =>
    `${counted(points, 'point')} from run ${run}: ${formatCount(extrapolated)} extrapolated, ` +
    `${formatCount(aboveGround)} above the ground.` +
    staleNote({ run, outOfDate }),
}
