import { metresIn, type LengthUnit } from '../../common/units.ts'
import { UserError } from '../../common/notes.ts'
import type { Mark } from '../../drawing/drawing.ts'
import type { Frame } from '../../drawing/map/frame.ts'
import { mapKey, type PrintedLayer } from '../../drawing/paper/map-layers.ts'
import { BAR_ROOM, drawMap, MAP_MARGIN } from '../../drawing/paper/map.ts'
import { pixelsAUnit, scaleText, scaleToFit } from '../../drawing/paper/paper.ts'
import { lengthText } from '../../drawing/symbols.ts'
import { extentAround, layerExtent, middleOf, type Extent } from '../../layers/extent.ts'
import type { ImageLayer } from '../../layers/layer.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import type { Context } from '../command.ts'
import { listResults } from '../../views/faults/results.ts'
import { buildLayer, listLayers, type LayerEntry } from '../layers/catalogue.ts'
import { layerOptions, type LayerOptions, type LayerRequest } from '../../views/layers/options.ts'
import { findModelRun } from '../../project/model-runs.ts'
import type { MapSheet } from './commands.ts'
import { modelCautions, OUT_OF_DATE, type Subject } from './subject.ts'

/** A lone hole is shown with this much ground around it. */
const LEAST_SPAN = 20
const FAULTS_INFERRED = 'Faults are inferred, and taken as vertical. Others may lie unseen between the holes.'
const TALL = 1.15
const FILLED_SHARE = 0.94

type Wanted = Pick<PrintedLayer, 'opacity' | 'labels'> & { request: LayerRequest }
type Choice = Pick<MapSheet, 'layer' | 'centre' | 'scale'> & LayerOptions

function wantedLayers(choice: Choice, entries: LayerEntry[]): Wanted[] {
  const options = Object.fromEntries(
    Object.entries(choice).filter(([name]) => name in layerOptions.shape),
  ) as LayerOptions
  const horizon =
    choice.horizon ?? entries.find(({ group, request }) => group === 'Faults' && request.horizon)?.request.horizon
  const offered = entries.filter(({ request }) => (request.horizon ?? horizon) === horizon)
  const shown = offered.filter(({ visible }) => visible).map(({ request }) => ({ request: { ...request, ...options } }))
  const named = (layer: string): Wanted => {
    const { request = { layer } } = offered.find((entry) => entry.request.layer === layer) ?? {}
    return { request: { ...request, ...options } }
  }
  if (choice.layer) return choice.layer.map((each) => (typeof each === 'string' ? named(each) : each))
  if (horizon !== undefined && !entries.some(({ request }) => request.horizon === horizon)) {
    throw new UserError(`There is nothing to draw for a horizon "${horizon}". "layers" lists what there is.`)
  }
  return shown.length > 0 ? shown : [named('picks')]
}

/** The variant that shares most with the request. */
function entryFor(request: LayerRequest, entries: LayerEntry[]): LayerEntry | undefined {
  const differences = (entry: LayerEntry): number =>
    Object.entries(entry.request).filter(
      ([name, value]) => String(request[name as keyof LayerRequest]) !== String(value),
    ).length
  return entries
    .filter((entry) => entry.request.layer === request.layer)
    .sort((a, b) => differences(a) - differences(b))[0]
}

const SLICED = {
  class: 'Rock',
  stratum: 'Strata',
  entropy: 'Relative entropy',
  probability: 'Probability of the likeliest rock',
}

/** With what a variant's title leaves out, and a reader cannot do without. */
function titleOf(request: LayerRequest, unit: LengthUnit | null, entry?: LayerEntry): string {
  const { layer, show = 'class', level, depth = 0, depths, estimate, extrapolated } = request
  if (layer === 'slice') {
    const place = level === undefined ? `${lengthText(depth, unit)} below ground` : `level ${lengthText(level, unit)}`
    return `${SLICED[show]} at ${place}${extrapolated ? ', with extrapolated cells' : ''}`
  }
  const details = [
    layer === 'probability' && depths && `from ${depths[0]} to ${lengthText(depths[1], unit)} deep`,
    entry?.group === 'Model' && estimate && estimate !== 'best' && `(${estimate})`,
  ]
  return [entry?.title ?? layer, ...details].filter(Boolean).join(' ')
}

