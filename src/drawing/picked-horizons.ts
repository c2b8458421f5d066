import type { Hole } from '../boreholes/holes.ts'
import type { HorizonPick } from '../boreholes/records.ts'
import type { Colour } from '../layers/style.ts'
import { colourAllocator } from './legend/palette.ts'
import { topOf } from '../boreholes/contacts.ts'
import type { Legend } from './legend/legend.ts'

export interface PickedHorizon {
  name: string
  colour: Colour
  /** x, y and z of each pick. */
  points: Float64Array
}

/** Coloured in order of arrival, as on the map. */
export function pickedHorizons(picks: HorizonPick[]): PickedHorizon[] {
  const nextColour = colourAllocator()
  return Array.from(
    Map.groupBy(picks, ({ horizon }) => horizon),
    ([name, within]) => {
      const points = new Float64Array(3 * within.length)
      within.forEach(({ x, y, z }, pick) => points.set([x, y, z], 3 * pick))
      return { name, colour: nextColour(), points }
    },
  )
}

/** A hole that has formation tops but no log gets one blank interval down to the deepest, so that it can be drawn. */
export function withPickedDepths(holes: Hole[], picks: (HorizonPick & { depth: number | null })[]): Hole[] {
  const picksOf = Map.groupBy(picks, ({ holeId }) => holeId)
  return holes.map((hole) => {
    const depths = picksOf.get(hole.id)?.map(({ depth, z }) => depth ?? hole.path.collar[2] - z) ?? []
    const to = depths.reduce((deepest, depth) => Math.max(deepest, depth), 0)
    if (hole.intervals.length > 0 || to === 0) return hole
    return { ...hole, intervals: [{ holeId: hole.id, from: 0, to, stratum: null, lithology: null }] }
  })
}

/** A horizon that is the top of a stratum takes its colour. */
export function inStratumColours(horizons: PickedHorizon[], { strata }: Legend): PickedHorizon[] {
  return horizons.map((horizon) => ({
    ...horizon,
    colour: strata.find(({ name }) => [name, topOf(name)].includes(horizon.name))?.colour ?? horizon.colour,
  }))
}
