// Where a fault lies, by Metropolis sampling: the offsets of its line and its lean, with its throw held.
// It must leave each pick in the block whose level fits it, and pass through the contacts that are the fault itself.
import { bisectLeft, deviation, extent, mean, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { RADIANS, towards, type Point2, type Point3 } from '../../geometry/points.ts'
import { Blocks, rightShare } from './blocks.ts'
import type { Course } from './contrasts.ts'
import type { ThrowFit } from './throw-fit.ts'
import type { Zone } from './zone.ts'

/** The cotangent of the gentlest dip. */
export const MOST_LEAN = 1 / Math.tan(15 * RADIANS)
/** In radians: how much a line usually turns at each of its points. */
const USUAL_TURN = 0.15
/** In pick spacings: how closely a surface passes through a point that is known to be on it. */
const TOLERANCE = 0.02
const [HOT, COLD] = [8, 1.2]
/** In pick spacings: the least and the greatest move. */
const [FINEST, WIDEST] = [0.005, 0.75]
/** In pick spacings: a small move. */
const NEAR = 0.2
/** In log-likelihood: a fault is a plane unless bends fit clearly better. */
const CLEAR_BEND = 3

export interface Freedom {
  /** A line that does not bend may still turn, unless its strike is unknown. */
  bends: boolean
  turns: boolean
  leans: boolean
  /** In pick spacings: how far the line is expected to move. */
  slack: number
  /** It is nearly right already, and is not shaken loose first. */
  isPolish?: boolean
}

export interface SampledCourse extends Course {
  errors: { place: number; lean: number }
  isBent: boolean
  /** The log-likelihood against no fault, less the cost of its bends. */
  score: number
}

function turnsOf(line: Point2[]): number[] {
  return range(1, line.length - 1).map((at) => {
    const [before, after] = [towards(line[at - 1], line[at]), towards(line[at], line[at + 1])]
    return Math.asin(clamp(before[1] * after[0] - before[0] * after[1], -1, 1))
  })
}

/** A point that is on the fault, or may be: its place in points of the line, its offset, and how far it is below the level. */
interface Anchor {
  position: number
  offset: number
  depth: number
  isMark: boolean
}

/** The picks near a fault, in order along it, and the first of them beyond each point. */
interface Listing {
  offsets: Float64Array
  lean: number
  picks: number[]
  firstAt: number[]
}

function offsetAt(offsets: Float64Array, position: number): number {
  const point = position | 0
  return offsets[point] + (position - point) * (offsets[point + 1] - offsets[point])
}

/** A fault's offset from each point of the zone's line, and its lean, which move by Metropolis's rule. */
class Chain {
  readonly offsets: Float64Array
  lean: number
  readonly blocks: Blocks
  /** Where the ground fits badly, its misfits are alike from pick to pick, and each says less. */
  readonly tempering: number
  readonly anchors: Anchor[]
  /** Of the picks that the fault moves, in order along it. */
  readonly picks: Record<'position' | 'offset' | 'depth' | 'leftDepth' | 'drop', Float64Array>
  readonly depths: [shallowest: number, deepest: number]
  /** The offsets on trial. */
  readonly tried: Float64Array
  /** The same picks' numbers in the zone. */
  readonly #numbers: Int32Array
  readonly #zone: Zone
  readonly #freedom: Freedom
  readonly #turns: number[]
  readonly #sense: number
  /** The first pick beyond each point. */
  readonly #firstAt: number[]
  /** A small move can reach only the picks that were near the fault when these were listed. */
  #listed: Listing

  constructor(zone: Zone, course: Course, fit: ThrowFit, freedom: Freedom, marks: Point3[]) {
    const { frame, spacing, contrasts } = zone
    const { line, level, lean } = course
    this.#zone = zone
    this.#freedom = freedom
    this.#turns = turnsOf(line)
    this.#sense = Math.sign(sum(fit.throws, (surface) => surface.throw))
    this.offsets = new Float64Array(line.length)
    this.tried = new Float64Array(line.length)
    this.lean = lean
    this.#listed = { offsets: this.offsets, lean: NaN, picks: [], firstAt: [] }
    this.tempering = clamp(fit.scale ** 2, 1, 4)
    this.blocks = new Blocks(zone, course, fit).relax()
    const [{ drops }, levels] = [this.blocks, this.blocks.leftLevels()]
    const positionOf = (along: number): number =>
      clamp((along * (line.length - 1)) / frame.length, 0, line.length - 1.000001)
    const moved = range(drops.length)
      .filter((pick) => drops[pick] !== 0)
      .sort((a, b) => zone.along[a] - zone.along[b])
    const column = (valueOf: (pick: number) => number): Float64Array => new Float64Array(moved.map(valueOf))
    this.#numbers = new Int32Array(moved)
    this.picks = {
      position: column((pick) => positionOf(zone.along[pick])),
      offset: column((pick) => zone.offset[pick]),
      depth: column((pick) => level - contrasts.table.z[zone.picks[pick]]),
      leftDepth: column((pick) => level - levels[pick]),
      drop: column((pick) => drops[pick]),
    }
    const [shallowest = 0, deepest = 0] = extent(this.picks.leftDepth)
    this.depths = [shallowest, deepest]
    this.#firstAt = line.map((_, point) => bisectLeft(this.picks.position, point))
    this.anchors = [...marks, ...contrasts.data.reversals].flatMap(([x, y, z], at) => {
      const [{ along, offset }, depth, isMark] = [frame.locate(x, y), level - z, at < marks.length]
      const isNear = along > 0 && along < frame.length && Math.abs(offset - lean * depth) < 2 * spacing
      return isMark || isNear ? { position: positionOf(along), offset, depth, isMark } : []
    })
  }

  /** Minus the log of the prior, as far as it depends on these points. */
  priorOf(offsets: Float64Array, lean: number, from = 0, to = offsets.length - 1): number {
    const { spacing, frame, contrasts } = this.#zone
    const [last, slope] = [offsets.length - 1, lean / contrasts.verticalScale]
    let cost = Math.log(1 + slope * slope)
    for (let point = from; point <= to; point++) {
      const strayed = offsets[point] / (this.#freedom.slack * spacing)
      cost += (strayed * strayed) / (2 * offsets.length)
      if (!this.#freedom.bends || point === 0 || point === last) continue
      const turn =
        this.#turns[point - 1] + ((offsets[point - 1] - 2 * offsets[point] + offsets[point + 1]) * last) / frame.length
      cost += (turn * turn) / (2 * USUAL_TURN * USUAL_TURN)
    }
    for (const { position, offset, depth, isMark } of this.anchors) {
      const miss = (offset - offsetAt(offsets, position) - lean * depth) / (TOLERANCE * spacing)
      // Strata also come out of order through slips of the pen, so a reversal that is far off costs no more.
      if (isMark) cost += 10 * miss * miss
      else if (lean * this.#sense < 0) cost -= Math.log(1 + 200 / (1 + miss * miss))
    }
    return cost
  }

  /** Moves to the offsets on trial, which differ only between two points, if the cost rises by less than `most`. */
  attempt(lean: number, from: number, to: number, most: number): boolean {
    const { offsets, tried } = this
    const near = this.#withinReach(lean, from, to)
    if (near) for (let at = near.firstAt[from]; at < near.firstAt[to]; at++) this.#place(near.picks[at], lean)
    else for (let at = this.#firstAt[from], end = this.#firstAt[to]; at < end; at++) this.#place(at, lean)
    const rise = this.priorOf(tried, lean, from, to) - this.priorOf(offsets, this.lean, from, to)
    const isKept = this.blocks.keepIfUnder(this.tempering * (most - rise))
    for (let point = from; point <= to; point++) tried[point] = offsets[point] = isKept ? tried[point] : offsets[point]
    if (isKept) this.lean = lean
    return isKept
  }

  #offsetOf(at: number, offsets: Float64Array, lean: number): number {
    const { offset, position, drop, depth, leftDepth } = this.picks
    return offset[at] - offsetAt(offsets, position[at]) - lean * (lean * drop[at] > 0 ? leftDepth[at] : depth[at])
  }

  #place(at: number, lean: number): void {
    const pick = this.#numbers[at]
    const right = rightShare(this.#offsetOf(at, this.tried, lean), lean * this.picks.drop[at])
    if (right !== this.blocks.right[pick]) this.blocks.tryMove(pick, right)
  }

  /** Whether some offsets are within a small move of others, between two points. */
  #isWithin(
    offsets: Float64Array,
    lean: number,
    start: Pick<Listing, 'offsets' | 'lean'>,
    from: number,
    to: number,
  ): boolean {
    const reach = NEAR * this.#zone.spacing
    const upper = (lean - start.lean) * this.depths[0]
    const lower = (lean - start.lean) * this.depths[1]
    for (let point = from; point <= to; point++) {
      const shift = offsets[point] - start.offsets[point]
      if (!(Math.abs(shift + upper) < reach && Math.abs(shift + lower) < reach)) return false
    }
    return true
  }

  #withinReach(lean: number, from: number, to: number): Listing | undefined {
    const { tried, offsets, picks } = this
    const listed = this.#listed
    if (this.#isWithin(tried, lean, listed, from, to) && this.#isWithin(offsets, this.lean, listed, from, to))
      return listed
    // Listing costs as much as one move of the whole fault, so it is done only for those.
    if (to - from + 1 < offsets.length || !this.#isWithin(tried, lean, this, from, to)) return undefined
    const reach = NEAR * this.#zone.spacing
    const [near, firstAt]: number[][] = [[], []]
    for (let point = 0, at = 0; point < offsets.length; point++) {
      for (; at < this.#firstAt[point]; at++)
        if (Math.abs(this.#offsetOf(at, offsets, this.lean)) < reach + 2 * Math.abs(this.lean * picks.drop[at]))
          near.push(at)
      firstAt.push(near.length)
    }
    return (this.#listed = { offsets: offsets.slice(), lean: this.lean, picks: near, firstAt })
  }

  /** Puts every pick on the side that the starting course gives it. */
  settle(): this {
    for (let at = 0; at < this.picks.drop.length; at++) this.#place(at, this.lean)
    this.blocks.keepIfUnder(Infinity)
    return this
  }
}

/** The zone is that of the course's line, whose points are evenly spaced. `marks` are points that the user has put on the fault. */
export function sampleCourse(
  zone: Zone,
  course: Course,
  fit: ThrowFit,
  freedom: Freedom,
  marks: Point3[] = [],
): SampledCourse {
  const { spacing, frame, contrasts } = zone
  const chain = new Chain(zone, course, fit, freedom, marks).settle()
  const { offsets, tried, anchors, picks, depths, blocks, tempering } = chain
  const [points, random] = [offsets.length, new Random(1)]
  const lever = Math.max(spacing / contrasts.verticalScale, (depths[1] - depths[0]) / 4)
  const bend = (size: number, most: number): boolean => {
    const [centre, width] = [random.below(points), 1 + random.below(3)]
    const [from, to] = [Math.max(0, centre - width), Math.min(points - 1, centre + width)]
    for (let point = from; point <= to; point++)
      tried[point] += (size * (1 + Math.cos((Math.PI * (point - centre)) / width))) / 2
    return chain.attempt(chain.lean, from, to, most)
  }
  const moveWhole = (size: number, most: number): boolean => {
    // Turning about a point that the surface already fits keeps that fit.
    const [pick, choice] = [random.below(picks.depth.length), random.below(5)]
    const pivot = (random.next() < 0.5 && anchors[random.below(anchors.length)]) || {
      depth: picks.depth[pick] ?? 0,
      position: picks.position[pick] ?? 0,
    }
    const tilt = choice < 2 && freedom.leans ? size / lever : 0
    if (tilt * chain.lean > 0 && Math.abs(chain.lean + tilt) > MOST_LEAN * contrasts.verticalScale) return false
    const turn = choice < 4 && freedom.turns ? (2 * size) / points : 0
    for (let point = 0; point < points; point++)
      tried[point] += tilt ? -tilt * pivot.depth : turn ? turn * (point - pivot.position) : size
    return chain.attempt(chain.lean + tilt, 0, points - 1, most)
  }
  const samples: { offsets: Float64Array; lean: number; cost: number }[] = []
  const moves = freedom.bends ? 1000 + 100 * points : 1400
  // Large moves cost the most to judge, and each kind is tried only while some succeed.
  const widest = [WIDEST, WIDEST]
  for (let move = 0; move < moves; move++) {
    const heat = freedom.isPolish ? COLD : COLD * (HOT / COLD) ** Math.max(0, 1 - (2 * move) / moves)
    const kind = Number(freedom.bends && random.next() > 6 / (points + 9))
    const size = FINEST * (widest[kind] / FINEST) ** random.next() * random.normal()
    const isKept = (kind ? bend : moveWhole)(size * spacing, -heat * Math.log(random.next()))
    widest[kind] = clamp(isKept ? Math.max(widest[kind], 4 * Math.abs(size)) : 0.99 * widest[kind], 8 * FINEST, WIDEST)
    if (2 * move > moves && move % Math.ceil(moves / 160) === 0)
      samples.push({
        offsets: offsets.slice(),
        lean: chain.lean,
        cost: blocks.cost / tempering + chain.priorOf(offsets, chain.lean),
      })
  }
  const usualDepth = mean(picks.depth) ?? 0
  return {
    line: range(points).map((point) =>
      frame.pointAt(
        (point * frame.length) / (points - 1),
        mean(samples, (sample) => sample.offsets[point]),
      ),
    ),
    level: course.level,
    isBent: freedom.bends,
    lean: freedom.leans ? (mean(samples, (sample) => sample.lean) ?? chain.lean) : chain.lean,
    errors: {
      place:
        mean(range(points), (point) =>
          deviation(samples, (sample) => sample.offsets[point] + sample.lean * usualDepth),
        ) ?? 0,
      lean: deviation(samples, (sample) => sample.lean) ?? 0,
    },
    score: blocks.unfaulted / tempering - (mean(samples, ({ cost }) => cost) ?? 0) - (freedom.bends ? CLEAR_BEND : 0),
  }
}
