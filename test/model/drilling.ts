import { range } from 'd3-array'
import type { BoreholeRecords } from '../../src/boreholes/records.ts'
import { Random } from '../../src/common/random.ts'
import { GroundModel } from '../../src/model/ground-model.ts'
import type { ModelInputs, ModelSettings } from '../../src/model/inputs.ts'
import { fitted, QUICK, type Layers } from '../answers/sites.ts'
import { addHole } from './support.ts'

export const SURFACES: ModelSettings = { ...QUICK, method: 'surfaces' }

export const surfacesOf = (inputs: ModelInputs) => new GroundModel(fitted(inputs, SURFACES))

export const noRecords = (): BoreholeRecords => ({ collars: [], intervals: [], samples: [], surveys: [] })

export function scattered(count: number, side: number, seed = 1) {
  const random = new Random(seed)
  return range(count).map(() => [Math.round(side * random.next()), Math.round(side * random.next())])
}

/** The log of strata with these bases, each cut by those before it, down to a depth. */
export function logThrough(ground: number, bases: [string, number][], depth: number): Layers {
  let reached = 0
  return bases.flatMap(([stratum, base]): Layers => {
    const to = Math.min(depth, Math.round(100 * (ground - base)) / 100)
    return to > reached ? [[(reached = to), stratum, null]] : []
  })
}

export function drilled(
  places: number[][],
  logAt: (x: number, y: number, hole: number) => Layers,
  groundAt = (_x: number, _y: number) => 100,
) {
  return places.reduce(
    (records, [x, y], hole) => addHole(records, `H${hole}`, [x, y, groundAt(x, y)], logAt(x, y, hole)),
    noRecords(),
  )
}

export const stratumAt = (model: GroundModel, x: number, y: number, z: number) =>
  model.beds(x, y).find(({ base }) => base < z)?.stratum

/** Where the stratum is absent, the top of the next one. */
export const topOf = (model: GroundModel, stratum: string, x: number, y: number, ground?: number) =>
  model.beds(x, y, { ground }).find((bed) => model.strata.indexOf(bed.stratum!) >= model.strata.indexOf(stratum))!.top
