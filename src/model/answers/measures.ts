// A body's top, base, depth and thickness at one place, each with the range that the probabilities allow.
import type { ClassTable } from '../classes.ts'
import type { FittedModel } from '../method.ts'
import { holds, liesBelow, type MapUnit } from './map-units.ts'
import type { Sounding } from './sounding.ts'

export const QUANTITIES = ['top', 'base', 'depth', 'thickness'] as const
export type Quantity = (typeof QUANTITIES)[number]

/** NaN where the body is absent, or the known ground ends too soon to tell. */
export type Estimate = [low: number, best: number, high: number]
export type Measures = Record<Quantity, Estimate>

/** The share of the truth that a range is meant to hold. */
export const RANGE_SHARE = 0.9
const TAIL = (1 - RANGE_SHARE) / 2

/** Each of two contacts may lie anywhere between its cells: nine times in ten, their gap is within this many cells. */
const CELL_SLACK = 0.7

const UNKNOWN: Estimate = [NaN, NaN, NaN]

/** One body in one sounding. A cell is a level's index, and may be fractional. */
class Passage {
  readonly #sounding: Sounding
  readonly #classCount: number
  readonly #members: number[]

  constructor(sounding: Sounding, classCount: number, members: number[]) {
    this.#sounding = sounding
    this.#classCount = classCount
    this.#members = members
  }

  chance(cell: number, rocks = this.#members): number {
    let sum = 0
    for (const rock of rocks) sum += this.#sounding.joint[cell * this.#classCount + rock]
    return sum
  }

  /** The ground stands in for the cell above the highest. */
  levelAt(cell: number): number {
    const { levels, ground } = this.#sounding
    if (cell >= levels.length - 0.5) return ground
    const below = Math.max(0, Math.floor(cell))
    return (
      levels[below] + Math.max(0, cell - below) * ((levels[below + 1] ?? 2 * ground - levels[below]) - levels[below])
    )
  }

  /** The contact between a cell of the body and the next one `outward`, where their probabilities cross. */
  contact(cell: number, outward: 1 | -1, rivalsAt: (cell: number) => number[]): number {
    const next = cell + outward
    if (next < 0 || next >= this.#sounding.levels.length) return this.levelAt(next)
    const rivals = rivalsAt(next)
    const lead = Math.max(1e-6, this.chance(cell) - this.chance(cell, rivals))
    const lag = Math.max(1e-6, this.chance(next, rivals) - this.chance(next))
    return this.levelAt(cell + (outward * lead) / (lead + lag))
  }

  /** Going from `cell` by `step`, the first level at which the rocks are too unlikely to matter. */
  fading(cell: number, step: 1 | -1, rocks = this.#members): number {
    let at = cell
    while (at >= 0 && at < this.#sounding.levels.length && this.chance(at, rocks) > TAIL) at += step
    return this.levelAt(at)
  }
}

/**
 * For each class, the mean level of its probability and of its unit's: which rocks lie over a body and which under it,
 * order or none.
 */
function centresOf({ joint, levels }: Sounding, { classes, starts }: ClassTable): Record<'own' | 'unit', number[]> {
  const centres = { own: [] as number[], unit: [] as number[] }
  for (let unit = 0; unit + 1 < starts.length; unit++) {
    let unitWeight = 0
    let unitMoment = 0
    for (let rock = starts[unit]; rock < starts[unit + 1]; rock++) {
      let weight = 0
      let moment = 0
      for (let cell = 0; cell < levels.length; cell++) {
        weight += joint[cell * classes.length + rock]
        moment += joint[cell * classes.length + rock] * levels[cell]
      }
      centres.own.push(moment / weight)
      unitWeight += weight
      unitMoment += moment
    }
    while (centres.unit.length < centres.own.length) centres.unit.push(unitMoment / unitWeight)
  }
  return centres
}

function ordered(low: number, best: number, high: number): Estimate {
  return [Math.min(low, best), best, Math.max(high, best)]
}

/** Where a body repeats, it gives the first top, the last base and the summed thickness. */
export function measurer(model: FittedModel, bodies: MapUnit[]): (sounding: Sounding) => Measures[] {
  const { classes, order } = model
  const rocks = [...classes.keys()]
  const plans = bodies.map((body) => {
    const inside = classes.map((rock) => holds(body, rock))
    const others = rocks.filter((rock) => !inside[rock])
    const kin = classes.map(({ stratum }, rock) =>
      stratum === null ? [rock] : others.filter((other) => classes[other].stratum === stratum),
    )
    const below = classes.map((rock) => liesBelow(body, rock, order))
    // Strata are measured against whole strata, so that their lithologies need not be known.
    const rival = body.lithologies.length === 0 ? ('unit' as const) : ('own' as const)
    return { rival, inside, members: rocks.filter((rock) => inside[rock]), others, kin, below }
  })

  return (sounding) => {
    const { classes: predicted, levels, ground } = sounding
    const centres = centresOf(sounding, model)
    return plans.map(({ rival, inside, members, others, kin, below }): Measures => {
      const passage = new Passage(sounding, classes.length, members)
      const rivalsAt = (cell: number): number[] => kin[predicted[cell] - 1]
      const isInside = (cell: number): boolean => cell >= 0 && cell < levels.length && inside[predicted[cell] - 1]
      let [highest, lowest, least, likeliest, most] = [-1, -1, 0, 0, 0]
      for (let cell = 0; cell < levels.length; cell++) {
        const chance = passage.chance(cell)
        if (chance > TAIL) {
          const height = passage.levelAt(cell + 0.5) - passage.levelAt(cell - 0.5)
          most += height
          if (chance >= 1 - TAIL) least += height
        }
        if (!isInside(cell)) continue
        if (lowest < 0) lowest = cell
        highest = cell
        if (!isInside(cell - 1)) likeliest -= passage.contact(cell, -1, rivalsAt)
        if (!isInside(cell + 1)) likeliest += passage.contact(cell, 1, rivalsAt)
      }
      if (highest < 0) {
        const absent = levels.length > 0 && below[predicted[0] - 1]
        return { top: UNKNOWN, base: UNKNOWN, depth: UNKNOWN, thickness: absent ? [0, 0, most] : UNKNOWN }
      }
      const over = others.filter((rock) => centres[rival][rock] > levels[highest])
      const top = ordered(
        passage.fading(highest, -1, over),
        passage.contact(highest, 1, rivalsAt),
        passage.fading(highest, 1),
      )
      const depth: Estimate = [ground - top[2], ground - top[1], ground - top[0]]
      if (lowest === 0) return { top, depth, base: UNKNOWN, thickness: UNKNOWN }
      const under = others.filter((rock) => centres[rival][rock] < levels[lowest])
      const base = ordered(
        passage.fading(lowest, -1),
        passage.contact(lowest, -1, rivalsAt),
        passage.fading(lowest, 1, under),
      )
      const slack = CELL_SLACK * (levels[1] - levels[0])
      return { top, depth, base, thickness: ordered(least - slack, likeliest, most + slack) }
    })
  }
}

/** A range made wider by the margin that holes left out showed it to need. */
export function widened(quantity: Quantity, [low, best, high]: Estimate, margin: number): Estimate {
  const least = quantity === 'depth' || quantity === 'thickness' ? 0 : -Infinity
  return [Math.max(least, low - margin), best, high + margin]
}
