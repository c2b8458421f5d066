import { clamp } from '../../common/clamp.ts'
import { nextSide, type Triangulation } from '../../geometry/triangulation.ts'
import { isCutOff, locate, strengthAt } from './fault.ts'
import type { SyntheticHorizon } from './horizon.ts'

export interface Truth {
  /** For each triangle, 1 where a fault or its zone touches it. */
  faulted: Uint8Array
  /** For each side of each triangle, 1 where it leads from a fault's upthrown side over its middle line. */
  descends: Uint8Array
  /** How far along that side the line lies, from 0 to 1. */
  crossing: Float32Array
  /** For each side, 1 where a fault or its zone touches it. */
  touched: Uint8Array
}

export function truthOf({ points, faults }: SyntheticHorizon, { count, corners }: Triangulation): Truth {
  const { x, y } = points
  const truth: Truth = {
    faulted: new Uint8Array(count),
    descends: new Uint8Array(3 * count),
    crossing: new Float32Array(3 * count),
    touched: new Uint8Array(3 * count),
  }
  for (const fault of faults) {
    const places = Array.from(x, (east, pick) => locate(fault, east, y[pick]))
    for (let side = 0; side < corners.length; side++) {
      const [from, to] = [corners[side], corners[nextSide(side)]]
      const [start, end] = [places[from][1], places[to][1]]
      if (start * end > 0 && Math.min(Math.abs(start), Math.abs(end)) > fault.width) continue
      const share = clamp(start / (start - end) || 0, 0, 1)
      const between = (a: number, b: number): number => a + share * (b - a)
      const strength = strengthAt(fault, between(places[from][0], places[to][0]))
      if (strength === 0 || isCutOff(fault, between(x[from], x[to]), between(y[from], y[to]))) continue
      if (Math.abs(between(start, end)) > (fault.width * strength) / 2 + 1e-9) continue
      truth.touched[side] = truth.faulted[Math.floor(side / 3)] = 1
      if (start < 0 && end >= 0) [truth.descends[side], truth.crossing[side]] = [1, share]
    }
  }
  return truth
}
