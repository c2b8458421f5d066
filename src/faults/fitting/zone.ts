import { range } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import type { PlaceOnLine } from '../../geometry/polyline.ts'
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
  readonly picks: Int32Array
  readonly along: Float64Array
  readonly offset: Float64Array
  /** From `starts[contrast]` on: its members, with its own pick last. */
  readonly starts: Int32Array
  readonly members: Int32Array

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
    const { table, starts, members, relief } = contrasts.data
    const { x, y, z, holeOf } = table
    // The picks of an upright hole are all in one place.
    const holes = new Map<number, PlaceOnLine & { pick: number }>()
    const placeOf = (pick: number): PlaceOnLine => {
      const known = holes.get(holeOf[pick])
      if (known && x[known.pick] === x[pick] && y[known.pick] === y[pick]) return known
      const place = { along: 0.5, offset: 0.5, pick }
      holes.set(holeOf[pick], place)
      return this.frame.locate(x[pick], y[pick], place)
    }
    const reach = WIDTH * spacing + Math.max(...leans.map(Math.abs)) * relief
    const own = contrasts.near(line, reach, surfaces).filter((pick) => {
      const { along, offset } = placeOf(pick)
      const first = offset - leans[0] * (level - z[pick])
      const second = offset - leans[1] * (level - z[pick])
      const isNear = first * second < 0 || Math.min(Math.abs(first), Math.abs(second)) < WIDTH * spacing
      return (
        isNear &&
        along >= -spacing / 2 &&
        along <= this.frame.length + spacing / 2 &&
        starts[pick + 1] > starts[pick] + 1
      )
    })
    const firsts = (this.starts = new Int32Array(own.length + 1))
    own.forEach((pick, contrast) => (firsts[contrast + 1] = firsts[contrast] + starts[pick + 1] - starts[pick]))
    const numbered = (this.members = new Int32Array(firsts[own.length]))
    // From 1, so that a new array has none.
    const numbers = new Int32Array(x.length)
    const picks: number[] = []
    for (let contrast = 0, next = 0; contrast < own.length; contrast++) {
      const pick = own[contrast]
      numbers[pick] ||= picks.push(pick)
      for (let at = starts[pick]; at < starts[pick + 1]; at++)
        numbered[next++] = (numbers[members[at]] ||= picks.push(members[at])) - 1
    }
    this.picks = new Int32Array(picks)
    this.along = new Float64Array(picks.length)
    this.offset = new Float64Array(picks.length)
    picks.forEach((pick, at) => {
      const { along, offset } = placeOf(pick)
      this.along[at] = along
      this.offset[at] = offset
    })
  }

  /** One value for each pick. */
  each(valueOf: (pick: number) => number): Float64Array {
    const values = new Float64Array(this.picks.length)
    for (let pick = 0; pick < values.length; pick++) values[pick] = valueOf(pick)
    return values
  }

  /** The picks whose contrasts have members on both sides. */
  straddling(right: Float64Array): number[] {
    const { starts, members, picks } = this
    return range(starts.length - 1)
      .filter((contrast) => this.#firstAcross(contrast, right) < starts[contrast + 1])
      .map((contrast) => picks[members[starts[contrast + 1] - 1]])
  }

  /** The first member that is not on the side of the contrast's own pick; the end, if there is none. */
  #firstAcross(contrast: number, right: Float64Array): number {
    const { starts, members } = this
    const end = starts[contrast + 1]
    const side = right[members[end - 1]]
    let at = starts[contrast]
    while (at < end && right[members[at]] === side) at++
    return at
  }

  /** `right` is 1 for each pick on the right of the fault, 0 on the left, and between for a contact that is the fault. */
  parted(right: Float64Array): PartedContrast[] {
    const { table, starts: rows, weights, values } = this.contrasts.data
    const { surfaceOf } = table
    const { starts, members, picks } = this
    const parted: PartedContrast[] = []
    for (let contrast = 0; contrast + 1 < starts.length; contrast++) {
      const first = this.#firstAcross(contrast, right)
      const end = starts[contrast + 1]
      if (first === end) continue
      const own = members[end - 1]
      const pick = picks[own]
      const surface = surfaceOf[pick]
      const shift = rows[pick] - starts[contrast]
      let response = 0
      let responseAbove = 0
      let surfaceAbove = surface
      let weight = 0
      let along = 0
      for (let at = first; at < end; at++) {
        const member = members[at]
        const change = weights[at + shift] * (right[own] - right[member])
        if (change === 0) continue
        weight += Math.abs(change)
        along += Math.abs(change) * this.along[member]
        const on = surfaceOf[picks[member]]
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
