// Everything that the product shows or exports is one of these, in the project's coordinates.
import type { Grid2 } from '../geometry/grid.ts'
import { gridExtent, extentAround, extentOfFlat, type Extent } from '../geometry/extent.ts'
import type { LogLayer, SolidLayer } from './ground.ts'
import type { Style } from './style.ts'
import type { Voxels } from './voxels.ts'

/** A blank is null in text and NaN in numbers. */
export type Column =
  | { name: string; type: 'text'; values: (string | null)[] }
  | { name: string; type: 'real' | 'integer'; values: Float64Array }

export interface Shapes {
  type: 'point' | 'line' | 'polygon'
  /** x, y and z of every vertex; z is NaN where there is none. A ring does not repeat its first vertex. */
  vertices: Float64Array
  /** The first vertex of each line or ring, then the number of vertices. Points need none. */
  pathStarts?: Uint32Array
  /** Only where polygons have holes: the first ring of each polygon, its outer one, then the number of rings. */
  ringStarts?: Uint32Array
}

/** What a reader must be told beside a layer. */
export interface Caption {
  /** In full, where the options that it was built with change what it shows. */
  title?: string
  /** Such as the contour interval, or a surface's error at holes left out. */
  facts?: [name: string, value: string][]
  cautions?: string[]
}

/** A table, with one shape a row or with none. */
export interface FeatureLayer {
  kind: 'features'
  count: number
  columns: Column[]
  shapes?: Shapes
  /** True where the columns already spell out the shape, so that a CSV needs no WKT. */
  columnsHoldShape?: boolean
  style?: Style
  caption?: Caption
}

/** NaN is no data. Whole-number values stand for classes where the colouring lists classes. */
export interface RasterLayer {
  kind: 'raster'
  grid: Grid2
  values: Float32Array
  style: Style
  caption?: Caption
}

export interface VoxelLayer extends Voxels {
  kind: 'voxels'
}

/** A north-up PNG, transparent where it has no data. Its first row is the grid's last. */
export interface Picture {
  grid: Grid2
  png: Uint8Array
}

/** A backdrop map. Later pictures are finer, and are drawn over earlier ones. */
export interface ImageLayer {
  kind: 'image'
  pictures: Picture[]
}

/** Those that lie on a map. */
export type PlanLayer = FeatureLayer | RasterLayer | ImageLayer

export type Layer = PlanLayer | VoxelLayer | SolidLayer | LogLayer

export function isPlanKind(kind: Layer['kind']): kind is PlanLayer['kind'] {
  return kind === 'features' || kind === 'raster' || kind === 'image'
}

export function layerExtent(layer: PlanLayer): Extent | undefined {
  if (layer.kind === 'raster') return gridExtent(layer.grid)
  if (layer.kind === 'image') return extentAround(layer.pictures.map(({ grid }) => gridExtent(grid)))
  return extentOfFlat(layer.shapes?.vertices ?? [], 3)
}
