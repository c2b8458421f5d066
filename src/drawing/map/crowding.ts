import { layerExtent, type FeatureLayer } from '../../layers/layer.ts'
import { firstPath, firstVertex } from '../../layers/shapes.ts'

const CROWD_CELLS = 32

/** The usual distance between neighbouring features, judged by how many share a cell of a coarse grid. */
export function spacingOf(layer: FeatureLayer): number {
  const { shapes, count } = layer
  if (!shapes || count < 200) return Infinity
  const [west, south, east, north] = layerExtent(layer) ?? [0, 0, 0, 0]
  const cell = Math.max(east - west, north - south) / CROWD_CELLS || 1
  const counts = new Uint32Array((CROWD_CELLS + 1) ** 2)
  let pairs = 0
  for (let feature = 0; feature < count; feature++) {
    const at = 3 * firstVertex(shapes, firstPath(shapes, feature))
    const [column, row] = [(shapes.vertices[at] - west) / cell, (shapes.vertices[at + 1] - south) / cell].map(
      Math.floor,
    )
    pairs += counts[row * (CROWD_CELLS + 1) + column]++ || 0
  }
  return cell * Math.sqrt(count / (2 * pairs))
}

/** Crowded points shrink, so that what lies beneath them still shows. All three are in pixels. */
export function dotDiameter(size: number, gap: number): number {
  return Math.min(size, Math.max(Math.min(3, 0.6 * gap), 0.35 * gap, 1.5))
}
