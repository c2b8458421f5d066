import { BLANK } from '../classes.ts'
import type { Logs } from './logs.ts'

const BANDS = 64

/** Bands of depth are a quarter of a metre thick at the surface, and thicken downward. */
export function depthBand(metres: number): number {
  return Math.min(BANDS - 1, Math.floor(2 * Math.sqrt(Math.max(0, metres))))
}

/** The whole site's mix of units in each band of depth, at `band * units + unit`: the best guess far from any hole. */
export function siteProfile(
  { starts, ground, label, labels, top, base }: Logs,
  units: number,
  metre: number,
): Float32Array {
  const lengths = new Float32Array(BANDS * units)
  for (let segment = 0; segment < ground.length; segment++) {
    for (let bed = starts[segment]; bed < starts[segment + 1]; bed++) {
      const { unit } = labels[label[bed]]
      const [from, to] = [(ground[segment] - top[bed]) / metre, (ground[segment] - base[bed]) / metre]
      for (let band = depthBand(from); unit !== BLANK && band <= depthBand(to); band++) {
        const [upper, lower] = [(band / 2) ** 2, band === BANDS - 1 ? Infinity : ((band + 1) / 2) ** 2]
        lengths[band * units + unit] += Math.max(0, Math.min(to, lower) - Math.max(from, upper))
      }
    }
  }
  // Each band leans on the one above by about one hole's worth, so that a lone deep hole does not speak for the site.
  let above = new Float32Array(units).fill(1 / units)
  for (let band = 0; band < BANDS; band++) {
    const mix = lengths.subarray(band * units, (band + 1) * units)
    const lean = (2 * band + 1) / 4
    const total = mix.reduce((sum, length) => sum + length, lean)
    above = mix.map((length, unit) => (length + lean * above[unit]) / total)
    mix.set(above)
  }
  return lengths
}
