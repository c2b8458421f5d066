// An end is fixed from one side only, and near the hull the long thin triangles say little of where it lies.
import { RADIANS, towards, type Point2, type Points } from '../../geometry/points.ts'
import { crossingsOf } from '../../geometry/polyline.ts'
import { OUTSIDE, nextSide, type Triangulation } from '../../geometry/triangulation.ts'
import type { CutEdge } from './chains.ts'
import { angleBetween } from './joining.ts'
import { placeOf, spacingOf, type Path } from './path.ts'

const END_EDGES = 5
const SHARPEST_HOOK = 35 * RADIANS
/** In pick spacings. */
const LONGEST_RUN_OUT = 2.5

/** The same path from its other end, as if the other side had dropped. */
function reversed({ edges, line }: Path): Path {
  const mirror = (edge: CutEdge): CutEdge => ({
    ...edge,
    up: edge.down,
    down: edge.up,
    share: 1 - edge.share,
    behind: edge.ahead,
    ahead: edge.behind,
  })
  return { edges: edges.map(mirror).toReversed(), line: line.toReversed() }
}

function trimHook({ edges, line }: Path): Path {
  const first = line.length - END_EDGES
  if (first < END_EDGES) return { edges, line }
  const heading = towards(line[first - END_EDGES], line[first])
  const hook = line.findIndex(
    (to, at) => at > first && angleBetween(towards(line[at - 1], to), heading) > SHARPEST_HOOK,
  )
  return hook < 0 ? { edges, line } : { edges: edges.slice(0, hook), line: line.slice(0, hook) }
}

function runOut(points: Points, { corners, neighbours }: Triangulation, probability: Float32Array, path: Path): Path {
  const [edges, line] = [[...path.edges], [...path.line]]
  const end = line[line.length - 1]
  const [east, north] = towards(line[Math.max(0, line.length - 2 * END_EDGES)], end)
  const ahead = (distance: number): Point2 => [end[0] + distance * east, end[1] + distance * north]
  const ray = [end, ahead(LONGEST_RUN_OUT * spacingOf(points, edges))]
  for (
    let edge = edges[edges.length - 1];
    edge.ahead !== OUTSIDE && Number.isNaN(probability[edge.ahead]);
    edge = edges[edges.length - 1]
  ) {
    const first = 3 * edge.ahead
    const entry = first + corners.subarray(first, first + 3).indexOf(edge.down)
    const exits = [nextSide(entry), nextSide(nextSide(entry))].flatMap((side) => {
      const [up, down] = [corners[side], corners[nextSide(side)]]
      return crossingsOf(ray, [placeOf(points, up), placeOf(points, down)])
        .filter(({ rightward }) => !rightward)
        .map(({ along }) => ({ along, next: { ...edge, up, down, behind: edge.ahead, ahead: neighbours[side] } }))
    })
    if (exits.length === 0) break
    edges.push(exits[0].next)
    line.push(ahead(exits[0].along))
  }
  return { edges, line }
}

/** Cuts each end back to where it ran straight, then carries it straight on through the unjudged slivers on the hull. */
export function finishEnds(points: Points, mesh: Triangulation, probability: Float32Array, path: Path): Path {
  const finish = (unfinished: Path): Path => reversed(runOut(points, mesh, probability, trimHook(unfinished)))
  return finish(finish(path))
}
