export type MapLayerKind = 'points' | 'lines' | 'polygons' | 'grid' | 'terrain' | 'image'

/** What an imported layer can serve as. */
export const USES = {
  boundary: { title: "the model's boundary", takes: ['polygons', 'lines'] },
  sections: { title: 'section lines', takes: ['lines'] },
  faults: { title: 'fault traces', takes: ['lines'] },
  picks: { title: 'picks', takes: ['points', 'lines'] },
  terrain: { title: 'the terrain', takes: ['grid'] },
  outcrops: { title: 'outcrops of strata', takes: ['polygons', 'lines'] },
  contacts: { title: 'mapped contacts', takes: ['lines'] },
  controls: { title: 'control points and lines', takes: ['points', 'lines'] },
  dips: { title: 'dips of the bedding', takes: ['points'] },
  limits: { title: 'limits of strata', takes: ['polygons', 'lines'] },
  guide: { title: 'a guide to the top of a stratum', takes: ['grid'] },
  backdrop: { title: 'a backdrop only', takes: ['terrain', 'grid', 'image'] },
} satisfies Record<string, { title: string; takes: MapLayerKind[] }>

export type LayerUse = keyof typeof USES

export function usesOf(kind: MapLayerKind): LayerUse[] {
  return (Object.keys(USES) as LayerUse[]).filter((use) => (USES[use].takes as string[]).includes(kind))
}
