// The tables that say where the model and the logs part company.
import type { Interval } from '../../boreholes/records.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { Column, FeatureLayer } from '../../layers/layer.ts'
import { pointShapes } from '../../layers/shapes.ts'
import { startMisfits, type Misfit } from '../../model/neighbours/misfits.ts'
import { readHoles } from '../../project/boreholes.ts'
import { findConflicts, findThinBeds } from '../../model/doubtful-logs.ts'
import { Project } from '../../project/project.ts'
import { startEarly, answerOf, type SlowAnswer } from '../layers/slow-answers.ts'
import type { ViewContext } from '../layers/source.ts'
import type { LayerOptions } from '../layers/options.ts'
import { readModelInputs, MODEL_TABLES } from './inputs.ts'
import { findModelRun } from '../../project/model-runs.ts'

function rounded<Row>(name: string, rows: Row[], valueOf: (row: Row) => number): Column {
  return numberColumn(name, rows, (row) => Math.round(1000 * valueOf(row)) / 1000)
}

function loggedColumns(intervals: Interval[], stretches: Pick<Interval, 'from' | 'to'>[]): Column[] {
  return [
    textColumn('hole_id', intervals, ({ holeId }) => holeId),
    rounded('from', stretches, ({ from }) => from),
    rounded('to', stretches, ({ to }) => to),
    textColumn('stratum', intervals, ({ stratum }) => stratum),
    textColumn('lithology', intervals, ({ lithology }) => lithology),
  ]
}

export function conflicts(_options: LayerOptions, { project }: ViewContext): FeatureLayer {
  const rows = findConflicts(project.read(() => readModelInputs(project)))
  const columns = [
    ...loggedColumns(
      rows.map(({ first }) => first),
      rows,
    ),
    textColumn('other_hole_id', rows, ({ second }) => second.holeId),
    textColumn('other_stratum', rows, ({ second }) => second.stratum),
    textColumn('other_lithology', rows, ({ second }) => second.lithology),
  ]
  return { kind: 'features', count: rows.length, columns }
}

export function thinIntervals({ run }: LayerOptions, { project }: ViewContext): FeatureLayer {
  const rows = findThinBeds(readHoles(project), findModelRun(project, run).summary.grid)
  const columns = [...loggedColumns(rows, rows), rounded('length', rows, ({ from, to }) => to - from)]
  return { kind: 'features', count: rows.length, columns }
}

function misfitsOf(project: Project): SlowAnswer<Misfit[]> {
  return {
    name: 'misfits',
    tables: MODEL_TABLES,
    start: (pool) =>
      startMisfits(
        project.read(() => readModelInputs(project)),
        pool,
      ),
  }
}

export function startWorstHoles(context: ViewContext): void {
  startEarly(misfitsOf(context.project), context)
}

export function worstHoles(_options: LayerOptions, context: ViewContext): FeatureLayer {
  const holes = readHoles(context.project)
  const rows = answerOf(misfitsOf(context.project), context).map((misfit) => ({ ...misfit, hole: holes[misfit.hole] }))
  return {
    kind: 'features',
    count: rows.length,
    columns: [
      textColumn('hole_id', rows, ({ hole }) => hole.id),
      rounded('agreement', rows, ({ agreement }) => agreement),
      rounded('wrong_length', rows, ({ wrongLength }) => wrongLength),
      textColumn('logged', rows, ({ logged }) => logged),
      textColumn('expected', rows, ({ expected }) => expected),
      rounded('nearest_hole_distance', rows, ({ nearestDistance }) => nearestDistance),
    ],
    shapes: pointShapes(rows.map(({ hole }) => hole.path.collar)),
    style: {
      colouring: {
        kind: 'ramp',
        column: 'agreement',
        range: [0, 1],
        stops: ['#b2182b', '#f4a582', '#f7f7f7', '#4393c3'],
      },
      outline: '#333333',
      size: 10,
    },
  }
}
