// The maps of a model run, which its own layers and those of the horizons share.
import type { Grid2 } from '../../geometry/grid.ts'
import { groupUnit, mainUnits, type MapUnit } from '../../model/answers/map-units.ts'
import { rasterOf, startMaps, type MapQuestion, type MeasuresQuestion } from '../../model/answers/maps.ts'
import { QUANTITIES, type Quantity } from '../../model/answers/measures.ts'
import { givesSurfaces } from '../../model/methods.ts'
import { readGroups } from '../../project/model.ts'
import { readModel, type ModelRun } from '../../project/model-runs.ts'
import { Project } from '../../project/project.ts'
import { answerOf, startEarly, type SlowAnswer } from './slow-answers.ts'
import type { ViewContext } from './source.ts'

/** Maps of this many cells in all are made in one pass and kept, so that the next stratum is shown at once. */
const MOST_CELLS_KEPT = 1_000_000

const PRINTED_CELLS = 50_000

interface Measure {
  unit: MapUnit
  quantity: Quantity
  ranges?: boolean
  extrapolated?: boolean
}

export function isExact({ settings }: ModelRun, { lithologies }: MapUnit): boolean {
  return givesSurfaces(settings) && lithologies.length === 0
}

/** A surface can be mapped at any spacing, and on paper the model's own cells would show as steps. */
export function printSpacing({ summary: { grid } }: ModelRun): number | undefined {
  const parts = Math.round(Math.sqrt(PRINTED_CELLS / (grid.size[0] * grid.size[1])))
  return parts > 1 ? grid.cell[0] / parts : undefined
}

/** The last answer of each kind is kept, or of each `use`. */
function mapsOf(
  project: Project,
  { id, created }: ModelRun,
  map: Grid2,
  question: MapQuestion,
  use?: string,
): SlowAnswer<Float32Array[]> {
  return {
    name: `model ${use ?? question.kind}`,
    state: [id, created, map, question],
    bytes: (rasters) => rasters.length * rasters[0].byteLength,
    start: (pool) => startMaps(readModel(project, id), map, question, pool),
  }
}

export function askForMaps(
  run: ModelRun,
  map: Grid2,
  question: MapQuestion,
  context: ViewContext,
  use?: string,
): Float32Array[] {
  return answerOf(mapsOf(context.project, run, map, question, use), context)
}

/** Without ranges, one pass maps many units nearly as quickly as one, so a unit comes with the others of its batch. */
export function batchOf(unit: MapUnit, all: MapUnit[], { size }: Grid2): MapUnit[] {
  const [at, most] = [
    all.findIndex(({ name }) => name === unit.name),
    Math.max(1, Math.floor(MOST_CELLS_KEPT / (size[0] * size[1]))),
  ]
  return at < 0 ? [unit] : all.slice(at - (at % most), at - (at % most) + most)
}

function questionFor(project: Project, run: ModelRun, map: Grid2, measure: Measure): MeasuresQuestion {
  const { unit, quantity, ranges = false, extrapolated = false } = measure
  const { classes } = run.summary
  const alike = [...readGroups(project).map((group) => groupUnit(group, classes)), ...mainUnits(classes)].filter(
    (other) => isExact(run, other) === isExact(run, unit),
  )
  const units = ranges ? [unit] : batchOf(unit, alike, map)
  const quantities = 2 * map.size[0] * map.size[1] > MOST_CELLS_KEPT ? [quantity] : QUANTITIES
  return { kind: 'measures', units, quantities, ranges, extrapolated }
}

export function startMeasure(run: ModelRun, map: Grid2, measure: Measure, context: ViewContext): void {
  startEarly(mapsOf(context.project, run, map, questionFor(context.project, run, map, measure)), context)
}

/** A unit's map of one quantity: its best estimate, and with `ranges` its low and high ends too. */
export function askForMeasure(
  run: ModelRun,
  map: Grid2,
  measure: Measure,
  context: ViewContext,
  use?: string,
): Record<'best' | 'low' | 'high', Float32Array> {
  const question = questionFor(context.project, run, map, measure)
  const rasters = askForMaps(run, map, question, context, use)
  const at = rasterOf(
    question,
    question.units.findIndex(({ name }) => name === measure.unit.name),
    measure.quantity,
  )
  return { best: rasters[at], low: rasters[at - Number(question.ranges)], high: rasters[at + Number(question.ranges)] }
}
