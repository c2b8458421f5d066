// What varies within the strata: lithology, entropy and properties. Each is sampled on rows that follow a bed's top
// and base, so that its outlines are smooth and end exactly at the contacts.
import { max, maxIndex, range } from 'd3-array'
import { contours } from 'd3-contour'
import { clamp } from '../../common/clamp.ts'
import { remembered } from '../../common/remembered.ts'
import type { Point2 } from '../../geometry/points.ts'
import type { RockClass } from '../../layers/voxels.ts'
import type { Prediction, Predictor } from '../../model/predictor.ts'
import type { PropertyValues } from '../cell-column.ts'
import { stripOutline, type BedStation, type BedStrip } from './bed-strips.ts'
import { SECTION_BANDS, type ModelCut, type ValueBand } from './section.ts'

/** Over the whole height of a section. */
const ROWS = 110

type ValueAt = (station: number, row: number) => number

export class StripContents {
  readonly #stations: BedStation[]
  readonly #strips: BedStrip[]
  readonly #predictor: Predictor
  readonly #rows: Map<BedStrip, number>
  /** At each station, with the point at which each strip's rows start, from its base up. */
  readonly #predicted = new Map<number, { prediction: Prediction; starts: Map<BedStrip, number> }>()

  constructor(stations: BedStation[], strips: BedStrip[], predictor: Predictor, height: number) {
    this.#stations = stations
    this.#strips = strips
    this.#predictor = predictor
    const rowsOf = ({ beds }: BedStrip): number =>
      clamp(Math.ceil((ROWS * (max(beds, ({ top, base }) => top - base) ?? 0)) / height), 1, ROWS)
    this.#rows = new Map(strips.map((strip) => [strip, rowsOf(strip)]))
  }

  /** The likeliest lithology of each stratum. In a model that has no strata, one strip holds them all. */
  rocks(): ModelCut['rocks'] {
    const { classes } = this.#predictor.model
    const rings = classes.map((): Point2[][] => [])
    for (const strip of this.#strips) {
      const own = range(classes.length).filter((rock) => classes[rock].stratum === strip.stratum)
      if (own.length === 1) rings[own[0]].push(stripOutline(strip, this.#stations))
      if (own.length < 2) continue
      const leads = this.#sampled(strip, (station, row) => {
        const [{ joint }, point] = this.#pointOf(strip, station, row)
        const chances = own.map((rock) => joint[point * classes.length + rock])
        const [best, second] = chances.toSorted((a, b) => b - a)
        const winner = chances.indexOf(best)
        return chances.map(
          (chance, at) => (at === winner ? chance - second + 1e-9 : chance - best - 1e-9) / (best || 1),
        )
      })
      own.forEach((rock, at) =>
        rings[rock].push(
          ...this.#outlines(
            strip,
            leads.map((lead) => lead[at]),
            0,
          ),
        ),
      )
    }
    return classes.flatMap((rock, at) => (rings[at].length > 0 ? { rock, rings: rings[at] } : []))
  }

  /** As a share of `greatest` bits. */
  entropy(greatest: number): ValueBand[] {
    return this.#bands((strip) => (station, row) => {
      const [{ entropy }, point] = this.#pointOf(strip, station, row)
      return entropy[point] / (greatest || 1)
    })
  }

  /** `shareAt` runs from 0 to 1, and is NaN where there is no value. */
  bandsOf(shareAt: PropertyValues['valueAt']): ValueBand[] {
    const { classes } = this.#predictor.model
    const likeliest = (strip: BedStrip, station: number, row: number): RockClass => {
      const [{ joint }, point] = this.#pointOf(strip, station, row)
      return classes[maxIndex(joint.subarray(point * classes.length, (point + 1) * classes.length))]
    }
    return this.#bands((strip) => (station, row) => {
      const rock = strip.stratum === null ? likeliest(strip, station, row) : { stratum: strip.stratum, lithology: null }
      return shareAt([...this.#stations[station].at, this.#levelOf(strip, station, row + 0.5)], rock)
    })
  }

  #bands(sampler: (strip: BedStrip) => ValueAt): ValueBand[] {
    const above = range(SECTION_BANDS + 1).map((): Point2[][] => [])
    for (const strip of this.#strips) {
      const shares = this.#sampled(strip, sampler(strip)).map((share) =>
        Number.isNaN(share) ? -1 : Math.max(0, share),
      )
      for (const band of range(SECTION_BANDS)) above[band].push(...this.#outlines(strip, shares, band / SECTION_BANDS))
    }
    // By the even-odd rule, the next band's outlines are the holes in this one's.
    return range(SECTION_BANDS)
      .map((band) => ({ share: (band + 0.5) / SECTION_BANDS, rings: [...above[band], ...above[band + 1]] }))
      .filter(({ rings }) => rings.length > 0)
  }

  #sampled<Value>(strip: BedStrip, valueAt: (station: number, row: number) => Value): Value[] {
    return range(this.#rows.get(strip) as number).flatMap((row) =>
      strip.beds.map((_, at) => valueAt(strip.first + at, row)),
    )
  }

  #levelOf(strip: BedStrip, station: number, row: number): number {
    const { top, base } = strip.beds[station - strip.first]
    return base + ((top - base) * row) / (this.#rows.get(strip) as number)
  }

  #pointOf(strip: BedStrip, station: number, row: number): [Prediction, number] {
    const { prediction, starts } = remembered(this.#predicted, station, () => {
      const here = this.#strips.filter(({ first, beds }) => first <= station && station < first + beds.length)
      const levels: number[] = []
      const firsts = new Map<BedStrip, number>()
      for (const each of here.sort((a, b) => this.#levelOf(a, station, 0) - this.#levelOf(b, station, 0))) {
        firsts.set(each, levels.length)
        levels.push(...range(this.#rows.get(each) as number).map((at) => this.#levelOf(each, station, at + 0.5)))
      }
      return { prediction: this.#predictor.column(...this.#stations[station].at, levels), starts: firsts }
    })
    return [prediction, (starts.get(strip) as number) + row]
  }

  /** Around where the values reach a threshold. */
  #outlines(strip: BedStrip, values: number[], threshold: number): Point2[][] {
    const reached = values.filter((value) => value >= threshold).length
    if (reached === 0 || reached === values.length) return reached === 0 ? [] : [stripOutline(strip, this.#stations)]
    const count = strip.beds.length
    const placed = ([x, row]: number[]): Point2 => {
      const position = strip.first + clamp(x - 0.5, 0, count - 1)
      const [before, after] = [Math.floor(position), Math.ceil(position)]
      const between = (of: (station: number) => number): number =>
        of(before) + (of(after) - of(before)) * (position - before)
      return [
        between((station) => this.#stations[station].along),
        between((station) => this.#levelOf(strip, station, row)),
      ]
    }
    const { coordinates } = contours()
      .size([count, this.#rows.get(strip) as number])
      .contour(values, threshold)
    return coordinates.flat().map((ring) => ring.slice(1).map(placed))
  }
}
