import { kernelLoader } from '../../parallel/kernel.ts'
import { BLANK } from '../classes.ts'
import type { PointColumn } from '../column.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import { wasm } from './votes.wasm.ts'
import type { Evidence } from './evidence.ts'
import { FRAMES, PLACE, SCHEMES, type FeatureLayout } from './layout.ts'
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
export interface Neighbour {
  segment: number
  distance: number
  broad: number
  close: number
}

/** Tallies the neighbours' logs down a column, first by label and then by unit, class and lithology. */
export class Votes {
  readonly #evidence: Evidence
  readonly #buffer: ColumnBuffer
  readonly #layout: FeatureLayout
  readonly #values: Float32Array
  readonly #kernel: ReturnType<typeof loadKernel>
  /** For each label, a channel for each scheme. */
  readonly #tallies: Float32Array
  readonly #isVotedFor: Uint8Array
  /** For each scheme, all the votes that name a lithology. */
  readonly #totals: Float32Array
  /** For each class, the labels that vote for it. */
  readonly #voters: { label: number; part: number }[][]
  #rows = 0

  /** The votes go into `values`, whose elevations must be filled in first. */
  constructor(evidence: Evidence, buffer: ColumnBuffer, layout: FeatureLayout, values: Float32Array) {
    this.#evidence = evidence
    this.#buffer = buffer
    this.#layout = layout
    this.#values = values
    this.#kernel = loadKernel(buffer.arena.memory)
    this.#tallies = buffer.channels(evidence.logs.labels.length * SCHEMES)
    this.#isVotedFor = new Uint8Array(evidence.logs.labels.length)
    this.#totals = buffer.channels(SCHEMES)
    this.#voters = buffer.table.classes.map(() => [])
    evidence.logs.labels.forEach(({ rock, lithology, compatible }, label) => {
      if (lithology === BLANK) return
      for (const fit of compatible) this.#voters[fit].push({ label, part: fit === rock ? 1 : OPEN_PART })
    })
  }

  start(rows: number): void {
    const [from, to] = this.#layout.votes
    this.#rows = rows
    this.#buffer.clear(this.#values, from, to)
    this.#buffer.clear(this.#totals)
    for (let label = 0; label < this.#isVotedFor.length; label++) {
      if (this.#isVotedFor[label]) this.#buffer.clear(this.#tallies, label * SCHEMES, (label + 1) * SCHEMES)
    }
    this.#isVotedFor.fill(0)
  }

  cast(column: PointColumn, { segment, distance, broad, close }: Neighbour, { top, base }: RestoredLog): void {
    const { logs, dips, metre, metreAcross } = this.#evidence
    const { addBed, addFade } = this.#kernel
    const buffer = this.#buffer
    const rows = this.#rows
    const stride = Float32Array.BYTES_PER_ELEMENT * buffer.capacity
    const levels = buffer.pointer(this.#values, PLACE.elevation)
    const first = logs.starts[segment]
    const last = logs.starts[segment + 1] - 1
    const ground = logs.ground[segment]
    const widest = BLUR_METRES * metre * Math.sqrt(distance / (100 * metreAcross))
    const shallow = SHALLOW_METRES * metre
    const sharpest = 0.002 * metre
    for (let frame = 0; frame < FRAMES.length; frame++) {
      const lift = FRAMES[frame] === 'depth' ? column.ground - ground : 0
      for (let bed = first; bed <= last; bed++) {
        const label = logs.label[bed]
        const dip = FRAMES[frame] === 'dip' && logs.labels[label].unit !== BLANK ? dips[logs.labels[label].unit] : null
        const rise = dip ? dip[0] * (column.x - logs.x[segment]) + dip[1] * (column.y - logs.y[segment]) : lift
        const channel = buffer.pointer(this.#tallies, label * SCHEMES + 2 * frame)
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
      const support = buffer.pointer(this.#values, this.#layout.support[2 * frame])
      addBed(support, stride, levels, rows, base[last] + lift, top[first] + lift, sharpest, sharpest, broad, close)
    }
  }

  /** Turns the tallies into shares of all the units and of all the lithologies. */
  count(): void {
    const buffer = this.#buffer
    const { kernel, capacity } = buffer
    const { units, lithologies } = this.#layout
    const { labels } = this.#evidence.logs
    const values = this.#values
    const rows = this.#rows
    const refines = lithologies[0].length > 0
    for (let label = 0; label < labels.length; label++) {
      const { unit, lithology } = labels[label]
      for (let scheme = 0; this.#isVotedFor[label] && scheme < SCHEMES; scheme++) {
        const tally = buffer.pointer(this.#tallies, label * SCHEMES + scheme)
        if (unit !== BLANK) kernel.addScaled(buffer.pointer(values, units[scheme][unit]), tally, 1, rows)
        if (!refines || lithology === BLANK) continue
        kernel.addScaled(buffer.pointer(values, lithologies[scheme][lithology]), tally, 1, rows)
        kernel.addScaled(buffer.pointer(this.#totals, scheme), tally, 1, rows)
      }
    }
    for (const schemes of refines ? [units, lithologies] : [units]) {
      for (const scheme of schemes) kernel.toShares(buffer.pointer(values, scheme[0]), scheme.length, capacity, rows)
    }
  }

  /** After `count`, gives each class of a unit its share of that unit's votes. */
  countWithin(unit: number): void {
    const buffer = this.#buffer
    const { kernel, capacity } = buffer
    const { starts, shares } = buffer.table
    const [first, end] = [starts[unit], starts[unit + 1]]
    const rows = this.#rows
    for (let scheme = 0; scheme < SCHEMES; scheme++) {
      const channels = this.#layout.classes[scheme]
      buffer.clear(this.#values, channels[first], channels[end - 1] + 1)
      for (let rock = first; rock < end; rock++) {
        const channel = buffer.pointer(this.#values, channels[rock])
        kernel.addScaled(channel, buffer.pointer(this.#totals, scheme), MIX_WEIGHT * shares[rock], rows)
        for (const { label, part } of this.#voters[rock]) {
          if (this.#isVotedFor[label])
            kernel.addScaled(channel, buffer.pointer(this.#tallies, label * SCHEMES + scheme), part, rows)
        }
      }
      kernel.toShares(buffer.pointer(this.#values, channels[first]), end - first, capacity, rows)
    }
  }
}
