/** A GIS file is read by the GDAL driver that its extension names and by no other. */
export const DRIVERS = new Map(
  Object.entries({
    gpkg: 'GPKG',
    shp: 'ESRI Shapefile',
    geojson: 'GeoJSON',
    json: 'GeoJSON',
    fgb: 'FlatGeobuf',
    dxf: 'DXF',
    tif: 'GTiff',
    tiff: 'GTiff',
    asc: 'AAIGrid',
    mbtiles: 'MBTiles',
  } as const),
)

export type Driver = NonNullable<ReturnType<typeof DRIVERS.get>>

/** The files that go with one of the same name. */
export const SIDE_FILES = new Map<string, string[]>([
  ['shp', ['shx', 'dbf', 'prj', 'cpg']],
  ['dxf', ['prj']],
  ['asc', ['prj']],
  ['tif', ['tfw', 'prj']],
  ['tiff', ['tfw', 'prj']],
])

/** What a GIS leaves beside a file, and we have no use for. */
const LEFTOVERS = /\.(qix|sbn|sbx|qmd|qpj|ovr|(aux|shp)\.xml)$/i

export function splitName(name: string): [stem: string, extension: string] {
  const dot = name.lastIndexOf('.')
  return dot < 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot + 1).toLowerCase()]
}

export function isSideFile(name: string): boolean {
  return LEFTOVERS.test(name) || [...SIDE_FILES.values()].flat().includes(splitName(name)[1])
}

export function isGisFile(name: string): boolean {
  const [, extension] = splitName(name)
  return extension === 'zip' || DRIVERS.has(extension) || isSideFile(name)
}

export interface NamedBytes {
  name: string
  bytes: Uint8Array
}
