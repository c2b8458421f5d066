// What people ask of a model: the log at a place, the volumes in an area, and where to drill next.
import { range, sum } from 'd3-array'
import { formatCount } from '../../common/text.ts'
import type { Units } from '../../common/units.ts'
import { UserError } from '../../common/notes.ts'
import type { Legend } from '../../drawing/legend/legend.ts'
import type { Grid3 } from '../../geometry/grid.ts'
import { pairsOf, type Point2 } from '../../geometry/points.ts'
import { pathsOf } from '../../layers/shapes.ts'
import { readMapLayer } from '../../project/map-layers.ts'
import type { Project } from '../../project/project.ts'
import { readUnits } from '../../project/site.ts'
import { suggestDrillSites, usualDepth, type DrillSite } from '../../model/answers/drill-sites.ts'
import { virtualHole, type VirtualHole } from '../../model/answers/virtual-hole.ts'
import { measureVolumes, wholePrism, type ClassVolumes, type Prism } from '../../model/answers/volumes.ts'
import type { FittedModel } from '../../model/method.ts'
import type { ViewContext } from '../layers/source.ts'
import type { LayerOptions } from '../layers/options.ts'
import { findModelRun, readModel, readVoxels } from '../../project/model-runs.ts'
import { readLegend } from './legend.ts'
import { logTable, siteTable, volumeTable } from './figures/answers.ts'
import { tableText, titled } from './figures/figure.ts'
import { staleNote } from './headline.ts'

interface Answer extends Units {
  run: number
  outOfDate: boolean
}

/** A handler that a layer can call too. */
interface Question<Result> {
  run(options: LayerOptions, context: ViewContext): Answer & Result
  describe(result: Answer & Result): string
}

function consult(project: Project, run?: number): { answer: Answer; model: FittedModel; grid: Grid3 } {
  const { id, outOfDate, summary } = findModelRun(project, run)
  return {
    answer: { run: id, outOfDate, ...readUnits(project) },
    model: readModel(project, id),
    grid: summary.grid,
  }
}

function chosenPolygons(project: Project, { polygon, within }: LayerOptions): Prism['polygons'] | undefined {
  if (polygon && within !== undefined)
    throw new UserError('Give the corners of a polygon or an imported layer, not both.')
  if (polygon) return [[pairsOf(polygon)]]
  if (within === undefined) return undefined
  const layer = readMapLayer(project, within)
  if (layer.kind !== 'features' || layer.shapes?.type !== 'polygon')
    throw new UserError(`"${within}" holds no polygons.`)
  const { shapes, count } = layer
  return range(count).map((feature) => pathsOf(shapes, feature).map((ring) => ring.map(([x, y]): Point2 => [x, y])))
}

export const borehole: Question<VirtualHole & { legend: Legend }> = {
  run({ run, at, depth }, { project }) {
    if (!at) throw new UserError('Say where the virtual borehole stands, with --at X,Y.')
    const { answer, model, grid } = consult(project, run)
    const hole = virtualHole(model, at, grid.origin[2], depth || undefined)
    return { ...answer, ...hole, legend: readLegend(project, model.classes) }
  },
  describe(hole) {
    const guess = hole.intervals[0].extrapolated
      ? '\nNo hole is near enough to speak for this place, so all of this is a guess.'
      : ''
    return `Predicted at ${hole.at.join(', ')}, from a ground level of ${hole.ground.toFixed(2)}.${guess}\n${tableText(logTable(hole, hole))}${staleNote(hole)}`
  },
}

export const volumes: Question<{ area: number; levels: Prism['levels']; classes: ClassVolumes[] }> = {
  run({ run, levels, ...where }, { project, pool, progress }) {
    const { answer, model, grid } = consult(project, run)
    const whole = wholePrism(model, grid)
    const prism = { polygons: chosenPolygons(project, where) ?? whole.polygons, levels: levels ?? whole.levels }
    const { area, classes } = measureVolumes(model, grid, prism, pool, progress)
    if (area === 0) throw new UserError('The polygon encloses no area. Its corners lie on one line.')
    const present = classes.filter(({ weighted, extrapolatedWeighted }) => weighted + extrapolatedWeighted > 0)
    if (present.length === 0)
      throw new UserError(`The ground there is all below ${prism.levels[0]}. Levels are elevations, not depths.`)
    return { ...answer, area, levels: prism.levels, classes: present }
  },
  describe(result) {
    const { area, levels, classes, horizontalUnit } = result
    const total = (kind: 'weighted' | 'extrapolatedWeighted'): string =>
      formatCount(Math.round(sum(classes, (row) => row[kind])))
    return [
      `${titled('Area', horizontalUnit, '²')}: ${formatCount(Math.round(area))}. Levels: ${levels.join(' to ')}.`,
      `${titled('Ground', horizontalUnit, '³')}: ${total('weighted')}, and ${total('extrapolatedWeighted')} more that is extrapolated.`,
      tableText(volumeTable(classes, result)) + staleNote(result),
    ].join('\n')
  },
}

export const drillNext: Question<{ sites: DrillSite[] }> = {
  run({ run, holes = 10, depth }, { project, progress }) {
    const { answer, model } = consult(project, run)
    const voxels = readVoxels(project, answer.run)
    return { ...answer, sites: suggestDrillSites(model, voxels, holes, depth || usualDepth(model), progress) }
  },
  describe: (result) =>
    (result.sites.length > 0
      ? tableText(siteTable(result.sites, result))
      : 'The model has no doubt left for a hole to remove.') + staleNote(result),
}
