// Where a fault lies, by Metropolis sampling: the offsets of its line and its lean, with its throw held.
// It must leave each pick in the block whose level fits it, and pass through the contacts that are the fault itself.
import { deviation, mean, range, sum } from 'd3-array'
import { clamp } from '../../common/clamp.ts'
import { Random } from '../../common/random.ts'
import { RADIANS, towards, type Point2, type Point3 } from '../../geometry/points.ts'
import { costOf, trustOf, type Course } from './contrasts.ts'
import { shareAlong, type ThrowFit } from './throw-fit.ts'
import { rightShare, type Zone } from './zone.ts'

/** The cotangent of the gentlest dip. */
export const MOST_LEAN = 1 / Math.tan(15 * RADIANS)
/** In radians: how much a line usually turns at each of its points. */
const USUAL_TURN = 0.15
/** In pick spacings: how closely a surface passes through a point that is known to be on it. */
const TOLERANCE = 0.02
/** In pick spacings: how near a pick must be for its side to be in doubt. */
const DOUBTFUL = 0.8
const SWEEPS = 40
const [HOT, COLD] = [8, 1.2]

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

/** The throw beside each pick. */
function dropsOf({ picks, along, contrasts }: Zone, { throws, profile }: ThrowFit): number[] {
  return picks.map((row, pick) => throws[contrasts.table.surfaceOf[row]].throw * shareAlong(profile, along[pick]))
}

/** For each contrast, how much it changes when each of its picks passes to the right. */
function stepTerms(
  zone: Zone,
  fit: ThrowFit,
): { values: Float64Array; terms: { contrast: number[]; change: number[] }[] } {
  const [{ weights, values }, { scale }, drops] = [zone.contrasts, fit, dropsOf(zone, fit)]
  const terms = zone.picks.map(() => ({ contrast: [] as number[], change: [] as number[] }))
  zone.members.forEach((members, contrast) => {
    const own = members[members.length - 1]
    const changes = members.map((member, at) => (weights[zone.picks[own]][at] * drops[member]) / scale)
    changes[members.length - 1] -= sum(changes)
    members.forEach((member, at) => {
      if (changes[at] === 0) return
      terms[member].contrast.push(contrast)
      terms[member].change.push(changes[at])
    })
  })
  return {
    values: Float64Array.from(zone.members, (members) => values[zone.picks[members[members.length - 1]]] / scale),
    terms,
  }
}

function blocksOf(zone: Zone, { level, lean }: Omit<Course, 'line'>): number[] {
  return zone.picks.map((row, pick) => Number(zone.offset[pick] > lean * (level - zone.contrasts.table.z[row])))
}

/** How far each pick near the fault has dropped, from 0 to 1, as its own level tells and whichever side it is on. */
export function droppedShares(zone: Zone, course: Omit<Course, 'line'>, fit: ThrowFit): number[] {
  const { z } = zone.contrasts.table
  const right = blocksOf(zone, course)
  const { values, terms } = stepTerms(zone, fit)
  terms.forEach(({ contrast, change }, pick) =>
    contrast.forEach((own, at) => (values[own] += change[at] * right[pick])),
  )
  const near = range(right.length).filter(
    (pick) =>
      Math.abs(zone.offset[pick] - course.lean * (course.level - z[zone.picks[pick]])) < DOUBTFUL * zone.spacing,
  )
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const pick of near) {
      const { contrast, change } = terms[pick]
      let [moment, precision] = [0, 0]
      for (let at = 0; at < contrast.length; at++) {
        // Plain least squares first, which have one answer wherever they start.
        const trust = 2 * sweep < SWEEPS ? 1 : trustOf(values[contrast[at]])
        moment += trust * change[at] * values[contrast[at]]
        precision += trust * change[at] * change[at]
      }
      const shift = clamp(right[pick] - (1.5 * moment) / (precision + 1), 0, 1) - right[pick]
      right[pick] += shift
      for (let at = 0; at < contrast.length; at++) values[contrast[at]] += shift * change[at]
    }
  }
  return right
}

/**
 * Each pick's throw, and the level that its surface would have on the left of the fault. A hole through a normal fault
 * logs a contact at the fault itself, between the two blocks' levels, so its side follows from those and not its own.
 */
