// The maps of a model run, which its own layers and those of the horizons share.
import type { Grid2 } from '../../geometry/grid.ts'
import { groupUnit, mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import { makeMaps, rasterOf, type MapQuestion } from '../../model/answers/maps.ts'
import { QUANTITIES, type Quantity } from '../../model/answers/measures.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { cached } from '../../project/cache.ts'
import { readGroups } from '../../project/model.ts'
import { readModel, type ModelRun } from '../../project/model-runs.ts'
import type { ViewContext } from './source.ts'

/** Maps of this many cells in all are made in one pass and kept, so that the next stratum is shown at once. */
const MOST_CELLS_KEPT = 1_000_000

interface Measure {
  unit: MapUnit
  quantity: Quantity
  ranges?: boolean
  extrapolated?: boolean
}

export function isExact({ settings }: ModelRun, { lithologies }: MapUnit): boolean {
  return givesSurfaces(settings) && lithologies.length === 0
}

/** The last answer of each kind is kept, or of each `use`. */
export function askForMaps(
  { id, created }: ModelRun,
  map: Grid2,
  question: MapQuestion,
  context: ViewContext,
  use?: string,
): Float32Array[] {
  const bytes = (rasters: Float32Array[]): number => rasters.length * rasters[0].byteLength
  return cached(context.project, `model ${use ?? question.kind}`, { state: [id, created, map, question], bytes }, () =>
    makeMaps(readModel(context.project, id), map, question, context),
  )
}

/** Without ranges, one pass maps many units nearly as quickly as one, so a unit comes with the others of its batch. */
export function batchOf(unit: MapUnit, all: MapUnit[], { size }: Grid2): MapUnit[] {
  const [at, most] = [
    all.findIndex(({ name }) => name === unit.name),
    Math.max(1, Math.floor(MOST_CELLS_KEPT / (size[0] * size[1]))),
  ]
  return at < 0 ? [unit] : all.slice(at - (at % most), at - (at % most) + most)
}

/** A unit's map of one quantity: its best estimate, and with `ranges` its low and high ends too. */
export function askForMeasure(
  run: ModelRun,
  map: Grid2,
  { unit, quantity, ranges = false, extrapolated = false }: Measure,
  context: ViewContext,
  use?: string,
): Record<'best' | 'low' | 'high', Float32Array> {
  const { classes } = run.summary
  const alike = [
    ...readGroups(context.project).map((group) => groupUnit(group, classes)),
    ...mainUnits(classes),
  ].filter((other) => isExact(run, other) === isExact(run, unit))
  const units = ranges ? [unit] : batchOf(unit, alike, map)
  const quantities = 2 * map.size[0] * map.size[1] > MOST_CELLS_KEPT ? [quantity] : QUANTITIES
  const question = { kind: 'measures', units, quantities, ranges, extrapolated } as const
  const rasters = askForMaps(run, map, question, context, use)
  const at = rasterOf(
    question,
    units.findIndex(({ name }) => name === unit.name),
    quantity,
  )
  return { best: rasters[at], low: rasters[at - Number(ranges)], high: rasters[at + Number(ranges)] }
}
