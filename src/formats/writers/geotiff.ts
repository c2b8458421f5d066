// GDAL takes longer to start than a map takes to make, so measurements that need no converting are written without it.
import { promisify } from 'node:util'
import { deflate } from 'node:zlib'
import { range, sum } from 'd3-array'
import { gridExtent } from '../../geometry/extent.ts'
import { flipRows } from '../../geometry/grid.ts'
import type { RasterLayer, ImageLayer } from '../../layers/layer.ts'
import { ByteWriter } from '../byte-writer.ts'
import { NO_LEVEL, SYNTHETIC_NOTE, type ExportSetting, type Chunks, type Writers } from '../export.ts'
import { element, xmlText } from '../xml.ts'

/** A field of TIFF 6.0, GeoTIFF 1.1 or GDAL. */
type Field = [tag: number, values: string | Uint16Array | Uint32Array | Float64Array]

const CELLS_A_STRIP = 1 << 16
const HEADER_BYTES = 8

/** Higher codes are not the register's. */
const LAST_CODE = 32_766

function typeOf(values: Field[1]): number {
  return typeof values === 'string' ? 2 : values instanceof Uint16Array ? 3 : values instanceof Uint32Array ? 4 : 12
}

/** The directory of an image, for this place in the file. Values of more than four bytes follow it. */
function directoryOf(fields: Field[], start: number): Uint8Array[] {
  const [entries, values] = [new ByteWriter().int16(fields.length), new ByteWriter()]
  for (const [tag, own] of fields.toSorted(([a], [b]) => a - b)) {
    const bytes = typeof own === 'string' ? Buffer.from(`${own}\0`) : new Uint8Array(own.buffer)
    entries
      .int16(tag)
      .int16(typeOf(own))
      .int32(typeof own === 'string' ? bytes.length : own.length)
    if (bytes.length <= 4) entries.append(bytes).byte(0, 4 - bytes.length)
    else {
      entries.int32(start + 6 + 12 * fields.length + values.length)
      values.append(bytes).byte(0, bytes.length % 2)
    }
  }
  return [entries.int32(0).take(), values.take()]
}

/** The keys of a projected system that a code names whole, or of a local grid. No others are written here. */
function geoKeysOf({ crs, conversion }: ExportSetting): Field[] | undefined {
  if (!crs) return []
  const code = Number(crs.code?.match(/^EPSG:(\d+)$/)?.[1])
  if (conversion || crs.geographic || crs.vertical || !(code <= LAST_CODE)) return undefined
  // The version and the count; then that it is projected, that a cell is an area, and the system.
  return [[34735, Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, code)]]
}

/** Measurements hardly compress, so time is spent only on a strip with many blanks. */
function packed(strip: Float32Array): Promise<Buffer> {
  let blanks = 0
  for (let cell = 0; cell < strip.length; cell++) {
    if (!Number.isNaN(strip[cell])) continue
    strip[cell] = NO_LEVEL
    blanks++
  }
  return promisify(deflate)(strip, { level: Number(blanks > strip.length / 10), chunkSize: strip.byteLength + 256 })
}

async function writeMeasurements({ grid, values }: RasterLayer, more: Field[]): Promise<Chunks> {
  const [columns, rows] = grid.size
  const northFirst = flipRows(values, rows)
  const height = Math.min(rows, Math.ceil(CELLS_A_STRIP / columns))
  const strips = await Promise.all(
    range(0, rows, height).map((row) => packed(northFirst.subarray(row * columns, (row + height) * columns))),
  )
  const lengths = Uint32Array.from(strips, ({ length }) => length)
  const [west, , , north] = gridExtent(grid)
  const fields: Field[] = [
    [256, Uint32Array.of(columns)],
    [257, Uint32Array.of(rows)],
    // One band of 32-bit floats, deflated, in which nought is black.
    [277, Uint16Array.of(1)],
    [258, Uint16Array.of(32)],
    [339, Uint16Array.of(3)],
    [259, Uint16Array.of(8)],
    [262, Uint16Array.of(1)],
    // The strips' places, rows and lengths.
    [273, lengths.map((_, strip) => HEADER_BYTES + sum(lengths.subarray(0, strip)))],
    [278, Uint32Array.of(height)],
    [279, lengths],
    // The size of a cell, the place of the first corner, and the value of a blank.
    [33550, Float64Array.of(...grid.cell, 0)],
    [33922, Float64Array.of(0, 0, 0, west, north, 0)],
    [42113, String(NO_LEVEL)],
    ...more,
  ]
  const padding = sum(lengths) % 2
  const start = HEADER_BYTES + sum(lengths) + padding
  const header = new ByteWriter().text('II').int16(42).int32(start).take()
  return [header, ...strips, new Uint8Array(padding), ...directoryOf(fields, start)]
}

async function writeThroughGdal(layer: RasterLayer | ImageLayer, setting: ExportSetting): Promise<Chunks> {
  const [{ withGdal }, { translateGrid }] = await Promise.all([import('../gdal.ts'), import('./gdal-grid.ts')])
  return withGdal((gdal) => {
    const options = ['COMPRESS=DEFLATE', 'ZLEVEL=1', 'TILED=YES']
    translateGrid(gdal, layer, setting, { file: 'out.tif', format: 'GTiff', options })
    return [gdal.read('out.tif')]
  })
}

function writeRaster(layer: RasterLayer, setting: ExportSetting): Promise<Chunks> {
  const [{ colouring }, fields] = [layer.style, geoKeysOf(setting)]
  if (!fields || colouring.kind !== 'ramp') return writeThroughGdal(layer, setting)
  if (setting.synthetic) fields.push([270, SYNTHETIC_NOTE])
  const unit = element('Item', { name: 'UNITTYPE', sample: 0, role: 'unittype' }, xmlText(colouring.unit ?? ''))
  if (colouring.unit) fields.push([42112, element('GDALMetadata', {}, unit)])
  return writeMeasurements(layer, fields)
}

export const writers: Writers = { raster: writeRaster, image: writeThroughGdal }
