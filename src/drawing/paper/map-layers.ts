// Layers as marks and as a key, by the same styles that the screen draws from.
import { rgb } from 'd3-color'
import { flipRows } from '../../geometry/grid.ts'
import type { Point2 } from '../../geometry/points.ts'
import { extentAround, gridExtent, overlapOf, widened } from '../../geometry/extent.ts'
import type { FeatureLayer, ImageLayer, RasterLayer, Shapes } from '../../layers/layer.ts'
import { forDisplay } from '../../layers/raster.ts'
import { pathsOf } from '../../layers/shapes.ts'
import type { Style } from '../../layers/style.ts'
import type { ImageMark, Look, Mark } from '../drawing.ts'
import { classesIn, coloursOf } from '../legend/colouring.ts'
import { colouringKey, swatch, SWATCH, symbolItem, strokeSymbol, type KeyGroup } from '../legend/key.ts'
import { dotDiameter, spacingOf } from '../map/crowding.ts'
import { extentShown, toScreen, type Frame } from '../map/frame.ts'
import { circle } from '../marks.ts'

export interface PrintedLayer {
  title: string
  layer: FeatureLayer | RasterLayer | ImageLayer
  opacity?: number
  labels?: boolean
}

const PLAIN: Style = { colouring: { kind: 'single', colour: '#6b7680' } }
const DOT = 6
const STRAY_PIXELS = 8

function lookOf(type: Shapes['type'], colour: string, { outline, size, dashed }: Style): Look {
  if (type === 'line') return { stroke: colour, strokeWidth: size ?? 1.5, dash: dashed ? [6, 4] : undefined }
  return { fill: colour, stroke: outline, strokeWidth: type === 'point' ? 0.6 : 0.6 * (size ?? 0.6) }
}

function featureMarks(layer: FeatureLayer, frame: Frame): Mark[] {
  const { shapes, count, style = PLAIN } = layer
  if (!shapes) return []
  const colours = coloursOf(layer, style.colouring)
  const view = widened(extentShown(frame), STRAY_PIXELS * frame.resolution)
  const inView: { colour: string; paths: Point2[][] }[] = []
  for (let feature = 0; feature < count; feature++) {
    const paths = pathsOf(shapes, feature)
    const extent = extentAround(paths[0].map(([x, y]) => [x, y]))
    if (!extent || !overlapOf(extent, view)) continue
    const colour = rgb(colours[4 * feature], colours[4 * feature + 1], colours[4 * feature + 2]).formatHex()
    inView.push({ colour, paths: paths.map((path) => path.map((point) => toScreen(frame, point))) })
  }
  if (shapes.type === 'point') {
    const radius = dotDiameter(style.size ?? DOT, spacingOf(layer) / frame.resolution) / 2
    return inView.map(({ colour, paths }) => circle(paths[0][0], radius, lookOf('point', colour, style)))
  }
  return inView.map(({ colour, paths }) => ({
    kind: 'path',
    paths,
    closed: shapes.type === 'polygon',
    ...lookOf(shapes.type, colour, style),
  }))
}

export function rasterMark(whole: RasterLayer, frame: Frame): ImageMark {
  const layer = forDisplay(whole)
  const [columns, rows] = layer.grid.size
  const rgba = flipRows(new Uint8Array(coloursOf(layer, layer.style.colouring).buffer), rows)
  const [west, south, east, north] = gridExtent(layer.grid)
  const [[x, y], [right, bottom]] = [toScreen(frame, [west, north]), toScreen(frame, [east, south])]
  return { kind: 'image', box: { x, y, width: right - x, height: bottom - y }, columns, rows, rgba }
}

export function layerMarks(layer: FeatureLayer | RasterLayer, frame: Frame): Mark[] {
  return layer.kind === 'raster' ? [rasterMark(layer, frame)] : featureMarks(layer, frame)
}

function symbolOf(layer: FeatureLayer | RasterLayer, colour: string, opacity?: number): Mark {
  const type = (layer.kind === 'features' && layer.shapes?.type) || 'polygon'
  const style = layer.style ?? PLAIN
  const look = { ...lookOf(type, colour, style), opacity: opacity ?? style.opacity }

  if (type === 'point') return circle([SWATCH.width / 2, SWATCH.height / 2], (style.size ?? DOT) / 2, look)
  return type === 'polygon' ? swatch(look) : strokeSymbol(look)
}

/** Layers of one colour share a group. */
export function mapKey(layers: PrintedLayer[]): KeyGroup[] {
  const groups: KeyGroup[] = [{ title: 'Key', items: [] }]
  for (const { title, layer, opacity } of layers) {
    if (layer.kind === 'image' || (layer.kind === 'features' && layer.count === 0)) continue
    const { colouring } = layer.style ?? PLAIN
    // The horizon, after the colon, is in the sheet's title.
    const name = title.split(': ')[0]
    if (colouring.kind === 'single') groups[0].items.push(symbolItem(symbolOf(layer, colouring.colour, opacity), name))
    else if (colouring.kind === 'ramp')
      groups.push(colouringKey(colouring.unit ? `${title} (${colouring.unit})` : title, colouring))
    else
      groups.push({
        title: name,
        items: classesIn(layer, colouring.classes).map(({ label, colour }) =>
          symbolItem(symbolOf(layer, colour, opacity), label),
        ),
      })
  }
  return groups
}
