// What a method of modelling must do. To add one, give it a folder, a line in model.ts, and its facts in methods.ts.
import type { Progress } from '../common/progress.ts'
import type { Grid3 } from '../geometry/grid.ts'
import type { TileExtent } from '../layers/voxels.ts'
import type { ThreadPool } from '../parallel/thread-pool.ts'
import type { StratumGeometry } from './beds.ts'
import type { ClassTable } from './classes.ts'
import type { Classifier, ColumnBuffer } from './column-buffer.ts'
import type { PointColumn } from './column.ts'
import { fitCoverage, type Coverage } from './coverage.ts'
import type { ModelInputs, ModelSettings } from './inputs.ts'
import { givesSurfaces } from './methods.ts'
import { fitProperties, interpolator, type Interpolator, type PropertyField } from './properties.ts'
import type { Setting } from './setting.ts'

/** Plain data, which can be sent to threads. A `Predictor` evaluates it. */
export interface FittedModel<Stages = unknown>
  extends
    ClassTable,
    Pick<ModelInputs, 'step' | 'verticalScale' | 'boundary'>,
    Pick<Setting, 'order' | 'faults' | 'ground'> {
  coverage: Coverage
  /** Those that the second stage sees. */
  properties: PropertyField[]
  stages: Stages & { method: ModelSettings['method'] }
}

export interface Work {
  pool: ThreadPool
  progress: Progress
}

/** Classifies the columns of a tile of cells, which come in order. */
export interface TileClassifier {
  startTile?(extent: TileExtent): void
  classify(column: PointColumn, i: number, j: number): void
}

export interface ModelMethod<Stages = unknown> {
  fit(inputs: ModelInputs, settings: ModelSettings, work: Work): FittedModel<Stages>
  /** For a method that gives its strata as surfaces. The classifier must agree with it. */
  geometry?(model: FittedModel<Stages>): StratumGeometry
  /** Evaluates points down one column at a time. */
  classifier(model: FittedModel<Stages>, buffer: ColumnBuffer): Classifier
  /** A quicker way for a whole grid, if there is one. */
  tileClassifier?(model: FittedModel<Stages>, buffer: ColumnBuffer, grid: Grid3): TileClassifier | undefined
  /** The highest logged level on a spot, for a method that honours the logs. */
  topOfLogs?(stages: Stages): (x: number, y: number) => number
  /** The same stages, less what only tells lithologies apart. */
  withoutLithologies(stages: Stages): Stages
  /** What is stored must not depend on how today's code lays things out. */
  encode(model: FittedModel<Stages>): unknown
  /** Reads what `encode` gave for a run of this version. */
  decode(stored: FittedModel<never>, version: number): Stages
}

/** All of a model but its stages. */
export function commonParts(
  inputs: ModelInputs,
  setting: Setting,
  settings: ModelSettings,
): Omit<FittedModel, 'stages'> {
  const { step, verticalScale, boundary } = inputs
  const { table, order, faults, ground, segments } = setting
  const hasLithologies = table.classes.some(({ lithology }) => lithology !== null)
  const properties = settings.properties && hasLithologies ? fitProperties(inputs) : []
  return {
    ...table,
    step,
    verticalScale,
    boundary,
    order,
    faults,
    ground,
    coverage: fitCoverage(givesSurfaces(settings) ? inputs : { ...inputs, picks: [] }, segments),
    properties,
  }
}

export function propertyInterpolators({ properties, verticalScale }: Omit<FittedModel, 'stages'>): Interpolator[] {
  return properties.map((field) => interpolator(field, verticalScale))
}
