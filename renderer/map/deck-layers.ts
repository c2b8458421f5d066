// Draws any layer by its style.
import type { Layer as DeckLayer, LayerProps } from '@deck.gl/core'
import { PathStyleExtension } from '@deck.gl/extensions'
import { BitmapLayer, LineLayer, PathLayer, SolidPolygonLayer } from '@deck.gl/layers'
import { coloursOf } from '../../src/drawing/legend/colouring.ts'
import { channelsOf } from '../../src/drawing/legend/palette.ts'
import { dotDiameter, spacingOf } from '../../src/drawing/map/crowding.ts'
import type { Grid2 } from '../../src/geometry/grid.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { gridExtent, type Extent } from '../../src/geometry/extent.ts'
import type { FeatureLayer, ImageLayer, RasterLayer, Shapes } from '../../src/layers/layer.ts'
import type { Style } from '../../src/layers/style.ts'
import type { Theme } from '../state/theme.ts'
import { colourEachVertex, featureStarts, edgesWithin, offsetsFrom, polygonAt } from './buffers.ts'
import { PrimitiveLayer } from './primitive-layer.ts'
import { styleOf, type LoadedLayer } from './shown-layers.ts'

type Common = Pick<LayerProps, 'id' | 'opacity'>

/** Holds a layer's arrays, so that deck.gl sees the same ones again and uploads nothing. */
export type Painter = (common: Common, view: { resolution: number; near: Extent }) => DeckLayer[]

/** Polygons smaller than this on the screen would be all edge. */
const LEAST_OUTLINED_PIXELS = 5

const MOST_SMOOTH_EDGES = 3000

const DASHES = new PathStyleExtension({ dash: true })

function pointPainter(layer: FeatureLayer, offsets: Float32Array, { colouring, outline, size = 6 }: Style): Painter {
  const getColour = { value: coloursOf(layer, colouring), size: 4 }
  const data = { length: layer.count, attributes: { getPosition: { value: offsets, size: 2 }, getColour } }
  const spacing = spacingOf(layer)
  return (common, { resolution }) => {
    const diameter = dotDiameter(size, spacing / resolution)
    const rim = outline && diameter > 4 && { getRimColour: [...channelsOf(outline), 255], getDiameter: diameter + 1.5 }
    return [new PrimitiveLayer({ ...common, data, topology: 'point-list', getDiameter: diameter, ...rim })]
  }
}

function linePainter(layer: FeatureLayer, shapes: Shapes, offsets: Float32Array, style: Style): Painter {
  const startIndices = featureStarts(shapes, layer.count)
  const getColor = { value: colourEachVertex(coloursOf(layer, style.colouring), startIndices), size: 4 }
  const data = { length: layer.count, startIndices, attributes: { getPath: { value: offsets, size: 2 }, getColor } }
  const dashes = style.dashed && { extensions: [DASHES], getDashArray: [6, 4] }
  const pen = { widthUnits: 'pixels', widthScale: style.size ?? 1.5, jointRounded: true, antialiasing: true } as const
  return (common) => [new PathLayer({ ...common, ...dashes, ...pen, data, _pathType: 'open' })]
}

function facePainter(
  layer: FeatureLayer,
  shapes: Shapes,
  offsets: Float32Array,
  { colouring }: Style,
): (common: Common) => DeckLayer {
  const colours = coloursOf(layer, colouring)
  // Triangles need no triangulating, and they come in hundreds of thousands.
  if (offsets.length === 6 * layer.count) {
    const getColour = { value: colourEachVertex(colours, featureStarts(shapes, layer.count)), size: 4 }
    const data = { length: 3 * layer.count, attributes: { getPosition: { value: offsets, size: 2 }, getColour } }
    return (common) => new PrimitiveLayer({ ...common, id: `${common.id} triangles`, data, topology: 'triangle-list' })
  }
  const data = Array.from({ length: layer.count }, (_, feature) => feature)
  const getPolygon = (feature: number): ReturnType<typeof polygonAt> => polygonAt(shapes, offsets, feature)
  const getFillColor = (feature: number): Uint8ClampedArray => colours.subarray(4 * feature, 4 * feature + 4)
  return (common) => new SolidPolygonLayer({ ...common, data, positionFormat: 'XY', getPolygon, getFillColor })
}

