// Collars that stand far above or below their neighbours, which the ground surface passes over.
import { median, quantile } from 'd3-array'
import type { Hole } from '../boreholes/holes.ts'
import { oncePerObject, remembered } from '../common/remembered.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import { inOrderOfPlace } from '../geostatistics/places.ts'
import { collarPoints } from './ground.ts'
import type { ModelInputs } from './inputs.ts'

const NEIGHBOURS = 8

/** Less than this above or below the neighbours is ordinary relief, such as a bank or a cutting. */
const LEAST_OUTLIER_METRES = 3

/** The holes whose level differs from their neighbours' by far more than the site's relief explains. */
export function outlyingCollars({ holes, metre }: Pick<ModelInputs, 'holes' | 'metre'>): Set<Hole> {
  return remembered(outliersOf(holes), metre, () =>
    findOutliers(
      inOrderOfPlace(
        holes,
        ({
          path: {
            collar: [x, y],
          },
        }) => ({ x, y }),
      ),
      metre,
    ),
  )
}

const outliersOf = oncePerObject((_holes: Hole[]) => new Map<number, Set<Hole>>())

function findOutliers(holes: Hole[], metre: number): Set<Hole> {
  if (holes.length < 4) return new Set()
  const { x, y, z } = collarPoints(holes)
  const nearest = new NearestSweep(x, y, NEIGHBOURS + 1)
  const surroundings = holes.map((_, hole) => {
    const others = [...nearest.points.subarray(0, nearest.find(x[hole], y[hole]))].filter((other) => other !== hole)
    const levels = others.map((other) => z[other])
    const usual = median(levels) as number
    const scatter = median(levels, (level) => Math.abs(level - usual)) as number
    const distance = nearest.distances[1]
    const step = median(levels.slice(0, 3), (level) => Math.abs(level - z[hole])) as number
    return { departure: Math.abs(z[hole] - usual), scatter, distance, step, slope: step / nearest.distances[2] }
  })
  const slope = quantile(surroundings, 0.6, (around) => (Number.isFinite(around.slope) ? around.slope : undefined)) ?? 0
  return new Set(
    holes.filter((_, hole) => {
      const { departure, step, scatter, distance } = surroundings[hole]
      return Math.min(departure, step) > LEAST_OUTLIER_METRES * metre + 5 * Math.max(scatter, slope * distance)
    }),
  )
}