function cautionsOf(project: Project, { layer, run, horizon }: LayerRequest, entry?: LayerEntry): string[] {
  if (entry?.group === 'Model') return modelCautions(findModelRun(project, run))
  if (entry?.group !== 'Faults') return []
  const isStale = layer !== 'faults' && listResults(project, { run, horizon }).some((result) => result.run.outOfDate)
  return [FAULTS_INFERRED, ...(isStale ? [OUT_OF_DATE] : [])]
}

async function buildPrinted(
  { request, ...look }: Wanted,
  entries: LayerEntry[],
  context: Context,
): Promise<PrintedLayer> {
  const layer = await buildLayer(request, context)
  if (layer.kind === 'voxels' || (layer.kind === 'features' && !layer.shapes)) {
    throw new UserError(`The layer "${request.layer}" cannot be drawn on a map.`)
  }
  return { ...look, layer, title: titleOf(request, readSite(context.project).verticalUnit, entryFor(request, entries)) }
}

/** Backdrops and terrain reach far beyond a site, so they count only where there is nothing else. */
function extentOf(layers: PrintedLayer[], groups: (LayerEntry['group'] | undefined)[]): Extent {
  const extents = layers.map(({ layer }) => layerExtent(layer))
  const extent = extentAround(extents.filter((_, at) => groups[at] !== 'Backdrop')) ?? extentAround(extents)
  if (!extent) throw new UserError('There is nothing to draw on a map yet. Import some data first.')
  return extent
}

export async function mapSubject(choice: Choice, context: Context): Promise<Subject> {
  const { project, progress } = context
  const entries = listLayers(project).filter(({ shownIn }) => shownIn.includes('map'))
  const wanted = wantedLayers(choice, entries)
  const layers: PrintedLayer[] = []
  for (const each of wanted) {
    progress(layers.length / wanted.length, 'Reading layers')
    layers.push(await buildPrinted(each, entries, context))
  }
  const found = wanted.map(({ request }) => entryFor(request, entries))
  const extent = extentOf(
    layers,
    found.map((entry) => entry?.group),
  )
  const centre = choice.centre ?? middleOf(extent)
  const [across, up] = [0, 1].map((axis) =>
    Math.max(LEAST_SPAN, 2 * (centre[axis] - extent[axis]), 2 * (extent[axis + 2] - centre[axis])),
  )
  const faulted = wanted.find((_, at) => found[at]?.group === 'Faults' && found[at].request.horizon)?.request.horizon
  const modelled = layers.find((_, at) => found[at]?.group === 'Model')?.title
  const { horizontalUnit } = readSite(project)
  return {
    title: [faulted && `Fault map: ${faulted}`, modelled].filter(Boolean).join('; ') || 'Site map',
    key: mapKey(layers),
    isTall: up > TALL * across,
    cautions: [...new Set(wanted.flatMap(({ request }, at) => cautionsOf(project, request, found[at])))],
    async draw(room) {
      const [width, height] = [room.width - MAP_MARGIN, room.height - MAP_MARGIN]
      // A map that is fitted to the page keeps its subject clear of the scale bar.
      const spare = choice.scale === undefined && !choice.centre ? BAR_ROOM : 0
      const fitting = FILLED_SHARE * Math.min(width / across, (height - spare) / up)
      const scale = choice.scale ?? scaleToFit(fitting, metresIn(horizontalUnit))
      const resolution = 1 / pixelsAUnit(scale, metresIn(horizontalUnit))
      const frame: Frame = { centre: [centre[0], centre[1] - (spare * resolution) / 2], width, height, resolution }
      const backdrops = new Map<ImageLayer, Mark>()
      for (const { layer } of layers) {
        if (layer.kind === 'image')
          backdrops.set(layer, await (await import('../../formats/print/backdrop.ts')).backdropMark(layer, frame))
      }
      return { drawing: drawMap(layers, frame, horizontalUnit, backdrops), scale: scaleText(scale) }
    },
  }
}
