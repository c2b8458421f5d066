import { useMemo } from 'react'
import type { Bounds } from '../../src/geometry/extent.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import type { Scene } from '../../src/views/sections/scene.ts'
import { verticalScale } from '../../src/common/units.ts'
import type { LayerEntry } from '../../src/views/layers/entries.ts'
import { useCommand, useOverview } from '../client/commands.ts'
import { useShownModel, type ShownModel } from '../legend/model-choice.tsx'
import { useHorizon } from '../map/layer-rows.ts'
import { useSceneSettings, type SceneSettings } from './settings.ts'
import { gridBounds, suitedExaggeration, unite } from './space.ts'

/** What there is to show, and the settings with every default settled. */
export interface SiteInView extends ShownModel {
  scene: Scene
  isSmooth: boolean
  bounds: Bounds
  /** The layers of classified triangles. */
  horizons: LayerEntry[]
  shownHorizons: LayerEntry[]
  settings: { [Key in keyof SceneSettings]: NonNullable<SceneSettings[Key]> }
}

/** Undefined while it loads, and null where there is nothing to show. */
export function useSiteInView(): SiteInView | null | undefined {
  const { data: scene, error } = useCommand('scene', {})
  const layers = useCommand('layers', {}).data?.layers
  const { isKnown, model, runs, properties } = useShownModel()
  const chosen = useSceneSettings()
  const { site } = useOverview()
  const bounds = useMemo(() => {
    const parts = [scene?.bounds ?? [], model ? gridBounds(model.summary.grid) : []].flat()
    return parts.length > 0 ? unite(parts) : null
  }, [scene, model])
  const horizons = useMemo(
    () => layers?.filter(({ request }) => request.layer === 'triangles' && request.horizon !== undefined) ?? [],
    [layers],
  )
  const onMap = useHorizon().horizon
  const shownHorizons = useMemo(
    () =>
      horizons.filter(
        ({ request: { horizon = '' } }) => chosen.horizons?.includes(horizon) ?? (horizon === onMap && !model),
      ),
    [horizons, chosen.horizons, onMap, model],
  )
  if (error) throw error
  if (!scene || !layers || !isKnown) return undefined
  if (!bounds) return null
  const settings = {
    ...chosen,
    exaggeration: chosen.exaggeration ?? suitedExaggeration(bounds, verticalScale(site)),
    bearing: chosen.bearing ?? scene.bearing,
    picks: chosen.picks ?? (!model && shownHorizons.length === 0),
    ground: chosen.ground ?? (scene.hasTerrain && !model),
    horizons: shownHorizons.flatMap(({ request }) => request.horizon ?? []),
  }
  const isSmooth = givesSurfaces(model?.settings) && !chosen.cells && ['rock', 'stratum'].includes(chosen.colouring)
  if (isSmooth) Object.assign(settings, { colouring: 'stratum' })
  return { isSmooth, isKnown, model, runs, properties, scene, bounds, horizons, shownHorizons, settings }
}
