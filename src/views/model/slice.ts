import type { ViewContext } from '../layers/source.ts'
import { UserError } from '../../common/notes.ts'
import { entropyMeasure, probabilityMeasure } from '../../drawing/cell-column.ts'
import { rockColour, rockName } from '../../drawing/legend/legend.ts'
import { ENTROPY_STOPS } from '../../drawing/legend/palette.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { Grid2 } from '../../geometry/grid.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import type { Colouring } from '../../layers/style.ts'
import type { Voxels, VoxelTile } from '../../layers/voxels.ts'
import type { Project } from '../../project/project.ts'
import { sliceOf } from '../../model/answers/slice.ts'
import type { LayerOptions } from '../layers/options.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { readSite } from '../../project/site.ts'
import { readCells } from './cells.ts'
import { readLegend } from './legend.ts'

const SLICED = {
  class: 'Rock',
  stratum: 'Strata',
  entropy: 'Relative entropy',
  probability: 'Probability of the likeliest rock',
}

interface Shown {
  colouring: Colouring
  valueOf: (tile: VoxelTile, cell: number) => number
}

function shownMeasure(voxels: Voxels, show: 'entropy' | 'probability'): Shown {
  const measure = show === 'entropy' ? entropyMeasure(voxels) : probabilityMeasure
  return {
    colouring: { kind: 'ramp', range: [0, 1], stops: show === 'entropy' ? ENTROPY_STOPS : ENTROPY_STOPS.toReversed() },
    valueOf: (tile, cell) => measure({ tile, first: cell, column: 0, row: 0 }, 0),
  }
}

/** A class has the same number in every slice of a run. */
function shownClasses(project: Project, { classes }: Voxels, show: 'class' | 'stratum'): Shown {
  const legend = readLegend(project, classes)
  const byStratum = show === 'stratum' && legend.strata.length > 0
  const strata = [...new Set(classes.map(({ stratum }) => stratum))]
  const listed = byStratum ? strata.map((stratum) => ({ stratum, lithology: null })) : classes
  const values = classes.map(({ stratum }, rock) => 1 + (byStratum ? strata.indexOf(stratum) : rock))
  const key = listed.map((rock, at) => ({ value: at + 1, label: rockName(rock), colour: rockColour(legend, rock) }))
  return { colouring: { kind: 'classes', classes: key }, valueOf: (tile, cell) => values[tile.classes[cell] - 1] }
}

export function sliceLayer(
  { run, show = 'class', level, depth, extrapolated = false }: LayerOptions,
  { project }: ViewContext,
): RasterLayer {
  if (level !== undefined && depth !== undefined) throw new UserError('Give a slice a level or a depth, not both.')
  const voxels = readCells(project, run)
  const { origin, cell, size } = voxels.grid
  const top = origin[2] + size[2] * cell[2]
  if (level !== undefined && (level < origin[2] || level >= top)) {
    throw new UserError(`The level ${level} is outside the model, which runs from ${origin[2]} to ${top}.`)
  }
  const { colouring, valueOf } =
    show === 'class' || show === 'stratum' ? shownClasses(project, voxels, show) : shownMeasure(voxels, show)
  const grid: Grid2 = { origin: [origin[0], origin[1]], cell: [cell[0], cell[1]], size: [size[0], size[1]] }
  const values = sliceOf(voxels, level === undefined ? { depth: depth ?? 0 } : { level }, extrapolated, valueOf)
  const unit = readSite(project).verticalUnit
  const place =
    level === undefined ? `${lengthText(depth ?? 0, unit)} below ground` : `level ${lengthText(level, unit)}`
  const title = `${SLICED[show]} at ${place}${extrapolated ? ', with extrapolated cells' : ''}`
  return { kind: 'raster', grid, values, style: { colouring }, caption: { title } }
}

type Range = [low: number, high: number]

export function sliceRange(project: Project, { run }: { run?: number }): { level: Range; depth: Range; step: number } {
  const { origin, cell, size } = findModelRun(project, run).summary.grid
  const span = (size[2] - 1) * cell[2]
  return { level: [origin[2], origin[2] + span], depth: [0, span], step: cell[2] }
}
