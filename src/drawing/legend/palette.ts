import { hcl, lab, rgb } from 'd3-color'
import { interpolatePlasma, interpolateViridis } from 'd3-scale-chromatic'
import { clamp } from '../../common/clamp.ts'
import type { Colour } from '../../layers/style.ts'

/** Mid tones, which leave room for lighter and darker shades and show a pattern. The most unlike come first. */
export const FAMILIES: Colour[] = (
  '#e9c46a #6fa8d6 #d9805f #7fb685 #a98bc9 #4fb0ae #e59bb4 #b3b350 #c2605f #6c7fc4 ' +
  '#f0a35e #4f8f6b #b56ba0 #a5d3e0 #b08d57 #c4dd96 #4b87a0 #e8c4b0 #7f6a9e #858a3f ' +
  '#c9bdf0 #6fd6b0 #a85f33 #f58f8a #7d948c #d78fe0 #9c5870 #48c4e8 #c9962b #6fae45'
).split(' ')

/** Two colours nearer than this in CIELAB are easily taken for one. */
const LEAST_DIFFERENCE = 11

export function colourDifference(first: Colour, second: Colour): number {
  const [p, q] = [lab(first), lab(second)]
  return Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b)
}

/** Hands out colours that differ from those `taken` and all it has given, preferring those wished for. */
export function colourAllocator(taken: Colour[] = []): (...wishes: Colour[]) => Colour {
  const given = [...taken]
  const isFree = (colour: Colour): boolean => given.every((other) => colourDifference(colour, other) > LEAST_DIFFERENCE)
  let spare = Math.max(0, taken.length - FAMILIES.length)
  return (...wishes) => {
    const free = [...wishes, ...FAMILIES].find(isFree)
    if (free) {
      given.push(free)
      return free
    }
    // The golden angle keeps successive hues apart.
    spare++
    return hcl(137.5 * spare, 25 + 12 * (spare % 3), 45 + 9 * (spare % 5)).formatHex()
  }
}

/** Evenly spaced colours along a ramp that runs from 0 to 1. */
export function stopsAlong(ramp: (share: number) => string, count = 9): Colour[] {
  return Array.from({ length: count }, (_, step) => rgb(ramp(step / (count - 1))).formatHex())
}

/** From sure to unsure. Viridis rises steadily in lightness, so it reads with any colour blindness and in grey. */
export const ENTROPY_STOPS: Colour[] = stopsAlong(interpolateViridis)

/** As legible as that of entropy, but never to be taken for it. */
export const PROPERTY_STOPS: Colour[] = stopsAlong(interpolatePlasma)

export function channelsOf(colour: Colour): [red: number, green: number, blue: number] {
  const { r, g, b } = rgb(colour)
  return [r, g, b]
}

/** The colour at `share`, from 0 to 1, of the way along evenly spaced stops. */
export function rampColour(stops: Colour[], share: number): Colour {
  const position = clamp(share, 0, 1) * (stops.length - 1)
  const [from, to] = [channelsOf(stops[Math.floor(position)]), channelsOf(stops[Math.ceil(position)])]
  const [red, green, blue] = from.map((value, channel) => value + (to[channel] - value) * (position % 1))
  return rgb(red, green, blue).formatHex()
}

/** Black or white, whichever shows on the fill. */
export function patternInk(fill: Colour | undefined): Colour {
  return fill !== undefined && lab(fill).l < 42 ? '#ffffff' : '#000000'
}
