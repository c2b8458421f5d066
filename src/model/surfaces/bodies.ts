// Intrusions and lenses. Down each hole, a body has the signed distance to its logged edges, positive inside. Between
// holes these are averaged by inverse distance, and the body is where the average is positive.
import { bisectRight } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { NearestSweep } from '../../geometry/nearest-sweep.ts'
import { MisfitFinder, type Misfits } from '../../geostatistics/misfits.ts'
import { logistic } from '../../learn/platt.ts'
import { countBelow } from '../column.ts'

/** What the holes say of the bodies of one stratum. */
export interface Body {
  /** An index into the order. */
  unit: number
  /** The contact that it keeps below; 0 is the ground. */
  ceiling: number
  /** Between holes it rises and falls with this contact, if any, and along this slope. */
  follows: number | null
  slope: [east: number, north: number]
  /** Its usual thickness. Distances are in these, and stop at 1. */
  scale: number
  /** How far a hole has any say. */
  reach: number
  x: Float64Array
  y: Float64Array
  /** For each hole: the level of the contact that is followed, then the signed distance at ascending levels. */
  holes: { datum: number; levels: number[]; distances: number[] }[]
  /** Holes that stop above it have a say only close by. `amount` is the level of their ends, and infinite for the others. */
  shallow: Misfits
}

const NEIGHBOURS = 8

/** Past its ends a hole's say fades over this many of the body's thicknesses. */
const FADE = 3
const FADE_INSIDE = 10

/** The spread of the signed distance, away from the holes. */
const SPREAD = 0.5

function linearAt(levels: number[], values: number[], level: number): number {
  const next = bisectRight(levels, level)
  if (next === 0 || next === levels.length) return values[Math.max(0, next - 1)]
  return (
    values[next - 1] +
    ((values[next] - values[next - 1]) * (level - levels[next - 1])) / (levels[next] - levels[next - 1])
  )
}

/** One body down one vertical line. */
export class BodyColumn {
  readonly body: Body
  /** The standard deviation of the signed distance here. */
  deviation = 0.5
  /** The nearest hole's share of the say. */
  closeness = 0.5
  readonly #nearest: NearestSweep
  readonly #shallow: MisfitFinder
  readonly #isMet: boolean[]
  readonly #nearestMet: NearestSweep
  /** At ascending levels: the weighted sum of distances, and of weights. Both are linear between. */
  #levels: number[] = []
  #sums: number[] = []
  #weights: number[] = []

