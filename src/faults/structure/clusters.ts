// The unsupervised method that the paper compares itself with: k-means on the triangles' orientations.
import { least, minIndex, range, sum } from 'd3-array'
import { kmeans } from 'ml-kmeans'
import { Random } from '../../common/random.ts'
import { vectorAt, type Point3 } from '../../geometry/points.ts'

/** The centres are fitted to a sample of so many triangles, and every triangle then joins the nearest. */
const MOST_FITTED = 3000
const STARTS = 5
export const NO_CLUSTER = -1

export interface Clusters {
  /** The most populous first. */
  centres: Point3[]
  sizes: number[]
  /** For each triangle of the horizon, an index into `centres`, or `NO_CLUSTER`. */
  labels: Int8Array
  /** The triangles that the centres were fitted to. */
  sample: Uint32Array
}

function squaredDistance(a: number[], b: number[]): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2
}

function fitCentres(sample: Point3[], wanted: number): Point3[] {
  // On a plane all vectors are one, to within arithmetic, and there is nothing to divide.
  const distinct = new Map(sample.map((vector) => [vector.map((part) => Math.round(part * 1e7)).join(), vector]))
  if (distinct.size <= wanted) return [...distinct.values()]
  // Gentle dips differ by less than the default tolerance.
  const fits = range(STARTS).map((start) => kmeans(sample, wanted, { seed: start + 1, tolerance: 1e-14 }))
  const best = least(fits, ({ clusters, centroids }) =>
    sum(sample, (vector, at) => squaredDistance(vector, centroids[clusters[at]])),
  )
  return best?.centroids as Point3[]
}

/** `vectors` holds three numbers for each triangle of the horizon, of which `triangles` are clustered. */
export function clusterOrientations(vectors: Float64Array, triangles: Uint32Array, wanted: number): Clusters {
  const sample = new Random(1).shuffle(triangles.slice()).slice(0, MOST_FITTED)
  const centres = fitCentres(
    Array.from(sample, (triangle) => vectorAt(vectors, triangle)),
    wanted,
  )
  const labels = new Int8Array(vectors.length / 3).fill(NO_CLUSTER)
  const sizes = centres.map(() => 0)
  for (const triangle of triangles) {
    const vector = vectorAt(vectors, triangle)
    labels[triangle] = minIndex(centres, (centre) => squaredDistance(centre, vector))
    sizes[labels[triangle]]++
  }
  const order = range(centres.length)
    .filter((at) => sizes[at] > 0)
    .sort((a, b) => sizes[b] - sizes[a])
  return {
    centres: order.map((at) => centres[at]),
    sizes: order.map((at) => sizes[at]),
    labels: labels.map((label) => order.indexOf(label)),
    sample,
  }
}
