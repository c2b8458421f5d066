import { cellAt } from '../../src/geometry/grid.ts'
import type { Point2, Point3 } from '../../src/geometry/points.ts'
import type { FeatureLayer, RasterLayer, Shapes } from '../../src/layers/layer.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { featureKindOf } from '../state/features.ts'
import type { Selection } from '../state/selection.ts'
import { featureAt } from './hit.ts'
import type { ShownLayer } from './shown-layers.ts'

const PICK_PIXELS = 6
const HOLE_LAYERS: string[] = ['holes', 'collars']

export function valuesOf({ columns }: FeatureLayer, row: number): Record<string, string | number | null> {
  return Object.fromEntries(columns.map(({ name, values }) => [name, Number.isNaN(values[row]) ? null : values[row]]))
}

/** NaN where there is none. */
export function valueAt({ grid, values }: RasterLayer, [x, y]: number[]): number {
  const [column, row] = [cellAt(grid, 0, x), cellAt(grid, 1, y)]
  return column >= 0 && column < grid.size[0] ? (values[row * grid.size[0] + column] ?? NaN) : NaN
}

function pickedIn(
  { row: { request, chosen }, layer }: ShownLayer,
  type: Shapes['type'],
  at: Point2,
  reach: number,
): Selection | undefined {
  if (layer.kind !== 'features' || layer.shapes?.type !== type) return undefined
  const row = featureAt(layer.shapes, layer.count, at, reach)
  if (row === undefined) return undefined
  const values = valuesOf(layer, row)
  if (HOLE_LAYERS.includes(request.layer)) return { kind: 'hole', holeId: String(values.hole_id) }
  return { kind: 'feature', layer: request, title: chosen.title, row, values, at }
}

/** What a click selects. Points and lines are hard to hit, so a near one beats a polygon; on a raster, it is the spot. */
export function selectionAt(shown: ShownLayer[], at: Point2, resolution: number): Selection | null {
  for (const type of ['point', 'line', 'polygon'] as const) {
    // A marker on a hole, such as a suspect pick's, could not be picked otherwise.
    for (const layer of shown.toSorted(
      (a, b) => Number(b.row.request.layer === 'suspects') - Number(a.row.request.layer === 'suspects'),
    )) {
      const picked = pickedIn(layer, type, at, PICK_PIXELS * resolution)
      if (picked) return picked
    }
  }
  const onRaster = shown.some(({ layer }) => layer.kind === 'raster' && !Number.isNaN(valueAt(layer, at)))
  return onRaster ? { kind: 'point', at } : null
}

/** A feature may have moved in its layer since it was picked, so it is found again by its values. */
export function rowHolding(layer: FeatureLayer, wanted: Record<string, unknown>, likely: number): number {
  const columns = layer.columns.filter(({ name }) => Object.hasOwn(wanted, name))
  const holds = (row: number): boolean =>
    columns.every(({ name, values }) => Object.is(values[row] ?? NaN, wanted[name] ?? NaN))
  if (likely < layer.count && holds(likely)) return likely
  for (let row = 0; row < layer.count && columns.length > 0; row++) if (holds(row)) return row
  return -1
}

function identityOf({ layer, values }: Extract<Selection, { kind: 'feature' }>): Record<string, unknown> {
  const key = featureKindOf(layer)?.key
  return key ? Object.fromEntries(key.map((name) => [name, values[name]])) : values
}

export interface Outline {
  type: Shapes['type']
  paths: (Point2 | Point3)[][]
}

export function outlineOf(selection: Selection | null, shown: ShownLayer[]): Outline | undefined {
  if (selection?.kind === 'point') return { type: 'point', paths: [[selection.at]] }
  if (selection?.kind !== 'hole' && selection?.kind !== 'feature') return undefined
  const names = selection.kind === 'hole' ? HOLE_LAYERS : [selection.layer.layer]
  for (const { row, layer } of shown) {
    if (!names.includes(row.request.layer) || layer.kind !== 'features' || !layer.shapes) continue
    const found =
      selection.kind === 'hole'
        ? rowHolding(layer, { hole_id: selection.holeId }, 0)
        : rowHolding(layer, identityOf(selection), selection.row)
    if (found >= 0) return { type: layer.shapes.type, paths: pathsOf(layer.shapes, found) }
  }
  return undefined
}
