import { create } from 'zustand'
import type { WaterStatistic } from '../../src/boreholes/records.ts'
import type { RockColouring } from '../../src/drawing/legend/legend.ts'
import type { SectionLook } from '../../src/drawing/section/frame.ts'
import { givesSurfaces } from '../../src/model/methods.ts'
import type { SectionLine } from '../../src/project/sections.ts'
import { useCommand } from '../client/commands.ts'
import { useShownModel, type PropertyColouring } from '../legend/model-choice.tsx'
import { useViewState } from '../state/view-state.ts'

export interface SectionSettings extends Pick<SectionLook, 'uncertainty'> {
  colouring: RockColouring | PropertyColouring
  cells: boolean
  rangeOf?: string
  extrapolated: boolean
  /** Null fills the view. */
  exaggeration: number | null
  track: string | null
  water: WaterStatistic | 'none'
}

const DEFAULTS: SectionSettings = {
  colouring: 'rock',
  uncertainty: 'band',
  cells: false,
  extrapolated: false,
  exaggeration: null,
  track: null,
  water: 'highest',
}

export function useSectionSettings(): [SectionSettings, (changes: Partial<SectionSettings>) => void] {
  const [chosen, choose] = useViewState<Partial<SectionSettings>>('sectionSettings', DEFAULTS)
  return [{ ...DEFAULTS, ...chosen }, (changes) => choose({ ...chosen, ...changes })]
}

/** What may stand beside the logs, and what does: a chosen track may since have left the project. */
export function useSectionTrack(): { names: string[]; track?: string } {
  const { logs = [], tests = [] } = useCommand('track-names', {}).data ?? {}
  const [{ track }] = useSectionSettings()
  const names = [...new Set([...tests, ...logs])]
  return { names, track: names.find((name) => name === track) }
}

/** The section that the user chose or, failing that, the latest. */
export function useShownSection(): { sections?: SectionLine[]; shown?: SectionLine } {
  const sections = useCommand('sections', {}).data?.sections
  const [chosen] = useViewState('section', '')
  return { sections, shown: sections?.find(({ name }) => name === chosen) ?? sections?.at(-1) }
}

/** While the user interprets on the section: the stratum whose top a stroke draws, or null to drag contacts. */
export const useInterpreting = create<{ isOn: boolean; drawn: string | null }>(() => ({ isOn: false, drawn: null }))

/** The strata that have a top with a range, and the one that the user has singled out, if the model still has it. */
export function useRangeChoice(): { tops: string[]; rangeOf?: string } {
  const { model } = useShownModel()
  const [{ rangeOf }] = useSectionSettings()
  const strata =
    model && givesSurfaces(model.settings) ? model.summary.classes.flatMap(({ stratum }) => stratum ?? []) : []
  const tops = [...new Set(strata)].slice(1)
  return { tops, rangeOf: tops.find((stratum) => stratum === rangeOf) }
}
