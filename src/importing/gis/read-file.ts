import { isUtf8 } from 'node:buffer'
import { bareName } from '../../common/file-names.ts'
import { note, UserError } from '../../common/notes.ts'
import { noProgress } from '../../common/progress.ts'
import { counted } from '../../common/text.ts'
import { describeCrs, isWkt } from '../../formats/crs/find.ts'
import { reprojected, strictTransform } from '../../formats/crs/reproject.ts'
import { Gdal } from '../../formats/gdal.ts'
import type { Bundle } from '../../formats/maps/bundles.ts'
import { splitName } from '../../common/file-kinds.ts'
import { holdsJpeg, openJpegMosaic, withoutCodec } from '../../formats/maps/jpeg-tiff.ts'
import { isPicture, rasterSource, rasterTables } from '../../formats/maps/rasters.ts'
import { readVectors, vectorSources, type VectorSource } from '../../formats/maps/vectors.ts'
import { hasAxis } from '../../formats/paths.ts'
import { metresOfUnit } from '../../formats/tables/headers.ts'
import { sourceOf } from '../../formats/tables/sheet.ts'
import { WGS84, type Crs } from '../../layers/crs.ts'
import { extentAround, mappedExtent } from '../../geometry/extent.ts'
import { layerExtent } from '../../layers/layer.ts'
import type { Style } from '../../layers/style.ts'
import type { MapLayer } from '../../project/map-layers.ts'
import { conversionFor, correctionFor, couldBeDegrees, levelScale, type Placement } from './placement.ts'
import { readGrid, readImage } from './read-raster.ts'

const STYLES: Record<string, Style> = {
  point: { colouring: { kind: 'single', colour: '#b5762a' }, outline: '#ffffff', size: 6 },
  line: { colouring: { kind: 'single', colour: '#7d7468' }, size: 1.25 },
  polygon: { colouring: { kind: 'single', colour: '#c9b896' }, outline: '#7d7468', opacity: 0.35 },
}

export interface NamedLayer {
  name: string
  layer: MapLayer
}

export interface FileReading {
  placement: Placement
  bundle: Bundle
  /** Metres in the unit that the user gave for elevations. */
  levelMetres: number | undefined
  /** Reads even a raster of bytes as measurements. */
  asValues: boolean
  /** The layers that were read as tables of holes. */
  taken: Set<string>
}

