import { max } from 'd3-array'
import { kernelLoader } from '../../parallel/kernel.ts'
import { BLANK } from '../classes.ts'
import type { PointColumn } from '../column.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import type { Dip } from './dip.ts'
import { wasm } from './votes.wasm.ts'
import type { Evidence } from './evidence.ts'
import { FRAMES, PLACE, SCHEMES, type FeatureLayout } from './layout.ts'
import type { RestoredLog } from './restored.ts'

const loadKernel = kernelLoader<{ castLog(...pointersAndAmounts: number[]): void }>(wasm)

/** A deep contact 100 m away is blurred by this much each way; less if it is nearer, or within metres of the ground. */
const BLUR_METRES = 1.2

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
  /** Each label's dip, and the beds of one log as the kernel reads them. */
  readonly #dips: (Dip | null)[]
  readonly #beds: Float64Array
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
    const { labels, starts } = evidence.logs
    this.#dips = labels.map(({ unit }) => (unit === BLANK ? null : evidence.dips[unit]))
    this.#beds = buffer.arena.array(Float64Array, 4 * (max(starts, (start, at) => starts[at + 1] - start) ?? 0))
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
    const { logs, metre, metreAcross } = this.#evidence
    const [buffer, beds] = [this.#buffer, this.#beds]
    const first = logs.starts[segment]
    const count = logs.starts[segment + 1] - first
    const stride = Float32Array.BYTES_PER_ELEMENT * buffer.capacity
    const tallies = this.#tallies.byteOffset
    for (let bed = 0; bed < count; bed++) {
      const label = logs.label[first + bed]
      const dip = this.#dips[label]
      this.#isVotedFor[label] = 1
      beds[4 * bed] = tallies + label * SCHEMES * stride
      beds[4 * bed + 1] = top[first + bed]
      beds[4 * bed + 2] = base[first + bed]
      beds[4 * bed + 3] = dip ? dip[0] * (column.x - logs.x[segment]) + dip[1] * (column.y - logs.y[segment]) : NaN
    }
    this.#kernel.castLog(
      beds.byteOffset,
      count,
      buffer.pointer(this.#values, this.#layout.support[0]),
      stride,
      buffer.pointer(this.#values, PLACE.elevation),
      this.#rows,
      logs.ground[segment],
      column.ground - logs.ground[segment],
      BLUR_METRES * metre * Math.sqrt(distance / (100 * metreAcross)),
      metre,
      broad,
      close,
    )
  }

  /** With no dip, the votes along it are those at the same elevation. */
  #levelDip(channels: Float32Array, first: number): void {
    const buffer = this.#buffer
    const along = first + 2 * FRAMES.indexOf('dip')
    for (let scheme = 0; scheme < 2; scheme++)
      buffer.kernel.addScaled(
        buffer.pointer(channels, along + scheme),
        buffer.pointer(channels, first + scheme),
        1,
        this.#rows,
      )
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
    this.#levelDip(values, this.#layout.support[0])
    for (let label = 0; label < labels.length; label++) {
      const { unit, lithology } = labels[label]
      if (this.#isVotedFor[label] && !this.#dips[label]) this.#levelDip(this.#tallies, label * SCHEMES)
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
