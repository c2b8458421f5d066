import Flatbush from 'flatbush'
import type { Point2 } from './points.ts'
import { spansAt } from './rings.ts'

const SCAN_LINES = 48

type Bounds = [west: number, south: number, east: number, north: number]

function boundsOf(points: Point2[]): Bounds {
  return points.reduce<Bounds>(
    ([west, south, east, north], [x, y]) => [
      Math.min(west, x),
      Math.min(south, y),
      Math.max(east, x),
      Math.max(north, y),
    ],
    [Infinity, Infinity, -Infinity, -Infinity],
  )
}

/** The pairs whose boxes meet, each once. */
function* nearPairs(boxes: Bounds[]): Generator<[number, number]> {
  if (boxes.length < 2) return
  const index = new Flatbush(boxes.length)
  for (const box of boxes) index.add(...box)
  index.finish()
  for (const [at, box] of boxes.entries()) for (const other of index.search(...box)) if (other < at) yield [other, at]
}

function sideOf([a, b]: Point2[], [x, y]: Point2): number {
  return Math.sign((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]))
}

/** Near where one edge of these rings passes through another, if any does. */
export function selfCrossing(rings: Point2[][]): Point2 | undefined {
  const edges = rings.flatMap((ring) => ring.map((point, at) => [point, ring[(at + 1) % ring.length]]))
  const parts = (edge: Point2[], [from, to]: Point2[]): boolean => sideOf(edge, from) * sideOf(edge, to) < 0
  const pair = nearPairs(edges.map(boundsOf)).find(([a, b]) => parts(edges[a], edges[b]) && parts(edges[b], edges[a]))
  return pair && edges[pair[0]][1]
}

function sharedArea(first: Point2[][], second: Point2[][], south: number, north: number): number {
  const step = (north - south) / SCAN_LINES
  let area = 0
  for (let line = 0.5; line < SCAN_LINES; line++) {
    const others = spansAt(second, south + line * step)
    for (const [west, east] of spansAt(first, south + line * step)) {
      for (const [from, to] of others) area += step * Math.max(0, Math.min(east, to) - Math.max(west, from))
    }
  }
  return area
}

/** The first two polygons, of those that `mayNot` overlap, that share more than this share of the smaller. */
export function firstOverlap(
  polygons: Point2[][][],
  share: number,
  mayNot: (a: number, b: number) => boolean,
): [number, number] | undefined {
  const boxes = polygons.map((rings) => boundsOf(rings.flat()))
  const areas = polygons.map((rings, at) => sharedArea(rings, rings, boxes[at][1], boxes[at][3]))
  return nearPairs(boxes).find(([a, b]) => {
    const [south, north] = [Math.max(boxes[a][1], boxes[b][1]), Math.min(boxes[a][3], boxes[b][3])]
    return mayNot(a, b) && sharedArea(polygons[a], polygons[b], south, north) > share * Math.min(areas[a], areas[b])
  })
}
