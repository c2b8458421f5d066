import { verticalScale } from '../../common/units.ts'
import { CLUSTER_COLOURS, type Attitude, type Clustering } from '../../drawing/faults/stereonet.ts'
import { toScale } from '../../faults/picks.ts'
import { COLLINEARITY_LIMIT } from '../../faults/published/features.ts'
import { clusterOrientations, NO_CLUSTER, type Clusters } from '../../faults/structure/clusters.ts'
import { dipOf, dipVectors, orientations } from '../../geometry/orientation.ts'
import { azimuthOf, vectorAt, type Point3 } from '../../geometry/points.ts'
import type { FeatureLayer } from '../../layers/layer.ts'
import { indices } from '../../learn/folds.ts'
import type { Project } from '../../project/project.ts'
import { readSite } from '../../project/site.ts'
import type { LayerOptions as Options } from '../layers/options.ts'
import { readResults, type Result } from './results.ts'
import { TRIANGLE_COLOURS, triangleRows, triangleStyle } from './triangles.ts'
import { dipText } from './wording.ts'

export interface CountedClustering extends Clustering {
  centres: (Attitude & { triangles: number })[]
}

function cluster(
  { picks, mesh }: Result,
  scale: number,
  { clusters = 3, vectors = 'dip' }: Options,
): Clusters & { attitudes: Attitude[]; normals: Float64Array } {
  const { normals, collinearity } = orientations(toScale(picks, scale), mesh)
  // A triangle whose corners are nearly in line has no sound dip, and a level one has no dip vector.
  const usable = indices(mesh.count).filter(
    (at) =>
      collinearity[at] < COLLINEARITY_LIMIT &&
      (vectors === 'normal' || normals[3 * at] !== 0 || normals[3 * at + 1] !== 0),
  )
  const found = clusterOrientations(vectors === 'dip' ? dipVectors(normals, 0) : normals, usable, clusters)
  const attitudeOf = ([east, north, up]: Point3, index: number): Attitude => ({
    dip: vectors === 'dip' ? 90 - dipOf([east, north, -up]) : dipOf([east, north, up]),
    direction: azimuthOf(east, north),
    cluster: index,
  })
  return { ...found, normals, attitudes: found.centres.map(attitudeOf) }
}

export function clusteringOf(result: Result, scale: number, options: Options): CountedClustering {
  const { attitudes, sizes, labels, sample, normals } = cluster(result, scale, options)
  return {
    vectors: options.vectors ?? 'dip',
    centres: attitudes.map((centre, at) => ({ ...centre, triangles: sizes[at] })),
    sample: Array.from(sample, (at) => ({
      dip: dipOf(vectorAt(normals, at)),
      direction: azimuthOf(normals[3 * at], normals[3 * at + 1]),
      cluster: labels[at],
    })),
  }
}

export function clustersLayer(project: Project, options: Options): FeatureLayer {
  const scale = verticalScale(readSite(project))
  const found = new Map(readResults(project, options).map((result) => [result, cluster(result, scale, options)]))
  const layer = triangleRows(project, [...found.keys()], { cluster: 'integer' }, (result) => ({
    cluster: Float32Array.from(found.get(result)?.labels ?? [], (label) => (label === NO_CLUSTER ? NaN : label + 1)),
  }))
  const [first] = found.values()
  const labels =
    found.size === 1
      ? first.attitudes.map(({ dip, direction }, at) => `${at + 1}: ${dipText(dip, direction)}`)
      : CLUSTER_COLOURS.slice(0, options.clusters ?? 3).map((_, at) => `Cluster ${at + 1}`)
  const classes = labels.map((label, at) => ({ value: at + 1, label, colour: CLUSTER_COLOURS[at] }))
  const rest = { value: null, label: 'Too thin, or level', colour: TRIANGLE_COLOURS.unclassified }
  return {
    ...layer,
    style: { ...triangleStyle({ kind: 'classes', column: 'cluster', classes: [...classes, rest] }), opacity: 0.85 },
  }
}
