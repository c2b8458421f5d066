import { clamp } from '../../common/clamp.ts'
import { toFigures } from '../../common/rounding.ts'
import { rampColour } from '../../drawing/legend/palette.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import type { Colour, Colouring } from '../../layers/style.ts'

const RAMP_STEPS = 12
export const UNCLASSED: Colour = '#9a9a9a'

export interface Swatch {
  label: string
  colour: Colour
}

/** A ramp in steps, for the formats that have no continuous colour. */
export function rampSteps({ range, stops, unit }: Colouring & { kind: 'ramp' }): (Swatch & { range: number[] })[] {
  return Array.from({ length: RAMP_STEPS }, (_, step) => {
    const ends = [step, step + 1].map((end) => range[0] + ((range[1] - range[0]) * end) / RAMP_STEPS)
    const label = [ends.map((end) => toFigures(end, 4)).join(' to '), unit].filter(Boolean).join(' ')
    return { label, colour: rampColour(stops, step / (RAMP_STEPS - 1)), range: ends }
  })
}

/** The colours that a layer's style uses, and which of them each feature takes. */
export function featureColours({ columns, style }: FeatureLayer): {
  swatches: Swatch[]
  swatchOf: (row: number) => number
} {
  const colouring = style?.colouring ?? { kind: 'single', colour: UNCLASSED }
  if (colouring.kind === 'single') return { swatches: [{ label: '', colour: colouring.colour }], swatchOf: () => 0 }
  const values = columns.find(({ name }) => name === colouring.column)?.values ?? []
  const listed = colouring.kind === 'ramp' ? rampSteps(colouring) : colouring.classes
  const swatches = [...listed, { label: '', colour: UNCLASSED }]
  if (colouring.kind === 'classes') {
    const places = new Map(colouring.classes.map(({ value }, place) => [value, place]))
    return { swatches, swatchOf: (row) => places.get(Number.isNaN(values[row]) ? null : values[row]) ?? listed.length }
  }
  const [low, high] = colouring.range
  return {
    swatches,
    swatchOf(row) {
      const step = Math.floor((RAMP_STEPS * (Number(values[row]) - low)) / (high - low || 1))
      return Number.isNaN(step) ? listed.length : clamp(step, 0, RAMP_STEPS - 1)
    },
  }
}
