// The shapes that an unfaulted horizon takes. Each could be mistaken for a fault, so the detector must meet them all.
import type { Random } from '../../common/random.ts'
import { anyAngle, chance, eitherSign, logBetween, repeat, sumOf, type MapField } from './draws.ts'

interface Spectrum {
  waves: number
  shortest: number
  longest: number
  /** Amplitude grows as this power of wavelength: 2 gives every wave the same curvature. */
  power: number
  /** How far, in radians, the waves stray from one grain. */
  spread: number
}

/** A sum of waves, scaled so that its curvature over one spacing is about 1. */
function waves(random: Random, { waves: count, shortest, longest, power, spread }: Spectrum): MapField {
  const grain = anyAngle(random)
  const parts = repeat(count, (wave) => {
    const length = logBetween(random, shortest, longest)
    const angle = wave === 0 ? grain : grain + spread * random.normal()
    const number = (2 * Math.PI) / length
    const height = length ** power * random.between(0.4, 1)
    const bend = height * (1 - Math.cos(Math.min(number, 2)))
    return { east: number * Math.cos(angle), north: number * Math.sin(angle), phase: anyAngle(random), height, bend }
  })
  const scale = 2 / Math.hypot(...parts.map(({ bend }) => bend))
  return (x, y) => {
    let sum = 0
    for (const { east, north, phase, height } of parts) sum += height * Math.sin(east * x + north * y + phase)
    return scale * sum
  }
}

export function folds(random: Random, side: number): MapField {
  const shortest = Math.max(4, side * logBetween(random, 0.2, 1))
  const spread = logBetween(random, 0.2, 3)
  return waves(random, { waves: 1 + random.below(6), shortest, longest: 3 * shortest, power: 1.3, spread })
}

export function roughness(random: Random, side: number): MapField {
  const shortest = logBetween(random, 1, 6)
  const longest = Math.max(2 * shortest, side * random.between(0.4, 1.5))
  return waves(random, {
    waves: 28,
    shortest,
    longest,
    power: random.between(0.8, 2.2),
    spread: logBetween(random, 0.12, 4),
  })
}

/** A patch of parallel ridges a few picks apart: bars, minor folds, or the stripes that a survey leaves. */
export function corrugation(random: Random, side: number): MapField {
  const shortest = logBetween(random, 1.5, 5)
  const ridges = waves(random, {
    waves: 12,
    shortest,
    longest: 4 * shortest,
    power: 1,
    spread: logBetween(random, 0.04, 0.3),
  })
  const [x0, y0] = repeat(2, () => side * random.between(-0.5, 0.5))
  const radius = side * random.between(0.2, 0.6)
  return (x, y) => ridges(x, y) * Math.exp(-((((x - x0) ** 2 + (y - y0) ** 2) / radius ** 2) ** 2))
}

/** A factor that drifts about 1 across the map, by up to about `e ** strength` either way. */
export function patchiness(random: Random, side: number, strength: number): MapField {
  const parts = repeat(4, () => {
    const [angle, phase] = [anyAngle(random), anyAngle(random)]
    const number = (2 * Math.PI) / Math.max(10, side * random.between(0.5, 2))
    return (x: number, y: number) => Math.sin(number * (x * Math.cos(angle) + y * Math.sin(angle)) + phase)
  })
  const drift = sumOf(parts)
  return (x, y) => Math.exp((strength * drift(x, y)) / 2)
}

/** Runs a cross-section along a winding axis that may fade out. */
function alongAxis(
  random: Random,
  side: number,
  section: (across: number) => number,
  angle = anyAngle(random),
): MapField {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const [x0, y0] = repeat(2, () => side * random.between(-0.45, 0.45))
  const wavelength = logBetween(random, 10, 60)
  const [swing, phase] = [wavelength * random.between(0, 0.12), anyAngle(random)]
  const reach = chance(random, 0.6) ? logBetween(random, 3, 20) : Infinity
  return (x, y) => {
    const along = (x - x0) * cos + (y - y0) * sin
    const across = (y - y0) * cos - (x - x0) * sin - swing * Math.sin((2 * Math.PI * along) / wavelength + phase)
    return section(across) * Math.exp(-((along / reach) ** 2))
  }
}

/** Its crest lies somewhere in a square of this `side`. */
export function dome(random: Random, side: number, radius: number, bend: number): MapField {
  const [x0, y0] = repeat(2, () => side * random.between(-0.4, 0.4))

  const stretch = logBetween(random, 0.6, 1.7)
  return (x, y) => bend * radius ** 2 * Math.exp(-(((x - x0) * stretch) ** 2 + ((y - y0) / stretch) ** 2) / radius ** 2)
}

/** Narrow, low monoclines with one grain, as form above faults too small to break the horizon. */
export function flexures(random: Random, side: number, height: number): MapField {
  const grain = anyAngle(random)
  return sumOf(
    repeat(1 + random.below(side / 3), () => {
      const [drop, width] = [eitherSign(random) * height * random.between(0.4, 1), logBetween(random, 0.35, 1.2)]
      return alongAxis(random, side, (across) => (drop * Math.tanh(across / width)) / 2, grain + 0.3 * random.normal())
    }),
  )
}

/** A dome or basin, a monocline, a channel or ridge, or a sharp hinge, with a curvature of about `strength`. */
export function landform(random: Random, side: number, strength: number): MapField {
  const bend = strength * eitherSign(random)
  const kind = random.next()
  if (kind < 0.25) return dome(random, side, logBetween(random, 1.5, Math.max(2, side / 2)), bend)
  const width = logBetween(random, 1.1, 4)
  const height = bend * width ** 2
  if (kind < 0.6) return alongAxis(random, side, (across) => 2 * height * Math.tanh(across / width))
  if (kind < 0.85) return alongAxis(random, side, (across) => height * Math.exp(-((across / width) ** 2)))
  return alongAxis(random, side, (across) => bend * Math.hypot(across, width - 1))
}