function edgeLayer(
  { id, opacity = 1, ...common }: Common,
  value: Float32Array,
  colour: [number, number, number],
  width: number,
): DeckLayer {
  // A faint fill keeps a firm edge, as a site boundary needs.
  const firm = { ...common, opacity: Math.min(1, 4 * opacity) }
  if (value.length > 4 * MOST_SMOOTH_EDGES) {
    const data = { length: value.length / 2, attributes: { getPosition: { value, size: 2 } } }
    return new PrimitiveLayer({
      ...firm,
      id: `${id} hairlines`,
      data,
      topology: 'line-list',
      getColour: [...colour, Math.min(255, 255 * width)],
    })
  }
  const end = (offset: number): object => ({ value, size: 2, stride: 16, offset })
  const data = { length: value.length / 4, attributes: { getSourcePosition: end(0), getTargetPosition: end(8) } }
  return new LineLayer({ ...firm, id: `${id} edges`, data, getColor: colour, widthScale: width, antialiasing: true })
}

function polygonPainter(layer: FeatureLayer, shapes: Shapes, offsets: Float32Array, style: Style): Painter {
  const paintFaces = facePainter(layer, shapes, offsets, style)
  const spacing = spacingOf(layer)
  return (common, { resolution, near }) => {
    const faces = paintFaces(common)
    if (!style.outline || spacing / resolution < LEAST_OUTLINED_PIXELS) return [faces]
    const ends = edgesWithin(offsets, shapes.pathStarts ?? new Uint32Array(), near)
    return [faces, edgeLayer(common, ends, channelsOf(style.outline), style.size ?? 0.6)]
  }
}

function boundsFrom([x, y]: Point2, grid: Grid2): Extent {
  const [west, south, east, north] = gridExtent(grid)
  return [west - x, south - y, east - x, north - y]
}

function rasterPainter(layer: RasterLayer, origin: Point2): Painter {
  const image = new ImageData(coloursOf(layer, layer.style.colouring), ...layer.grid.size)
  // An image's first row is its top, and a grid's its south.
  const [west, south, east, north] = boundsFrom(origin, layer.grid)
  const bounds: Extent = [west, north, east, south]
  const textureParameters = { minFilter: 'nearest', magFilter: 'nearest', mipmapFilter: 'none' } as const
  return (common) => [new BitmapLayer({ ...common, image, bounds, textureParameters })]
}

function imagePainter({ pictures }: ImageLayer, origin: Point2): Painter {
  const tiles = pictures.map(({ grid, png }) => ({
    bounds: boundsFrom(origin, grid),
    // deck.gl waits for a promise, though its types leave that out.
    image: createImageBitmap(new Blob([png as Uint8Array<ArrayBuffer>])) as unknown as ImageBitmap,
  }))
  return (common) => tiles.map((tile, at) => new BitmapLayer({ ...common, ...tile, id: `${common.id} ${at}` }))
}

export function painterOf(layer: LoadedLayer, origin: Point2, theme: Theme): Painter {
  if (layer.kind === 'image') return imagePainter(layer, origin)
  if (layer.kind === 'raster') return rasterPainter(layer, origin)
  const { shapes } = layer
  if (!shapes || layer.count === 0) return () => []
  const [offsets, style] = [offsetsFrom(origin, shapes), styleOf(layer, theme)]
  if (shapes.type === 'point') return pointPainter(layer, offsets, style)
  return (shapes.type === 'line' ? linePainter : polygonPainter)(layer, shapes, offsets, style)
}
