import { kernelLoader } from '../../parallel/kernel.ts'
import { BLANK } from '../classes.ts'
import type { Column } from '../column.ts'
import type { Sheet } from '../sheet.ts'
import { wasm } from '../votes.wasm.ts'
import type { Evidence } from './evidence.ts'
import { FRAMES, PLACE, POLLS, type Layout } from './layout.ts'
import type { RestoredLog } from './restored.ts'

const loadKernel = kernelLoader<Record<'addBed' | 'addFade', (...pointersAndAmounts: number[]) => void>>(wasm)

/** Past either end of a log, its last bed keeps this part of its vote, which fades to a trace over this distance. */
const FADE_PART = 0.04
const FADE_METRES = 10
const FADE_TRACE = 2e-5

/** A deep contact 100 m away is blurred by this much each way; less if it is nearer, or within metres of the ground. */
const BLUR_METRES = 1.2
const SHALLOW_METRES = 5

/** The weight of a unit's overall mix of classes, which is all there is where no neighbour votes for the unit. */
const MIX_WEIGHT = 0.1

/** The part of its vote that a lithology with no stratum gives to each class of that lithology. */
const OPEN_PART = 0.5

/** One neighbour's say in a column. */
export interface Ballot {
  leg: number
  distance: number
  broad: number
  close: number
}

/** Tallies the neighbours' logs down a column, first by label and then by unit, class and lithology. */
export class Votes {
  readonly #evidence: Evidence
  readonly #sheet: Sheet
  readonly #layout: Layout
  readonly #values: Float32Array
  readonly #kernel: ReturnType<typeof loadKernel>
  /** For each label, a channel for each poll. */
  readonly #tallies: Float32Array
  readonly #isVotedFor: Uint8Array
  /** For each poll, all the votes that name a lithology. */
  readonly #totals: Float32Array
  /** For each class, the labels that vote for it. */
  readonly #backers: { label: number; part: number }[][]
  #rows = 0

  /** The votes go into `values`, whose elevations must be filled in first. */
  constructor(evidence: Evidence, sheet: Sheet, layout: Layout, values: Float32Array) {
    this.#evidence = evidence
    this.#sheet = sheet
    this.#layout = layout
    this.#values = values
    this.#kernel = loadKernel(sheet.arena.memory)
    this.#tallies = sheet.channels(evidence.logs.labels.length * POLLS)
    this.#isVotedFor = new Uint8Array(evidence.logs.labels.length)
    this.#totals = sheet.channels(POLLS)
    this.#backers = sheet.table.classes.map(() => [])
    evidence.logs.labels.forEach(({ rock, lithology, compatible }, label) => {
      if (lithology === BLANK) return
      for (const fit of compatible) this.#backers[fit].push({ label, part: fit === rock ? 1 : OPEN_PART })
    })
  }

