// The points and the plain tables of GIS files, as tables that may hold collars and logs.
import { UserError } from '../../common/notes.ts'
import { tidyText } from '../../common/text.ts'
import { describeCrs } from '../../formats/crs/find.ts'
import { Gdal, withGdal } from '../../formats/gdal.ts'
import { bundlesOf, type Bundle } from '../../formats/maps/bundles.ts'
import type { NamedBytes, Driver } from '../../common/file-kinds.ts'
import { readAttributes, vectorSources, type VectorSource } from '../../formats/maps/vectors.ts'
import { splitHeader } from '../../formats/tables/headers.ts'
import { headedTable, type Table } from '../../formats/tables/table.ts'
import { matchField } from '../../formats/tables/vocabulary.ts'
import type { ImportInput } from '../options.ts'
import { openBundle, statedWkt } from './read-file.ts'

const WITH_TABLES: Driver[] = ['GPKG', 'ESRI Shapefile', 'GeoJSON', 'FlatGeobuf']

function tableOf(gdal: Gdal, bundle: Bundle, dataset: number, source: VectorSource): Table | [] {
  const records = readAttributes(gdal, dataset, source)
  const [shape] = source.geometryFields
  if (shape && records.every(({ point }) => !point)) return []
  const hasLevels = records.some(({ point }) => point?.[2])
  const rows = records.map(({ point: [x = '', y = '', z = ''] = [], cells }, at) => ({
    line: at + 1,
    cells: [
      ...(shape ? [x, y] : []),
      ...cells.map((cell) => (typeof cell === 'string' ? tidyText(cell) : cell)),
      ...(hasLevels ? [z] : []),
    ],
  }))
  const headers = [
    ...(shape ? ['x', 'y'] : []),
    ...source.fields.map(({ name }) => name),
    ...(hasLevels ? ['z of shape'] : []),
  ]
  const wkt = shape && statedWkt(bundle, shape.coordinateSystem?.wkt)
  const stated = wkt ? describeCrs(gdal, wkt) : null
  // GeoJSON that names no CRS should be in WGS 84, but is often saved in a grid.
  const isGrid =
    bundle.driver === 'GeoJSON' && stated?.geographic && records.some(({ point = [0] }) => Math.abs(point[0]) > 360)
  const crs = stated && !isGrid ? (stated.code ?? wkt) : undefined
  return {
    ...headedTable({ file: bundle.name, name: source.name, rows }, headers),
    crs,
    isLayer: true,
    hasPoints: shape !== undefined,
  }
}

/** A file that cannot be read gives none: that is reported when its layers are read. */
export async function readGisTables(files: NamedBytes[], { as, map }: ImportInput): Promise<Table[]> {
  const bundles = bundlesOf(files, [], () => []).filter(({ driver }) => WITH_TABLES.includes(driver))
  if (bundles.length === 0) return []
  const mayHoldHoles = ({ name, fields, geometryFields: [shape] }: VectorSource): boolean =>
    name !== 'layer_styles' &&
    (!shape || !/line|polygon|curve|surface/i.test(shape.type ?? '')) &&
    (as !== undefined ||
      map.length > 0 ||
      !shape ||
      fields.some((field) => matchField('hole_id', splitHeader(field.name).name)))
  return withGdal((gdal) =>
    bundles.flatMap((bundle) => {
      try {
        const { dataset } = openBundle(gdal, bundle)
        return vectorSources(gdal, dataset)
          .filter(mayHoldHoles)
          .flatMap((source) => tableOf(gdal, bundle, dataset, source))
      } catch (error) {
        if (error instanceof UserError) return []
        throw error
      }
    }),
  )
}
