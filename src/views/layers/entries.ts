// Which layers a map has, in the window and on paper alike.
import type { LayerRequest } from './options.ts'
import type { LayerSource } from './source.ts'

export interface LayerEntry extends Pick<
  LayerSource,
  'group' | 'kind' | 'shownIn' | 'visible' | 'overlays' | 'onRequest'
> {
  title: string
  request: LayerRequest
  preferred?: boolean
}

/** A project of picks alone shows them until it has something better to show. */
export function mapEntries(all: LayerEntry[]): LayerEntry[] {
  const entries = all.filter(({ shownIn }) => shownIn.includes('map'))
  if (entries.some(({ visible, group }) => visible && group !== 'Backdrop')) return entries
  return entries.map((entry) => (entry.request.layer === 'picks' ? { ...entry, visible: true } : entry))
}

/** Those with results come first, so that a map opens on one of them. */
export function horizonsOf(entries: LayerEntry[]): string[] {
  const ranked = entries.toSorted((a, b) => Number(b.group === 'Faults') - Number(a.group === 'Faults'))
  return [...new Set(ranked.flatMap(({ request }) => request.horizon ?? []))]
}

/** A map shows one horizon at a time, in all the layers that have one. */
export function onHorizon(entries: LayerEntry[], horizon?: string): LayerEntry[] {
  return entries.filter(({ request }) => (request.horizon ?? horizon) === horizon)
}
