import { formatCount } from '../../common/text.ts'
import { UserError } from '../../common/notes.ts'
import { gridExtent, mappedExtent, type Extent } from '../../geometry/extent.ts'
import { flipRows, type Grid2 } from '../../geometry/grid.ts'
import type { Picture } from '../../layers/layer.ts'
import type { Gdal } from '../gdal.ts'

const MOST_CELLS = 1_000_000_000
/** Grids that declare no such value often hold one: it is no ground level. */
const UNDECLARED_NO_DATA = [-9999, -32767, -32768, -99999]

/** As `gdalinfo -json` gives it. */
interface Report {
  size: [number, number]
  geoTransform?: number[]
  coordinateSystem?: { wkt: string }
  metadata?: { SUBDATASETS?: Record<string, string> }
  bands: { type: string; colorInterpretation: string; unit?: string; noDataValue?: unknown }[]
}

export interface RasterSource {
  dataset: number
  wkt: string | undefined
  box: Extent
  cell: [number, number]
  /** From pixel and line to x and y, in GDAL's order. */
  transform: number[]
  bands: Report['bands']
}

/** The tables of a GeoPackage that holds several rasters. */
export function rasterTables(gdal: Gdal, dataset: number): string[] {
  const entries = Object.entries(gdal.info<Report>('Info', dataset).metadata?.SUBDATASETS ?? {})
  return entries.filter(([key]) => key.endsWith('_NAME')).map(([, address]) => address.replace(/^GPKG:[^:]*:/, ''))
}

export function rasterSource(gdal: Gdal, dataset: number, isTiled: boolean): RasterSource {
  const { size, geoTransform, coordinateSystem, bands } = gdal.info<Report>('Info', dataset, ['-noct', '-nomd'])
  if (!geoTransform)
    throw new UserError(
      'not-georeferenced',
      'it does not say where it lies. Georeference it in a GIS, or give its .tfw file with it.',
    )
  if (!isTiled && size[0] * size[1] > MOST_CELLS) {
    throw new UserError(
      'too-large',
      `it has more than the limit of ${formatCount(MOST_CELLS)} cells. Clip it to the site.`,
    )
  }
  const [x, xAcross, xDown, y, yAcross, yDown] = geoTransform
  const box = mappedExtent([0, 0, ...size], (across, down) => [
    x + across * xAcross + down * xDown,
    y + across * yAcross + down * yDown,
  ])
  if (!box) throw new UserError('not-georeferenced', 'its position is not a number.')
  const cell: RasterSource['cell'] = [Math.hypot(xAcross, yAcross), Math.hypot(xDown, yDown)]
  return { dataset, wkt: coordinateSystem?.wkt || undefined, box, cell, transform: geoTransform, bands }
}

/** Whether it holds colours rather than measurements. */
export function isPicture({ bands }: RasterSource): boolean {
  return bands.length >= 3 || bands[0].type === 'Byte' || bands[0].colorInterpretation === 'Palette'
}

/** `definitions` are those of the source and of the grid, where they differ. */
function warp(gdal: Gdal, dataset: number, grid: Grid2, definitions: string[] | null, options: string[]): number {
  const systems = definitions ? ['-s_srs', definitions[0], '-t_srs', definitions[1]] : []
  const place = ['-te', ...gridExtent(grid), '-ts', ...grid.size].map(String)
  return gdal.derive('Warp', dataset, ['-of', 'MEM', '-r', 'bilinear', '-novshift', ...systems, ...place, ...options])
}

export function readValues(
  gdal: Gdal,
  { dataset, bands }: RasterSource,
  grid: Grid2,
  definitions: string[] | null,
): Float32Array {
  const band = gdal.derive('Translate', dataset, ['-of', 'VRT', '-b', '1', '-ot', 'Float32', '-unscale'])
  const read = (options: string[]): Float32Array => {
    const file = gdal.freshName('raw')
    gdal.convert('Translate', warp(gdal, band, grid, definitions, ['-dstnodata', 'nan', ...options]), file, [
      '-of',
      'ENVI',
    ])
    return new Float32Array(gdal.read(file).buffer)
  }
  // Found before any blending, which would smear such a value into its neighbours.
  const plain = bands[0].noDataValue === undefined ? read(['-r', 'near']) : undefined
  const hidden = UNDECLARED_NO_DATA.find((value) => plain?.includes(value))
  const northFirst = read(hidden === undefined ? [] : ['-srcnodata', String(hidden)])
  return flipRows(northFirst, grid.size[1]).map((value) => (Math.abs(value) < 1e30 ? value : NaN))
}

export function readPicture(
  gdal: Gdal,
  { dataset, bands }: RasterSource,
  grid: Grid2,
  definitions: string[] | null,
): Picture {
  const picked = [...(bands.length >= 3 ? ['1', '2', '3'] : ['1', '1', '1']), 'mask'].flatMap((band) => ['-b', band])
  const stretch = bands[0].type === 'Byte' ? [] : ['-scale_1', '-scale_2', '-scale_3']
  const colours = bands[0].colorInterpretation === 'Palette' ? ['-expand', 'rgba'] : [...picked, ...stretch]
  const options = ['-of', 'VRT', '-ot', 'Byte', '-a_nodata', 'none', '-colorinterp', 'red,green,blue,alpha']
  const warped = warp(gdal, gdal.derive('Translate', dataset, [...options, ...colours]), grid, definitions, [
    '-dstalpha',
  ])
  const file = gdal.freshName('png')
  gdal.convert('Translate', warped, file, ['-of', 'PNG', '-co', 'ZLEVEL=3'])
  return { grid, png: gdal.read(file) }
}
