// A model along a line, as strips: each is one bed, followed from station to station for as far as it runs.
import { least, range } from 'd3-array'
import type { Point2 } from '../../geometry/points.ts'
import { distancesAlong, pointAlong } from '../../geometry/polyline.ts'
import type { Bed } from '../../model/beds.ts'

/** A step in which beds come or go is halved this often, so that faults and pinch-outs are sharp. */
const HALVINGS = 4

export interface BedStation {
  along: number
  at: Point2
  beds: Bed[]
}

export interface BedStrip {
  stratum: string | null
  isBody: boolean
  /** The station at which it starts. It has one bed at each from there on. */
  first: number
  beds: Bed[]
}

/** The beds between two levels. */
export function bedsWithin(beds: Bed[], low: number, high = Infinity): Bed[] {
  return beds
    .map((bed) => ({ ...bed, top: Math.min(bed.top, high), base: Math.max(bed.base, low) }))
    .filter(({ top, base }) => top > base)
}

function isSameBed(a: Bed, b: Bed | undefined): boolean {
  return a.stratum === b?.stratum && a.block === b.block
}

/** Where the beds change, two stations stand at one distance, so that strips on either side meet. */
export function bedStations(
  line: Point2[],
  bedsAt: (x: number, y: number) => Bed[],
  steps: number,
  also: number[] = [],
): BedStation[] {
  const bends = distancesAlong(line)
  const length = bends[bends.length - 1]
  const stationAt = (along: number): BedStation => {
    const at = pointAlong(line, along)
    return { along, at, beds: bedsAt(...at) }
  }
  const after = (from: BedStation, to: BedStation, halvings: number): BedStation[] => {
    if (from.beds.length === to.beds.length && from.beds.every((bed, at) => isSameBed(bed, to.beds[at]))) return [to]
    if (halvings === 0) return [{ ...to, beds: from.beds }, to]
    const middle = stationAt((from.along + to.along) / 2)
    return [...after(from, middle, halvings - 1), ...after(middle, to, halvings - 1)]
  }
  const even = range(steps).map((step) => (length * step) / steps)
  const distances = new Set([...even, length, ...(bends.length < steps ? bends : []), ...also].sort((a, b) => a - b))
  return Array.from(distances, stationAt).flatMap((station, at, all) =>
    at === 0 ? station : after(all[at - 1], station, HALVINGS),
  )
}

export function bedStrips(stations: BedStation[]): BedStrip[] {
  const strips: BedStrip[] = []
  let open: BedStrip[] = []
  stations.forEach(({ beds }, first) => {
    open = beds.map((bed) => {
      // A stratum that a lens or a thrust repeats carries on in the strip nearest its level.
      const gap = ({ beds: own }: BedStrip): number =>
        Math.abs(own[own.length - 1].top - bed.top) + Math.abs(own[own.length - 1].base - bed.base)
      const alike = open.filter((strip) => isSameBed(bed, strip.beds[0]) && strip.first + strip.beds.length === first)
      const strip =
        least(alike, gap) ?? strips[strips.push({ stratum: bed.stratum, isBody: bed.isBody, first, beds: [] }) - 1]
      strip.beds.push(bed)
      return strip
    })
  })
  return strips.filter(({ beds }) => beds.length > 1)
}

export function stripOutline({ first, beds }: BedStrip, stations: BedStation[]): Point2[] {
  const edge = (side: 'top' | 'base'): Point2[] => beds.map((bed, at) => [stations[first + at].along, bed[side]])
  return [...edge('top'), ...edge('base').reverse()]
}

/** The runs of two or more items in a row that pass a test. */
export function runsWhere<Item>(items: Item[], holds: (item: Item, at: number) => boolean): Item[][] {
  const runs: Item[][] = [[]]
  items.forEach((item, at) => (holds(item, at) ? runs[runs.length - 1].push(item) : runs.push([])))
  return runs.filter(({ length }) => length > 1)
}
