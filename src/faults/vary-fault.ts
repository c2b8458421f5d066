// Equally likely faults, drawn from the errors of a fitted one.
import { range } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { Random } from '../common/random.ts'
import { RADIANS, type Point3 } from '../geometry/points.ts'
import { FaultSurface, VERTICAL, type FaultVariation } from './fault-surface.ts'

const TRIES = 5

/** A variation that moves the fault by `size` times its draws. */
function drawVariation({ fault }: FaultSurface, random: Random): (size: number) => FaultVariation {
  const { dip, errors, profile } = fault
  const [throwScore, shift, turn, bow, tilt] = range(5).map(() => random.normal())
  const shares = profile.map(
    ({ share, uncertainty }) => share && Math.max(0, share + (random.normal() * uncertainty) / Math.SQRT2),
  )
  return (size) => ({
    shift: 0.8 * size * shift * errors.place,
    bow: 0.6 * size * bow * errors.place,
    slant: Math.tan(clamp(size * turn * errors.strike, -60, 60) * RADIANS),
    dip: dip < VERTICAL ? clamp(dip + size * tilt * errors.dip, dip / 2, (dip + 3 * VERTICAL) / 4) : dip,
    throwScore,
    shares,
  })
}

/** So many variations of a fault. Its place varies only as far as leaves each contact near it on its own side. */
export function varyFault(fitted: FaultSurface, count: number, seed: number, contacts: Point3[]): FaultVariation[] {
  const reach = 6 * fitted.fault.errors.place + 0.1 * fitted.frame.length
  const near = contacts.filter(
    ([x, y, z]) =>
      Math.abs(fitted.offsetOf(x, y, z)) < reach && fitted.shareAt(x, y) > 0 && !fitted.passesThrough(x, y, z),
  )
  const tried = range(count).map((number) => {
    const bySize = drawVariation(fitted, new Random(seed, number + 1))
    return range(TRIES + 1).map(
      (attempt) => FaultSurface.varied([fitted], [bySize(attempt < TRIES ? 0.6 ** attempt : 0)])[0],
    )
  })
  const crossing = new Set<FaultSurface>()
  for (const [x, y, z] of near) {
    const isOnRight = fitted.offsetOf(x, y, z) > 0
    for (const attempts of tried)
      for (const varied of attempts) if (varied.offsetOf(x, y, z) > 0 !== isOnRight) crossing.add(varied)
  }
  return tried.map((attempts) => (attempts.find((varied) => !crossing.has(varied)) ?? attempts[TRIES]).variation)
}
