import type { Point2 } from '../../geometry/points.ts'
import { LineFrame } from '../line-frame.ts'
import type { Contrasts } from './contrasts.ts'

/** In pick spacings: how far from a fault a pick may still be kriged from the other side. */
const WIDTH = 3.5

/** A contrast that a fault parts, and how much it changes when the right side of either of its surfaces drops by 1. */
export interface PartedContrast {
  pick: number
  /** Where along the fault its members on the other side lie. */
  along: number
  value: number
  surface: number
  response: number
  surfaceAbove: number
  responseAbove: number
}

/** The picks and contrasts around a line, with their places measured from it. Picks have numbers of their own here. */
export class Zone {
  readonly contrasts: Contrasts
  readonly frame: LineFrame
  readonly spacing: number
  /** Without them, all count. */
  readonly surfaces: number[] | undefined
  /** Their rows in the table. */
  readonly picks: number[] = []
  readonly along: number[] = []
  readonly offset: number[] = []
  /** The members of each contrast, with its own pick last. */
  readonly members: number[][] = []

  /** The fault lies at the line at `level`, and leans by anything between `leans`. */
  constructor(
    contrasts: Contrasts,
    line: Point2[],
    spacing: number,
    level: number,
    leans: [number, number],
    surfaces?: number[],
  ) {
    this.contrasts = contrasts
    this.frame = new LineFrame(line)
    this.spacing = spacing
    this.surfaces = surfaces
    const { x, y, z } = contrasts.table
    const numbers = new Int32Array(x.length).fill(-1)
    const add = (pick: number, place = this.frame.locate(x[pick], y[pick])): number => {
      numbers[pick] = this.picks.length
      this.along.push(place.along)
      this.offset.push(place.offset)
      return this.picks.push(pick) - 1
    }
    const lean = Math.max(...leans.map(Math.abs))
    const reach = WIDTH * spacing + lean * contrasts.relief
    for (const pick of contrasts.near(line, reach, surfaces)) {
      const place = this.frame.locate(x[pick], y[pick])
      const first = place.offset - leans[0] * (level - z[pick])
      const second = place.offset - leans[1] * (level - z[pick])
      const isNear = first * second < 0 || Math.min(Math.abs(first), Math.abs(second)) < WIDTH * spacing
      if (!isNear || place.along < -spacing / 2 || place.along > this.frame.length + spacing / 2) continue
      if (contrasts.members[pick].length < 2) continue
      if (numbers[pick] < 0) add(pick, place)
      this.members.push(contrasts.members[pick].map((member) => (numbers[member] < 0 ? add(member) : numbers[member])))
    }
  }

  /** The picks whose contrasts have members on both sides. */
  straddling(right: ArrayLike<number>): number[] {
    return this.members
      .filter((members) => members.some((member) => right[member] !== right[members[0]]))
      .map((members) => this.picks[members[members.length - 1]])
  }

  /** `right` is 1 for each pick on the right of the fault, 0 on the left, and between for a contact that is the fault. */
  parted(right: ArrayLike<number>): PartedContrast[] {
    const { table, weights, values } = this.contrasts
    const parted: PartedContrast[] = []
    for (const members of this.members) {
      const own = members[members.length - 1]
      let first = 0
      while (first < members.length && right[members[first]] === right[own]) first++
      if (first === members.length) continue
      const pick = this.picks[own]
      const surface = table.surfaceOf[pick]
      let response = 0
      let responseAbove = 0
      let surfaceAbove = surface
      let weight = 0
      let along = 0
      for (let at = first; at < members.length; at++) {
        const change = weights[pick][at] * (right[own] - right[members[at]])
        if (change === 0) continue
        weight += Math.abs(change)
        along += Math.abs(change) * this.along[members[at]]
        const on = table.surfaceOf[this.picks[members[at]]]
        if (on === surface) response += change
        else {
          responseAbove += change
          surfaceAbove = on
        }
      }
      if (weight > 0)
        parted.push({
          pick,
          along: along / weight,
          value: values[pick],
          surface,
          response,
          surfaceAbove,
          responseAbove,
        })
    }
    return parted
  }
}
