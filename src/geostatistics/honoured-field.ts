// A kriged surface that passes through every value and keeps inside every bound.
import { clamp } from '../common/clamp.ts'
import { krige, type KrigedField } from './field.ts'
import { fitPrior } from './fit-prior.ts'
import { Kriger } from './kriger.ts'
import type { Observation } from './kriging-system.ts'
import { MisfitFinder, misfitsAt, type Misfits } from './misfits.ts'
import type { DataSpacing } from './variogram.ts'

export interface HonouredField {
  field: KrigedField
  misfits: Misfits
}

/** `least` is as for `fitPrior`, and `leftOut` is what the other observations predict of each. */
export function krigeThrough(
  observations: Observation[],
  sampling: DataSpacing,
  least: number,
): HonouredField & { leftOut: Float64Array } {
  const { field, leftOut } = krige(observations, fitPrior(observations, sampling, least))
  const kriger = new Kriger(field)
  const amounts = observations.map(({ x, y, low, high }) => {
    const estimate = kriger.at(x, y)
    return { x, y, amount: clamp(estimate, low, high) - estimate }
  })
  return { field, misfits: misfitsAt(amounts, 1.5 * sampling.spacing), leftOut }
}

export function honouredSurface({ field, misfits }: HonouredField): (x: number, y: number) => number {
  const [kriger, finder] = [new Kriger(field), new MisfitFinder(misfits)]
  return (x, y) => kriger.at(x, y) + finder.at(x, y)
}
