import { clamp } from '../../common/clamp.ts'
import { oncePerObject } from '../../common/remembered.ts'
import type { FeatureLayer, Layer, RasterLayer } from '../../layers/layer.ts'
import type { Colour, ColourClass, Colouring } from '../../layers/style.ts'
import { channelsOf, rampColour } from './palette.ts'

type Rgba = [number, number, number, number]

const RAMP_STEPS = 255
const CLEAR: Rgba = [0, 0, 0, 0]

/** A feature with no value is still there, so it is drawn faintly. */
const BLANK: Rgba = [150, 150, 150, 70]

function opaque(colour: Colour): Rgba {
  return [...channelsOf(colour), 255]
}

function painter(colouring: Colouring): (value: string | number | null) => Rgba | undefined {
  if (colouring.kind === 'single') {
    const colour = opaque(colouring.colour)
    return () => colour
  }
  if (colouring.kind === 'classes') {
    const colours = new Map(colouring.classes.map(({ value, colour }) => [value ?? NaN, opaque(colour)]))
    return (value) => colours.get(value ?? NaN)
  }
  const [low, high] = colouring.range
  const steps = Array.from({ length: RAMP_STEPS + 1 }, (_, step) =>
    opaque(rampColour(colouring.stops, step / RAMP_STEPS)),
  )
  return (value) => steps[Math.round(RAMP_STEPS * clamp((Number(value ?? NaN) - low) / (high - low || 1), 0, 1))]
}

/** Red, green, blue and alpha for each feature or cell. */
export function coloursOf(layer: FeatureLayer | RasterLayer, colouring: Colouring): Uint8ClampedArray<ArrayBuffer> {
  const paint = painter(colouring)
  const isRaster = layer.kind === 'raster'
  const column = 'column' in colouring ? colouring.column : undefined
  const values = isRaster ? layer.values : layer.columns.find(({ name }) => name === column)?.values
  const colours = new Uint8ClampedArray(4 * (isRaster ? layer.values.length : layer.count))
  for (let index = 0; 4 * index < colours.length; index++) {
    const value = values?.[index] ?? null
    const colour = isRaster && Number.isNaN(value) ? CLEAR : (paint(value) ?? (isRaster ? CLEAR : BLANK))
    for (let channel = 0; channel < 4; channel++) colours[4 * index + channel] = colour[channel]
  }
  return colours
}

const valuesIn = oncePerObject(({ values }: RasterLayer) => new Set<unknown>(values))

/** A slice holds only a few of a model's many classes. */
export function classesIn(layer: Layer, classes: ColourClass[]): ColourClass[] {
  if (layer.kind !== 'raster') return classes
  return classes.filter(({ value }) => valuesIn(layer).has(value))
}
