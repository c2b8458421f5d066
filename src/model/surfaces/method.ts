// Smooth surfaces give the stratum, and the forests of `neighbours` the lithology within it.
import { pairs } from 'd3-array'
import type { Hole } from '../../boreholes/holes.ts'
import { positionAt } from '../../boreholes/path.ts'
import { depthAtLevel } from '../../boreholes/tops.ts'
import { clamp } from '../../common/clamp.ts'
import { stageOf } from '../../common/progress.ts'
import { remembered } from '../../common/remembered.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { classTable, unitCount } from '../classes.ts'
import { ColumnBuffer, type Classifier } from '../column-buffer.ts'
import type { ModelInputs } from '../inputs.ts'
import { commonParts, propertyInterpolators, type FittedModel, type ModelMethod } from '../method.ts'
import { gatherEvidence } from '../neighbours/evidence.ts'
import { Features } from '../neighbours/features.ts'
import { fitNeighbours, type NeighbourStages } from '../neighbours/fit.ts'
import { LogHonourer } from '../neighbours/honour.ts'
import { neighbours } from '../neighbours/method.ts'
import { secondStage } from '../neighbours/second-stage.ts'
import { loggedSegments } from '../segments.ts'
import type { Body } from './bodies.ts'
import { surfaceSetting } from './setting.ts'
import { fitSurfaces } from './fit.ts'
import { Geometry, type Surfaces } from './geometry.ts'
import { calibrate, firstStage, type Calibration } from './probabilities.ts'

export interface SurfaceStages extends Surfaces {
  method: 'surfaces'
  calibration: Calibration
  /** Null where no stratum has two lithologies. */
  lithologies: NeighbourStages | null
}

/** Logs of lithology alone take their strata from the surfaces. */
function withStrata(hole: Hole, geometry: Geometry): Hole {
  const [x, y] = hole.path.collar
  geometry.moveTo(x, y)
  const contacts = geometry.beds().map(({ top }) => depthAtLevel(hole.path, top))
  const intervals = hole.intervals.flatMap((interval) =>
    pairs(
      [interval.from, ...contacts.filter((depth) => depth > interval.from && depth < interval.to), interval.to],
      (from, to) => {
        const [east, north, level] = positionAt(hole.path, (from + to) / 2)
        geometry.moveTo(east, north)
        return { ...interval, from, to, stratum: geometry.beds().find(({ base }) => base <= level)?.stratum ?? null }
      },
    ),
  )
  return { ...hole, intervals }
}

/** By the model's bodies, which no other fit has, and which it shares with its own copy without lithologies. */
const geometries = new WeakMap<Body[], Geometry>()

/** All who ask about one place share the work. */
function geometryOf({ stages, order, ground }: FittedModel<SurfaceStages>): Geometry {
  return remembered(geometries as Map<Body[], Geometry>, stages.bodies, () => new Geometry(stages, order, ground))
}

/** Fills the second stage of a buffer, and combines the two. Far beyond the distances that were tested, no log has a say, though an imported grid still has. */
function lithologyStage(model: FittedModel, stages: NeighbourStages | null, buffer: ColumnBuffer): Classifier {
  if (!stages) return ({ levels }) => buffer.combine(levels.length)
  const features = new Features(stages, propertyInterpolators(model), buffer)
  const [{ fill }, honourer] = [secondStage(stages, features, buffer), new LogHonourer(stages, buffer, features)]
  const holes = new NearestSweep(stages.logs.x, stages.logs.y, 1)
  const reach = Math.max(stages.tried[1], model.coverage.reach)
  const hasGrid = model.properties.some(({ isGrid }) => isGrid)
  return (column) => {
    const rows = column.levels.length
    holes.find(column.x, column.y)
    const say = hasGrid ? 1 : clamp(2 - holes.distances[0] / reach, 0, 1)
    if (say === 0) {
      buffer.clear(buffer.within)
      return buffer.combine(rows)
    }
    features.describe(column)
    fill(column)
    if (say < 1) buffer.towardsShares(1 - say, rows)
    buffer.combine(rows)
    // A log settles the lithology in its own cells. Their stratum stays that of the cell's centre.
    if (honourer.honour(column, true)) buffer.combine(rows)
  }
}

export const surfaces: ModelMethod<SurfaceStages> = {
  fit(given, settings, { pool, progress }) {
    let [inputs, setting] = [given, surfaceSetting(given)]
    const fitted = fitSurfaces(inputs, setting, settings.seed, stageOf(progress, 0, 0.6))
    if (!inputs.holes.some(({ intervals }) => intervals.some(({ stratum }) => stratum !== null))) {
      const geometry = new Geometry(fitted.surfaces, setting.order, setting.ground)
      inputs = { ...inputs, holes: inputs.holes.map((hole) => withStrata(hole, geometry)) } satisfies ModelInputs
      setting = { ...setting, table: classTable(inputs.holes, setting.order), segments: loggedSegments(inputs) }
    }
    const { table } = setting
    const parts = commonParts(inputs, setting, settings)
    const calibration = calibrate(fitted, given, setting, parts.coverage)
    const lithologies =
      table.classes.length > unitCount(table)
        ? fitNeighbours(
            inputs,
            gatherEvidence(inputs, setting),
            table,
            parts.properties,
            settings,
            pool,
            stageOf(progress, 0.6, 1),
          )
        : null
    return { ...parts, stages: { method: 'surfaces', ...fitted.surfaces, calibration, lithologies } }
  },
  geometry: geometryOf,
  classifier(model, buffer) {
    const { calibration, lithologies } = model.stages
    const findStrata = firstStage(model, geometryOf(model), calibration, buffer)
    const findLithologies = lithologyStage(model, lithologies, buffer)
    return (column) => {
      const chosen = findStrata(column)
      findLithologies(column)
      chosen.forEach((unit, row) => buffer.choose(unit, row))
    }
  },
  withoutLithologies: (stages) => ({ ...stages, lithologies: null }),
  encode({ stages, ...parts }) {
    return { ...stages, lithologies: stages.lithologies && neighbours.encode({ ...parts, stages: stages.lithologies }) }
  },
  decode(stored, version) {
    const stages = stored.stages as SurfaceStages
    return {
      ...stages,
      lithologies: stages.lithologies && neighbours.decode({ ...stored, stages: stages.lithologies as never }, version),
    }
  },
}
