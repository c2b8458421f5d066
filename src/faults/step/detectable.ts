import { mean, median } from 'd3-array'
import type { Points } from '../../geometry/points.ts'
import { nextSide, type Triangulation } from '../../geometry/triangulation.ts'
import type { StepDetection } from './detect.ts'

// A logistic fit to which planted faults, ten pick spacings long, the shipped detector finds. Shorter ones can hide.
const SCATTERS = 13.5
/** How much the scatter around the triangle counts against that of the whole horizon. */
const LOCAL_SHARE = 0.75
/** The power of a triangle's size, for those below the mean size and above it. */
const [SMALL_POWER, LARGE_POWER] = [0.05, 0.46]

/**
 * For each triangle, the throw at which a fault centred on it is flagged there nine times in ten, at the default
 * threshold. NaN where the triangle was not judged.
 */
export function smallestDetectableThrow(
  { x, y }: Points,
  { count, corners }: Triangulation,
  { scatter, probability }: StepDetection,
): Float32Array {
  const [sizes, scatters] = [new Float64Array(count), new Float64Array(count)]
  for (let side = 0; side < corners.length; side++) {
    const from = corners[side]
    const to = corners[nextSide(side)]
    sizes[Math.floor(side / 3)] += Math.sqrt((x[to] - x[from]) ** 2 + (y[to] - y[from]) ** 2) / 3
    scatters[Math.floor(side / 3)] += scatter[from] / 3
  }
  const [usualSize = NaN, usualScatter = NaN] = [mean(sizes), median(scatter)]
  return new Float32Array(count).map((_, triangle) => {
    if (Number.isNaN(probability[triangle])) return NaN
    const size = sizes[triangle] / usualSize
    const noise = usualScatter * (scatters[triangle] / usualScatter) ** LOCAL_SHARE
    return SCATTERS * noise * size ** (size < 1 ? SMALL_POWER : LARGE_POWER)
  })
}
