import { extname } from 'node:path'
import { note, UserError, type Note } from '../common/notes.ts'
import { stageOf, type Progress } from '../common/progress.ts'
import { counted } from '../common/text.ts'
import type { Writers, Written } from '../formats/export.ts'
import { rasterSurface } from '../formats/mesh.ts'
import type { ShapedLayer } from '../formats/paths.ts'
import type { PendingLayer } from '../formats/writers/geopackage.ts'
import type { Point3 } from '../geometry/points.ts'
import { crsLabel } from '../layers/crs.ts'
import { isPlanKind, type FeatureLayer, type Layer, type PlanLayer, type RasterLayer } from '../layers/layer.ts'
import { rasterPoints } from '../layers/raster.ts'
import { buildLayer, listLayers, startLayers } from '../views/catalogue/catalogue.ts'
import type { LayerRequest } from '../views/layers/options.ts'
import type { ViewContext } from '../views/layers/source.ts'
import {
  destinationOf,
  placed,
  placedLogs,
  placedSolids,
  settingFor,
  withMovedColumns,
  type Destination,
} from './destination.ts'
import { EXPORT_FORMATS, formatFor, type ExportFormat } from './formats.ts'
import type { OutputFile } from './whole-files.ts'

export interface ExportTarget {
  file: string
  crs?: string
}

export interface Export {
  files: OutputFile[]
  /** Null on a local grid. */
  crs: string | null
  notes: Note[]
}

function exportOf(file: string, written: Written, { crs, levels, site, doubts }: Destination): Export {
  const extension = extname(file)
  const { files, notes } = 'files' in written ? written : { files: { [extension.slice(1)]: written }, notes: [] }
  const rescaled = `The shapes' elevations are in ${levels.unit}, not the project's ${site.verticalUnit}.`
  return {
    files: Object.entries(files).map(([ending, content], at) => ({
      name: at === 0 ? file : `${file.slice(0, -extension.length)}.${ending}`,
      content,
    })),
    crs: crs && crsLabel(crs),
    notes: [...doubts, ...notes, ...(levels.scale === 1 ? [] : [note('levels-rescaled', rescaled)])],
  }
}

function asShapes(layer: RasterLayer, { in3d }: ExportFormat): FeatureLayer {
  return in3d && layer.style.colouring.kind !== 'classes'
    ? { ...rasterSurface(layer), caption: layer.caption }
    : rasterPoints(layer)
}

async function write(
  layer: Layer,
  name: string,
  format: ExportFormat,
  writers: Writers,
  destination: Destination,
  progress: Progress,
): Promise<Written | undefined> {
  const setting = settingFor(destination, name, stageOf(progress, destination.transform ? 0.3 : 0, 1))
  if (layer.kind === 'image') return writers.image?.(layer, setting)
  if (layer.kind === 'solids') return writers.solids?.(placedSolids(layer, destination), setting)
  if (layer.kind === 'logs') return writers.logs?.(placedLogs(layer, destination), setting)
  if (layer.kind === 'raster' && writers.raster) return writers.raster(layer, setting)
  if (layer.kind === 'voxels') {
    const scaled = ([x, y, z]: Point3): Point3 => [x, y, z * destination.levels.scale]
    const grid = { ...layer.grid, origin: scaled(layer.grid.origin), cell: scaled(layer.grid.cell) }
    return writers.voxels?.({ ...layer, grid, tile: (index) => layer.tile(index) }, setting)
  }
  const features = layer.kind === 'raster' ? asShapes(layer, format) : layer
  const isInColumns = format.shapeInColumns && features.columnsHoldShape
  const source = isInColumns ? { ...withMovedColumns(features, destination), shapes: undefined } : features
  const moved = await placed(source, destination, stageOf(progress, 0, 0.3))
  return moved.shapes ? writers.shapes?.(moved as ShapedLayer, setting) : writers.table?.(moved, setting)
}

export async function exportLayer(
  { file, crs, ...request }: LayerRequest & ExportTarget,
  context: ViewContext,
): Promise<Export> {
  const destination = await destinationOf(formatFor(file, 'A layer', EXPORT_FORMATS), context.project, crs)
  const layer = await buildLayer(request, { ...context, progress: stageOf(context.progress, 0, 0.5) })
  const form = layer.kind !== 'features' ? layer.kind : layer.shapes ? 'shapes' : 'table'
  const format = formatFor(
    file,
    `"${request.layer}"`,
    EXPORT_FORMATS.filter(({ takes }) => takes.includes(form)),
  )
  const { writers } = await format.load()
  const written = await write(
    layer,
    request.layer,
    format,
    writers,
    destination,
    stageOf(context.progress, 0.5, 1, 'Writing'),
  )
  if (!written) throw new Error(`${format.title} has no writer for ${form}`)
  const made = exportOf(file, written, destination)
  return layer.kind === 'solids' ? { ...made, notes: [note('solids', layer.about), ...made.notes] } : made
}

export async function exportProject(
  { file, crs }: ExportTarget,
  context: ViewContext,
): Promise<Export & { layers: string[] }> {
  const { project } = context
  const format = formatFor(
    file,
    'The project',
    EXPORT_FORMATS.filter(({ extension }) => extension === 'gpkg'),
  )
  const destination = await destinationOf(format, project, crs)
  const entries = project.read(() => listLayers(project)).filter(({ onRequest }) => !onRequest)
  let started: Promise<void> | undefined
  const layers = entries.flatMap(({ title, kind, request }): PendingLayer[] => {
    async function build(progress: Progress): Promise<PlanLayer> {
      // The rasters come first and keep every thread busy, but features are written on this one alone.
      if (kind === 'features')
        await (started ??= startLayers(
          entries.map((entry) => entry.request),
          context,
        ))
      const layer = (await buildLayer(request, { ...context, progress })) as PlanLayer
      return layer.kind === 'features' ? placed(layer, destination, progress) : layer
    }
    return isPlanKind(kind) ? [{ title, kind, build }] : []
  })
  if (layers.length === 0) throw new UserError('nothing-to-export', 'The project has nothing to export yet.')
  const { writeGeoPackage } = await import('../formats/writers/geopackage.ts')
  const { content, tables } = await writeGeoPackage(layers, settingFor(destination, '', context.progress))
  const notes = [note('layers-written', `It holds ${counted(tables.length, 'layer')}, styled for QGIS.`)]
  if (entries.some(({ kind }) => kind === 'voxels'))
    notes.push(note('voxels-left-out', 'GeoPackage has no place for voxels or solids: export those on their own.'))
  return { ...exportOf(file, { files: { gpkg: content }, notes }, destination), layers: tables }
}
