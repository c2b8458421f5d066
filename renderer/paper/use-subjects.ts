// What can be printed, each as its view now shows it.
import type { InputOf } from '../../src/commands/table.ts'
import type { Camera } from '../../src/drawing/map/frame.ts'
import { useOverview } from '../client/commands.ts'
import { propertyOf, rockColouringOf, useRealisation, useShownModel } from '../legend/model-choice.tsx'
import { useLayerRows } from '../map/layer-rows.ts'
import { useRangeChoice, useSectionSettings, useSectionTrack, useShownSection } from '../section/settings.ts'
import { useSelectedHole } from '../state/selection.ts'
import { useViewState } from '../state/view-state.ts'

export type Subjects = InputOf<'preview-sheet'>

/** A map at a chosen scale may not hold the whole site, so it is centred where the screen is. */
export function useSubjects(hasScale: boolean, allLogs: boolean): Subjects {
  const { has } = useOverview()
  const rows = useLayerRows()
  const [camera] = useViewState<Camera | null>('map:camera', null)
  const section = useShownSection().shown?.name
  const [{ colouring, uncertainty, cells, extrapolated, exaggeration, water }] = useSectionSettings()
  const { track } = useSectionTrack()
  const shown = useShownModel()
  const realisation = useRealisation()
  const { rangeOf } = useRangeChoice()
  const hole = useSelectedHole()
  return {
    map: rows && {
      layer: rows
        .filter(({ visible }) => visible)
        .map(({ request, opacity, labels }) => ({ request, opacity, labels })),
      centre: hasScale ? camera?.centre : undefined,
    },
    section:
      section === undefined
        ? undefined
        : {
            section,
            run: shown.model?.id,
            colouring: rockColouringOf(colouring),
            property: propertyOf(colouring, shown)?.name,
            exaggeration: exaggeration ?? undefined,
            uncertainty,
            cells,
            rangeOf,
            realisation: cells ? undefined : realisation,
            extrapolated,
            track,
            waterLine: water,
          },
    logs: has.intervals ? { hole: hole === null || allLogs ? undefined : [hole] } : undefined,
  }
}

/** What the map is chiefly of. It tells one kept map from another. */
export function useMapName(): string {
  const shown = useLayerRows()?.filter(({ visible }) => visible) ?? []
  const raster = shown.find(({ kind, group }) => kind === 'raster' && group !== 'Backdrop')
  const horizon = shown.find(({ request }) => request.horizon !== undefined)?.request.horizon
  return raster?.chosen.title ?? (horizon === undefined ? 'Site map' : `Map of ${horizon}`)
}
