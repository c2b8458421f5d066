import { channelsOf } from '../../drawing/legend/palette.ts'
import { gridExtent, middleOf } from '../../geometry/extent.ts'
import { flipRows } from '../../geometry/grid.ts'
import { wholeWkt } from '../../layers/crs.ts'
import type { ImageLayer, Picture, RasterLayer } from '../../layers/layer.ts'
import type { ColourClass } from '../../layers/style.ts'
import { definitionsNear } from '../crs/transform.ts'
import { SYNTHETIC_NOTE, NO_LEVEL, type ExportSetting } from '../export.ts'
import type { Gdal } from '../gdal.ts'
import { element, xmlText } from '../xml.ts'

export type GridLayer = RasterLayer | ImageLayer

/** The classes of a raster, if its values are whole numbers that a colour table can hold. */
function classesOf({ style: { colouring } }: RasterLayer): (ColourClass & { value: number })[] | undefined {
  if (colouring.kind !== 'classes') return undefined
  const classes = colouring.classes.filter(
    (entry): entry is ColourClass & { value: number } => typeof entry.value === 'number',
  )
  return classes.every(({ value }) => Number.isInteger(value) && value >= 0 && value < 0xffff) ? classes : undefined
}

function colourTable(classes: (ColourClass & { value: number })[]): string {
  const entries = Array.from({ length: Math.max(0, ...classes.map(({ value }) => value)) + 1 }, (_, value) => {
    const [c1, c2, c3] = channelsOf(classes.find((entry) => entry.value === value)?.colour ?? '#000000')
    return element('Entry', { c1, c2, c3, c4: 255 })
  })
  const names = classes.map(({ value, label }) => element('MDI', { key: `CLASS_${value}` }, xmlText(label)))
  return `<ColorInterp>Palette</ColorInterp>${element('ColorTable', {}, ...entries)}${element('Metadata', {}, ...names)}`
}

function valueBand(gdal: Gdal, layer: RasterLayer, withClasses: boolean): string {
  const classes = withClasses ? classesOf(layer) : undefined
  const { colouring } = layer.style
  const [dataType, Type, none] = !classes
    ? (['Float32', Float32Array, NO_LEVEL] as const)
    : classes.every(({ value }) => value < 0xff)
      ? (['Byte', Uint8Array, 0xff] as const)
      : (['UInt16', Uint16Array, 0xffff] as const)
  const northFirst = flipRows(
    new Type(layer.values.map((value) => (Number.isNaN(value) ? none : value))),
    layer.grid.size[1],
  )
  const name = gdal.freshName('raw')
  gdal.write(name, new Uint8Array(northFirst.buffer))
  return element(
    'VRTRasterBand',
    { dataType, band: 1, subClass: 'VRTRawRasterBand' },
    element('SourceFilename', { relativeToVRT: 1 }, name),
    element('NoDataValue', {}, String(none)),
    colouring.kind === 'ramp' && colouring.unit ? element('UnitType', {}, xmlText(colouring.unit)) : '',
    classes ? colourTable(classes) : '',
  )
}

function colourBands(gdal: Gdal, { png }: Picture): string {
  const name = gdal.freshName('png')
  gdal.write(name, png)
  const bands = ['Red', 'Green', 'Blue', 'Alpha'].map((colour, at) => {
    const source = element('SourceFilename', { relativeToVRT: 1 }, name) + element('SourceBand', {}, String(at + 1))
    return element(
      'VRTRasterBand',
      { dataType: 'Byte', band: at + 1 },
      element('ColorInterp', {}, colour),
      element('SimpleSource', {}, source),
    )
  })
  return bands.join('')
}

/** Has GDAL write a raster, or a backdrop's finest picture. */
export function translateGrid(
  gdal: Gdal,
  layer: GridLayer,
  { crs, synthetic, conversion }: ExportSetting,
  { file, format, options }: { file: string; format: 'GTiff' | 'GPKG'; options: string[] },
): void {
  const source = layer.kind === 'image' ? layer.pictures[layer.pictures.length - 1] : layer
  const bands = 'png' in source ? colourBands(gdal, source) : valueBand(gdal, source, format === 'GTiff')
  const { cell, size } = source.grid
  const [west, , , north] = gridExtent(source.grid)
  let dataset = gdal.openVirtual(size, [west, cell[0], 0, north, 0, -cell[1]], bands)
  if (conversion && crs) {
    const [own, wanted] = definitionsNear(conversion.from, crs, middleOf(gridExtent(source.grid)))
    // Blending would smear the step at a fault, and turn two classes into a third.
    const blend = layer.kind === 'image' ? 'bilinear' : 'near'
    dataset = gdal.derive('Warp', dataset, ['-of', 'MEM', '-s_srs', own, '-t_srs', wanted, '-r', blend])
  }
  const label = synthetic
    ? ['-mo', `${format === 'GTiff' ? 'TIFFTAG_IMAGEDESCRIPTION' : 'DESCRIPTION'}=${SYNTHETIC_NOTE}`]
    : []
  const creation = options.flatMap((option) => ['-co', option])
  gdal.convert('Translate', dataset, file, [
    '-of',
    format,
    ...(crs ? ['-a_srs', wholeWkt(crs)] : []),
    ...label,
    ...creation,
  ])
}