export function statedWkt(bundle: Bundle, wkt: string | undefined): string | undefined {
  const text = wkt ?? new TextDecoder().decode(bundle.sides.get('prj')).trim()
  // A GeoPackage's way to say that it has none.
  return isWkt(text) && !/^\w+\["Undefined/.test(text) ? text : undefined
}

function statedCrs({ placement: { gdal }, bundle }: FileReading, wkt: string | undefined): Crs | null {
  const text = statedWkt(bundle, wkt)
  return text ? describeCrs(gdal, text) : null
}

function vectorLayers(reading: FileReading, dataset: number, source: VectorSource, name: string): NamedLayer[] {
  const { placement, bundle } = reading
  const { layers, shapeless } = readVectors(placement.gdal, dataset, source, bundle.driver === 'DXF')
  if (shapeless > 0)
    placement.notes.push(note('no-shape', `${name}: passed over ${counted(shapeless, 'feature')} with no shape.`))
  const written = extentAround(layers.map(layerExtent))
  if (!written) return []
  const claimed = statedCrs(reading, source.geometryFields[0].coordinateSystem?.wkt)
  // GeoJSON that names no CRS should be in WGS 84, but is often saved in a grid.
  const isByDefault = bundle.driver === 'GeoJSON' && claimed?.geographic && claimed.datum === WGS84.datum
  const stated = isByDefault && !couldBeDegrees(written) ? null : claimed
  const correct = correctionFor(placement, name, stated)
  if (correct) for (const { shapes } of layers) shapes.vertices = reprojected(shapes.vertices, correct, noProgress)
  const conversion = conversionFor(placement, name, stated, (correct && mappedExtent(written, correct)) ?? written)
  const statedLevels =
    claimed?.metresPer[1] ?? reading.levelMetres ?? (isByDefault && conversion?.from.geographic ? 1 : null)
  return layers.map((layer) => {
    const { shapes, count } = layer
    const hasLevels = Array.from({ length: count }).some((_, row) => hasAxis(shapes, 2, row))
    const scale = hasLevels ? levelScale(placement, statedLevels, conversion) : 1
    const moved = conversion
      ? reprojected(shapes.vertices, strictTransform(conversion.from, conversion.to), noProgress)
      : shapes.vertices
    const vertices = moved.map((value, at) => (at % 3 === 2 ? value * scale : value))
    const labelColumn = layer.columns.find(
      (column) => column.type === 'text' && /^(name|label|text)$/i.test(column.name),
    )?.name
    return {
      name: layers.length > 1 ? `${name} ${shapes.type}s` : name,
      layer: { ...layer, shapes: { ...shapes, vertices }, style: { ...STYLES[shapes.type], labelColumn } },
    }
  })
}

function isJpegTiff({ driver, bytes }: Bundle): boolean {
  return driver === 'GTiff' && holdsJpeg(bytes)
}

function rasterLayers(reading: FileReading, dataset: number, name: string): NamedLayer[] {
  const { placement, bundle, asValues } = reading
  const source = rasterSource(placement.gdal, dataset, bundle.driver === 'MBTiles')
  if (isJpegTiff(bundle)) source.dataset = openJpegMosaic(placement.gdal, bundle.bytes, source.transform)
  const stated = statedCrs(reading, source.wkt)
  if (correctionFor(placement, name, stated))
    throw new UserError(
      'raster-moved',
      'an axis order or a unit cannot move the cells of a raster. Import it without them.',
    )
  const conversion = conversionFor(placement, name, stated, source.box)
  if (isPicture(source) && !(asValues && source.bands.length === 1))
    return [{ name, layer: readImage(placement, name, source, conversion) }]
  const scale = levelScale(
    placement,
    metresOfUnit(source.bands[0].unit ?? '') ?? stated?.metresPer[1] ?? reading.levelMetres,
    conversion,
  )
  const layer = readGrid(placement, name, source, conversion, scale)
  if (!layer) placement.notes.push(note('no-values', `${name} holds no values, and was passed over.`))
  return layer ? [{ name, layer }] : []
}

/** With no .cpg, GDAL believes the code page in a table's header, which programs that write UTF-8 leave as it was. */
function openOptions({ driver, sides }: Bundle): string[] {
  const table = sides.get('dbf')
  if (driver !== 'ESRI Shapefile' || !table || sides.has('cpg')) return []
  const [headerBytes, codePage] = [table[8] + 256 * table[9], table[29]]
  return isUtf8(table.subarray(headerBytes)) ? ['ENCODING=UTF-8'] : codePage ? [] : ['ENCODING=CP1252']
}

export function openBundle(gdal: Gdal, bundle: Bundle): { file: string; dataset: number } {
  // GDAL reads meaning into names, so it never sees the user's.
  const file = gdal.freshName(splitName(bundle.name)[1])
  gdal.write(file, isJpegTiff(bundle) ? withoutCodec(bundle.bytes) : bundle.bytes)
  for (const [side, bytes] of bundle.sides) gdal.write(file.replace(/\w+$/, side), bytes)
  return { file, dataset: gdal.open(file, bundle.driver, openOptions(bundle)) }
}

/** Every layer in one file, in the project's coordinates. */
export function readFile(reading: FileReading): NamedLayer[] {
  const { placement, bundle } = reading
  const { gdal } = placement
  const stem = bareName(bundle.name)
  const { file, dataset } = openBundle(gdal, bundle)

  const isGeoPackage = bundle.driver === 'GPKG'
  const isRaster = gdal.call('GDALGetRasterCount', dataset) > 0
  const all = bundle.driver === 'MBTiles' ? [] : vectorSources(gdal, dataset)
  const sources = all.filter(({ name }) => !reading.taken.has(sourceOf({ file: bundle.name, name })))
  const shaped = sources.filter(({ geometryFields }) => geometryFields.length > 0)
  const tables = isGeoPackage && !isRaster ? rasterTables(gdal, dataset) : []
  const nameOf = (inner: string): string =>
    shaped.length + tables.length + Number(isRaster) > 1 ? `${stem} ${inner}` : stem
  const passed = sources.filter((source) => !shaped.includes(source) && source.name !== 'layer_styles')
  if (passed.length > 0)
    placement.notes.push(
      note('no-shape', `${stem}: passed over tables with no shapes: ${passed.map(({ name }) => name).join(', ')}.`),
    )
  const layers = [
    ...shaped.flatMap((source) => vectorLayers(reading, dataset, source, nameOf(source.name))),
    ...tables.flatMap((table) => rasterLayers(reading, gdal.open(file, 'GPKG', [`TABLE=${table}`]), nameOf(table))),
    ...(isRaster ? rasterLayers(reading, dataset, stem) : []),
  ]
  if (layers.length > 0 || sources.length < all.length) return layers
  throw new UserError(
    'no-data',
    bundle.driver === 'MBTiles'
      ? 'it holds no picture tiles, and vector tiles cannot be shown.'
      : 'it holds no points, lines, polygons or cells with values.',
  )
}
