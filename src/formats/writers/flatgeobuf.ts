import type { Writers } from '../export.ts'
import { withGdal } from '../gdal.ts'
import { packageOf } from './geopackage.ts'

export const writers: Writers = {
  shapes: (layer, setting) =>
    withGdal(async (gdal) => {
      gdal.write('in.gpkg', Buffer.concat([...(await packageOf(layer, { ...setting, name: 'features' }))]))
      // An index would put the rows in another order, and refuse those with no shape.
      const options = ['-f', 'FlatGeobuf', '-lco', 'SPATIAL_INDEX=NO', '-nln', setting.name, 'features']
      gdal.convert('VectorTranslate', gdal.open('in.gpkg', 'GPKG'), 'out.fgb', options)
      return [gdal.read('out.fgb')]
    }),
}
