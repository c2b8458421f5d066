// Maps ask the model afresh at each of their own cells, so none depends on the size of the model's cells.
import { range } from 'd3-array'
import { UserError } from '../../common/notes.ts'
import { formatCount } from '../../common/text.ts'
import { cellCentre, type Grid2, type Grid3 } from '../../geometry/grid.ts'
import { spansAt } from '../../geometry/rings.ts'
import { sharedArray } from '../../parallel/shared.ts'
import type { Task } from '../../parallel/thread-pool.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel, Work } from '../method.ts'
import { strataOnly } from '../model.ts'
import { chanceOfAny, type ChanceQuery, type Depths } from './chances.ts'
import { membersOf, type MapUnit } from './map-units.ts'
import { chanceAbove, mapped, measurer, QUANTITIES, type Quantity } from './measures.ts'

export type Cut = { level: number } | { depth: number }

/** What a set of maps shows. Each gives its rasters in the order that its comment says. */
export type MapQuestion =
  /** For each unit and each of `QUANTITIES`, the low, best and high estimates. */
  | { kind: 'measures'; units: MapUnit[]; ranges: boolean; extrapolated: boolean }
  /** The chance that the unit's top is above the level. */
  | { kind: 'above'; unit: MapUnit; level: number }
  /** For each unit, the model's own chance of meeting it between the depths, not yet corrected. */
  | { kind: 'chances'; depths: Depths; sought: Omit<ChanceQuery, 'depths'>[] }
  /** The index of the class, its probability and the entropy in bits. */
  | { kind: 'slice'; cut: Cut; strataOnly: boolean; extrapolated: boolean }

const MOST_COLUMNS = 120_000

/** Sampling lithologies down a column takes several times as long as finding its surfaces. */
const MOST_SAMPLED_COLUMNS = 20_000

const MOST_DEPTHS = 60

const MOST_MAP_CELLS = 4_000_000

/** The model's own columns, or blocks of them where they would take too long. */
export function mapGrid(
  { grid: { origin, cell, size }, cells, extrapolatedCells }: { grid: Grid3; cells: number; extrapolatedCells: number },
  isSampled: boolean,
  spacing?: number,
): Grid2 {
  // Columns far from the holes are left blank, and cost next to nothing.
  const known = Math.min(size[0] * size[1], (3 * (cells - extrapolatedCells)) / size[2])
  const stride = Math.ceil(
    Math.sqrt(
      Math.max(1, known / (isSampled ? MOST_SAMPLED_COLUMNS : MOST_COLUMNS), (size[0] * size[1]) / (10 * MOST_COLUMNS)),
    ),
  )
  const steps = [0, 1].map((axis) => spacing ?? stride * cell[axis]) as Grid2['cell']
  const counts = steps.map((step, axis) => Math.ceil((size[axis] * cell[axis]) / step - 1e-9)) as Grid2['size']
  if (counts[0] * counts[1] <= MOST_MAP_CELLS) return { origin: [origin[0], origin[1]], cell: steps, size: counts }
  throw new UserError(
    'map-too-large',
    `A spacing of ${spacing} makes a map of ${counts.map(formatCount).join(' × ')} cells, and the limit is ${formatCount(MOST_MAP_CELLS)}.`,
  )
}

/** Which of the rasters of measures has a unit's best estimate. Its low end comes before, and its high end after. */
export function rasterOf(unit: number, quantity: Quantity): number {
  return 3 * (QUANTITIES.length * unit + QUANTITIES.indexOf(quantity)) + 1
}

/** The value of each raster at a place, or none where all are blank. */
type Answer = (x: number, y: number) => number[] | undefined

