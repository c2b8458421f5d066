import { extname } from 'node:path'
import { stageOf } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import { writeBlockModel } from '../../formats/block-model.ts'
import { writeCsv } from '../../formats/csv.ts'
import { writeDxf } from '../../formats/dxf.ts'
import type { ExportSetting, Pieces } from '../../formats/export.ts'
import { writeFlatGeobuf } from '../../formats/flatgeobuf.ts'
import { writeGeoJson } from '../../formats/geojson.ts'
import { writeKml } from '../../formats/kml.ts'
import { rasterSurface } from '../../formats/mesh.ts'
import { writeObj } from '../../formats/obj.ts'
import type { ShapedLayer } from '../../formats/paths.ts'
import { writeShapefile } from '../../formats/shapefile.ts'
import { writeVti, writeVtk } from '../../formats/voxel-vtk.ts'
import { writeVtu } from '../../formats/vtu.ts'
import type { Point3 } from '../../geometry/points.ts'
import type { FeatureLayer, Layer, RasterLayer } from '../../layers/layer.ts'
import { rasterPoints } from '../../layers/raster.ts'
import type { Voxels } from '../../layers/voxels.ts'
import type { OutputFile } from '../../exporting/whole-files.ts'
import { placed, withMovedColumns, type Destination } from './destination.ts'
import { formatOf, type Extension } from './export-formats.ts'

const SHAPE_WRITERS = {
  geojson: writeGeoJson,
  fgb: writeFlatGeobuf,
  kml: writeKml,
  obj: writeObj,
  vtu: writeVtu,
  dxf: (layer: ShapedLayer, setting: ExportSetting) => writeDxf([{ name: setting.name, layer }], setting),
}

interface Order {
  file: string
  extension: Extension
  destination: Destination
  setting: ExportSetting
}

function voxelContent(voxels: Voxels, { extension, destination: { transform, levels }, setting }: Order): Pieces {
  const scaled = ([x, y, z]: Point3): Point3 => [x, y, z * levels.scale]
  const grid = { ...voxels.grid, origin: scaled(voxels.grid.origin), cell: scaled(voxels.grid.cell) }
  const rescaled: Voxels = { ...voxels, grid, tile: (index) => voxels.tile(index) }
  if (extension === 'csv') return writeBlockModel(rescaled, transform ?? ((x, y) => [x, y]), setting)
  return (extension === 'vti' ? writeVti : writeVtk)(rescaled, setting)
}

function asFeatures(layer: FeatureLayer | RasterLayer, extension: Extension): FeatureLayer {
  if (layer.kind === 'features') return layer
  const isSurface = formatOf(extension).in3d && layer.style.colouring.kind !== 'classes'
  return isSurface ? rasterSurface(layer) : rasterPoints(layer)
}

async function featureFiles(features: FeatureLayer, order: Order): Promise<{ files: OutputFile[]; notes?: string[] }> {
  const { file, extension, destination } = order
  const { transform } = destination
  const setting = { ...order.setting, progress: stageOf(order.setting.progress, transform ? 0.3 : 0, 1) }
  const isInColumns = extension === 'csv' && features.columnsHoldShape
  const source = isInColumns ? { ...withMovedColumns(features, destination), shapes: undefined } : features
  const { shapes, ...table } = await placed(source, destination, stageOf(order.setting.progress, 0, 0.3))
  if (extension === 'csv') return { files: [{ name: file, content: writeCsv({ ...table, shapes }, setting) }] }
  if (!shapes) throw new UserError(`${setting.name} has no shapes.`)
  if (extension !== 'shp') {
    return {
      files: [
        { name: file, content: SHAPE_WRITERS[extension as keyof typeof SHAPE_WRITERS]({ ...table, shapes }, setting) },
      ],
    }
  }
  const { files, notes } = writeShapefile({ ...table, shapes }, setting)
  const stem = file.slice(0, -extname(file).length)
  return {
    files: Object.entries(files).map(([ending, content]) => ({
      name: ending === 'shp' ? file : `${stem}.${ending}`,
      content,
    })),
    notes,
  }
}

/** The files of a layer in a format that takes it, other than GeoPackage; and what the format could not hold. */
export async function layerFiles(layer: Layer, order: Order): Promise<{ files: OutputFile[]; notes?: string[] }> {
  const { file, extension, destination, setting } = order
  if (layer.kind === 'voxels') return { files: [{ name: file, content: voxelContent(layer, order) }] }
  if (layer.kind === 'features' || (layer.kind === 'raster' && extension !== 'tif'))
    return featureFiles(asFeatures(layer, extension), order)
  const [{ withGdal }, { writeGeoTiff }] = await Promise.all([
    import('../../formats/gdal.ts'),
    import('../../formats/geotiff.ts'),
  ])
  const bytes = await withGdal((gdal) => writeGeoTiff(gdal, layer, destination.site.crs, setting))
  return { files: [{ name: file, content: [bytes] }] }
}
