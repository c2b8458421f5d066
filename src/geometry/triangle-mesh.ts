export interface TriangleMesh {
  /** x, y and z of each point. */
  points: Float64Array
  /** Three points each, anticlockwise from above or from outside. */
  triangles: Uint32Array
}

/** Keeps only the points that the triangles use. */
export function compactMesh(points: ArrayLike<number>, triangles: ArrayLike<number>): TriangleMesh {
  const numbers = new Int32Array(points.length / 3).fill(-1)
  const kept: number[] = []
  const renumbered = Uint32Array.from(triangles, (point) => {
    if (numbers[point] < 0)
      numbers[point] = kept.push(points[3 * point], points[3 * point + 1], points[3 * point + 2]) / 3 - 1
    return numbers[point]
  })
  return { points: Float64Array.from(kept), triangles: renumbered }
}

/** Of a closed mesh. */
export function meshVolume({ points, triangles }: TriangleMesh): number {
  let volume = 0
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]]
    const area =
      (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
      (points[c] - points[a]) * (points[b + 1] - points[a + 1])
    volume += (area * (points[a + 2] + points[b + 2] + points[c + 2] - 3 * points[2])) / 6
  }
  return volume
}
