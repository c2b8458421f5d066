import { formatCount } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import type { Point3 } from '../../geometry/points.ts'
import { numberColumn, textColumn } from '../../layers/columns.ts'
import type { Column, Shapes } from '../../layers/layer.ts'
import { pathShapes, pointShapes, polygonShapes } from '../../layers/shapes.ts'
import type { Gdal } from '../gdal.ts'
import type { ShapedLayer } from '../paths.ts'

const MOST_FEATURES = 1_000_000
const MOST_VERTICES = 5_000_000
/** What GDAL reports of every CAD entity, and nobody needs. */
const CAD_FIELDS = new Set(['PaperSpace', 'SubClasses', 'Linetype', 'EntityHandle'])

/** As `ogrinfo -json` gives it. */
export interface VectorSource {
  name: string
  featureCount: number
  fields: { name: string; type: string }[]
  geometryFields: { type?: string; coordinateSystem?: { wkt: string } | null }[]
}

type Geometry =
  | { type: 'Point'; coordinates: Point3 }
  | { type: 'LineString'; coordinates: Point3[] }
  | { type: 'Polygon'; coordinates: Point3[][] }
  | { type: 'MultiPoint' | 'MultiLineString' | 'MultiPolygon'; coordinates: unknown[] }
  | { type: 'GeometryCollection'; geometries: (Geometry | null)[] }

/** One part of a feature, with the feature's attributes. */
interface Part {
  type: Shapes['type']
  paths: Point3[][]
  properties: Record<string, unknown>
}

export function vectorSources(gdal: Gdal, dataset: number): VectorSource[] {
  if (gdal.call('GDALDatasetGetLayerCount', dataset) === 0) return []
  return gdal.info<{ layers: VectorSource[] }>('VectorInfo', dataset, ['-al', '-so']).layers
}

function partsOf(geometry: Geometry | null, properties: Part['properties']): Part[] {
  if (!geometry) return []
  switch (geometry.type) {
    case 'Point':
      return geometry.coordinates.length >= 2 ? [{ type: 'point', paths: [[geometry.coordinates]], properties }] : []
    case 'LineString':
      return geometry.coordinates.length >= 2 ? [{ type: 'line', paths: [geometry.coordinates], properties }] : []
    case 'Polygon': {
      const isClosed = (ring: Point3[]): boolean => String(ring[0]) === String(ring.at(-1))
      const rings = geometry.coordinates.map((ring) => (isClosed(ring) ? ring.slice(0, -1) : ring))
      return rings[0]?.length >= 3
        ? [{ type: 'polygon', paths: rings.filter((ring) => ring.length >= 3), properties }]
        : []
    }
    case 'GeometryCollection':
      return geometry.geometries.flatMap((member) => partsOf(member, properties))
    default: {
      const type = geometry.type.replace('Multi', '')
      return geometry.coordinates.flatMap((coordinates) => partsOf({ type, coordinates } as Geometry, properties))
    }
  }
}

function columnOf({ name, type }: VectorSource['fields'][number], parts: Part[]): Column {
  const values = parts.map(({ properties }) => (Object.hasOwn(properties, name) ? properties[name] : null))
  if (['Integer', 'Integer64', 'Real'].includes(type)) {
    const isWhole = type !== 'Real' && values.every((value) => Math.abs(Number(value)) < 2 ** 31)
    return numberColumn(name, values, (value) => (value === null ? null : Number(value)), isWhole ? 'integer' : 'real')
  }
  return textColumn(name, values, (value) =>
    value === null || typeof value === 'string' ? value : JSON.stringify(value),
  )
}

function shapesOf(type: Shapes['type'], parts: Part[]): Shapes {
  const paths = parts.map((part) => part.paths)
  const shapes =
    type === 'point'
      ? pointShapes(paths.flat(2))
      : type === 'line'
        ? pathShapes(type, paths.flat())
        : polygonShapes(paths)
  // CAD and many GIS write zero where there is no elevation.
  if (shapes.vertices.every((value, at) => at % 3 < 2 || !value)) {
    for (let at = 2; at < shapes.vertices.length; at += 3) shapes.vertices[at] = NaN
  }
  return shapes
}

function* featuresIn(geoJson: Buffer): Generator<{ geometry: Geometry | null; properties: Part['properties'] }> {
  // GDAL writes one feature a line, and all of them could be more than one string holds.
  const OPENING = '\n{ "type": "Feature"'
  for (let start = geoJson.indexOf(OPENING); start >= 0; start = geoJson.indexOf(OPENING, start + 1)) {
    yield JSON.parse(geoJson.toString('utf8', start, geoJson.lastIndexOf('}', geoJson.indexOf('\n', start + 1)) + 1))
  }
}

function tooLarge(limit: number, things: string): UserError {
  return new UserError(
    'too-large',
    `it has more than the limit of ${formatCount(limit)} ${things} in a layer. Clip it to the site.`,
  )
}

function asGeoJson(gdal: Gdal, dataset: number, source: VectorSource, isCad: boolean): Buffer {
  if (source.featureCount > MOST_FEATURES) throw tooLarge(MOST_FEATURES, 'features')
  const options = [
    '-f',
    'GeoJSON',
    '-nlt',
    'CONVERT_TO_LINEAR',
    '-unsetFid',
    ...(isCad ? ['-where', 'PaperSpace IS NULL OR PaperSpace = 0'] : []),
  ]
  // A leading dash would make the layer's name an option.
  const chosen =
    gdal.call('GDALDatasetGetLayerCount', dataset) > 1
      ? ['-sql', `SELECT * FROM "${source.name.replaceAll('"', '""')}"`]
      : []
  const file = gdal.freshName('json')
  gdal.convert('VectorTranslate', dataset, file, [...options, ...chosen])
  return Buffer.from(gdal.read(file).buffer)
}

/** One layer for each type of shape, in the file's own coordinates. A feature of several parts gives a row for each. */
export function readVectors(
  gdal: Gdal,
  dataset: number,
  source: VectorSource,
  isCad: boolean,
): { layers: ShapedLayer[]; shapeless: number } {
  const parts: Part[] = []
  let [shapeless, vertices] = [0, 0]
  for (const { geometry, properties } of featuresIn(asGeoJson(gdal, dataset, source, isCad))) {
    const found = partsOf(geometry, properties)
    if (found.length === 0) shapeless++
    for (const part of found) {
      parts.push(part)
      for (const path of part.paths) vertices += path.length
    }
    if (vertices > MOST_VERTICES) throw tooLarge(MOST_VERTICES, 'vertices')
  }
  const fields = source.fields.filter(({ name }) => !(isCad && CAD_FIELDS.has(name)))
  const layers = [...Map.groupBy(parts, ({ type }) => type)].map(([type, ofType]): ShapedLayer => ({
    kind: 'features',
    count: ofType.length,
    columns: fields.map((field) => columnOf(field, ofType)),
    shapes: shapesOf(type, ofType),
  }))
  return { layers, shapeless }
}

/** A layer's attributes as rows of cells, each with its first point. */
export function readAttributes(
  gdal: Gdal,
  dataset: number,
  source: VectorSource,
): { point?: number[]; cells: (string | number)[] }[] {
  return Array.from(featuresIn(asGeoJson(gdal, dataset, source, false)), ({ geometry, properties }) => ({
    point: partsOf(geometry, properties).find(({ type }) => type === 'point')?.paths[0][0],
    cells: source.fields.map(({ name }) => {
      const value = Object.hasOwn(properties, name) ? (properties[name] ?? '') : ''
      return typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value)
    }),
  }))
}
