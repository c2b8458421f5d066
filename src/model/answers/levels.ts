import { range } from 'd3-array'
import type { Task } from '../../parallel/thread-pool.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel, Work } from '../method.ts'
import { strataOnly } from '../model.ts'
import type { MapUnit } from './map-units.ts'
import { chanceAbove, measurer, type Measures } from './measures.ts'

/** `ground` is NaN where the model's own is to be used. */
export interface Places {
  x: Float64Array
  y: Float64Array
  ground?: Float64Array
}

export type UnitLevels = Omit<Measures, 'tops'> & { above: number }

const PLACES_A_PART = 500

export const measurePlaces: Task<{ model: FittedModel; unit: MapUnit; places: Places; level: number }, UnitLevels[]> = {
  name: 'analysis/levels',
  keeps: 'model',
  prepare({ model, unit, places: { x, y, ground }, level }) {
    const measure = measurer(new GroundModel(unit.lithologies.length === 0 ? strataOnly(model) : model), [unit])
    return (part) =>
      range(part * PLACES_A_PART, Math.min(x.length, (part + 1) * PLACES_A_PART)).map((at) => {
        const [measures] = measure(x[at], y[at], { ground: Number.isNaN(ground?.[at]) ? undefined : ground?.[at] })
        const { tops: _, ...kept } = measures
        return { ...kept, above: chanceAbove(measures, level) }
      })
  },
}

/** `above` is the chance that the top lies above `level`. */
export function levelsAt(
  model: FittedModel,
  unit: MapUnit,
  places: Places,
  level: number,
  { pool, progress }: Work,
): UnitLevels[] {
  const all: UnitLevels[] = []
  for (const part of pool.run(
    measurePlaces,
    { model, unit, places, level },
    Math.ceil(places.x.length / PLACES_A_PART),
  )) {
    progress(all.push(...part) / places.x.length, 'Finding levels')
  }
  return all
}