function chancesAnswer(model: GroundModel, { depths: [from, to], sought }: MapQuestion & { kind: 'chances' }): Answer {
  const { classes, step } = model.model
  const members = sought.map(({ unit }) => membersOf(unit, classes))
  const count = Math.min(MOST_DEPTHS, Math.ceil((to - from) / step))
  const depths = range(count).map((at) => to - ((at + 0.5) * (to - from)) / count)
  return (x, y) => {
    const ground = model.ground(x, y)
    if (ground - depths[0] < model.floor(x, y)) return undefined
    const { joint } = model.predictor.column(
      x,
      y,
      depths.map((depth) => ground - depth),
      ground,
    )
    return sought.map(({ bedThickness }, unit) => {
      const chances = depths.map((_, at) =>
        members[unit].reduce((total, rock) => total + joint[at * classes.length + rock], 0),
      )
      return chanceOfAny(chances, to - from, bedThickness)
    })
  }
}

function sliceAnswer(
  model: GroundModel,
  { cut, strataOnly: isQuick, extrapolated }: MapQuestion & { kind: 'slice' },
): Answer {
  const rockOf = new Map(model.model.classes.map(({ stratum }, rock) => [stratum, rock]))
  return (x, y) => {
    const floor = extrapolated ? -Infinity : model.floor(x, y)
    if (floor === Infinity) return undefined
    const ground = model.ground(x, y)
    const level = 'level' in cut ? cut.level : ground - cut.depth
    if (level > ground || level < floor) return undefined
    if (isQuick && model.hasSurfaces)
      return [rockOf.get(model.beds(x, y).find(({ base }) => base < level - 1e-7)?.stratum ?? null) as number]
    const { classes, probability, entropy } = model.predictor.column(x, y, [level])
    return [classes[0] - 1, probability[0], entropy[0]]
  }
}

function answerTo(fitted: FittedModel, question: MapQuestion): Answer {
  if (question.kind === 'chances') return chancesAnswer(new GroundModel(fitted), question)
  if (question.kind === 'slice')
    return sliceAnswer(new GroundModel(question.strataOnly ? strataOnly(fitted) : fitted), question)
  const units = question.kind === 'above' ? [question.unit] : question.units
  const model = new GroundModel(
    units.every(({ lithologies }) => lithologies.length === 0) ? strataOnly(fitted) : fitted,
  )
  const measure = measurer(model, units)
  if (question.kind === 'above')
    return (x, y) => (model.floor(x, y) < Infinity ? [chanceAbove(measure(x, y)[0], question.level)] : undefined)
  const { ranges, extrapolated } = question
  return (x, y) => {
    if (!extrapolated && model.floor(x, y) === Infinity) return undefined
    return measure(x, y, { ranges }).flatMap((measures) =>
      QUANTITIES.flatMap((quantity) => mapped(measures, quantity, extrapolated)),
    )
  }
}

function rasterCount(question: MapQuestion): number {
  if (question.kind === 'measures') return 3 * QUANTITIES.length * question.units.length
  return question.kind === 'chances' ? question.sought.length : question.kind === 'slice' ? 3 : 1
}

export const fillMapRows: Task<
  { model: FittedModel; map: Grid2; question: MapQuestion; rasters: Float32Array[] },
  void
> = {
  name: 'analysis/maps',
  prepare({ model, map, question, rasters }) {
    const answer = answerTo(model, question)
    return (row) => {
      const y = cellCentre(map, 1, row)
      const spans = model.boundary && spansAt(model.boundary, y)
      for (let column = 0; column < map.size[0]; column++) {
        const x = cellCentre(map, 0, column)
        if (spans && !spans.some(([west, east]) => x >= west && x < east)) continue
        answer(x, y)?.forEach((value, raster) => (rasters[raster][row * map.size[0] + column] = value))
      }
    }
  },
}

export function makeMaps(
  model: FittedModel,
  map: Grid2,
  question: MapQuestion,
  { pool, progress }: Work,
): Float32Array[] {
  const rasters = range(rasterCount(question)).map(() => sharedArray(Float32Array, map.size[0] * map.size[1]).fill(NaN))
  let rows = 0
  for (const _ of pool.run(fillMapRows, { model, map, question, rasters }, map.size[1]))
    progress(++rows / map.size[1], 'Mapping the model')
  return rasters
}
