import { dipVectors, type Orientations } from '../../geometry/orientation.ts'
import { RADIANS } from '../../geometry/points.ts'
import { OUTSIDE, type Triangulation } from '../../geometry/triangulation.ts'
import { indices } from '../../learn/folds.ts'

/**
 * The normal and the dip vector; then, for normals and for dip vectors, the angular, Euclidean and cosine distances
 * to the three neighbours, each triple with its largest first.
 */
export const FEATURE_COUNT = 24

export const COLLINEARITY_LIMIT = 0.9

/** The triangles that the paper keeps: three neighbours, and not too near a straight line. */
export function keptTriangles({ count, neighbours }: Triangulation, collinearity: Float64Array): Uint32Array {
  return indices(count).filter(
    (triangle) =>
      collinearity[triangle] < COLLINEARITY_LIMIT &&
      neighbours[3 * triangle] !== OUTSIDE &&
      neighbours[3 * triangle + 1] !== OUTSIDE &&
      neighbours[3 * triangle + 2] !== OUTSIDE,
  )
}

type Features = Float32Array | Float64Array

function sortTriple(out: Features, at: number): void {
  const a = out[at],
    b = out[at + 1],
    c = out[at + 2]
  out[at] = Math.max(a, b, c)
  out[at + 1] = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c))
  out[at + 2] = Math.min(a, b, c)
}

function writeDistances(
  vectors: Float64Array,
  neighbours: Int32Array,
  triangle: number,
  out: Features,
  at: number,
): void {
  for (let side = 0; side < 3; side++) {
    const other = neighbours[3 * triangle + side]
    let squared = 0
    for (let axis = 0; axis < 3; axis++) squared += (vectors[3 * triangle + axis] - vectors[3 * other + axis]) ** 2
    // For unit vectors all three distances follow from the chord, which stays exact where they are nearly parallel.
    const chord = Math.min(2, Math.sqrt(squared))
    const angle = (2 * Math.asin(chord / 2)) / RADIANS
    out[at + side] = Math.min(angle, 180 - angle)
    out[at + 3 + side] = chord
    out[at + 6 + side] = squared / 2
  }
  for (let triple = 0; triple < 9; triple += 3) sortTriple(out, at + triple)
}

/**
 * Fills one row of `out` for each of `triangles`, which need three neighbours. A horizontal triangle is taken to dip
 * towards `regionalDirection`, as most of its neighbours do, so that it does not stand out for that alone.
 */
export function featureWriter(
  { neighbours }: Triangulation,
  { normals }: Orientations,
  regionalDirection: number,
): (triangles: ArrayLike<number>, out: Features) => void {
  const dips = dipVectors(normals, regionalDirection)
  return (triangles, out) => {
    for (let row = 0; row < triangles.length; row++) {
      const triangle = triangles[row]
      const at = row * FEATURE_COUNT
      for (let axis = 0; axis < 3; axis++) {
        out[at + axis] = normals[3 * triangle + axis]
        out[at + 3 + axis] = dips[3 * triangle + axis]
      }
      writeDistances(normals, neighbours, triangle, out, at + 6)
      writeDistances(dips, neighbours, triangle, out, at + 15)
    }
  }
}
