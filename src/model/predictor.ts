import { noProgress, type Progress } from '../common/progress.ts'
import type { Points } from '../geometry/points.ts'
import { countBelow, type PointColumn } from './column.ts'
import { coverageFloor } from './coverage.ts'
import { groundSurface } from './ground.ts'
import type { FittedModel } from './method.ts'
import { methodOf } from './model.ts'
import { ColumnBuffer, type Classifier } from './column-buffer.ts'

/** Above the ground, the class is `NO_DATA` and all else is 0. */
export interface Prediction {
  /** The probability of each of the model's classes, at `point * classes + class`. */
  joint: Float32Array
  /** One more than the index of the predicted class. */
  classes: Uint16Array
  /** That both labels of the predicted class are right. */
  probability: Float32Array
  /** Joint entropy, in bits. */
  entropy: Float32Array
  extrapolated: Uint8Array
}

/** `ground` is NaN where the model's own ground level is to be used. */
export type QueryPoints = Points & { ground?: Float64Array }

/** A point this close above the ground is on it. */
const ROUNDING = 1e-6

/** Evaluates a model anywhere. Making one takes a while, so keep it for many calls. */
export class Predictor {
  readonly ground: (x: number, y: number) => number
  readonly model: FittedModel
  readonly #floor: (x: number, y: number) => number
  /** A logged point is in the ground, even where the terrain or a twin's collar is lower. */
  readonly #logTop: (x: number, y: number) => number
  #workspace: { buffer: ColumnBuffer; classify: Classifier } | undefined

  constructor(model: FittedModel) {
    this.model = model
    this.ground = groundSurface(model.ground)
    this.#floor = coverageFloor(model.coverage)
    this.#logTop = methodOf(model).topOfLogs?.(model.stages) ?? (() => -Infinity)
  }

  /** `levels` ascend. */
  column(x: number, y: number, levels: ArrayLike<number>, ground?: number): Prediction {
    const prediction = this.#emptyPrediction(levels.length)
    this.#predictInto(
      prediction,
      {
        x,
        y,
        ground: ground ?? this.ground(x, y),
        isGroundGiven: ground !== undefined,
        levels: new Float64Array(levels),
      },
      (row) => row,
    )
    return prediction
  }

  points({ x, y, z, ground }: QueryPoints, progress: Progress = noProgress): Prediction {
    const prediction = this.#emptyPrediction(x.length)
    let done = 0
    for (const points of Map.groupBy(x.keys(), (point) => `${x[point]} ${y[point]} ${ground?.[point]}`).values()) {
      const [first] = points.sort((a, b) => z[a] - z[b])
      const given = ground?.[first] ?? NaN
      const level = Number.isNaN(given)
        ? Math.max(this.ground(x[first], y[first]), this.#logTop(x[first], y[first]))
        : given
      const levels = Float64Array.from(points, (point) => z[point])
      this.#predictInto(
        prediction,
        { x: x[first], y: y[first], ground: level, isGroundGiven: !Number.isNaN(given), levels },
        (row) => points[row],
      )
      progress((done += points.length) / x.length)
    }
    return prediction
  }

  #emptyPrediction(count: number): Prediction {
    return {
      joint: new Float32Array(count * this.model.classes.length),
      classes: new Uint16Array(count),
      probability: new Float32Array(count),
      entropy: new Float32Array(count),
      extrapolated: new Uint8Array(count),
    }
  }

  #classify(column: PointColumn): ColumnBuffer {
    if (!this.#workspace || this.#workspace.buffer.capacity < column.levels.length) {
      const buffer = new ColumnBuffer(this.model, Math.max(128, 1.5 * column.levels.length))
      this.#workspace = { buffer, classify: methodOf(this.model).classifier(this.model, buffer) }
    }
    this.#workspace.classify(column)
    return this.#workspace.buffer
  }

  #predictInto(prediction: Prediction, column: PointColumn, pointOf: (row: number) => number): void {
    const levels = column.levels.subarray(0, countBelow(column.levels, column.ground + ROUNDING))
    if (levels.length === 0) return
    const buffer = this.#classify({ ...column, levels })
    const floor = this.#floor(column.x, column.y)
    const classes = this.model.classes.length
    for (let row = 0; row < levels.length; row++) {
      const point = pointOf(row)
      for (let rock = 0; rock < classes; rock++) {
        prediction.joint[point * classes + rock] = buffer.joint[rock * buffer.capacity + row]
      }
      prediction.classes[point] = buffer.best[row] + 1
      prediction.probability[point] = buffer.probabilityAt(row)
      prediction.entropy[point] = buffer.entropy[row]
      prediction.extrapolated[point] = Number(levels[row] < floor - ROUNDING)
    }
  }
}
