// What people ask of a model: the log at a place, a unit's levels, the volumes in an area, and where to drill next.
import { range, sum } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import type { Units } from '../../common/units.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { pathsOf } from '../../layers/shapes.ts'
import { suggestDrillSites, usualDepth, type DrillSite } from '../../model/answers/drill-sites.ts'
import { groupUnit, mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import type { Polygons } from '../../model/answers/patches.ts'
import { volumePatches } from '../../model/answers/volume-patches.ts'
import { virtualHole, type VirtualHole } from '../../model/answers/virtual-hole.ts'
import {
  wholePrism,
  startMeasuring,
  type ClassVolumes,
  type UnitVolume,
  type VolumeColumn,
  type MeasuredVolumes,
} from '../../model/answers/volumes.ts'
import type { FittedModel } from '../../model/method.ts'
import { uncrossed } from '../../model/works/works.ts'
import { readMapLayer } from '../../project/map-layers.ts'
import { findModelRun, readModel, readVoxels } from '../../project/model-runs.ts'
import { readGroups } from '../../project/model.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import type { LayerOptions } from '../layers/options.ts'
import { startEarly, answerOf, type SlowAnswer } from '../layers/slow-answers.ts'
import type { ViewContext } from '../layers/source.ts'
import { batteredColumns } from './cuts.ts'
import { readLegend } from './legend.ts'

export interface ModelAnswer extends Units {
  run: number
  outOfDate: boolean
}

export function openModel(project: Project, run?: number): { answer: ModelAnswer; model: FittedModel; grid: Grid3 } {
  const { id, outOfDate, summary } = findModelRun(project, run)
  return { answer: { run: id, outOfDate, ...readUnits(project) }, model: readModel(project, id), grid: summary.grid }
}

export function chosenPolygons(project: Project, { polygon, within }: LayerOptions): Polygons | undefined {
  if (polygon && within !== undefined)
    throw new UserError('two-areas', 'Give the corners of a polygon or an imported layer, not both.')
  if (polygon) return [[uncrossed(pairsOf(polygon))]]
  if (within === undefined) return undefined
  const layer = readMapLayer(project, within)
  if (layer.kind !== 'features' || layer.shapes?.type !== 'polygon')
    throw new UserError('no-polygons', `"${within}" holds no polygons.`)
  const { shapes, count } = layer
  return range(count).map((feature) => pathsOf(shapes, feature).map((ring) => ring.map(([x, y]): Point2 => [x, y])))
}

export function askBorehole(
  { run, at, depth }: LayerOptions,
  { project }: ViewContext,
): ModelAnswer & VirtualHole & { legend: Legend } {
  if (!at)
    throw new UserError('no-place', 'A virtual borehole needs a place to stand.', { fixes: [{ input: { at: null } }] })
  const { answer, model, grid } = openModel(project, run)
  return {
    ...answer,
    ...virtualHole(model, at, grid.origin[2], depth || undefined),
    legend: readLegend(project, model.classes),
  }
}

type Ranged = Pick<UnitVolume, 'volume' | 'low' | 'high'>

export interface Volumes extends ModelAnswer {
  area: number
  levels: [low: number, high: number]
  classes: ClassVolumes[]
  /** Where the logs have no strata, these are the lithologies. */
  strata: (Ranged & { stratum: string })[]
  groups: (Ranged & { group: string })[]
}

interface VolumeQuestion {
  answer: ModelAnswer
  levels: Volumes['levels']
  columns: VolumeColumn[]
  strata: MapUnit[]
  volumes: SlowAnswer<MeasuredVolumes>
}

function volumeQuestion({ run, levels: given, batter, ...where }: LayerOptions, project: Project): VolumeQuestion {
  const { answer, model, grid } = openModel(project, run)
  const whole = wholePrism(model, grid)
  const levels = given ?? whole.levels
  const polygons = chosenPolygons(project, where)
  const patches = volumePatches(polygons ?? whole.polygons, model)
  if (patches.length === 0) throw new UserError('no-area', 'The polygon encloses no area. Its corners lie on one line.')
  const columns = batter
    ? batteredColumns(polygons, given, batter, model)
    : patches.map((patch) => ({ ...patch, low: levels[0], high: given ? levels[1] : Infinity }))
  const [strata, groups] = [
    mainUnits(model.classes),
    readGroups(project).map((group) => groupUnit(group, model.classes)),
  ]
  const volumes: SlowAnswer<MeasuredVolumes> = {
    name: 'volumes',
    state: [answer.run, findModelRun(project, answer.run).created, polygons, given, batter, groups],
    start: (pool) => startMeasuring(model, columns, [...strata, ...groups], pool),
  }
  return { answer, levels, columns, strata, volumes }
}

export function startVolumes(options: LayerOptions, context: ViewContext): void {
  startEarly(volumeQuestion(options, context.project).volumes, context)
}

export function askVolumes(options: LayerOptions, context: ViewContext): Volumes {
  const { answer, levels, columns, strata, volumes } = volumeQuestion(options, context.project)
  const { classes, units } = answerOf(volumes, context)
  const present = classes.filter(
    (row) => row.weighted + row.extrapolatedWeighted + row.mostProbable + row.extrapolatedMostProbable > 0,
  )
  if (present.length === 0)
    throw new UserError(
      'above-ground',
      `The ground there is all below ${levels[0]}. Levels are elevations, not depths.`,
    )
  const ranged = (from: number, to?: number): UnitVolume[] => units.slice(from, to).filter(({ high }) => high > 1e-6)
  return {
    ...answer,
    area: sum(columns, ({ area }) => area),
    levels,
    classes: present,
    strata: ranged(0, strata.length).map(({ name, volume, low, high }) => ({ stratum: name, volume, low, high })),
    groups: ranged(strata.length).map(({ name, volume, low, high }) => ({ group: name, volume, low, high })),
  }
}

export function askDrillSites(
  { run, holes = 10, depth }: LayerOptions,
  { project, progress }: ViewContext,
): ModelAnswer & { sites: DrillSite[] } {
  const { answer, model } = openModel(project, run)
  return {
    ...answer,
    sites: suggestDrillSites(model, readVoxels(project, answer.run), holes, depth || usualDepth(model), progress),
  }
}
