import { extname } from 'node:path'
import { UserError } from '../common/notes.ts'
import type { Writers } from '../formats/export.ts'

/** What a layer is, as far as a file format cares. */
export type LayerForm = keyof Writers

export interface ExportFormat {
  extension: string
  title: string
  takes: LayerForm[]
  /** The CRS that it is written in by default, where that is not the project's. */
  inWgs84?: boolean
  /** A model in space has one unit on all three axes. */
  in3d?: boolean
  /** Takes no other CRS than its default. */
  fixedCrs?: boolean
  /** Columns such as x and y stand for the shape. */
  shapeInColumns?: boolean
}

type Entry = ExportFormat & { load(): Promise<{ writers: Writers }> }

const shapes: LayerForm[] = ['shapes', 'raster']

/** The most useful first. Formats for shapes take a raster as points, or in 3D as a surface. */
// prettier-ignore
export const EXPORT_FORMATS: Entry[] = [
  { extension: 'tif', title: 'GeoTIFF', takes: ['raster', 'image'], load: () => import('../formats/writers/geotiff.ts') },
  { extension: 'gpkg', title: 'GeoPackage', takes: [...shapes, 'table', 'image'], load: () => import('../formats/writers/geopackage.ts') },
  { extension: 'shp', title: 'Shapefile', takes: shapes, load: () => import('../formats/writers/shapefile.ts') },
  { extension: 'geojson', title: 'GeoJSON', takes: shapes, inWgs84: true, load: () => import('../formats/writers/geojson.ts') },
  { extension: 'fgb', title: 'FlatGeobuf', takes: shapes, load: () => import('../formats/writers/flatgeobuf.ts') },
  { extension: 'kml', title: 'KML', takes: shapes, inWgs84: true, fixedCrs: true, load: () => import('../formats/writers/kml.ts') },
  { extension: 'csv', title: 'CSV', takes: [...shapes, 'table', 'voxels'], shapeInColumns: true, load: () => import('../formats/writers/csv.ts') },
  { extension: 'ifc', title: 'IFC 4.3', takes: ['solids'], in3d: true, load: () => import('../formats/writers/ifc.ts') },
  { extension: 'dxf', title: 'DXF', takes: [...shapes, 'solids'], in3d: true, load: () => import('../formats/writers/dxf.ts') },
  { extension: 'obj', title: 'Wavefront OBJ', takes: [...shapes, 'solids'], in3d: true, load: () => import('../formats/writers/obj.ts') },
  { extension: 'glb', title: 'glTF', takes: ['solids'], in3d: true, load: () => import('../formats/writers/gltf.ts') },
  { extension: 'xml', title: 'LandXML', takes: ['raster', 'solids'], in3d: true, load: () => import('../formats/writers/landxml.ts') },
  { extension: 'ags', title: 'AGS 4.1', takes: ['logs'], fixedCrs: true, load: () => import('../formats/writers/ags.ts') },
  { extension: 'log', title: 'PLAXIS commands', takes: ['logs'], in3d: true, load: () => import('../formats/writers/plaxis.ts') },
  { extension: 'vtu', title: 'VTK unstructured grid', takes: shapes, in3d: true, load: () => import('../formats/writers/vtu.ts') },
  { extension: 'vti', title: 'VTK image', takes: ['voxels'], in3d: true, fixedCrs: true, load: () => import('../formats/writers/vti.ts') },
  { extension: 'vtk', title: 'VTK, legacy', takes: ['voxels'], in3d: true, fixedCrs: true, load: () => import('../formats/writers/vtk.ts') },
]

const OTHER_SPELLINGS = new Map([
  ['tiff', 'tif'],
  ['json', 'geojson'],
])

export function extensionOf(file: string, subject: string, offered: string[]): string {
  const typed = extname(file).slice(1).toLowerCase()
  const extension = OTHER_SPELLINGS.get(typed) ?? typed
  if (offered.includes(extension)) return extension
  const endings = offered.map((known) => `.${known}`).join(', ')
  throw new UserError('unknown-format', `${subject} cannot be written to ${file}. End the name in ${endings}.`, {
    values: { offered },
  })
}

export function formatFor(file: string, subject: string, offered: Entry[]): Entry {
  const extensions = offered.map(({ extension }) => extension)
  return offered[extensions.indexOf(extensionOf(file, subject, extensions))]
}
