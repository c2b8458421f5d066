import { clamp } from '../../common/clamp.ts'

// With fewer levels, equal elevations are more likely flat blocks between faults than terraces left by rounding.
const FEWEST_TERRACES = 4

/**
 * The interval to which the elevations were rounded, or 0 where too few repeat for it to matter. Rounding turns a
 * gentle slope into terraces, each of which would pass for a perfect step.
 */
export function roundingInterval(z: Float64Array): number {
  const sorted = z.toSorted()
  let [levels, repeats, interval] = [1, 0, Infinity]
  for (let at = 1; at < sorted.length; at++) {
    const gap = sorted[at] - sorted[at - 1]
    if (gap === 0) repeats++
    else {
      levels++
      interval = Math.min(interval, gap)
    }
  }
  return levels >= FEWEST_TERRACES && repeats > sorted.length / 3 ? interval : 0
}

/** A step of one interval is what rounding alone leaves; from two, a step keeps its whole probability. */
export function discountTerraces(interval: number, throws: Float32Array, probability: Float32Array): void {
  if (interval === 0) return
  for (let triangle = 0; triangle < throws.length; triangle++) {
    probability[triangle] *= clamp(throws[triangle] / interval - 1 || 0, 0, 1)
  }
}
