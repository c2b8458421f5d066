import { walkGrid } from '../../geometry/grid-walk.ts'
import type { Point2 } from '../../geometry/points.ts'
import { traceRegions } from '../../geometry/regions.ts'
import { NO_DATA, type Voxels } from '../../layers/voxels.ts'
import {
  bandOf,
  cellColumn,
  entropyMeasure,
  propertyMeasure,
  type CellColumn,
  type Measure,
  type PropertyValues,
} from '../cell-column.ts'
import { SECTION_BANDS, type ValueBand, type ModelCut } from './section.ts'

/** The cells that a line passes through, as outlines: exactly the model, with no smoothing. */
export function cutModel(
  voxels: Voxels,
  line: Point2[],
  withExtrapolated: boolean,
  property?: PropertyValues,
): ModelCut {
  const { origin, cell, size } = voxels.grid
  const levels = size[2]
  const edges: number[] = [0]
  const columns: (CellColumn | null)[] = []
  for (const { column, row, from, to } of walkGrid(voxels.grid, line)) {
    if (from - edges[columns.length] > 1e-3 * cell[0]) {
      columns.push(null)
      edges.push(from)
    }
    columns.push(cellColumn(voxels, column, row))
    edges.push(to)
  }

  function outline(labelOf: (cells: CellColumn, level: number) => number): [label: number, rings: Point2[][]][] {
    const labels = new Uint16Array(columns.length * levels)
    columns.forEach((cells, index) => {
      for (let level = 0; cells && level < levels; level++) {
        const at = cells.first + level
        const shown = cells.tile.classes[at] !== NO_DATA && (withExtrapolated || !cells.tile.extrapolated[at])
        if (shown) labels[index * levels + level] = labelOf(cells, level)
      }
    })
    const placed = (ring: Point2[]): Point2[] => ring.map(([x, y]) => [edges[x], origin[2] + y * cell[2]])
    return [...traceRegions(labels, levels)]
      .sort(([a], [b]) => a - b)
      .map(([label, rings]) => [label, rings.map(placed)])
  }

  const bands = (measure: Measure): ValueBand[] =>
    outline((cells, level) => bandOf(measure(cells, level), SECTION_BANDS)).map(([band, rings]) => ({
      share: (band - 0.5) / SECTION_BANDS,
      rings,
    }))
  return {
    rocks: outline(({ tile, first }, level) => tile.classes[first + level]).map(([label, rings]) => ({
      rock: voxels.classes[label - 1],
      rings,
    })),
    entropy: bands(entropyMeasure(voxels)),
    property: property && {
      name: property.name,
      range: property.range,
      bands: bands(propertyMeasure(voxels, property)),
    },
    extrapolated: outline(({ tile, first }, level) => Math.sign(tile.extrapolated[first + level])).flatMap(
      ([, rings]) => rings,
    ),
  }
}
