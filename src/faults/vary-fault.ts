// Equally likely faults, drawn from the errors of a fitted one.
import { clamp } from '../common/clamp.ts'
import type { Random } from '../common/random.ts'
import { movedOn, RADIANS, type Point3 } from '../geometry/points.ts'
import { distancesAlong, lineLength, overallBearing, pointAlong } from '../geometry/polyline.ts'
import { FaultSurface, VERTICAL, type Fault } from './fault-surface.ts'

const BENDS = 8
const TRIES = 5

function varyShape(fault: Fault, draws: number[], size: number): Fault {
  const { line, dip, side, errors } = fault
  const [shift, turn, bow, tilt] = draws.map((draw) => size * draw)
  const [length, right] = [lineLength(line), overallBearing(line) + 90]
  const slant = Math.tan(clamp(turn * errors.strike, -60, 60) * RADIANS)
  const points =
    line.length > BENDS ? line : Array.from({ length: BENDS + 1 }, (_, at) => pointAlong(line, (at * length) / BENDS))
  const moved = distancesAlong(points).map((along, at) => {
    const swing = 0.8 * shift + 0.6 * bow * Math.cos((2 * Math.PI * along) / length)
    return movedOn(points[at], right, errors.place * swing + slant * (along - length / 2))
  })
  const stretch = lineLength(moved) / length
  const profile = fault.profile.map((point) => ({ ...point, along: point.along * stretch }))
  const varied = dip < VERTICAL ? clamp(dip + tilt * errors.dip, dip / 2, (dip + 3 * VERTICAL) / 4) : dip
  return { ...fault, line: moved, profile, side, dip: varied }
}

/** An equally likely fault, for a realisation. Its place varies only as far as leaves each contact on its own side. */
export function varyFault(fault: Fault, random: Random, contacts: Point3[] = []): Fault {
  const [overall, ...draws] = Array.from({ length: 5 }, () => random.normal())
  const thrown: Fault = {
    ...fault,
    throws: fault.throws.map((entry) => ({
      ...entry,
      throw: entry.throw && entry.throw + overall * entry.uncertainty,
    })),
    profile: fault.profile.map((point) => ({
      ...point,
      share: point.share && Math.max(0, point.share + (random.normal() * point.uncertainty) / Math.SQRT2),
    })),
  }
  const [own] = FaultSurface.of([fault])
  const sided = contacts.filter((contact) => own.shareAt(contact[0], contact[1]) > 0 && !own.passesThrough(...contact))
  const sides = sided.map((contact) => own.offsetOf(...contact) > 0)
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const [varied] = FaultSurface.of([varyShape(thrown, draws, 0.6 ** attempt)])
    if (sided.every((contact, at) => varied.offsetOf(...contact) > 0 === sides[at])) return varied.fault
  }
  return thrown
}
