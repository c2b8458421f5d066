// A layer's style as QML, which QGIS keeps in a GeoPackage's layer_styles table.
import { toFigures } from '../../common/rounding.ts'
import { channelsOf } from '../../drawing/legend/palette.ts'
import type { Shapes } from '../../layers/layer.ts'
import type { Colour, Style } from '../../layers/style.ts'
import { rampSteps, UNCLASSED } from './feature-colours.ts'
import { element } from '../xml.ts'

const MILLIMETRES_A_PIXEL = 25.4 / 96
const SYMBOLS = { point: ['marker', 'SimpleMarker'], line: ['line', 'SimpleLine'], polygon: ['fill', 'SimpleFill'] }

function rgba(colour: Colour, opacity = 1): string {
  return [...channelsOf(colour), Math.round(255 * opacity)].join(',')
}

function symbol(
  shape: Shapes['type'],
  { outline, size, dashed, opacity }: Style,
  colour: Colour,
  name: number,
): string {
  const width = (pixels: number): string => (pixels * MILLIMETRES_A_PIXEL).toFixed(2)
  const stroke = dashed ? 'dash' : 'solid'
  const filled = {
    color: rgba(colour, opacity),
    outline_color: rgba(outline ?? colour),
    outline_style: outline ? stroke : 'no',
  }
  const properties = {
    point: { ...filled, name: 'circle', size: width(size ?? 6), outline_width: width(0.75) },
    line: { line_color: rgba(colour, opacity), line_width: width(size ?? 1.5), line_style: stroke, capstyle: 'round' },
    polygon: { ...filled, outline_width: width(size ?? 0.5) },
  }[shape]
  const options = Object.entries(properties).map(([key, value]) =>
    element('Option', { name: key, value, type: 'QString' }),
  )
  const drawn = element(
    'layer',
    { class: SYMBOLS[shape][1], enabled: 1 },
    element('Option', { type: 'Map' }, ...options),
  )
  return element('symbol', { name, type: SYMBOLS[shape][0], alpha: 1, clip_to_extent: 1 }, drawn)
}

function featureRenderer(shape: Shapes['type'], style: Style): string {
  const { colouring } = style
  const renderer = (attributes: Record<string, string>, entries: string, colours: Colour[]): string =>
    element(
      'renderer-v2',
      attributes,
      entries,
      element('symbols', {}, ...colours.map((colour, at) => symbol(shape, style, colour, at))),
    )
  if (colouring.kind === 'single') return renderer({ type: 'singleSymbol' }, '', [colouring.colour])
  const column = colouring.column ?? ''
  if (colouring.kind === 'classes') {
    // The category with no value takes blanks and whatever else is not listed.
    const blank = colouring.classes.find(({ value }) => value === null) ?? {
      value: null,
      label: 'Other',
      colour: UNCLASSED,
    }
    const classes = [...colouring.classes.filter(({ value }) => value !== null), blank]
    const categories = classes.map(({ value, label }, at) =>
      element('category', { value: value ?? '', label, symbol: at, render: 'true' }),
    )
    return renderer(
      { type: 'categorizedSymbol', attr: column },
      element('categories', {}, ...categories),
      classes.map(({ colour }) => colour),
    )
  }
  // Rules, because a graduated renderer would not draw blanks, nor values beyond the ends of the ramp.
  const field = `"${column.replaceAll('"', '""')}"`
  const steps = rampSteps(colouring).map(({ range, ...step }, at, all) => {
    const limits = [at > 0 && `${field} >= ${range[0]}`, at + 1 < all.length && `${field} < ${range[1]}`]
    return { ...step, filter: limits.filter(Boolean).join(' AND ') }
  })
  const swatches = [...steps, { label: 'No value', colour: UNCLASSED, filter: `${field} IS NULL` }]
  const rules = swatches.map(({ label, filter }, at) => element('rule', { label, filter, symbol: at }))
  return renderer(
    { type: 'RuleRenderer' },
    element('rules', {}, ...rules),
    swatches.map(({ colour }) => colour),
  )
}

function labelling(shape: Shapes['type'], fieldName: string): string {
  const halo = element('text-buffer', { bufferDraw: 1, bufferSize: 0.7, bufferColor: rgba('#ffffff') })
  const text = element(
    'text-style',
    { fieldName, isExpression: 0, fontSize: 8, textColor: rgba('#222222'), allowHtml: 0 },
    halo,
  )
  const [AROUND, ALONG, ON_OR_ABOVE] = [0, 2, 3]
  const placement = element('placement', {
    placement: shape === 'line' ? ALONG : AROUND,
    placementFlags: ON_OR_ABOVE,
    dist: 1,
  })
  return element(
    'labeling',
    { type: 'simple' },
    element('settings', {}, text, placement, element('rendering', { drawLabels: 1 })),
  )
}

function document(labelled: boolean, ...parts: string[]): string {
  const attributes = { version: '3.22.0', styleCategories: 'Symbology|Labeling', labelsEnabled: Number(labelled) }
  return `<!DOCTYPE qgis>\n${element('qgis', attributes, ...parts)}`
}

export function featureQml(shape: Shapes['type'], style: Style): string {
  const { labelColumn } = style
  return document(
    labelColumn !== undefined,
    featureRenderer(shape, style),
    labelColumn ? labelling(shape, labelColumn) : '',
  )
}

export function rasterQml({ colouring, opacity = 1 }: Style): string {
  const pipe = (attributes: Record<string, string | number>, content: string): string =>
    document(
      false,
      element('pipe', {}, element('rasterrenderer', { band: 1, alphaBand: -1, opacity, ...attributes }, content)),
    )
  if (colouring.kind === 'classes') {
    const entries = colouring.classes.flatMap(({ value, label, colour }) =>
      value === null ? [] : element('paletteEntry', { value, label, color: colour, alpha: 255 }),
    )
    return pipe({ type: 'paletted' }, element('colorPalette', {}, ...entries))
  }
  const {
    range: [low, high],
    stops,
  } = colouring.kind === 'ramp' ? colouring : { range: [0, 1], stops: [colouring.colour, colouring.colour] }
  const items = stops.map((color, at) => {
    const value = low + ((high - low) * at) / (stops.length - 1)
    return element('item', { value, label: toFigures(value, 4), color, alpha: 255 })
  })
  const shader = element(
    'colorrampshader',
    { colorRampType: 'INTERPOLATED', minimumValue: low, maximumValue: high, clip: 0 },
    ...items,
  )
  return pipe(
    { type: 'singlebandpseudocolor', classificationMin: low, classificationMax: high },
    element('rastershader', {}, shader),
  )
}
