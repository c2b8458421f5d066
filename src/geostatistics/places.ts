import { median, quantile, quickselect, range } from 'd3-array'
import { NearestSweep } from '../geometry/nearest-sweep.ts'
import type { DataSpacing } from './variogram.ts'

export interface Place {
  x: number
  y: number
}

export function coordinatesOf(places: Place[], [east, north] = [0, 0]): { x: Float64Array; y: Float64Array } {
  const [x, y] = [new Float64Array(places.length), new Float64Array(places.length)]
  for (let at = 0; at < places.length; at++) {
    x[at] = places[at].x - east
    y[at] = places[at].y - north
  }
  return { x, y }
}

export function sweepOf(places: Place[], wanted: number): NearestSweep {
  const { x, y } = coordinatesOf(places)
  return new NearestSweep(x, y, wanted)
}

function spanOf(places: Place[], axis: keyof Place, part?: number[]): number {
  let [low, high] = [Infinity, -Infinity]
  for (let at = 0; at < (part ?? places).length; at++) {
    const value = places[part ? part[at] : at][axis]
    if (value < low) low = value
    if (value > high) high = value
  }
  return Math.max(0, high - low)
}

/** Measured to the second neighbour, so that holes drilled in pairs do not shrink the spacing. */
export function samplingOf(places: Place[], least: number): DataSpacing {
  const nearest = sweepOf(places, 3)
  const stride = Math.ceil(places.length / 500)
  const gaps = range(0, places.length, stride).map(
    (at) => nearest.distances[nearest.find(places[at].x, places[at].y) - 1],
  )
  const spacing = median(gaps, (gap) => gap || undefined) ?? least
  const pairs = range(0, places.length, stride).map(
    (at) => nearest.distances[Math.min(1, nearest.find(places[at].x, places[at].y) - 1)],
  )
  const closest = quantile(pairs, 0.1, (gap) => gap || undefined) ?? spacing
  return { spacing, closest, extent: Math.max(Math.hypot(spanOf(places, 'x'), spanOf(places, 'y')), 2 * spacing) }
}

/** Halves the places across their longer side until no part has more than `most`. Each part lists indices. */
export function compactParts(places: Place[], most: number, part: number[] = range(places.length)): number[][] {
  if (part.length <= most) return [part]
  const axis = spanOf(places, 'x', part) > spanOf(places, 'y', part) ? 'x' : 'y'
  const sorted = [...part]
  quickselect(
    sorted,
    part.length >> 1,
    0,
    part.length - 1,
    (a, b) => places[a as number][axis] - places[b as number][axis],
  )
  const halves = [sorted.slice(0, part.length >> 1), sorted.slice(part.length >> 1)]
  return halves.flatMap((half) => compactParts(places, most, half))
}

/** So many neighbours may come in any order. */
const RUN = 8

/** Neighbours one after another, as in a k-d tree, so that each search for the nearest starts from a good guess. */
export function inOrderOfPlace<Item>(items: Item[], placeOf: (item: Item) => Place): Item[] {
  const { x, y } = coordinatesOf(items.map(placeOf))
  const order = range(items.length)
  const split = (from: number, to: number, along: Float64Array): void => {
    if (to - from <= RUN) return
    const middle = (from + to) >> 1
    quickselect(order, middle, from, to - 1, (a, b) => along[a as number] - along[b as number])
    split(from, middle, along === x ? y : x)
    split(middle + 1, to, along === x ? y : x)
  }
  split(0, order.length, x)
  return order.map((at) => items[at])
}
