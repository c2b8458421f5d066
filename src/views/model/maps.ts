import { extent } from 'd3-array'
import {
  interpolateBlues,
  interpolateCividis,
  interpolateOranges,
  interpolatePurples,
  interpolateYlGnBu,
} from 'd3-scale-chromatic'
import { formatCount } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { stopsAlong } from '../../drawing/legend/palette.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { Grid2 } from '../../geometry/grid.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import type { Colouring } from '../../layers/style.ts'
import type { RockClass } from '../../layers/voxels.ts'
import { readHoles } from '../../project/boreholes.ts'
import { readGroups } from '../../project/groups.ts'
import type { Project } from '../../project/project.ts'
import { hasPart, readPart } from '../../project/runs.ts'
import { readSite } from '../../project/site.ts'
import { marginFor } from '../../model/analysis/margins.ts'
import { groupUnit, labelsOf, mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import {
  corrected,
  fitCorrection,
  meanBedThickness,
  outcomesOf,
  type Depths,
  type Forecasts,
} from '../../model/answers/chances.ts'
import { chanceMaps, mapGrid, measureMaps, type MeasureMaps } from '../../model/answers/maps.ts'
import { widened, type Quantity } from '../../model/answers/measures.ts'
import type { ViewContext } from '../layers/source.ts'
import type { LayerOptions } from '../layers/options.ts'
import { findModelRun, readModel, type ModelRun } from '../../project/model-runs.ts'
import { storedPart } from './findings.ts'
import { KeptMaps } from './kept-maps.ts'

const MOST_MAP_CELLS = 4_000_000

/** Maps of this many cells in all are made in one pass and kept, so that the next stratum is shown at once. */
const MOST_CELLS_KEPT = 1_000_000

const RAMPS = {
  top: interpolateCividis,
  base: interpolateCividis,
  depth: interpolateYlGnBu,
  thickness: interpolateBlues,
  range: interpolatePurples,
  probability: interpolateOranges,
}

/** A map's title names only what it is of, so its key says the rest. */
const ESTIMATE_NOTES = { best: '', low: '(low end)', high: '(high end)', range: '(90% range)' }

/** A probability corrected on fewer holes than this may still be far out, and its key says so. */
const FEWEST_HOLES = 50

const keptMeasures = new KeptMaps<MeasureMaps>()
const keptChances = new KeptMaps<{ values: Float32Array; holes: number }>()

function rampOf(name: keyof typeof RAMPS, range: [number, number], unit: string): Colouring {
  return { kind: 'ramp', range, stops: stopsAlong(RAMPS[name], 7), unit }
}

/** The logs' own labels come first, should one of them have come to share a group's name. */
function findBody(project: Project, classes: RockClass[], name?: string): MapUnit {
  const labels = [...labelsOf(classes, 'stratum'), ...labelsOf(classes, 'lithology')]
  const groups = [...labels.map((label) => ({ name: label, members: [label] })), ...readGroups(project)]
  const group = groups.find((candidate) => candidate.name === name)
  if (!group) {
    const names = [...new Set(groups.map((other) => other.name))].join(', ')
    throw new UserError(
      `${name === undefined ? 'Say what to map, with --of.' : `The model has no "${name}".`} It has: ${names}.`,
    )
  }
  const lost = group.members.find((member) => !labels.includes(member))
  if (lost === undefined) return groupUnit(group, classes)
  throw new UserError(
    `The group "${name}" holds "${lost}", which this model has not. Change the group, or run "model" again.`,
  )
}

function checkedGrid({ grid, cells, extrapolatedCells }: ModelRun['summary'], spacing?: number): Grid2 {
  const map = mapGrid(grid, cells - extrapolatedCells, spacing)
  if (map.size[0] * map.size[1] <= MOST_MAP_CELLS) return map
  const size = map.size.map(formatCount).join(' × ')
  throw new UserError(
    `A spacing of ${spacing} makes a map of ${size} cells, and the limit is ${formatCount(MOST_MAP_CELLS)}.`,
  )
}

function mapsOf(
  body: MapUnit,
  { id, created, summary }: ModelRun,
  map: Grid2,
  { project, pool, progress }: ViewContext,
): MeasureMaps {
  const groups = readGroups(project).map((group) => groupUnit(group, summary.classes))
  const others = followers(body, [...groups, ...mainUnits(summary.classes)], map)
  return keptMeasures.of(body, others, [project.path, id, created, map], (bodies) =>
    measureMaps(readModel(project, id), summary.grid, map, bodies, pool, progress),
  )
}

/** As many as can be kept, from the body on, since they are mostly asked for in turn. */
function followers(body: MapUnit, all: MapUnit[], { size }: Grid2): MapUnit[] {
  const at = all.findIndex(({ name }) => name === body.name)
  return [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].slice(0, MOST_CELLS_KEPT / (size[0] * size[1]))
}

function marginOf(project: Project, run: number, quantity: Quantity, body: MapUnit): number {
  const validation = storedPart(project, run, 'validation')
  if (!validation) throw new UserError('A range is checked against holes left out. Run "validate" first.')
  const margin = marginFor(validation.margins, quantity, body)
  if (margin === null) throw new UserError(`Too few holes log a ${quantity} to put a range on it.`)
  return margin
}

export function measureLayer(
  quantity: Quantity,
  { run, of, estimate = 'best', spacing }: LayerOptions,
  context: ViewContext,
): RasterLayer {
  const { project } = context
  const found = findModelRun(project, run)
  const body = findBody(project, found.summary.classes, of)
  const margin = estimate === 'best' ? 0 : marginOf(project, found.id, quantity, body)
  const grid = checkedGrid(found.summary, spacing)
  const maps = mapsOf(body, found, grid, context)[quantity]
  const values = maps[1].map((_, cell) => {
    const [low, best, high] = widened(quantity, [maps[0][cell], maps[1][cell], maps[2][cell]], margin)
    return { low, best, high, range: high - low }[estimate]
  })
  const [least = 0, most = 0] = extent(values)
  const range: [number, number] = [Math.floor(least), Math.max(Math.floor(least) + 1, Math.ceil(most))]
  const unit = `${readSite(project).verticalUnit ?? ''} ${ESTIMATE_NOTES[estimate]}`.trim()
  const colouring = rampOf(estimate === 'range' ? 'range' : quantity, range, unit)
  return { kind: 'raster', grid, values, style: { colouring } }
}

function chancesOf(
  body: MapUnit,
  depths: Depths,
  { id, created, summary }: ModelRun,
  map: Grid2,
  { project, pool, progress }: ViewContext,
  forecasts: Forecasts[],
): { values: Float32Array; holes: number } {
  const lithologies = labelsOf(summary.classes, 'lithology')
  const kin = lithologies.map((name) => groupUnit({ name, members: [name] }, summary.classes))
  const source = [project.path, id, created, map, depths, forecasts.length]
  return keptChances.of(body, followers(body, kin, map), source, (bodies) => {
    // The run's own copy of the logs, where it has one, since the project's may have changed.
    const logs =
      forecasts.length > 0
        ? forecasts.flatMap(({ holes }) => holes.map(({ beds }) => beds))
        : readHoles(project).map(({ intervals }) => intervals)
    const sought = bodies.map((each) => ({ body: each, bedThickness: meanBedThickness(logs, each) }))
    return chanceMaps(readModel(project, id), map, { depths, sought }, pool, progress).map((chances, at) => {
      const correction = fitCorrection(forecasts.flatMap((fold) => outcomesOf(fold, { ...sought[at], depths })))
      return { values: chances.map((chance) => corrected(chance, correction)), holes: correction.holes }
    })
  })
}

export function probabilityLayer({ run, of, depths, spacing }: LayerOptions, context: ViewContext): RasterLayer {
  const { project } = context
  const found = findModelRun(project, run)
  const body = findBody(project, found.summary.classes, of)
  if (!depths || depths[0] < 0)
    throw new UserError('Give the depths below the ground to look between, such as --depths 0,5.')
  const grid = checkedGrid(found.summary, spacing)
  const forecasts = hasPart(project, found.id, 'forecasts') ? readPart<Forecasts[]>(project, found.id, 'forecasts') : []
  const { values, holes } = chancesOf(body, depths, found, grid, context, forecasts)
  const trust = holes < FEWEST_HOLES ? '; a rough guide only' : ''
  const unit = `(${depths[0]} to ${lengthText(depths[1], readSite(project).verticalUnit)} deep${trust})`
  return { kind: 'raster', grid, values, style: { colouring: rampOf('probability', [0, 1], unit) } }
}
