/** What a layer is, as far as a file format cares. */
export type LayerForm = 'shapes' | 'table' | 'raster' | 'image' | 'voxels'

export interface ExportFormat {
  title: string
  takes: LayerForm[]
  /** The CRS that it is written in by default, where that is not the project's. */
  inWgs84?: boolean
  /** A model in space has one unit on all three axes. */
  in3d?: boolean
  /** Takes no other CRS than its default. */
  fixedCrs?: boolean
}

/** By extension, the most useful first. Formats for shapes take a raster as points, or in 3D as a surface. */
const EXPORT_FORMATS = {
  tif: { title: 'GeoTIFF', takes: ['raster', 'image'] },
  gpkg: { title: 'GeoPackage', takes: ['shapes', 'table', 'raster', 'image'] },
  shp: { title: 'Shapefile', takes: ['shapes', 'raster'] },
  geojson: { title: 'GeoJSON', takes: ['shapes', 'raster'], inWgs84: true },
  fgb: { title: 'FlatGeobuf', takes: ['shapes', 'raster'] },
  kml: { title: 'KML', takes: ['shapes', 'raster'], inWgs84: true, fixedCrs: true },
  csv: { title: 'CSV', takes: ['shapes', 'table', 'raster', 'voxels'] },
  dxf: { title: 'DXF', takes: ['shapes', 'raster'], in3d: true },
  obj: { title: 'Wavefront OBJ', takes: ['shapes', 'raster'], in3d: true },
  vtu: { title: 'VTK unstructured grid', takes: ['shapes', 'raster'], in3d: true },
  vti: { title: 'VTK image', takes: ['voxels'], in3d: true, fixedCrs: true },
  vtk: { title: 'VTK, legacy', takes: ['voxels'], in3d: true, fixedCrs: true },
} satisfies Record<string, ExportFormat>

export type Extension = keyof typeof EXPORT_FORMATS

export function formatOf(extension: Extension): ExportFormat {
  return EXPORT_FORMATS[extension]
}

export function extensionsFor(form?: LayerForm): Extension[] {
  return (Object.keys(EXPORT_FORMATS) as Extension[]).filter(
    (extension) => !form || formatOf(extension).takes.includes(form),
  )
}
