// Maps ask the model afresh at each of their own cells, so none depends on the size of the model's cells.
import { range } from 'd3-array'
import { collect } from '../../common/progress.ts'
import { UserError } from '../../common/notes.ts'
import { formatCount } from '../../common/text.ts'
import { cellCentre, type Grid2, type Grid3 } from '../../geometry/grid.ts'
import { isInSpans, spansAt } from '../../geometry/rings.ts'
import { sharedArray } from '../../parallel/shared.ts'
import type { Task, ThreadPool, Started } from '../../parallel/thread-pool.ts'
import { GroundModel } from '../ground-model.ts'
import type { FittedModel } from '../method.ts'
import { strataOnly } from '../model.ts'
import type { SurfaceStages } from '../surfaces/method.ts'
import { chanceOfAny, type ChanceQuery, type Depths } from './chances.ts'
import { blockSize, TILE, tileMapper, type Answer } from './fine-map.ts'
import { membersOf, type MapUnit } from './map-units.ts'
import { chanceAbove, mapped, measurer, type Quantity } from './measures.ts'

export type Cut = { level: number } | { depth: number }

/** For each unit and each quantity: the best estimate, and with `ranges` the low end before it and the high end after. */
export interface MeasuresQuestion {
  kind: 'measures'
  units: MapUnit[]
  quantities: readonly Quantity[]
  ranges: boolean
  extrapolated: boolean
}

/** What a set of maps shows. Each gives its rasters in the order that its comment says. */
export type MapQuestion =
  | MeasuresQuestion
  /** The chance that the unit's top is above the level. */
  | { kind: 'above'; unit: MapUnit; level: number }
  /** For each unit, the model's own chance of meeting it between the depths, not yet corrected. */
  | { kind: 'chances'; depths: Depths; sought: Omit<ChanceQuery, 'depths'>[] }
  /** The index of the class, its probability and the entropy in bits. */
  | { kind: 'slice'; cut: Cut; strataOnly: boolean; extrapolated: boolean }

const MOST_COLUMNS = 120_000

/** Sampling lithologies down a column takes several times as long as finding its surfaces. */
const MOST_SAMPLED_COLUMNS = 20_000

/** Fewer levels than this are found sooner than another thread can start. */
const FEWEST_SHARED = 20_000

const MOST_DEPTHS = 60

/** How far a cell of a fine map may lie from what the cells farther apart foretell, in the vertical unit. Its error is smaller. */
const MOST_SURPRISE = 0.02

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

/** Which of the rasters has a unit's best estimate. */
export function rasterOf({ quantities, ranges }: MeasuresQuestion, unit: number, quantity: Quantity): number {
  const map = quantities.length * unit + quantities.indexOf(quantity)
  return ranges ? 3 * map + 1 : map
}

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
    return (x, y) =>
      model.floor(x, y) < Infinity ? measure(x, y).map((each) => chanceAbove(each, question.level)) : undefined
  const { quantities, ranges, extrapolated } = question
  return (x, y) => {
    if (!extrapolated && model.floor(x, y) === Infinity) return undefined
    const values: number[] = []
    for (const measures of measure(x, y, { ranges })) {
      for (const quantity of quantities) {
        const estimate = mapped(measures, quantity, extrapolated)
        if (ranges) values.push(...estimate)
        else values.push(estimate[1])
      }
    }
    return values
  }
}

function rasterCount(question: MapQuestion): number {
  if (question.kind === 'measures')
    return (question.ranges ? 3 : 1) * question.quantities.length * question.units.length
  return question.kind === 'chances' ? question.sought.length : question.kind === 'slice' ? 3 : 1
}

/** Lithologies, faults and bodies have edges that could pass between the cells that are asked. */
function isFine({ faults, coverage, stages }: FittedModel, map: Grid2, question: MapQuestion): boolean {
  const isSmooth = stages.method === 'surfaces' && faults.length === 0 && !(stages as SurfaceStages).bodies.length
  const isOfStrata = question.kind === 'measures' && question.units.every(({ lithologies }) => lithologies.length === 0)
  return isSmooth && isOfStrata && map.size[0] * map.size[1] > MOST_COLUMNS && blockSize(map, coverage) >= 4
}

/** A part is a row of cells or, on a fine map, a row of tiles. */
export const fillMapRows: Task<
  { model: FittedModel; map: Grid2; question: MapQuestion; rasters: Float32Array[] },
  void
> = {
  name: 'analysis/maps',
  keeps: 'model',
  prepare({ model, map, question, rasters }) {
    const answer = answerTo(model, question)
    const [columns, rows] = map.size
    const insideOf = (row: number): ((column: number) => boolean) | null => {
      const spans = model.boundary && spansAt(model.boundary, cellCentre(map, 1, row))
      return spans && ((column) => isInSpans(spans, cellCentre(map, 0, column)))
    }
    const fillRow = (row: number): void => {
      const isInside = insideOf(row)
      for (let column = 0; column < columns; column++) {
        if (isInside?.(column) === false) continue
        const values = answer(cellCentre(map, 0, column), cellCentre(map, 1, row))
        values?.forEach((value, raster) => (rasters[raster][row * columns + column] = value))
      }
    }
    if (!isFine(model, map, question)) return fillRow
    const tileAt = tileMapper(answer, map, rasters.length, model.coverage, MOST_SURPRISE)
    return (band) => {
      const insides = range(band * TILE, Math.min(rows, (band + 1) * TILE)).map(insideOf)
      for (let first = 0; first < columns; first += TILE) {
        const values = tileAt(first, band * TILE)
        insides.forEach((isInside, row) => {
          for (let column = first; column < Math.min(columns, first + TILE); column++) {
            if (isInside?.(column) === false) continue
            const from = (row * (TILE + 1) + column - first) * rasters.length
            const to = (band * TILE + row) * columns + column
            for (let raster = 0; raster < rasters.length; raster++) rasters[raster][to] = values[from + raster]
          }
        })
      }
    }
  },
}

export function startMaps(
  model: FittedModel,
  map: Grid2,
  question: MapQuestion,
  pool: ThreadPool,
): Started<Float32Array[]> {
  const rasters = range(rasterCount(question)).map(() => sharedArray(Float32Array, map.size[0] * map.size[1]).fill(NaN))
  const fine = isFine(model, map, question)
  const parts = Math.ceil(map.size[1] / (fine ? TILE : 1))
  const asked = (map.size[0] * map.size[1]) / (fine ? (blockSize(map, model.coverage) / 2) ** 2 : 1)
  const isQuick = fine && question.kind === 'measures' && !question.ranges && asked * model.order.length < FEWEST_SHARED
  const results = pool.run(fillMapRows, { model, map, question, rasters }, parts, isQuick ? 0 : parts - 1)
  return (progress) => {
    collect(results, parts, progress, 'Mapping the model')
    return rasters
  }
}
