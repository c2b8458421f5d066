// Fits how rough each series of surfaces is, and kriges its contrasts with that.
import { median, range } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { Cholesky } from '../../geostatistics/cholesky.ts'
import { roundingInterval } from '../step/rounding.ts'
import { Contrasts, picksOfSeries, spanOf, type ContrastTable } from './contrasts.ts'
import { costOf, scaleOf } from './likelihood.ts'
import { BY_LEVEL } from './neighbours.ts'
import type { Series } from './series.ts'

const SAMPLED = 140
/** The variance of a surface's level and of the dip, against that of the folds: as good as unknown. */
const UNKNOWN = 1e4

/** Logarithms of: the folds' range, in spacings; then, against their roughness, that of each surface's own relief, the noise of a pick and that of a hole's level; and how many thicknesses apart two surfaces' reliefs are alike. */
type Variogram = number[]
const [USUAL, LOWEST, HIGHEST] = [
  [3, 0.3, 0.3, 0.1, 3],
  [0.5, 1e-3, 1e-3, 1e-3, 0.1],
  [12, 1e3, 1e5, 1e3, 1e3],
].map((values) => values.map(Math.log))

/** The weights that make a pick's contrast, for folds whose variance is 1. They hold until the next are asked for. */
function weigher(
  { table, starts, members }: ContrastTable,
  { surfaces, apart }: Series,
  spacing: number,
  variogram: Variogram,
): (pick: number) => Float64Array {
  const { x, y, surfaceOf, holeOf } = table
  const [reach, relief, noise, levelling, likeness] = variogram.map(Math.exp)
  const alike = apart.map((row) => row.map((thicknesses) => (relief / reach) * Math.exp(-thicknesses / likeness)))
  const [rate, rough] = [1 / (reach * spacing), reach ** -4]
  const placeOf = new Int32Array(table.surfaces.length)
  surfaces.forEach((surface, at) => (placeOf[surface] = at))
  const factor = new Cholesky(2 * BY_LEVEL)
  const scratch = range(2 * BY_LEVEL + 1).map((size) => new Float64Array(size))
  return (pick) => {
    const first = starts[pick]
    const size = starts[pick + 1] - first
    factor.size = 0
    for (let row = 0; row < size; row++) {
      const a = members[first + row]
      const east = rate * (x[a] - x[pick])
      const north = rate * (y[a] - y[pick])
      const own = alike[placeOf[surfaceOf[a]]]
      for (let column = 0; column <= row; column++) {
        const b = members[first + column]
        const otherEast = rate * (x[b] - x[pick])
        const otherNorth = rate * (y[b] - y[pick])
        const lag = Math.sqrt((east - otherEast) ** 2 + (north - otherNorth) ** 2)
        // Matérn's covariances, of order 5/2 for the folds and 3/2 for the relief.
        const smooth = ((1 + lag) * (1 + own[placeOf[surfaceOf[b]]]) + (lag * lag) / 3) * Math.exp(-lag)
        const drift = east * otherEast + north * otherNorth + Number(surfaceOf[a] === surfaceOf[b])
        factor.row[column] = smooth + UNKNOWN * drift + (holeOf[a] === holeOf[b] ? rough * levelling : 0)
      }
      factor.append(Math.max(factor.row[row] - factor.reduce(), 0) + rough * noise)
    }
    const weights = scratch[size].fill(0)
    weights[size - 1] = 1
    factor.backSubstitute(weights)
    return weights
  }
}

function krigeSeries(contrasts: Contrasts, series: Series, avoided: Set<number>): void {
  const { data, table } = contrasts
  const picks = picksOfSeries(table, series)
  const { x, y, z, surfaceOf, starts } = table
  const levels = new Map(series.surfaces.map((at) => [at, median(z.subarray(starts[at], starts[at + 1])) ?? 0]))
  const rises = z.map((level, pick) => level - (levels.get(surfaceOf[pick]) ?? 0))
  const contrastOf = (pick: number, weights: Float64Array): number => {
    let sum = 0
    for (let at = 0; at < weights.length; at++) sum += weights[at] * rises[data.members[data.starts[pick] + at]]
    return sum
  }
  const told = new Random(2)
    .shuffle(picks.filter((pick) => data.starts[pick + 1] - data.starts[pick] > 3))
    .slice(0, 5 * SAMPLED)
  const clear = told.filter((pick) => !avoided.has(pick))
  const sample = (clear.length > 0.2 * told.length && clear.length >= 20 ? clear : told).slice(0, SAMPLED)
  const spacing = median(sample.slice(0, 30), (pick) => contrasts.spacingAt([x[pick], y[pick]], surfaceOf[pick])) ?? 1
  const judge = (variogram: Variogram): { variogram: Variogram; scale: number; cost: number } => {
    const weigh = weigher(data, series, spacing, variogram)
    const ownWeights: number[] = []
    const values = sample.map((pick) => {
      const weights = weigh(pick)
      ownWeights.push(weights[weights.length - 1])
      return contrastOf(pick, weights)
    })
    const scale = scaleOf(values) || Number.MIN_VALUE
    const misfit = values.reduce((sum, value, at) => sum + costOf(value / scale) + Math.log(scale / ownWeights[at]), 0)
    return {
      variogram,
      scale,
      cost: variogram.reduce((sum, value, at) => sum + (value - USUAL[at]) ** 2 / 18, misfit),
    }
  }
  let best = judge(USUAL)
  for (const stride of [2, 1]) {
    for (const term of series.surfaces.length > 1 ? [2, 1, 0, 4, 3] : [2, 1, 0]) {
      for (const step of [stride, -stride].map((size) => (term === 0 ? size / 2 : size))) {
        const start = best
        for (let before; before !== best;) {
          before = best
          const tried = judge(
            best.variogram.with(term, clamp(best.variogram[term] + step, LOWEST[term], HIGHEST[term])),
          )
          if (tried.cost < best.cost - 0.2) best = tried
        }
        if (best !== start) break
      }
    }
  }
  // Exact or rounded levels would otherwise make every slight step a certain one.
  const precision =
    Math.max(
      0.3 * roundingInterval(Float64Array.from(picks, (pick) => z[pick])),
      3e-4 * spanOf(picks.map((pick) => rises[pick])),
    ) || 1
  const weigh = weigher(data, series, spacing, best.variogram)
  for (const pick of picks) {
    const weights = weigh(pick)
    const scale = Math.max(best.scale, precision * weights[weights.length - 1])
    for (let at = 0; at < weights.length; at++) data.weights[data.starts[pick] + at] = weights[at] /= scale
    data.values[pick] = contrastOf(pick, weights)
  }
}

/** Works out the contrasts afresh. The ground's roughness is measured without the picks whose contrasts a fault may part. */
export function krigeContrasts(contrasts: Contrasts, parted: Iterable<number>): void {
  const avoided = new Set(parted)
  for (const series of contrasts.data.series) krigeSeries(contrasts, series, avoided)
}
