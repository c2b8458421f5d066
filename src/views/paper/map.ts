import { UserError } from '../../common/notes.ts'
import { metresIn } from '../../common/units.ts'
import type { Mark } from '../../drawing/drawing.ts'
import type { Frame } from '../../drawing/map/frame.ts'
import { mapKey, type PrintedLayer } from '../../drawing/paper/map-layers.ts'
import { BAR_ROOM, drawMap, MAP_MARGIN } from '../../drawing/paper/map.ts'
import { pixelsAUnit, scaleText, scaleToFit } from '../../drawing/paper/paper.ts'
import type { Subject } from '../../drawing/paper/sheet.ts'
import type { Point2 } from '../../geometry/points.ts'
import { extentAround, middleOf } from '../../geometry/extent.ts'
import { layerExtent, type Caption, type ImageLayer } from '../../layers/layer.ts'
import { findModelRun } from '../../project/model-runs.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import { buildLayer, listLayers } from '../catalogue/catalogue.ts'
import { horizonsOf, mapEntries, onHorizon, type LayerEntry } from '../layers/entries.ts'
import { isExact, printSpacing } from '../layers/model-maps.ts'
import { layerOptions, type LayerOptions, type LayerRequest } from '../layers/options.ts'
import type { ViewContext } from '../layers/source.ts'
import { unitNamed } from '../model/units.ts'
import { modelCautions } from './subject.ts'

/** A lone hole is shown with this much ground around it. */
const LEAST_SPAN = 20
const FAULTS_INFERRED = 'Faults are inferred. Others may lie unseen between the holes.'
const TALL = 1.15
const FILLED_SHARE = 0.94

type Wanted = Pick<PrintedLayer, 'opacity' | 'labels'> & { request: LayerRequest }

export interface MapChoice extends LayerOptions {
  /** Topmost first: by name, or as the window shows it. */
  layer?: (string | Wanted)[]
  centre?: Point2
  scale?: number
}

type Built = PrintedLayer & Required<Omit<Caption, 'title'>> & { entry?: LayerEntry }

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

function wantedLayers(project: Project, choice: MapChoice, entries: LayerEntry[]): Wanted[] {
  const options = Object.fromEntries(Object.entries(choice).filter(([name]) => name in layerOptions.shape))
  const horizons = horizonsOf(entries)
  if (!choice.layer && choice.horizon !== undefined && !horizons.includes(choice.horizon)) {
    const fixes = [{ when: 'For what there is', command: 'layers' }]
    throw new UserError('no-such-horizon', `There is nothing to draw for a horizon "${choice.horizon}".`, { fixes })
  }
  const offered = onHorizon(entries, choice.horizon ?? horizons[0])
  const named = (layer: string): LayerRequest =>
    offered.find(({ request }) => request.layer === layer)?.request ?? { layer }
  const chosen = choice.layer
    ? choice.layer.map((each) => (typeof each === 'string' ? { request: { ...named(each), ...options } } : each))
    : offered.filter(({ visible }) => visible).map(({ request }) => ({ request: { ...request, ...options } }))
  return chosen.flatMap((wanted) => {
    const overlays = entryFor(wanted.request, entries)?.overlays ?? []
    const missing = overlays.filter((layer) => !chosen.some(({ request }) => request.layer === layer))
    const { spacing = overlays.length > 0 ? fineSpacing(project, wanted.request) : undefined } = wanted.request
    const request = { ...wanted.request, spacing }
    return [...missing.map((layer) => ({ request: { ...request, layer } })), { ...wanted, request }]
  })
}

/** A layer that states its own error needs no scores of the whole model beside it. */
function cautionsOf(project: Project, { layer, run }: LayerRequest, caption: Caption, entry?: LayerEntry): string[] {
  if (entry?.group === 'Model' && layer !== 'boundary')
    return modelCautions(findModelRun(project, run), !caption.facts?.length)
  return [...(entry?.group === 'Faults' ? [FAULTS_INFERRED] : []), ...(caption.cautions ?? [])]
}

function fineSpacing(project: Project, { run, of = '' }: LayerRequest): number | undefined {
  const found = findModelRun(project, run)
  const unit = unitNamed(project, found.summary.classes, of)
  return unit && isExact(found, unit) ? printSpacing(found) : undefined
}

async function build({ request, ...look }: Wanted, entries: LayerEntry[], context: ViewContext): Promise<Built> {
  const layer = await buildLayer(request, context)
  if (layer.kind !== 'raster' && layer.kind !== 'image' && !(layer.kind === 'features' && layer.shapes))
    throw new UserError('not-a-map-layer', `The layer "${request.layer}" cannot be drawn on a map.`)
  const entry = entryFor(request, entries)
  const caption = (layer.kind !== 'image' && layer.caption) || {}
  const { title = entry?.title ?? request.layer, facts = [] } = caption
  return { ...look, layer, entry, title, facts, cautions: cautionsOf(context.project, request, caption, entry) }
}

function sheetTitle(layers: Built[]): string {
  const modelled = layers.findLast(({ entry }) => entry?.group === 'Model' && entry.request.layer !== 'boundary')
  // A search that found nothing is worth a sheet of its own, but is no part of another's subject.
  const drawn = layers.filter(({ layer }) => !modelled || layer.kind !== 'features' || layer.count > 0)
  const faulted = drawn.find(({ entry }) => entry?.group === 'Faults' && entry.request.horizon)?.entry?.request.horizon
  if (faulted && faulted === modelled?.title) return faulted
  return [faulted && `Fault map: ${faulted}`, modelled?.title].filter(Boolean).join('; ') || 'Site map'
}

export async function mapSubject(choice: MapChoice, context: ViewContext): Promise<Subject> {
  const { project, progress } = context
  const entries = mapEntries(listLayers(project))
  const wanted = wantedLayers(project, choice, entries)
  const layers: Built[] = []
  for (const each of wanted) {
    progress(layers.length / wanted.length, 'Reading layers')
    layers.push(await build(each, entries, context))
  }
  // Backdrops and terrain reach far beyond a site, so they count only where there is nothing else.
  const extent = [layers.filter(({ entry }) => entry?.group !== 'Backdrop'), layers]
    .map((some) => extentAround(some.map(({ layer }) => layerExtent(layer))))
    .find(Boolean)
  if (!extent)
    throw new UserError('no-data', 'There is nothing to draw on a map yet.', { fixes: [{ command: 'import' }] })
  const centre = choice.centre ?? middleOf(extent)
  const [across, up] = [0, 1].map((axis) =>
    Math.max(LEAST_SPAN, 2 * (centre[axis] - extent[axis]), 2 * (extent[axis + 2] - centre[axis])),
  )
  const { horizontalUnit } = readSite(project)
  return {
    title: sheetTitle(layers),
    key: mapKey(layers),
    isTall: up > TALL * across,
    facts: [...new Map(layers.flatMap(({ facts }) => facts.map((fact) => [String(fact), fact] as const))).values()],
    cautions: [...new Set(layers.flatMap(({ cautions }) => cautions))],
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
          backdrops.set(layer, await (await import('../../formats/print/pictures.ts')).backdropMark(layer, frame))
      }
      return { drawing: drawMap(layers, frame, horizontalUnit, backdrops), scale: scaleText(scale) }
    },
  }
}
