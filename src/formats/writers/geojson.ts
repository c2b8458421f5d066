import { UserError } from '../../common/notes.ts'
import { isSameCrs, WGS84, type Crs } from '../../layers/crs.ts'
import { records, remembering, SYNTHETIC_NOTE, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { distinctColumns } from './names.ts'
import { hasAxis, pathsWriter, type Punctuation, type ShapedLayer } from '../paths.ts'

const GEOMETRIES: Record<string, { name: string; outer: Punctuation['outer']; end: string }> = {
  point: { name: 'Point', outer: ['[', ']'], end: '' },
  line: { name: 'LineString', outer: ['[[', ']]'], end: '' },
  polygon: { name: 'Polygon', outer: ['[[[', ']]'], end: ']' },
}

/** The standard knows WGS 84 alone, but GDAL, QGIS and ArcGIS still read the `crs` member of its forerunner. */
function crsMember(crs: Crs | null): object | undefined {
  if (isSameCrs(crs, WGS84)) return undefined
  if (!crs?.code)
    throw new UserError(
      'crs-without-code',
      'GeoJSON can name a CRS only by its code. Keep to WGS 84, or use GeoPackage.',
    )
  return { type: 'name', properties: { name: `urn:ogc:def:crs:${crs.code.replace(':', '::')}` } }
}

function* writeGeoJson(layer: ShapedLayer, { name, crs, synthetic, progress }: ExportSetting): Chunks {
  const { count, shapes } = layer
  const columns = distinctColumns(layer.columns)
  const keys = columns.map((column, at) => `${at > 0 ? ',' : ''}${JSON.stringify(column.name)}:`)
  const quoted = remembering((text) => JSON.stringify(text))
  const { name: type, outer, end } = GEOMETRIES[shapes.type]
  const writePaths = pathsWriter(shapes, { betweenAxes: ',', betweenVertices: '],[', outer, inner: [',[[', ']]'] })
  const opening = `},"geometry":{"type":"${type}","coordinates":`
  const description = synthetic ? SYNTHETIC_NOTE : undefined
  yield `${JSON.stringify({ type: 'FeatureCollection', name, description, crs: crsMember(crs) }).slice(0, -1)},"features":[`
  yield* records(count, progress, (out, row) => {
    out.text(row > 0 ? ',\n' : '\n').text('{"type":"Feature","properties":{')
    for (let at = 0; at < columns.length; at++) {
      const value = columns[at].values[row]
      out.text(keys[at])
      if (typeof value === 'string') out.text(quoted(value))
      else if (value !== null && Number.isFinite(value)) out.number(value)
      else out.text('null')
    }
    if (hasAxis(shapes, 0, row)) {
      writePaths(out.text(opening), row, hasAxis(shapes, 2, row))
      out.text(end).text('}}')
    } else out.text('},"geometry":null}')
  })
  yield '\n]}\n'
}

export const writers: Writers = { shapes: writeGeoJson }
