// The error of a kriged field, from the nearest data alone: its size, and draws of it for realisations.
import { range } from 'd3-array'
import { Random } from '../common/random.ts'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import { Cholesky } from './cholesky.ts'
import type { KrigedField } from './field.ts'
import { RandomFields } from './random-field.ts'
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

interface ErrorDraws {
  first: number
  count: number
  fields: RandomFields
  /** The fields at each site that has been used. */
  atSites: (Float32Array | undefined)[]
  /** At `noise * count + draw`. */
  noises: Float32Array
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
  readonly #place = { x: 0.5, y: 0.5, deviation: 0.5, isSolved: false }
  readonly #seed: number
  #draws: ErrorDraws | undefined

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

  /** So many draws of the error at the place last asked about, from the `first`, in standard deviations. Each is a smooth field. */
  scores(first: number, count: number): Float64Array {
    const { x, y, deviation } = this.#place
    const { row: weights, size } = this.#factor
    if (!this.#place.isSolved) this.#factor.backSubstitute(weights)
    this.#place.isSolved = true
    if (this.#draws?.first !== first || this.#draws.count !== count) this.#draws = this.#newDraws(first, count)
    const { fields, atSites, noises } = this.#draws
    const scores = new Float64Array(count)
    const here = fields.at(x, y, true)
    for (let draw = 0; draw < count; draw++) scores[draw] = here[draw] / deviation
    for (let at = 0; at < size; at++) {
      const site = this.#used[at]
      const there = (atSites[site] ??= fields.at(this.#sites.x[site], this.#sites.y[site]).slice())
      const weight = weights[at] / deviation
      const spread = Math.sqrt(this.#noises[at])
      for (let draw = 0, noise = (site % NOISES) * count; draw < count; draw++)
        scores[draw] -= weight * (there[draw] + spread * noises[noise++])
    }
    return scores
  }

  #newDraws(first: number, count: number): ErrorDraws {
    const streams = range(count).map((draw) => new Random(this.#seed, first + draw))
    const fields = new RandomFields(this.#variogram, streams, { x: this.#sites.x[0] ?? 0, y: this.#sites.y[0] ?? 0 })
    const noises = new Float32Array(count * Math.min(this.#sites.x.length, NOISES))
    for (let at = 0; at < noises.length; at++) noises[at] = streams[at % count].normal()
    return { first, count, fields, noises, atSites: Array.from({ length: this.#sites.x.length }) }
  }
}
