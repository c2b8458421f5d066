import { useMemo } from 'react'
import type { RockColouring } from '../../src/drawing/legend/legend.ts'
import type { Hidden } from '../legend/LegendSections.tsx'
import type { PropertyColouring } from '../legend/model-choice.tsx'
import { getViewState, setViewState, useViewState } from '../state/view-state.ts'

export type Span = [from: number, to: number]

export interface Slice {
  shown: boolean
  at: number
}

/** Positions are shares of the model's extent, so that they outlast a change of grid. */
export interface SceneSettings {
  form: 'block' | 'slices' | 'fences' | 'none'
  /** Draws a model of surfaces as cells. Any colouring but by stratum does so too. */
  cells: boolean
  colouring: RockColouring | 'entropy' | 'probability' | PropertyColouring
  /** Null suits it to the site, as it does the bearing. */
  exaggeration: number | null
  bearing: number | null
  /** Along the bearing, across it, and level. */
  slices: [Slice, Slice, Slice]
  hiddenFences: string[]
  box: [Span, Span, Span]
  cutOut: boolean
  apart: number
  hidden: Hidden
  entropy: Span
  leastProbability: number
  extrapolated: boolean
  /** `near` leaves out those that would hide the slices, the fences or the clipped model. */
  holes: 'near' | 'all' | 'none'
  /** Null shows them only where there is no model and no horizon to show. */
  picks: boolean | null
  faults: boolean
  axes: boolean
  /** Null shows the ground only where there is terrain and no model. */
  ground: boolean | null
  /** Null shows the map's, where there is no model to hide it. */
  horizons: string[] | null
}

export const DEFAULTS: SceneSettings = {
  form: 'block',
  cells: false,
  colouring: 'rock',
  exaggeration: null,
  bearing: null,
  slices: [
    { shown: true, at: 0.5 },
    { shown: true, at: 0.5 },
    { shown: false, at: 0.5 },
  ],
  hiddenFences: [],
  box: [
    [0, 1],
    [0, 1],
    [0, 1],
  ],
  cutOut: false,
  apart: 0,
  hidden: { stratum: [], lithology: [] },
  entropy: [0, 1],
  leastProbability: 0,
  extrapolated: false,
  holes: 'near',
  picks: null,
  faults: true,
  axes: true,
  ground: null,
  horizons: null,
}

export function useSceneSettings(): SceneSettings {
  const [chosen] = useViewState<Partial<SceneSettings>>('scene', DEFAULTS)
  return useMemo(() => ({ ...DEFAULTS, ...chosen }), [chosen])
}

export function changeScene(changes: Partial<SceneSettings>): void {
  setViewState('scene', { ...getViewState('scene', {}), ...changes })
}

export function toggled(names: string[], name: string, present: boolean): string[] {
  return present ? [...names, name] : names.filter((other) => other !== name)
}
