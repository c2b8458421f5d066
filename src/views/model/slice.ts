import { mapGrid } from '../../model/answers/maps.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { askForMaps } from '../layers/model-maps.ts'
import type { ViewContext } from '../layers/source.ts'
import { UserError } from '../../common/notes.ts'
import { rockColour, rockName } from '../../drawing/legend/legend.ts'
import { ENTROPY_STOPS } from '../../drawing/legend/palette.ts'
import { lengthText } from '../../drawing/symbols.ts'
import type { RasterLayer } from '../../layers/layer.ts'
import type { Colouring } from '../../layers/style.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { Project } from '../../project/project.ts'
import type { LayerOptions } from '../layers/options.ts'
import { findModelRun } from '../../project/model-runs.ts'
import { readSite } from '../../project/site.ts'
import { cautionsOn } from './headline.ts'
import { readLegend } from './legend.ts'

const SLICED = {
  class: 'Rock',
  stratum: 'Strata',
  entropy: 'Relative entropy',
  probability: 'Probability of the likeliest rock',
}

/** A class has the same number in every slice of a run. */
function shownClasses(
  project: Project,
  classes: RockClass[],
  show: 'class' | 'stratum',
): { colouring: Colouring; values: number[] } {
  const legend = readLegend(project, classes)
  const byStratum = show === 'stratum' && legend.strata.length > 0
  const strata = [...new Set(classes.map(({ stratum }) => stratum))]
  const listed = byStratum ? strata.map((stratum) => ({ stratum, lithology: null })) : classes
  const values = classes.map(({ stratum }, rock) => 1 + (byStratum ? strata.indexOf(stratum) : rock))
  const key = listed.map((rock, at) => ({ value: at + 1, label: rockName(rock), colour: rockColour(legend, rock) }))
  return { colouring: { kind: 'classes', classes: key }, values }
}

export function sliceLayer(
  { run, show = 'class', level, depth, extrapolated = false, spacing }: LayerOptions,
  context: ViewContext,
): RasterLayer {
  const { project } = context
  if (level !== undefined && depth !== undefined)
    throw new UserError('two-cuts', 'Give a slice a level or a depth, not both.')
  const found = findModelRun(project, run)
  const {
    grid: { origin, cell, size },
    classes,
    maxEntropy,
  } = found.summary
  const top = origin[2] + size[2] * cell[2]
  if (level !== undefined && (level < origin[2] || level >= top)) {
    throw new UserError(
      'outside-model',
      `The level ${level} is outside the model, which runs from ${origin[2]} to ${top}.`,
    )
  }
  const hasLithologies = new Set(classes.map(({ stratum }) => stratum)).size < classes.length
  const strataOnly =
    show === 'stratum' ? classes.some(({ stratum }) => stratum !== null) : show === 'class' && !hasLithologies
  const grid = mapGrid(found.summary, !strataOnly || !givesSurfaces(found.settings), spacing)
  const cut = level === undefined ? { depth: depth ?? 0 } : { level }
  const [rocks, probability, entropy] = askForMaps(
    found,
    grid,
    { kind: 'slice', cut, strataOnly, extrapolated },
    context,
  )
  const named = show === 'class' || show === 'stratum' ? shownClasses(project, classes, show) : undefined
  const colouring: Colouring = named?.colouring ?? {
    kind: 'ramp',
    range: [0, 1],
    stops: show === 'entropy' ? ENTROPY_STOPS : ENTROPY_STOPS.toReversed(),
  }
  const values = Float32Array.from(rocks, (rock, at) =>
    named ? named.values[rock] : show === 'entropy' ? Math.min(1, entropy[at] / (maxEntropy || 1)) : probability[at],
  )
  const unit = readSite(project).verticalUnit
  const place =
    level === undefined ? `${lengthText(depth ?? 0, unit)} below ground` : `level ${lengthText(level, unit)}`
  const title = `${SLICED[show]} at ${place}${extrapolated ? ', with extrapolated cells' : ''}`
  return { kind: 'raster', grid, values, style: { colouring }, caption: { title, cautions: cautionsOn(found) } }
}

type Range = [low: number, high: number]

export function sliceRange(project: Project, { run }: { run?: number }): { level: Range; depth: Range; step: number } {
  const { origin, cell, size } = findModelRun(project, run).summary.grid
  const span = (size[2] - 1) * cell[2]
  return { level: [origin[2], origin[2] + span], depth: [0, span], step: cell[2] }
}
