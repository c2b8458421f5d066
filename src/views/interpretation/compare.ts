// What differs between two models: the level of a top or the thickness of a unit on a map, and the volumes.
import { max } from 'd3-array'
import { interpolateRdBu } from 'd3-scale-chromatic'
import { UserError } from '../../common/notes.ts'
import { stageOf } from '../../common/progress.ts'
import { toFigures } from '../../common/rounding.ts'
import { unitLabel, type Units } from '../../common/units.ts'
import { stopsAlong } from '../../drawing/legend/palette.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import { mainUnits } from '../../model/answers/map-units.ts'
import { mapGrid } from '../../model/answers/maps.ts'
import { volumePatches } from '../../model/answers/volume-patches.ts'
import { measureVolumes, wholePrism, type UnitVolume } from '../../model/answers/volumes.ts'
import { findModelRun, readModel, listModelRuns, type ModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { askForMeasure } from '../layers/model-maps.ts'
import type { LayerOptions } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { cautionsOn, MEASURE_PHRASES } from '../model/headline.ts'
import { findUnit } from '../model/units.ts'

type Pair = Pick<LayerOptions, 'run' | 'against'>

/** Unless another is named, a run is set against the latest that is from the facts alone, or else the one before it. */
function runsOf(project: Project, { run, against }: Pair): [shown: ModelRun, other: ModelRun] {
  const shown = findModelRun(project, run)
  const others = listModelRuns(project).filter(({ id }) => id !== shown.id)
  const id = against ?? (others.find(({ settings }) => settings.interpretation === false) ?? others.at(0))?.id
  if (id !== undefined) return [shown, findModelRun(project, id)]
  throw new UserError('one-run', 'There is no other model to compare with.', {
    fixes: [{ when: 'To see what the interpretation changed', command: 'model', input: { interpretation: false } }],
  })
}

export function differenceLayer(options: LayerOptions, context: ViewContext): RasterLayer {
  const { project } = context
  const { quantity = 'top', extrapolated = false } = options
  const runs = runsOf(project, options)
  const grid = mapGrid(runs[0].summary, true, options.spacing)
  const units = runs.map(({ summary }) => findUnit(project, summary.classes, options.of))
  const [shown, other] = runs.map(
    (run, at) =>
      askForMeasure(run, grid, { unit: units[at], quantity, extrapolated }, context, `difference ${at}`).best,
  )
  const values = shown.map((value, cell) => value - other[cell])
  const most = toFigures(Math.max(0.1, max(values, Math.abs) ?? 0), 2)
  const stops = stopsAlong((share) => interpolateRdBu(0.95 - 0.9 * share))
  return {
    kind: 'raster',
    grid,
    values,
    style: {
      colouring: { kind: 'ramp', range: [-most, most], stops, unit: unitLabel(readUnits(project).verticalUnit) },
    },
    caption: {
      title: `${MEASURE_PHRASES[quantity]} ${units[0].name}: run ${runs[0].id} less run ${runs[1].id}`,
      cautions: cautionsOn(runs[0]),
    },
  }
}

type RangedVolume = Pick<UnitVolume, 'volume' | 'low' | 'high'>

export interface VolumeChanges extends Units {
  run: number
  against: number
  /** Both are measured in the whole ground of `run`. */
  strata: { stratum: string; run: RangedVolume; against: RangedVolume; change: number }[]
}

export function compareVolumes(pair: Pair, context: ViewContext): VolumeChanges {
  const { project } = context
  const runs = runsOf(project, pair)
  const models = runs.map(({ id }) => readModel(project, id))
  const { polygons, levels } = wholePrism(models[0], runs[0].summary.grid)
  const columns = volumePatches(polygons, models[0]).map((patch) => ({
    ...patch,
    low: levels[0],
    high: Infinity,
  }))
  const [shown, other] = models.map((model, at) => {
    const { units } = measureVolumes(model, columns, mainUnits(model.classes), {
      ...context,
      progress: stageOf(context.progress, at / 2, (at + 1) / 2),
    })
    return new Map(units.map(({ name, volume, low, high }) => [name, { volume, low, high }]))
  })
  const strata = Array.from(new Set([...shown.keys(), ...other.keys()]), (stratum) => {
    const [run, against] = [shown, other].map((volumes) => volumes.get(stratum) ?? { volume: 0, low: 0, high: 0 })
    return { stratum, run, against, change: run.volume - against.volume }
  })
  return { run: runs[0].id, against: runs[1].id, ...readUnits(project), strata }
}
