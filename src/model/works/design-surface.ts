import Flatbush from 'flatbush'
import { UserError } from '../../common/notes.ts'
import { pointText } from '../../common/text.ts'
import { twiceArea, vectorAt, type Point3 } from '../../geometry/points.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'

/** Levels nearer than this are one, met on the edge between two triangles. */
const SAME_LEVEL = 1e-3
/** A smaller share of the area is a crack between triangles, not a gap. */
const LEAST_GAP = 1e-3

function cornersOf({ points, triangles }: TriangleMesh, triangle: number): [Point3, Point3, Point3] {
  const corner = (at: number): Point3 => vectorAt(points, triangles[3 * triangle + at])
  return [corner(0), corner(1), corner(2)]
}

/** The levels at which a vertical line meets a mesh, from the lowest up. */
export function meshLevels(mesh: TriangleMesh): (x: number, y: number) => number[] {
  const faces = Array.from({ length: mesh.triangles.length / 3 }, (_, triangle) => cornersOf(mesh, triangle))
  const index = new Flatbush(faces.length)
  for (const [[ax, ay], [bx, by], [cx, cy]] of faces)
    index.add(Math.min(ax, bx, cx), Math.min(ay, by, cy), Math.max(ax, bx, cx), Math.max(ay, by, cy))
  index.finish()
  return (x, y) => {
    const levels = index.search(x, y, x, y).flatMap((face) => {
      const [a, b, c] = faces[face]
      const weights = [twiceArea([x, y], b, c), twiceArea([x, y], c, a), twiceArea([x, y], a, b)].map(
        (part) => part / twiceArea(a, b, c),
      )
      return weights.every((weight) => weight > -1e-9 && weight < 2)
        ? weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]
        : []
    })
    return levels.sort((a, b) => a - b).filter((level, at) => at === 0 || level - levels[at - 1] > SAME_LEVEL)
  }
}

/** The edges that only one triangle has, each running with the mesh on its left. */
export function rimOf(mesh: TriangleMesh): [from: number, to: number][] {
  const rim = new Map<number, [number, number]>()
  for (let triangle = 0; triangle < mesh.triangles.length / 3; triangle++) {
    const corners = [...mesh.triangles.subarray(3 * triangle, 3 * triangle + 3)]
    if (twiceArea(...cornersOf(mesh, triangle)) < 0) corners.reverse()
    corners.forEach((from, at) => {
      const to = corners[(at + 1) % 3]
      const key = Math.min(from, to) * 2 ** 26 + Math.max(from, to)
      if (!rim.delete(key)) rim.set(key, [from, to])
    })
  }
  return [...rim.values()]
}

/** Whether a mesh is closed. One that is not must be a whole surface, with one level at each place. */
export function isClosedMesh(mesh: TriangleMesh): boolean {
  const rim = rimOf(mesh)
  if (rim.length === 0) return true
  const place = (point: number): number[] => [...mesh.points.subarray(3 * point, 3 * point + 2)]
  const refuse = (cause: string, at: number[]): never => {
    throw new UserError(
      'open-mesh',
      `The design mesh is open: ${cause} ${pointText(at)}. Close it, or give the surface of the excavation alone.`,
      { values: { at } },
    )
  }
  const levelsAt = meshLevels(mesh)
  const count = mesh.triangles.length / 3
  let area = 0
  for (let triangle = 0; triangle < count; triangle++) {
    const [a, b, c] = cornersOf(mesh, triangle)
    area += Math.abs(twiceArea(a, b, c))
    const isTried = triangle % Math.ceil(count / 5000) === 0 && Math.abs(twiceArea(a, b, c)) > 1e-6
    if (isTried && levelsAt((a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3).length > 1)
      refuse('it has a roof and a floor, and a free edge at', place(rim[0][0]))
  }
  const onward = Map.groupBy(rim, ([from]) => from)
  for (const [start] of rim) {
    let enclosed = 0
    for (let edge = onward.get(start)?.pop(); edge; edge = onward.get(edge[1])?.pop())
      enclosed += twiceArea(place(start), place(edge[0]), place(edge[1]))
    if (enclosed < -LEAST_GAP * area) refuse('it has a gap at', place(start))
  }
  return false
}
