import { useQueries } from '@tanstack/react-query'
import { hcl } from 'd3-color'
import { useState } from 'react'
import type { ResultOf } from '../../src/commands/table.ts'
import type { Colour, Style } from '../../src/layers/style.ts'
import { commandQuery } from '../client/commands.ts'
import type { Theme } from '../state/theme.ts'
import type { LayerRow } from './layer-rows.ts'
import { titleOf } from '../ui/index.ts'

export type LoadedLayer = ResultOf<'layer'>

export interface ShownLayer {
  row: LayerRow
  layer: LoadedLayer
}

interface Loaded {
  /** From the top of the map down. */
  shown: ShownLayer[]
  errors: Map<string, string>
  isLoading: boolean
}

const PLAIN: Style = { colouring: { kind: 'single', colour: '#6b7680' } }

/** A layer's contours and logged values go over it, with its options. */
export function withOverlays(rows: LayerRow[] = []): LayerRow[] {
  return rows.flatMap((row) => [
    ...(row.overlays ? (row.chosen.overlays ?? []) : []).toReversed().map((layer) => ({
      ...row,
      key: `${row.key} ${layer}`,
      opacity: undefined,
      chosen: { ...row.chosen, title: titleOf(layer) },
      request: { ...row.request, layer },
    })),
    row,
  ])
}

/** The data of the visible layers. While a layer's options change, it keeps what it last had. */
export function useShownLayers(rows: LayerRow[] = []): Loaded {
  const visible = rows.filter((row) => row.visible)
  const results = useQueries({
    queries: visible.map(({ request }) => commandQuery(request.layer === 'slice' ? 'cell-layer' : 'layer', request)),
  })
  const [kept, keep] = useState(new Map<string, LoadedLayer | undefined>())
  const layers = results.map(({ data, error }, at) => (error ? undefined : (data ?? kept.get(visible[at].key))))
  if (kept.size !== visible.length || visible.some(({ key }, at) => kept.get(key) !== layers[at])) {
    keep(new Map(visible.map(({ key }, at) => [key, layers[at]])))
  }
  return {
    shown: layers.flatMap((layer, at) => (layer ? [{ row: visible[at], layer }] : [])),
    errors: new Map(results.flatMap(({ error }, at) => (error ? [[visible[at].key, error.message]] : []))),
    isLoading: results.some(({ isFetching }) => isFetching),
  }
}

/** Styles are made for white paper. On a dark map, greys and pale fills trade light for dark; strong colours stay. */
function turned(colour: Colour, isFill: boolean): Colour {
  const { h, c, l } = hcl(colour)
  return c > 14 && !(isFill && l > 70) ? colour : hcl(h, c, 108 - 0.95 * l).formatHex()
}

export function styleOf(layer: LoadedLayer, theme: Theme): Style {
  const style = (layer.kind !== 'image' && layer.style) || PLAIN
  if (theme === 'light' || layer.kind !== 'features') return style
  const onDark = (colour: Colour): Colour => turned(colour, layer.shapes?.type === 'polygon')
  let { colouring } = style
  if (colouring.kind === 'single') colouring = { ...colouring, colour: onDark(colouring.colour) }
  if (colouring.kind === 'classes') {
    colouring = { ...colouring, classes: colouring.classes.map((each) => ({ ...each, colour: onDark(each.colour) })) }
  }
  return { ...style, colouring, outline: style.outline && onDark(style.outline) }
}

export function opacityOf(layer: LoadedLayer, row?: LayerRow): number {
  return row?.opacity ?? (layer.kind === 'image' ? 1 : (layer.style?.opacity ?? 1))
}
