// Chooses the variogram and trend that the data and weak expectations together make likeliest.
import { mean, range } from 'd3-array'
import { clamp } from '../common/clamp.ts'
import { Random } from '../common/random.ts'
import { KrigingSystem, type Observation, type Prior } from './kriging-system.ts'
import { compactParts, sweepOf } from './places.ts'
import { maternVariogram, sillOf, type DataSpacing } from './variogram.ts'

/** The likelihood is that of a few compact blocks of the data, taken as independent. */
const BLOCK = 100
const MOST_BLOCKS = 4

const SWEEPS = 3

/** With fewer values than this, no direction is taken to differ from another. */
const FEWEST_FOR_ANISOTROPY = 20

interface Parameter {
  usual: number
  /** How far from the usual it is expected to be, as a standard deviation. */
  spread: number
  limits: [low: number, high: number]
}

export function isValue({ low, high }: Pick<Observation, 'low' | 'high'>): boolean {
  return low === high
}

/** The value, or the nearest that the bounds allow. */
function nearestTo(value: number, { low, high }: Observation): number {
  return clamp(value, low, high)
}

/** Values before bounds, since a bound is judged by what comes before it; and bounds in no order of place. */
export function inOrderOfSolving(indices: number[], observations: Observation[]): number[] {
  const bounds = indices.filter((at) => !isValue(observations[at]))
  return [...indices.filter((at) => isValue(observations[at])), ...new Random(1).shuffle(bounds)]
}

/** The field's rough size: its centre, its spread about that, and the spread between neighbours. */
function roughScales(observations: Observation[], least: number): { centre: number; overall: number; local: number } {
  const plain = observations.filter(({ group, isSmooth }) => !group || !isSmooth)
  const values = plain.filter(isValue)
  const finite = plain.map(({ low, high }) => (Number.isFinite(low) ? low : high))
  const start = mean(values, ({ low }) => low) ?? mean(finite) ?? 0
  const centre = mean(plain, (observation) => nearestTo(start, observation)) ?? 0
  const departures = plain.map((observation) => (nearestTo(centre, observation) - centre) ** 2)
  const overall = Math.sqrt((mean(departures, (square) => square || undefined) ?? 0) + least ** 2 / (1 + values.length))
  const nearest = sweepOf(values, 2)
  const steps = range(0, values.length > 1 ? values.length : 0, Math.ceil(values.length / 300)).map(
    (at) => (values[at].low - values[nearest.points[nearest.find(values[at].x, values[at].y) - 1]].low) ** 2 / 2,
  )
  const local = Math.sqrt(
    ((mean(steps) ?? 0) * steps.length + (least ** 2 + overall ** 2 / 4) / 2) / (steps.length + 0.5),
  )
  return { centre, overall: Math.max(overall, local), local }
}

/** Minimises along each parameter in turn, by a parabola through three points. */
function minimise(cost: (point: number[]) => number, parameters: Parameter[]): number[] {
  let point = parameters.map(({ usual }) => usual)
  let lowest = cost(point)
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const before = lowest
    parameters.forEach(({ spread, limits }, axis) => {
      if (spread === 0) return
      const [from, middle, step] = [point, lowest, 0.5 * Math.min(1, spread)]
      const tryStep = (by: number): number => {
        const other = from.with(axis, clamp(from[axis] + by, ...limits))
        const value = cost(other)
        if (value < lowest) [point, lowest] = [other, value]
        return value
      }
      const [down, up] = [tryStep(-step), tryStep(step)]
      const curve = Math.max(down + up - 2 * middle, (step / spread) ** 2)
      const by = clamp((step * (down - up)) / (2 * curve), -4 * step, 4 * step)
      if ((curve * by * by) / (2 * step * step) > 0.1) tryStep(by)
    })
    if (before - lowest < 0.7) break
  }
  return point
}

/** A field that is known to have one value everywhere. */
export function constantPrior(value: number, { extent }: DataSpacing): Prior {
  const variogram: Prior['variogram'] = {
    longest: 2 * extent,
    sills: [1e-12],
    nugget: 0,
    semivariance: 0,
    anisotropy: [1, 0, 1],
  }
  return { variogram, origin: [0, 0], mean: value, meanVariance: 0, slopeVariance: 0 }
}

/** `least` is the spread that the field is expected to have where the data are too few to show one. */
export function fitPrior(observations: Observation[], sampling: DataSpacing, least: number): Prior {
  const { extent, spacing } = sampling
  const { centre, overall, local } = roughScales(observations, least)
  const origin: Prior['origin'] = [mean(observations, ({ x }) => x) ?? 0, mean(observations, ({ y }) => y) ?? 0]
  const parts = compactParts(observations, BLOCK)
  const blocks = range(Math.min(MOST_BLOCKS, parts.length)).map((block, _, { length }) =>
    inOrderOfSolving(parts[Math.floor(((block + 0.5) * parts.length) / length)], observations),
  )
  const stretch: Parameter = {
    usual: 0,
    spread: observations.filter(isValue).length < FEWEST_FOR_ANISOTROPY ? 0 : 0.2,
    limits: [-0.9, 0.9],
  }
  // In the order of `priorAt`: sizes as logarithms, and shares as log odds.
  const parameters: Parameter[] = [
    { usual: Math.log(local), spread: 1, limits: [Math.log(local) - 6, Math.log(overall) + 2] },
    { usual: Math.log(1.2), spread: 0.6, limits: [Math.log(0.15), Math.log(4)] },
    { usual: -1.2, spread: 1.2, limits: [-7, 3] },
    {
      usual: Math.log(0.6 * Math.sqrt(extent * spacing)),
      spread: 1,
      limits: [Math.log(spacing / 2), Math.log(2 * extent)],
    },
    { usual: Math.log((0.5 * overall) / extent), spread: 1.2, limits: [-Infinity, Math.log((8 * overall) / extent)] },
    stretch,
    stretch,
    { usual: 0, spread: 3, limits: [-7, 4] },
  ]
  const priorAt = ([size, smoothness, nugget, reach, slope, axial, diagonal, rough]: number[]): Prior => {
    const shape = { range: Math.exp(reach), smoothness: Math.exp(smoothness), nuggetShare: 1 / (1 + Math.exp(-nugget)) }
    return {
      variogram: maternVariogram(
        {
          ...shape,
          roughShare: 1 / (1 + Math.exp(-rough)),
          semivariance: Math.exp(2 * size),
          stretch: [axial, diagonal],
        },
        sampling,
      ),
      origin,
      mean: centre,
      meanVariance: 4 * Math.max(overall ** 2, Math.exp(2 * size)),
      slopeVariance: Math.exp(2 * slope),
    }
  }
  using system = new KrigingSystem(BLOCK)
  const cost = (point: number[]): number => {
    const prior = priorAt(point)
    system.assume(prior)
    // Bounds alone would be met as well by a field of any size.
    let total = 0.5 * (Math.max(0, Math.log(Math.sqrt(sillOf(prior.variogram)) / overall) - 0.4) / 0.5) ** 2
    parameters.forEach(({ usual, spread }, at) => (total += spread && 0.5 * ((point[at] - usual) / spread) ** 2))
    for (const block of blocks) {
      system.clear()
      for (const at of block) total -= system.add(observations[at]).logLikelihood as number
    }
    return total
  }
  return priorAt(minimise(cost, parameters))
}
