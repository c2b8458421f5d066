import type { Column } from '../column.ts'
import type { Interpolator } from '../properties.ts'
import type { Sheet } from '../sheet.ts'
import { Contacts } from './contacts.ts'
import type { Evidence } from './evidence.ts'
import { layOut, PLACE, type Layout } from './layout.ts'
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
  readonly layout: Layout
  readonly near: Neighbourhood
  readonly votes: Votes
  /** For each neighbour; see `RestoredLog`. */
  readonly separations = new Float64Array(MOST_NEIGHBOURS)
  readonly #evidence: Evidence
  readonly #sheet: Sheet
  readonly #properties: Interpolator[]
  readonly #restored: RestoredLog
  readonly #contacts: Contacts
  /** Each neighbour's share by inverse distance, and by its cube. */
  readonly #broad = new Float64Array(MOST_NEIGHBOURS)
  readonly #close = new Float64Array(MOST_NEIGHBOURS)
  /** What brings each neighbour to the column's elevation (nothing) and to its depth. */
  readonly #lifts = [new Float64Array(MOST_NEIGHBOURS), new Float64Array(MOST_NEIGHBOURS)]

  constructor(evidence: Evidence, properties: Interpolator[], sheet: Sheet, leavesOut = false) {
    const { logs, faults, ordered, metre } = evidence
    this.#evidence = evidence
    this.#sheet = sheet
    this.#properties = properties
    this.layout = layOut(evidence, sheet.table, properties.length)
    this.values = sheet.channels(this.layout.channels)
    this.near = new Neighbourhood(logs, leavesOut)
    this.votes = new Votes(evidence, sheet, this.layout, this.values)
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
  describe(column: Column, ignores?: (hole: number) => boolean): void {
    this.near.find(column.x, column.y, ignores)
    this.#weigh()
    this.#describePlace(column)
    this.#readLogs(column)
    this.#describeContacts(column.levels.length)
    this.#properties.forEach((interpolate, at) =>
      interpolate(column, this.values, this.layout.properties[at] * this.#sheet.capacity, ignores),
    )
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

  #describePlace({ x, y, ground, levels }: Column): void {
    const { logs } = this.#evidence
    const { capacity } = this.#sheet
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

  #readLogs(column: Column): void {
    const { logs, metreAcross } = this.#evidence
    const { legs, distances, count } = this.near
    const restored = this.#restored
    restored.startColumn(column.x, column.y, distances[count - 1] + metreAcross)
    this.votes.start(column.levels.length)
    for (let at = 0; at < count; at++) {
      const leg = legs[at]
      restored.restore(leg)
      this.votes.cast(
        column,
        { leg, distance: distances[at], broad: this.#broad[at], close: this.#close[at] },
        restored,
      )
      this.#contacts.read(at, leg, restored)
      this.#lifts[1][at] = column.ground - logs.ground[leg]
      this.separations[at] = restored.separation
    }
    this.votes.count()
  }

  #describeContacts(rows: number): void {
    const { featured, metre } = this.#evidence
    const sheet = this.#sheet
    const elevations = sheet.pointer(this.values, PLACE.elevation)
    for (const unit of featured) {
      const channels = this.layout.contacts[unit]
      for (let at = 0; at < channels.length; at++) {
        const level = this.#contacts.level(2 * unit + (at & 1), this.near.count, this.#close, this.#lifts[at >> 1])
        const target = sheet.pointer(this.values, channels[at])
        // A contact that no neighbour meets is taken to lie far below.
        sheet.kernel.heightsAbove(target, elevations, Number.isNaN(level) ? -1e9 : level, CONTACT_METRES * metre, rows)
      }
    }
  }
}
