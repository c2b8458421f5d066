import type { TriangleMesh } from '../../src/geometry/triangle-mesh.ts'

/** Counts the edges that are not run exactly once each way, with points told apart by position, as a file's reader does. */
export function faultyEdges({ points, triangles }: TriangleMesh) {
  const places = new Map<string, number>()
  const place = (point: number) => {
    const key = [0, 1, 2].map((axis) => Math.round(1e4 * points[3 * point + axis])).join()
    return places.get(key) ?? places.set(key, places.size).get(key)!
  }
  const corners = Array.from(triangles, place)
  const runs = new Map<number, number>()
  const edges = corners.map((from, at) => [from, corners[at % 3 === 2 ? at - 2 : at + 1]])
  for (const [from, to] of edges) runs.set(from * 2 ** 24 + to, (runs.get(from * 2 ** 24 + to) ?? 0) + 1)
  return edges.filter(([from, to]) => runs.get(from * 2 ** 24 + to) !== 1 || runs.get(to * 2 ** 24 + from) !== 1).length
}
