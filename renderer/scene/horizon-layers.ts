import type { Layer } from '@deck.gl/core'
import { useQueries } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { LayerEntry } from '../../src/views/layers/entries.ts'
import { coloursOf } from '../../src/drawing/legend/colouring.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import type { FeatureLayer } from '../../src/layers/layer.ts'
import { pathsOf } from '../../src/layers/shapes.ts'
import { commandQuery } from '../client/commands.ts'
import { valuesOf } from '../map/picking.ts'
import type { LoadedLayer } from '../map/shown-layers.ts'
import type { Space } from './space.ts'
import { triangleLayer } from './surface-layers.ts'

export interface ShownHorizon {
  entry: LayerEntry
  layer: FeatureLayer
}

function dataOf(results: { data?: LoadedLayer }[]): (LoadedLayer | undefined)[] {
  return results.map(({ data }) => data)
}

/** Those of the entries that have loaded. Memoise the entries. */
export function useHorizons(entries: LayerEntry[]): ShownHorizon[] {
  const layers = useQueries({ queries: entries.map(({ request }) => commandQuery('layer', request)), combine: dataOf })
  return useMemo(
    () => layers.flatMap((layer, index) => (layer?.kind === 'features' ? [{ entry: entries[index], layer }] : [])),
    [entries, layers],
  )
}

/** The classified triangles, coloured as on the map. */
export function horizonLayer({ entry: { title, request }, layer }: ShownHorizon, space: Space): Layer[] {
  const { shapes, style } = layer
  if (!shapes || !style) return []
  return triangleLayer(shapes.vertices, coloursOf(layer, style.colouring), space, {
    id: `horizon ${title}`,
    pickable: true,
    explain({ index: row }) {
      const [a, b, c] = pathsOf(shapes, row)[0]
      const at = a.map((value, axis) => (value + b[axis] + c[axis]) / 3) as Point3
      return {
        text: title,
        at,
        selection: { kind: 'feature', layer: request, title, row, values: valuesOf(layer, row), at: [at[0], at[1]] },
      }
    },
  })
}
