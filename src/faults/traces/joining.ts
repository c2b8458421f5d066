// Where faults meet, a chain may turn from one on to the other, and where one is faint it breaks. So chains are cut at
// their corners, and the pieces that line up are joined.
import { maxIndex } from 'd3-array'
import KDBush from 'kdbush'
import { RADIANS, towards, type Point2, type Points } from '../../geometry/points.ts'
import { distancesAlong } from '../../geometry/polyline.ts'
import type { CutEdge } from './chains.ts'
import { spacingOf, type Path } from './path.ts'

/** In pick spacings: how much of a line gives its heading, and the longest break that is joined. */
const [HEADING_LENGTH, LONGEST_BREAK] = [2.5, 3]
const SHARPEST_BEND = 55 * RADIANS
const SHARPEST_JOIN = 35 * RADIANS
/** In pick spacings: how far to the side a piece may start from where another points. */
const WIDEST_SIDESTEP = 1

export function angleBetween(a: Point2, b: Point2): number {
  return Math.abs(Math.atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]))
}

/** The headings into and out of each point of a path, and whether there is enough line on both sides to trust them. */
export function headingsOf(points: Points, { edges, line }: Path): { before: Point2; after: Point2; whole: boolean }[] {
  const distances = distancesAlong(line)
  const last = line.length - 1
  return line.map((point, at) => {
    const reach = HEADING_LENGTH * spacingOf(points, edges.slice(Math.max(0, at - 4), at + 5))
    let [from, to] = [at, at]
    while (from > 0 && distances[at] - distances[from] < reach) from--
    while (to < last && distances[to] - distances[at] < reach) to++
    const whole = Math.min(distances[at], distances[last] - distances[at]) > reach / 2
    return { before: towards(line[from], point), after: towards(point, line[to]), whole }
  })
}

export function cutAtCorners(points: Points, path: Path): CutEdge[][] {
  const bends = headingsOf(points, path).map(({ before, after, whole }) => (whole ? angleBetween(before, after) : 0))
  const pieces: CutEdge[][] = [[]]
  for (const [at, edge] of path.edges.entries()) {
    pieces[pieces.length - 1].push(edge)
    const from = Math.max(0, at - 5)
    if (bends[at] > SHARPEST_BEND && from + maxIndex(bends.slice(from, at + 6)) === at) pieces.push([])
  }
  return pieces
}

interface End {
  at: Point2
  heading: Point2
  spacing: number
}

function endsOf(points: Points, path: Path): { start: End; end: End } {
  const { edges, line } = path
  const headings = headingsOf(points, path)
  const last = line.length - 1
  return {
    start: { at: line[0], heading: headings[0].after, spacing: spacingOf(points, edges.slice(0, 6)) },
    end: { at: line[last], heading: headings[last].before, spacing: spacingOf(points, edges.slice(-6)) },
  }
}

/** Infinite where the two do not line up. */
function joinCost(end: End, start: End): number {
  const spacing = Math.min(end.spacing, start.spacing)
  const [east, north] = towards([0, 0], [end.heading[0] + start.heading[0], end.heading[1] + start.heading[1]])
  const [dx, dy] = [(start.at[0] - end.at[0]) / spacing, (start.at[1] - end.at[1]) / spacing]
  const ahead = dx * east + dy * north
  const strains = [
    angleBetween(end.heading, start.heading) / SHARPEST_JOIN,
    Math.abs(dx * north - dy * east) / WIDEST_SIDESTEP,
    ahead < 0 ? -2 * ahead : ahead / LONGEST_BREAK,
  ]
  return Math.max(...strains) > 1 ? Infinity : Math.hypot(...strains)
}

export function joinPaths(points: Points, paths: Path[]): CutEdge[][] {
  const ends = paths.map((path) => endsOf(points, path))
  const starts = new KDBush(paths.length)
  for (const { start } of ends) starts.add(...start.at)
  starts.finish()
  const joins = ends.flatMap(({ end }, from) =>
    starts
      .within(...end.at, (LONGEST_BREAK + WIDEST_SIDESTEP) * end.spacing)
      .map((to) => ({ from, to, cost: joinCost(end, ends[to].start) }))
      .filter(({ cost }) => cost < Infinity),
  )
  const next = new Map<number, number>()
  const continuing = new Set<number>()
  const runFrom = (first: number): number[] => {
    const run = [first]
    for (let piece = next.get(first); piece !== undefined; piece = next.get(piece)) run.push(piece)
    return run
  }
  for (const { from, to } of joins.toSorted((a, b) => a.cost - b.cost)) {
    if (next.has(from) || continuing.has(to) || runFrom(to).includes(from)) continue
    next.set(from, to)
    continuing.add(to)
  }
  return [...paths.keys()]
    .filter((first) => !continuing.has(first))
    .map((first) => runFrom(first).flatMap((piece) => paths[piece].edges))
}
