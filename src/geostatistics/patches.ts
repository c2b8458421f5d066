import { mean } from 'd3-array'
import { compactParts, sweepOf, type Place } from './places.ts'

/** The data that one kriging system takes: those of its own part, and enough around them that patches agree. */
export interface Patch extends Place {
  own: number[]
  around: number[]
}

export const MOST_ROWS = 400
const MOST_OWN = 32
const PATCH_SIZE = 112

export function patchesOf(places: Place[]): Patch[] {
  const parts = compactParts(places, places.length <= MOST_ROWS ? MOST_ROWS : MOST_OWN)
  const nearest = parts.length > 1 ? sweepOf(places, PATCH_SIZE) : undefined
  return parts.map((own) => {
    const [x, y] = (['x', 'y'] as const).map((axis) => mean(own, (at) => places[at][axis]) ?? 0)
    const around: number[] = []
    nearest?.points.subarray(0, nearest.find(x, y)).forEach((at) => own.includes(at) || around.push(at))
    return { x, y, own, around }
  })
}
