import Flatbush from 'flatbush'
import { extentOfLines, type Extent } from './extent.ts'
import { twiceArea, type Point2 } from './points.ts'
import { pointAlong, crossingsOf } from './polyline.ts'
import { spansAt } from './rings.ts'

const SCAN_LINES = 48

/** The pairs whose boxes meet, each once. */
function* nearPairs(boxes: Extent[]): Generator<[number, number]> {
  if (boxes.length < 2) return
  const index = new Flatbush(boxes.length)
  for (const box of boxes) index.add(...box)
  index.finish()
  for (const [at, box] of boxes.entries()) for (const other of index.search(...box)) if (other < at) yield [other, at]
}

/** Where one edge of these rings passes through another, if any does. */
export function selfCrossing(rings: Point2[][]): Point2 | undefined {
  const edges = rings.flatMap((ring) => ring.map((point, at) => [point, ring[(at + 1) % ring.length]]))
  const parts = ([start, end]: Point2[], [from, to]: Point2[]): boolean =>
    twiceArea(start, end, from) * twiceArea(start, end, to) < 0
  const pair = nearPairs(edges.map((edge) => extentOfLines([edge]))).find(
    ([a, b]) => parts(edges[a], edges[b]) && parts(edges[b], edges[a]),
  )
  if (!pair) return undefined
  const [edge, other] = pair.map((at) => edges[at])
  return pointAlong(edge, crossingsOf(edge, other)[0].along)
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
  const boxes = polygons.map(extentOfLines)
  const areas = polygons.map((rings, at) => sharedArea(rings, rings, boxes[at][1], boxes[at][3]))
  return nearPairs(boxes).find(([a, b]) => {
    const [south, north] = [Math.max(boxes[a][1], boxes[b][1]), Math.min(boxes[a][3], boxes[b][3])]
    return mayNot(a, b) && sharedArea(polygons[a], polygons[b], south, north) > share * Math.min(areas[a], areas[b])
  })
}