function leftLevels(zone: Zone, course: Omit<Course, 'line'>, fit: ThrowFit): { drops: number[]; levels: number[] } {
  const [{ z }, drops] = [zone.contrasts.table, dropsOf(zone, fit)]
  return {
    drops,
    levels: droppedShares(zone, course, fit).map((share, pick) => z[zone.picks[pick]] + drops[pick] * share),
  }
}

/** How far each pick is on the right of a fault along the zone's line. With its throw, on the fault itself too. */
export function sidesOf(zone: Zone, course: Omit<Course, 'line'>, fit?: ThrowFit): number[] {
  const { level, lean } = course
  const right = blocksOf(zone, course)
  if (!fit || lean === 0) return right
  const { drops, levels } = leftLevels(zone, course, fit)
  return right.map((side, pick) =>
    lean * drops[pick] > 0 ? rightShare(zone.offset[pick] - lean * (level - levels[pick]), lean * drops[pick]) : side,
  )
}

function turnsOf(line: Point2[]): number[] {
  return range(1, line.length - 1).map((at) => {
    const [before, after] = [towards(line[at - 1], line[at]), towards(line[at], line[at + 1])]
    return Math.asin(clamp(before[1] * after[0] - before[0] * after[1], -1, 1))
  })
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
  const { level } = course
  const { verticalScale, table } = contrasts
  const nodes = course.line.length
  const gap = frame.length / (nodes - 1)
  const random = new Random(1)
  const { values, terms } = stepTerms(zone, fit)
  const right = sidesOf(zone, course)
  const { drops, levels } = leftLevels(zone, course, fit)
  const unfaulted = sum(values, costOf)
  terms.forEach(({ contrast, change }, pick) =>
    contrast.forEach((own, at) => (values[own] += change[at] * right[pick])),
  )
  const costs = values.map(costOf)
  const placed = (along: number): number => clamp(along / gap, 0, nodes - 1.000001)
  const picks = range(zone.picks.length)
    .filter((pick) => terms[pick].contrast.length > 0)
    .sort((a, b) => zone.along[a] - zone.along[b])
  const [position, across, depth, leftDepth, drop] = [
    (pick: number) => placed(zone.along[pick]),
    (pick: number) => zone.offset[pick],
    (pick: number) => level - table.z[zone.picks[pick]],
    (pick: number) => level - levels[pick],
    (pick: number) => drops[pick],
  ].map((valueOf) => Float64Array.from(picks, valueOf))
  const firstAt = range(nodes + 1).map((node) => position.findLastIndex((place) => place < node) + 1)
  const sense = Math.sign(sum(fit.throws, (surface) => surface.throw))
  const points = [...marks, ...contrasts.reversals]
    .map(([x, y, z], at) => ({ ...frame.locate(x, y), depth: level - z, isMark: at < marks.length }))
    .filter(
      ({ along, offset, depth: below, isMark }) =>
        isMark || (along > 0 && along < frame.length && Math.abs(offset - course.lean * below) < 2 * spacing),
    )
  const turns = turnsOf(course.line)
  const offsetAt = (offsets: Float64Array, place: number): number =>
    offsets[place | 0] + (place % 1) * (offsets[(place | 0) + 1] - offsets[place | 0])
  const priorOf = (offsets: Float64Array, lean: number): number => {
    let cost = Math.log(1 + (lean / verticalScale) ** 2)
    for (let node = 0; node < nodes; node++) cost += (offsets[node] / (freedom.slack * spacing)) ** 2 / (2 * nodes)
    for (let node = 1; node < nodes - 1 && freedom.bends; node++)
      cost += costOf((turns[node - 1] + (offsets[node - 1] - 2 * offsets[node] + offsets[node + 1]) / gap) / USUAL_TURN)
    for (const { along, offset, depth: below, isMark } of points) {
      const miss = ((offset - offsetAt(offsets, placed(along)) - lean * below) / (TOLERANCE * spacing)) ** 2
      // Strata also come out of order through slips of the pen, so a reversal that is far off costs no more.
      if (isMark) cost += 10 * miss
      else if (lean * sense < 0) cost -= Math.log(1 + 200 / (1 + miss))
    }
    return cost
  }

  let [offsets, lean] = [new Float64Array(nodes), course.lean]
  let prior = Infinity
  const [changes, isTouched] = [new Float64Array(values.length), new Uint8Array(values.length)]
  const samples: { offsets: Float64Array; lean: number; cost: number }[] = []
  let total = sum(costs)
  const moves = freedom.bends ? 1200 + 120 * nodes : 1600
  for (let move = 0; move < moves; move++) {
    const heat = freedom.isPolish ? COLD : COLD * (HOT / COLD) ** Math.max(0, 1 - (2 * move) / moves)
    const [tried, kind] = [offsets.slice(), random.next()]
    const size = move === 0 ? 0 : spacing * 0.005 * 150 ** random.next() * random.normal()
    let [from, to, triedLean] = [0, nodes - 1, lean]
    // Turning about a point that the surface already fits keeps that fit.
    const pivot = points.length > 0 && random.next() < 0.5 ? points[random.below(points.length)] : undefined
    if (move > 0 && freedom.bends && kind > 6 / (nodes + 9)) {
      const [centre, width] = [random.below(nodes), 1 + random.below(3)]
      ;[from, to] = [Math.max(0, centre - width), Math.min(nodes - 1, centre + width)]
      for (let node = from; node <= to; node++)
        tried[node] += (size * (1 + Math.cos((Math.PI * (node - centre)) / width))) / 2
    } else {
      const [about, choice] = [random.below(picks.length), random.below(5)]
      const isLeaning = choice < 2 && freedom.leans
      const [below, place] = pivot ? [pivot.depth, placed(pivot.along)] : [depth[about] ?? 0, position[about] ?? 0]
      if (isLeaning) triedLean += (size * verticalScale) / spacing
      if (freedom.leans && Math.abs(triedLean) > MOST_LEAN * verticalScale && Math.abs(triedLean) > Math.abs(lean))
        continue
      for (let node = 0; node < nodes; node++)
        tried[node] += isLeaning
          ? (lean - triedLean) * below
          : choice < 4 && freedom.turns
            ? (2 * size * (node - place)) / nodes
            : size
    }
    const [flipped, touched]: number[][] = [[], []]
    for (let at = firstAt[from]; at < firstAt[to]; at++) {
      const heave = triedLean * drop[at]
      const side = rightShare(
        across[at] - offsetAt(tried, position[at]) - triedLean * (heave > 0 ? leftDepth[at] : depth[at]),
        heave,
      )
      const shift = side - right[picks[at]]
      if (shift === 0) continue
      flipped.push(picks[at], side)
      const { contrast, change } = terms[picks[at]]
      for (let term = 0; term < contrast.length; term++) {
        if (!isTouched[contrast[term]]) touched.push(contrast[term])
        isTouched[contrast[term]] = 1
        changes[contrast[term]] += shift * change[term]
      }
    }
    const triedPrior = priorOf(tried, triedLean)
    let rise = 0
    for (const contrast of touched) rise += costOf(values[contrast] + changes[contrast]) - costs[contrast]
    const isTaken = rise + triedPrior - prior < -heat * Math.log(random.next())
    for (const contrast of touched) {
      if (isTaken) costs[contrast] = costOf((values[contrast] += changes[contrast]))
      changes[contrast] = isTouched[contrast] = 0
    }
    if (isTaken) {
      for (let at = 0; at < flipped.length; at += 2) right[flipped[at]] = flipped[at + 1]
      ;[offsets, lean, prior, total] = [tried, triedLean, triedPrior, total + rise]
    }
    if (2 * move > moves && move % 10 === 0) samples.push({ offsets, lean, cost: total + prior })
  }
  const usualDepth = mean(depth) ?? 0
  return {
    line: range(nodes).map((node) =>
      frame.pointAt(
        node * gap,
        mean(samples, (sample) => sample.offsets[node]),
      ),
    ),
    level,
    isBent: freedom.bends,
    lean: freedom.leans ? (mean(samples, (sample) => sample.lean) ?? lean) : lean,
    errors: {
      place:
        mean(range(nodes), (node) => deviation(samples, (sample) => sample.offsets[node] + sample.lean * usualDepth)) ??
        0,
      lean: deviation(samples, (sample) => sample.lean) ?? 0,
    },
    score: unfaulted - (mean(samples, ({ cost }) => cost) ?? 0) - (freedom.bends ? CLEAR_BEND : 0),
  }
}

/** In log-likelihood: a fault is a plane unless bends fit clearly better. */
const CLEAR_BEND = 3
