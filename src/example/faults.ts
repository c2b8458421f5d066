import { clamp } from '../common/clamp.ts'
import type { Random } from '../common/random.ts'
import { RADIANS, type Point2 } from '../geometry/points.ts'
import type { District } from './districts.ts'
import { ramp } from './waves.ts'

/** A graben across the valley, and a shorter fault that dies out to the east of it. */
const LAYOUT = [
  { east: 0.24, north: 0.5, strike: 16, halfLength: 0.8, drop: 11 },
  { east: 0.55, north: 0.5, strike: 6, halfLength: 0.8, drop: -9 },
  { east: 0.86, north: 0.36, strike: 142, halfLength: 0.56, drop: -8 },
]

/** The share of each half of a fault that has the full throw. */
const FULL_THROW = 0.7
/** The level at which a dipping fault follows its line. */
const LINE_LEVEL = 25

export interface SyntheticFault {
  /** How far the right-hand side drops, looking along the line. */
  drop: number
  line: Point2[]
  /** How far the fault has raised a horizon that would otherwise lie at this level. */
  uplift(x: number, y: number, level: number): number
}

function faultIn(district: District, plan: (typeof LAYOUT)[number], dip: number, random: Random): SyntheticFault {
  const [x0, y0] = district.at(plan.east + random.between(-0.03, 0.03), plan.north + random.between(-0.03, 0.03))
  const strike = (plan.strike + random.between(-6, 6)) * RADIANS
  const [sine, cosine] = [Math.sin(strike), Math.cos(strike)]
  const half = plan.halfLength * district.size[1]
  const reach = district.size[0]
  const bow = random.between(-0.12, 0.12) / half
  const drop = plan.drop * random.between(0.9, 1.15)
  const slope = Math.sign(drop) * Math.tan(dip * RADIANS)
  const line = Array.from({ length: 41 }, (_, step): Point2 => {
    const along = half * (step / 20 - 1)
    const right = bow * along ** 2
    return [x0 + along * sine + right * cosine, y0 + along * cosine - right * sine]
  })
  const uplift = (x: number, y: number, level: number): number => {
    const along = (x - x0) * sine + (y - y0) * cosine
    if (Math.abs(along) >= half) return 0
    const right = (x - x0) * cosine - (y - y0) * sine - bow * along ** 2
    const fade = ramp(half, FULL_THROW * half, Math.abs(along)) * ramp(reach, 0, Math.abs(right))
    const halfThrow = (Math.abs(drop) * fade) / 2
    // Between its two cut-offs a horizon is faulted out, and the beds above and below it meet on the fault.
    const onFault = LINE_LEVEL - slope * right
    return clamp(onFault - level, -halfThrow, halfThrow)
  }
  return { drop, line, uplift }
}

export function layFaults(districts: District[], dip: number, random: Random): SyntheticFault[] {
  return districts.flatMap((district) => LAYOUT.map((plan) => faultIn(district, plan, dip, random)))
}