  constructor(body: Body) {
    this.body = body
    this.#nearest = new NearestSweep(body.x, body.y, NEIGHBOURS + 2)
    this.#shallow = new MisfitFinder(body.shallow)
    this.#isMet = body.holes.map(({ distances }) => distances.some((distance) => distance > 0))
    const [x, y] = [body.x, body.y].map((axis) => axis.filter((_, hole) => this.#isMet[hole]))
    this.#nearestMet = new NearestSweep(x, y, 1)
  }

  /** `host` gives the level of each contact there. Returns whether the body could be there at all. */
  moveTo(x: number, y: number, host: { contacts: Float64Array }, leaveOut = false): boolean {
    const { holes, reach, follows, slope, scale } = this.body
    // Most bodies are met by a few holes, which rule out most of the site.
    if (this.#nearestMet.find(x, y) === 0 || this.#nearestMet.distances[0] >= reach) return false
    const { points, distances } = this.#nearest
    const found = this.#nearest.find(x, y)
    const first = Number(leaveOut && distances[0] < 1e-6 * reach)
    const radius = Math.min(reach, first + NEIGHBOURS < found ? distances[first + NEIGHBOURS] : reach)
    let end = first
    let isMet = false
    for (; end < found && distances[end] < radius; end++) isMet ||= this.#isMet[points[end]]
    if (!isMet) return false
    const [{ contacts }, fade] = [host, FADE * scale]
    const near = Array.from(points.subarray(first, end), (hole, at) => ({
      levels: holes[hole].levels,
      distances: holes[hole].distances,
      // A hole that ends inside speaks for the ground far below it, since the body must go on some way.
      fadeBelow: holes[hole].distances[0] > 0 ? FADE_INSIDE * scale : fade,
      weight: (reach / (distances[first + at] + 1e-7 * reach) - reach / radius) ** 2,
      lift:
        (follows === null ? 0 : contacts[follows] - holes[hole].datum) +
        slope[0] * (x - this.body.x[hole]) +
        slope[1] * (y - this.body.y[hole]),
    }))
    this.#shallow.at(x, y)
    const { closeness, datum } = this.#shallow
    const stop = this.body.shallow.amount[datum]
    if (closeness > 0 && stop < contacts[0] && !leaveOut) {
      const weight = (near[0].weight * closeness) / (1 + 1e-12 - closeness)
      near.push({ levels: [stop, contacts[0]], distances: [-1, -1], fadeBelow: fade, weight, lift: 0 })
    }
    const knots: number[] = []
    for (const { levels, lift, fadeBelow } of near) {
      knots.push(levels[0] + lift - fadeBelow, levels[levels.length - 1] + lift + fade)
      for (const level of levels) knots.push(level + lift)
    }
    this.#levels = knots.sort((a, b) => a - b)
    // Ground that no hole speaks for counts as outside, with the weight of a hole at half the reach.
    this.#sums = knots.map(() => -1)
    this.#weights = knots.map(() => 1)
    let total = 1
    for (const { levels, distances: signed, weight, lift, fadeBelow } of near) {
      const [base, top] = [levels[0] + lift, levels[levels.length - 1] + lift]
      total += weight
      for (let knot = 0; knot < knots.length; knot++) {
        const share = Math.min(1, 1 - Math.max((base - knots[knot]) / fadeBelow, (knots[knot] - top) / fade))
        // At a hole its weight is so great that a share left by rounding would count.
        if (share < 1e-9) continue
        const say = weight * share
        this.#sums[knot] += say * linearAt(levels, signed, knots[knot] - lift)
        this.#weights[knot] += say
      }
    }
    this.closeness = near[0].weight / total
    this.deviation = SPREAD * Math.sqrt(1 - this.closeness)
    return true
  }

  /** From -1 to 1, and positive inside. */
  distanceAt(level: number): number {
    return linearAt(this.#levels, this.#sums, level) / linearAt(this.#levels, this.#weights, level)
  }

  /** Gives the body its probability at ascending levels, out of those of the units, which are at `unit * stride + row`. */
  layOver(levels: Float64Array, contacts: Float64Array, target: Float32Array, stride: number): void {
    const chanceAt = (distance: number): number => logistic((1.7 * distance) / (this.deviation + 1e-6))
    const floor = chanceAt(-1)
    const end = countBelow(levels, Math.min(contacts[this.body.ceiling] + 1e-6, this.#levels[this.#levels.length - 1]))
    for (let row = countBelow(levels, this.#levels[0]); row < end; row++) {
      const distance = this.distanceAt(levels[row])
      if (distance < -0.999) continue
      const chance = (chanceAt(distance) - floor) / (1 - floor)
      for (let at = row; at < target.length; at += stride) target[at] *= 1 - chance
      target[this.body.unit * stride + row] += chance
    }
  }

  /** The threshold of a realisation with this normal score. None puts a body where no hole suggests one. */
  thresholdFor(score: number): number {
    return clamp(score * this.deviation, -0.95, 0.95)
  }

  /** Where the distance exceeds a threshold, from the bottom up. */
  spans(threshold: number): [base: number, top: number][] {
    const [levels, spans] = [this.#levels, [] as [number, number][]]
    let before = this.#sums[0] - threshold * this.#weights[0]
    for (let knot = 1; knot < levels.length; knot++) {
      const excess = this.#sums[knot] - threshold * this.#weights[knot]
      if (excess > 0 !== before > 0) {
        const crossing = levels[knot - 1] + ((levels[knot] - levels[knot - 1]) * before) / (before - excess)
        if (excess > 0) spans.push([crossing, crossing])
        else spans[spans.length - 1][1] = crossing
      }
      before = excess
    }
    return spans
  }
}
