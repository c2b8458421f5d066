import type { PointColumn } from '../column.ts'
import type { Interpolator } from '../properties.ts'
import type { ColumnBuffer } from '../column-buffer.ts'
import { Contacts } from './contacts.ts'
import type { Evidence } from './evidence.ts'
import { layOut, PLACE, type FeatureLayout } from './layout.ts'
import { MOST_NEIGHBOURS, Neighbourhood } from './neighbourhood.ts'
import { RestoredLog } from './restored.ts'
import { Votes } from './votes.ts'

/** Heights are squeezed on this scale, so that random thresholds fall mostly near the contact. */
const CONTACT_METRES = 3

/** Added to each distance, because even holes side by side are logged differently. */
const NUGGET_METRES = 2

/** Works out, for each level of a column, what a geologist would read from the nearby logs. */
export class Features {
  readonly values: Float32Array
  readonly layout: FeatureLayout
  readonly near: Neighbourhood
  readonly votes: Votes
  /** For each neighbour; see `RestoredLog`. */
  readonly separations = new Float64Array(MOST_NEIGHBOURS)
  readonly #evidence: Evidence
  readonly #buffer: ColumnBuffer
  readonly #properties: Interpolator[]
  readonly #restored: RestoredLog
  readonly #contacts: Contacts
  /** Each neighbour's share by inverse distance, and by its cube. */
  readonly #broad = new Float64Array(MOST_NEIGHBOURS)
  readonly #close = new Float64Array(MOST_NEIGHBOURS)
  /** What brings each neighbour to the column's elevation (nothing) and to its depth. */
  readonly #lifts = [new Float64Array(MOST_NEIGHBOURS), new Float64Array(MOST_NEIGHBOURS)]

  constructor(evidence: Evidence, properties: Interpolator[], buffer: ColumnBuffer, leavesOut = false) {
    const { logs, faults, ordered, metre } = evidence
    this.#evidence = evidence
    this.#buffer = buffer
    this.#properties = properties
    this.layout = layOut(evidence, buffer.table, properties.length)
    this.values = buffer.channels(this.layout.channels)
    this.near = new Neighbourhood(logs, leavesOut)
    this.votes = new Votes(evidence, buffer, this.layout, this.values)
    this.#restored = new RestoredLog(logs, faults)
    this.#contacts = new Contacts(logs, ordered, 2 * metre)
  }

  get nearestDistance(): number {
    return this.near.distances[0]
  }

  /** The logarithm of the distance to the nearest hole, in metres. */
  get remoteness(): number {
    return Math.log1p(this.nearestDistance / this.#evidence.metreAcross)
  }

  /** Nothing comes from a hole that `ignores` names. */
  describe(column: PointColumn, ignores?: (hole: number) => boolean): void {
    this.near.find(column.x, column.y, ignores)
    this.#weigh()
    this.#describePlace(column)
    this.#readLogs(column)
    this.#describeContacts(column.levels.length)
    this.#properties.forEach((interpolate, at) =>
      interpolate(column, this.values, this.layout.properties[at] * this.#buffer.capacity, ignores),
    )
  }

  /** Weighs a forest's votes in `target`, and adds those of each scheme from its `offset`th choice on. */
  blendInto(target: Float32Array, weights: number[], schemes: number[][], offset: number, rows: number): void {
    const buffer = this.#buffer
    for (let choice = 0; choice < target.length / buffer.capacity; choice++) {
      const channel = buffer.pointer(target, choice)
      buffer.kernel.addScaled(channel, channel, weights[0] - 1, rows)
      for (let scheme = 0; scheme < schemes.length; scheme++) {
        buffer.kernel.addScaled(
          channel,
          buffer.pointer(this.values, schemes[scheme][offset + choice]),
          weights[1 + scheme],
          rows,
        )
      }
    }
  }

  #weigh(): void {
    const { distances, count } = this.near
    let broadTotal = 0
    let closeTotal = 0
    for (let at = 0; at < count; at++) {
      const closeness = 1 / (distances[at] + NUGGET_METRES * this.#evidence.metreAcross)
      broadTotal += this.#broad[at] = closeness
      closeTotal += this.#close[at] = closeness * closeness * closeness
    }
    for (let at = 0; at < count; at++) {
      this.#broad[at] /= broadTotal
      this.#close[at] /= closeTotal
    }
  }

  #describePlace({ x, y, ground, levels }: PointColumn): void {
    const { logs } = this.#evidence
    const { capacity } = this.#buffer
    const { values } = this
    const fill = (channel: number, value: number): void =>
      void values.fill(value, channel * capacity, channel * capacity + levels.length)
    fill(PLACE.east, x - logs.x[0])
    fill(PLACE.north, y - logs.y[0])
    fill(PLACE.ground, ground)
    fill(PLACE.remoteness, this.remoteness)
    for (let row = 0; row < levels.length; row++) {
      values[PLACE.elevation * capacity + row] = levels[row]
      values[PLACE.depth * capacity + row] = ground - levels[row]
    }
  }

  #readLogs(column: PointColumn): void {
    const { logs, metreAcross } = this.#evidence
    const { segments, distances, count } = this.near
    const restored = this.#restored
    restored.startColumn(column.x, column.y, distances[count - 1] + metreAcross)
    this.votes.start(column.levels.length)
    for (let at = 0; at < count; at++) {
      const segment = segments[at]
      restored.restore(segment)
      this.votes.cast(
        column,
        { segment, distance: distances[at], broad: this.#broad[at], close: this.#close[at] },
        restored,
      )
      this.#contacts.read(at, segment, restored)
      this.#lifts[1][at] = column.ground - logs.ground[segment]
      this.separations[at] = restored.separation
    }
    this.votes.count()
  }

  #describeContacts(rows: number): void {
    const { featured, metre } = this.#evidence
    const buffer = this.#buffer
    const elevations = buffer.pointer(this.values, PLACE.elevation)
    for (const unit of featured) {
      const channels = this.layout.contacts[unit]
      for (let at = 0; at < channels.length; at++) {
        const level = this.#contacts.level(2 * unit + (at & 1), this.near.count, this.#close, this.#lifts[at >> 1])
        const target = buffer.pointer(this.values, channels[at])
        // A contact that no neighbour meets is taken to lie far below.
        buffer.kernel.heightsAbove(target, elevations, Number.isNaN(level) ? -1e9 : level, CONTACT_METRES * metre, rows)
      }
    }
  }
}