  start(rows: number): void {
    const [from, to] = this.#layout.votes
    this.#rows = rows
    this.#sheet.clear(this.#values, from, to)
    this.#sheet.clear(this.#totals)
    for (let label = 0; label < this.#isVotedFor.length; label++) {
      if (this.#isVotedFor[label]) this.#sheet.clear(this.#tallies, label * POLLS, (label + 1) * POLLS)
    }
    this.#isVotedFor.fill(0)
  }

  cast(column: Column, { leg, distance, broad, close }: Ballot, { top, base }: RestoredLog): void {
    const { logs, dips, metre, metreAcross } = this.#evidence
    const { addBed, addFade } = this.#kernel
    const sheet = this.#sheet
    const rows = this.#rows
    const stride = Float32Array.BYTES_PER_ELEMENT * sheet.capacity
    const levels = sheet.pointer(this.#values, PLACE.elevation)
    const first = logs.starts[leg]
    const last = logs.starts[leg + 1] - 1
    const ground = logs.ground[leg]
    const widest = BLUR_METRES * metre * Math.sqrt(distance / (100 * metreAcross))
    const shallow = SHALLOW_METRES * metre
    const sharpest = 0.002 * metre
    for (let frame = 0; frame < FRAMES.length; frame++) {
      const lift = FRAMES[frame] === 'depth' ? column.ground - ground : 0
      for (let bed = first; bed <= last; bed++) {
        const label = logs.label[bed]
        const dip = FRAMES[frame] === 'dip' && logs.labels[label].unit !== BLANK ? dips[logs.labels[label].unit] : null
        const rise = dip ? dip[0] * (column.x - logs.x[leg]) + dip[1] * (column.y - logs.y[leg]) : lift
        const channel = sheet.pointer(this.#tallies, label * POLLS + 2 * frame)
        const baseBlur = sharpest + widest * (1 - shallow / (shallow + Math.abs(ground - base[bed])))
        const topBlur = sharpest + widest * (1 - shallow / (shallow + Math.abs(ground - top[bed])))
        addBed(channel, stride, levels, rows, base[bed] + rise, top[bed] + rise, baseBlur, topBlur, broad, close)
        this.#isVotedFor[label] = 1
        if (bed === first)
          addFade(
            channel,
            stride,
            levels,
            rows,
            top[bed] + rise,
            FADE_METRES * metre,
            FADE_TRACE,
            FADE_PART * broad,
            FADE_PART * close,
          )
        if (bed === last)
          addFade(
            channel,
            stride,
            levels,
            rows,
            base[bed] + rise,
            -FADE_METRES * metre,
            FADE_TRACE,
            FADE_PART * broad,
            FADE_PART * close,
          )
      }
      const turnout = sheet.pointer(this.#values, this.#layout.turnout[2 * frame])
      addBed(turnout, stride, levels, rows, base[last] + lift, top[first] + lift, sharpest, sharpest, broad, close)
    }
  }

  /** Turns the tallies into shares of all the units and of all the lithologies. */
  count(): void {
    const sheet = this.#sheet
    const { kernel, capacity } = sheet
    const { units, lithologies } = this.#layout
    const { labels } = this.#evidence.logs
    const values = this.#values
    const rows = this.#rows
    const refines = lithologies[0].length > 0
    for (let label = 0; label < labels.length; label++) {
      const { unit, lithology } = labels[label]
      for (let poll = 0; this.#isVotedFor[label] && poll < POLLS; poll++) {
        const tally = sheet.pointer(this.#tallies, label * POLLS + poll)
        if (unit !== BLANK) kernel.addScaled(sheet.pointer(values, units[poll][unit]), tally, 1, rows)
        if (!refines || lithology === BLANK) continue
        kernel.addScaled(sheet.pointer(values, lithologies[poll][lithology]), tally, 1, rows)
        kernel.addScaled(sheet.pointer(this.#totals, poll), tally, 1, rows)
      }
    }
    for (const polls of refines ? [units, lithologies] : [units]) {
      for (const poll of polls) kernel.toShares(sheet.pointer(values, poll[0]), poll.length, capacity, rows)
    }
  }

  /** After `count`, gives each class of a unit its share of that unit's votes. */
  countWithin(unit: number): void {
    const sheet = this.#sheet
    const { kernel, capacity } = sheet
    const { starts, shares } = sheet.table
    const [first, end] = [starts[unit], starts[unit + 1]]
    const rows = this.#rows
    for (let poll = 0; poll < POLLS; poll++) {
      const channels = this.#layout.classes[poll]
      sheet.clear(this.#values, channels[first], channels[end - 1] + 1)
      for (let rock = first; rock < end; rock++) {
        const channel = sheet.pointer(this.#values, channels[rock])
        kernel.addScaled(channel, sheet.pointer(this.#totals, poll), MIX_WEIGHT * shares[rock], rows)
        for (const { label, part } of this.#backers[rock]) {
          if (this.#isVotedFor[label])
            kernel.addScaled(channel, sheet.pointer(this.#tallies, label * POLLS + poll), part, rows)
        }
      }
      kernel.toShares(sheet.pointer(this.#values, channels[first]), end - first, capacity, rows)
    }
  }
}
