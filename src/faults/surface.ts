import { extent, mean, median, range } from 'd3-array'
import { counted } from '../common/text.ts'
import { UserError } from '../common/notes.ts'
import type { Points } from '../geometry/points.ts'
import { triangulate, sizeOfTriangle, type Triangulation } from '../geometry/triangulation.ts'
import { pickAt, takePicks, type Pick, type Picks } from './picks.ts'

/** With fewer, a plane with a step fits anything. */
export const FEWEST_PICKS = 10
// Of the horizon's relief. Picks at one spot that differ by less are the same pick.
const AGREEMENT = 1e-3
/** In usual spacings. */
const WIDEST = 6

/** One horizon, triangulated. */
export interface Surface {
  picks: Picks
  mesh: Triangulation
  /** Picks that share a spot and disagree on its level. Their mean would be a step that is not there, so none is used. */
  conflicting: Pick[]
}

/** Sorted by position, so that no result depends on the order of rows. */
export function mergeCoincident(given: Picks): Omit<Surface, 'mesh'> {
  const { x, y } = given
  const z = given.z.slice()
  const order = [...x.keys()].sort((a, b) => x[a] - x[b] || y[a] - y[b] || z[a] - z[b])
  const [lowest = 0, highest = 0] = extent(z)
  const kept: number[] = []
  const conflicting: Pick[] = []
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const first = order[start]
    while (end < order.length && x[order[end]] === x[first] && y[order[end]] === y[first]) end++
    const spread = z[order[end - 1]] - z[first]
    if (spread > AGREEMENT * (highest - lowest)) {
      for (let at = start; at < end; at++) conflicting.push(pickAt(given, order[at]))
      continue
    }
    if (spread > 0) z[first] = mean(order.slice(start, end), (pick) => z[pick]) ?? z[first]
    kept.push(first)
  }
  return { picks: takePicks({ ...given, z }, kept), conflicting }
}

/** Throws the reason, as the end of a sentence about the horizon, where the picks make no surface. */
export function buildSurface(given: Picks, needsTriangles: boolean): Surface {
  const { picks, conflicting } = mergeCoincident(given)
  const count = picks.x.length
  if (count < FEWEST_PICKS) {
    const coincident = count < given.x.length ? ' once coincident ones are merged or set aside' : ''
    throw new UserError(
      'too-few-picks',
      `too few picks: it has ${counted(count, 'pick')}${coincident}, and needs ${FEWEST_PICKS}`,
    )
  }
  const mesh = triangulate(picks.x, picks.y)
  if (mesh.count === 0 && needsTriangles)
    throw new UserError('collinear', 'its picks are collinear: they lie on one line, and form no triangle')
  return { picks, mesh, conflicting }
}

type Meshed = { picks: Points; mesh: Triangulation }

/** The median size of a triangle, from about a thousand of them. */
export function usualSpacing({ picks, mesh }: Meshed): number {
  return median(range(0, mesh.count, Math.ceil(mesh.count / 1000)), (at) => sizeOfTriangle(picks, mesh, at)) ?? 0
}

/** Whether a triangle spans undrilled ground, of which the picks at its corners tell nothing. */
export function tooWideIn(surface: Meshed): (triangle: number) => boolean {
  const widest = WIDEST * usualSpacing(surface)
  return (triangle) => sizeOfTriangle(surface.picks, surface.mesh, triangle) > widest
}
