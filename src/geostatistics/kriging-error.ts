// The error of a kriged field, from the nearest data alone: its size, and draws of it for realisations.
import { Random } from '../common/random.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import { Cholesky } from './cholesky.ts'
import type { KrigedField } from './field.ts'
import { RandomField } from './random-field.ts'
import { Covariance, sillOf, type Variogram } from './variogram.ts'

const NEIGHBOURS = 10
const FEW = 20

/** The sites share this many draws of noise. */
const NOISES = 509

/** The trend and the mean are uncertain too. They stand in as more of the longest structure. And a few data
 * cannot show that a field is smooth between them, so it gets more nugget. */
function withTrend({ variogram, count }: KrigedField): Variogram {
  const extra = (sillOf(variogram) + variogram.nugget) * (0.5 + 4 / (1 + count))
  return {
    ...variogram,
    nugget: variogram.nugget + variogram.semivariance * (FEW / (FEW + count)) ** 2,
    sills: variogram.sills.with(0, variogram.sills[0] + extra),
  }
}

export class KrigingError {
  readonly #sites: KrigedField['sites']
  readonly #variogram: Variogram
  readonly #covariance: Covariance
  readonly #nearest: NearestSweep
  readonly #factor = new Cholesky(NEIGHBOURS)
  /** Of the sites that the last place was kriged from. */
  readonly #used = new Uint32Array(NEIGHBOURS + 2)
  readonly #usedX = new Float64Array(NEIGHBOURS)
  readonly #usedY = new Float64Array(NEIGHBOURS)
  readonly #toPlace = new Float64Array(NEIGHBOURS)
  readonly #noises = new Float64Array(NEIGHBOURS + 2)
  /** The standard deviation of each one's noise. */
  readonly #spreads = new Float64Array(NEIGHBOURS)
  readonly #place = { x: 0.5, y: 0.5, deviation: 0.5, isSolved: false }
  readonly #seed: number
  readonly #draws: { field: RandomField; atSites: Float32Array; ofNoise: Float32Array }[] = []

  constructor(field: KrigedField, seed: number) {
    this.#sites = field.sites
    this.#variogram = withTrend(field)
    this.#covariance = new Covariance(this.#variogram)
    this.#nearest = new NearestSweep(field.sites.x, field.sites.y, NEIGHBOURS + 2)
    this.#seed = seed
  }

  /** The standard deviation at a place, nugget included. With `leaveOut`, a site on that very spot is passed over. */
  deviationAt(x: number, y: number, leaveOut = false): number {
    const { x: xs, y: ys, noise } = this.#sites
    const { points, distances } = this.#nearest
    const [factor, covariance, usedX, usedY, toPlace] = [
      this.#factor,
      this.#covariance,
      this.#usedX,
      this.#usedY,
      this.#toPlace,
    ]
    const { nugget } = this.#variogram
    const { sill } = covariance
    const found = xs.length > 0 ? this.#nearest.find(x, y) : 0
    const first = Number(leaveOut && found > 0 && distances[0] === 0)
    const end = Math.min(found, first + NEIGHBOURS)
    const radius = end < found ? distances[end] : Infinity
    let count = 0
    for (; first + count < end && distances[first + count] < 0.9997 * radius; count++) {
      const site = (this.#used[count] = points[first + count])
      usedX[count] = xs[site]
      usedY[count] = ys[site]
    }
    covariance.fill(toPlace, usedX, usedY, count, x, y)
    factor.size = 0
    for (let at = 0; at < count; at++) {
      // A site fades out as it nears the edge of the neighbourhood, so that the error has no steps.
      const outward = Math.max(0, distances[first + at] / radius - 0.7) / 0.3
      const fading = (sill + nugget - toPlace[at]) * (outward / (1 - outward)) ** 2
      const own = (this.#noises[at] = nugget + noise[this.#used[at]] + fading + covariance.error)
      covariance.fill(factor.row, usedX, usedY, at, usedX[at], usedY[at])
      factor.append(own + Math.max(0, sill - factor.reduce()))
    }
    for (let at = 0; at < count; at++) factor.row[at] = toPlace[at]
    const place = this.#place
    place.x = x
    place.y = y
    place.isSolved = false
    place.deviation = Math.sqrt(Math.max(covariance.error, sill - factor.reduce()) + nugget)
    return place.deviation
  }

  /** One draw of the error at the place last asked about, in standard deviations. Each draw is a smooth field. */
  score(draw: number): number {
    const { x, y, deviation, isSolved } = this.#place
    const { row: weights, size: count } = this.#factor
    if (!isSolved) {
      this.#factor.backSubstitute(weights)
      for (let at = 0; at < count; at++) this.#spreads[at] = Math.sqrt(this.#noises[at])
    }
    this.#place.isSolved = true
    const { x: xs, y: ys } = this.#sites
    const { field, atSites, ofNoise } = (this.#draws[draw] ??= this.#newDraw(draw))
    let error = field.at(x, y) + field.nuggetAt(x, y)
    for (let at = 0; at < count; at++) {
      const site = this.#used[at]
      if (Number.isNaN(atSites[site])) atSites[site] = field.at(xs[site], ys[site])
      error -= weights[at] * (atSites[site] + this.#spreads[at] * ofNoise[site % NOISES])
    }
    return error / deviation
  }

  #newDraw(draw: number): { field: RandomField; atSites: Float32Array; ofNoise: Float32Array } {
    const random = new Random(this.#seed, draw)
    const count = this.#sites.x.length
    return {
      field: new RandomField(this.#variogram, random),
      atSites: new Float32Array(count).fill(NaN),
      ofNoise: new Float32Array(Math.min(count, NOISES)).map(() => random.normal()),
    }
  }
}
