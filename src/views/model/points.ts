// Answers at the points of a table, one row for each, in order.
import { stageOf } from '../../common/progress.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import { NO_DATA, type RockClass } from '../../layers/voxels.ts'
import { levelsAt, type Places, type UnitLevels } from '../../model/answers/levels.ts'
import { mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import { widened } from '../../model/answers/measures.ts'
import type { FittedModel } from '../../model/method.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { fitModel } from '../../model/model.ts'
import { placePicks, stratumUnder } from '../../model/picks.ts'
import type { QueryPoints } from '../../model/predictor.ts'
import { predictAll } from '../../model/tasks.ts'
import { findModelRun, readModel, type ModelRun } from '../../project/model-runs.ts'
import type { ViewContext } from '../layers/source.ts'
import { readModelInputs, readSoundPicks } from './inputs.ts'
import { findUnit, marginOf, unitNamed } from './units.ts'

export interface PointAnswers {
  table: FeatureLayer
  summary: { run: number; outOfDate: boolean; points: number; extrapolated: number }
}

/** A blank label means "above the ground", so a class that the logs never gave this label says so in words. */
const NOT_LOGGED = '(not logged)'

function real(name: string, values: ArrayLike<number>, decimals?: number): Column {
  return {
    name,
    type: 'real',
    values: Float64Array.from(values, (value) =>
      decimals ? Math.round(value * 10 ** decimals) / 10 ** decimals : value,
    ),
  }
}

function answers(
  { id, outOfDate }: ModelRun,
  before: Column[],
  flags: ArrayLike<number>,
  after: Column[],
): PointAnswers {
  const extrapolated = Float64Array.from(flags)
  return {
    table: {
      kind: 'features',
      count: flags.length,
      columns: [...before, { name: 'extrapolated', type: 'integer', values: extrapolated }, ...after],
    },
    summary: { run: id, outOfDate, points: flags.length, extrapolated: extrapolated.filter(Boolean).length },
  }
}

export function predictionsAt(
  points: QueryPoints,
  run: number | undefined,
  { project, pool, progress }: ViewContext,
): PointAnswers & { aboveGround: number } {
  const found = findModelRun(project, run)
  const model = readModel(project, found.id)
  const { classes, probability, entropy, extrapolated } = predictAll(model, points, {
    pool,
    progress: stageOf(progress, 0, 0.9, 'Predicting'),
  })
  const labels = (name: keyof RockClass): Column => {
    const missing = model.classes.some((rock) => rock[name] !== null) ? NOT_LOGGED : null
    return {
      name,
      type: 'text',
      values: Array.from(classes, (rock) => (rock === NO_DATA ? null : (model.classes[rock - 1][name] ?? missing))),
    }
  }
  const inGround = (name: string, values: Float32Array): Column =>
    real(
      name,
      Array.from(values, (value, at) => (classes[at] === NO_DATA ? NaN : value)),
      4,
    )
  const columns = [
    labels('stratum'),
    labels('lithology'),
    inGround('probability', probability),
    inGround('entropy', entropy),
  ]
  const places = (['x', 'y', 'z'] as const).map((axis) => real(axis, points[axis]))
  return {
    ...answers(found, columns, extrapolated, places),
    aboveGround: classes.filter((rock) => rock === NO_DATA).length,
  }
}

/** A horizon that lies among the logged strata is in no model of them, so it is kriged alone. */
function markerModel(
  horizon: string,
  { settings }: ModelRun,
  { project, pool }: ViewContext,
): { model: FittedModel; unit: MapUnit } | undefined {
  const own = readSoundPicks(project).filter((pick) => pick.horizon === horizon)
  if (own.length === 0 || !givesSurfaces(settings)) return undefined
  const inputs = project.read(() => readModelInputs(project))
  const holes = inputs.holes.map((hole) => ({ ...hole, intervals: [] }))
  const model = fitModel({ ...inputs, holes, order: [], picks: placePicks(own, holes).picks }, settings, pool)
  return { model, unit: mainUnits(model.classes).find(({ name }) => name === stratumUnder(horizon)) as MapUnit }
}

export function unitLevelsAt(
  places: Places,
  { of, run, level }: { of: string; run?: number; level?: number },
  context: ViewContext,
): PointAnswers {
  const { project } = context
  const found = findModelRun(project, run)
  const marker = unitNamed(project, found.summary.classes, of) ? undefined : markerModel(of, found, context)
  const { model, unit } = marker ?? {
    model: readModel(project, found.id),
    unit: findUnit(project, found.summary.classes, of),
  }
  const margin = marginOf(project, found, 'top', unit)
  const rows = levelsAt(model, unit, places, level ?? NaN, context).map((row) => ({
    ...row,
    top: widened('top', row.top, margin),
  }))
  const column = (name: string, valueOf: (row: UnitLevels) => number): Column => real(name, rows.map(valueOf), 2)
  const columns = [
    column('top', ({ top }) => top[1]),
    column('top_low', ({ top }) => top[0]),
    column('top_high', ({ top }) => top[2]),
    column('base', ({ base }) => base[1]),
    column('thickness', ({ thickness }) => thickness[1]),
    column('present', ({ present }) => present),
  ]
  const ranges = (['base', 'thickness'] as const).flatMap((name) => [
    column(`${name}_low`, (row) => row[name][0]),
    column(`${name}_high`, (row) => row[name][2]),
  ])
  const more = [
    ...(margin === 0 ? ranges : []),
    ...(level === undefined ? [] : [column('above_level', ({ above }) => above)]),
  ]
  return answers(
    found,
    columns,
    rows.map(({ extrapolated }) => Number(extrapolated)),
    [...more, real('x', places.x), real('y', places.y)],
  )
}
