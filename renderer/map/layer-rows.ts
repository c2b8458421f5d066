// Which layers the map has, in what order, and how the user has set each.
import { useMemo } from 'react'
import { horizonsOf, mapEntries, onHorizon, type LayerEntry } from '../../src/views/layers/entries.ts'
import type { LayerRequest } from '../../src/views/layers/options.ts'
import type { ResultOf } from '../../src/commands/table.ts'
import { commandQuery, queries, useCommand } from '../client/commands.ts'
import { revealMap } from '../state/map.ts'
import { select } from '../state/selection.ts'
import { getViewState, setViewState, showSideTab, useViewState } from '../state/view-state.ts'
import { titleOf } from '../ui/index.ts'

interface LayerChoices {
  /** In the list of layers, shown or not. */
  listed?: boolean
  visible?: boolean
  opacity?: number
  labels?: boolean
  overlays?: boolean
  /** The title of the chosen variant. */
  variant?: string
  options?: Partial<LayerRequest>
}

/** One line of the list: a layer with its variants folded in, such as the thickness of any one stratum. */
export interface LayerRow extends Pick<LayerEntry, 'group' | 'kind'>, Pick<LayerChoices, 'opacity'> {
  key: string
  title: string
  listed: boolean
  visible: boolean
  labels: boolean
  overlays: boolean
  variants: LayerEntry[]
  chosen: LayerEntry
  request: LayerRequest
}

const NO_CHOICES: Record<string, LayerChoices> = {}
const NO_ORDER: string[] = []

export function changeLayer(key: string, changes: LayerChoices): void {
  const all = getViewState('map:layers', NO_CHOICES)
  const options = { ...all[key]?.options, ...changes.options }
  setViewState('map:layers', { ...all, [key]: { ...all[key], ...changes, options } })
}

/** Whether it covers the site with colour, so that two of them cannot be read at once. */
function isFill({ kind, group, request }: LayerEntry): boolean {
  return kind === 'raster' ? group !== 'Backdrop' : ['triangles', 'clusters'].includes(request.layer)
}

/** Ticks a layer, and unticks those that would hide it or tint it. */
export function switchOn(key: string, changes: LayerChoices = {}): void {
  const entries = queries.getQueryData<ResultOf<'layers'>>(commandQuery('layers', {}).queryKey)?.layers ?? []
  const fills = new Set(entries.filter(isFill).map(keyOf))
  if (fills.has(key)) for (const other of fills) changeLayer(other, { visible: false })
  // They are those of the horizon that was searched, which need not be this one.
  if (key === 'top') for (const other of ['traces', 'throw-ticks', 'suspects']) changeLayer(other, { visible: false })
  changeLayer(key, { ...changes, listed: true, visible: true })
}

/** Puts a layer on the map, with its settings in the inspector. */
export function showLayer(key: string, title: string): void {
  switchOn(key)
  revealMap()
  showSideTab('Layers')
  select({ kind: 'layer', key, title })
}

export function orderLayers(keys: string[]): void {
  setViewState('map:order', keys)
}

/** A layer that is new since the user last ordered them goes under the one that it follows in the catalogue. */
function inOrder(rows: LayerRow[], order: string[]): LayerRow[] {
  let rank = -1
  const ranks = new Map(rows.map(({ key }) => [key, (rank = order.includes(key) ? order.indexOf(key) : rank)]))
  return rows.toSorted((a, b) => Number(ranks.get(a.key)) - Number(ranks.get(b.key)))
}

/** Each imported file stands alone, so that several can be shown at once. */
export function importedKey(request: LayerRequest): string {
  return JSON.stringify(request)
}

function keyOf({ group, request }: LayerEntry): string {
  return group === 'Backdrop' ? importedKey(request) : request.layer
}

function rowOf(key: string, variants: LayerEntry[], choices: LayerChoices = {}): LayerRow {
  const chosen =
    variants.find(({ title }) => title === choices.variant) ??
    variants.find(({ preferred }) => preferred) ??
    variants[0]
  const { group, kind, request } = chosen
  const { listed = chosen.visible === true, visible = true, labels = true, overlays = true, opacity } = choices
  const title = variants.length === 1 && request.horizon === undefined ? chosen.title : titleOf(request.layer)
  const state = { listed, visible: listed && visible, labels, overlays, opacity }
  return { key, title, group, kind, variants, chosen, request: { ...request, ...choices.options }, ...state }
}

function useMapEntries(): LayerEntry[] | undefined {
  const { data } = useCommand('layers', {})
  return useMemo(() => data && mapEntries(data.layers), [data])
}

/** The map shows one horizon at a time, in all the layers that have one. */
export function useHorizon(): { horizon?: string; horizons: string[]; setHorizon: (horizon: string) => void } {
  const entries = useMapEntries() ?? []
  const [wanted, setHorizon] = useViewState('horizon', '')
  const horizons = horizonsOf(entries)
  return { horizon: horizons.includes(wanted) ? wanted : horizons[0], horizons, setHorizon }
}

/** From the top of the map down. Nothing while they load. */
export function useLayerRows(): LayerRow[] | undefined {
  const entries = useMapEntries()
  const { horizon } = useHorizon()
  const [choices] = useViewState('map:layers', NO_CHOICES)
  const [order] = useViewState('map:order', NO_ORDER)
  return useMemo(() => {
    if (!entries) return undefined
    const offered = onHorizon(entries, horizon)
    const rows = [...Map.groupBy(offered, keyOf)].map(([key, variants]) => rowOf(key, variants, choices[key]))
    // A map of a top brings its own fault polygons, and those of another horizon would mislead.
    const overlaid = new Set(
      rows.flatMap(({ visible, overlays, chosen }) => (visible && overlays && chosen.overlays) || []),
    )
    return inOrder(
      rows.filter(({ key }) => !overlaid.has(key)),
      order,
    )
  }, [entries, horizon, choices, order])
}
