// Maps are sounded afresh from the fitted model, because its cells keep only the probability of their own class.
import { range } from 'd3-array'
import type { Progress } from '../../common/progress.ts'
import { cellCentre, type Grid2, type Grid3 } from '../../geometry/grid.ts'
import { spansAt } from '../../geometry/rings.ts'
import type { ThreadPool, Task } from '../../parallel/thread-pool.ts'
import { sharedArray } from '../../parallel/shared.ts'
import { coverageFloor } from '../coverage.ts'
import type { FittedModel } from '../method.ts'
import { strataOnly } from '../model.ts'
import { Predictor } from '../predictor.ts'
import type { MapUnit } from './map-units.ts'
import { chanceOfAny, membersOf, type ChanceQuery, type Depths } from './chances.ts'
import { measurer, QUANTITIES, type Quantity } from './measures.ts'
import { sounder } from './sounding.ts'

/** One raster for each of the low, best and high estimates. */
export type MeasureMaps = Record<Quantity, Float32Array[]>

/** About how many points of the model a map may take. */
const MOST_POINTS = 2_500_000
const MOST_COLUMNS = 500_000
const MOST_DEPTHS = 60

/** The model's own columns, or blocks of them where its `knownCells` would take too long. */
export function mapGrid({ origin, cell, size }: Grid3, knownCells: number, spacing?: number): Grid2 {
  const stride = Math.ceil(Math.sqrt(Math.max(knownCells / MOST_POINTS, (size[0] * size[1]) / MOST_COLUMNS)))
  const [dx, dy] = [0, 1].map((axis) => spacing ?? stride * cell[axis])
  const count = (axis: number, step: number): number => Math.ceil((size[axis] * cell[axis]) / step - 1e-9)
  return { origin: [origin[0], origin[1]], cell: [dx, dy], size: [count(0, dx), count(1, dy)] }
}

function blankRaster({ size }: Grid2): Float32Array {
  return sharedArray(Float32Array, size[0] * size[1]).fill(NaN)
}

function visitRow(
  { boundary }: FittedModel,
  map: Grid2,
  row: number,
  visit: (x: number, y: number, cell: number) => void,
): void {
  const y = cellCentre(map, 1, row)
  const spans = boundary && spansAt(boundary, y)
  for (let column = 0; column < map.size[0]; column++) {
    const x = cellCentre(map, 0, column)
    if (spans?.some(([west, east]) => x >= west && x < east) ?? true) visit(x, y, row * map.size[0] + column)
  }
}

function fillRows<Input>(
  task: Task<Input, void>,
  input: Input,
  map: Grid2,
  pool: ThreadPool,
  progress: Progress,
): void {
  let rows = 0
  for (const _ of pool.run(task, input, map.size[1])) progress(++rows / map.size[1], 'Sounding the model')
}

export const mapMeasures: Task<
  { model: FittedModel; grid: Grid3; map: Grid2; bodies: MapUnit[]; maps: MeasureMaps[] },
  void
> = {
  name: 'analysis/measures',
  prepare({ model, grid, map, bodies, maps }) {
    const [sound, measure] = [sounder(new Predictor(model), grid), measurer(model, bodies)]
    return (row) =>
      visitRow(model, map, row, (x, y, cell) => {
        measure(sound(x, y)).forEach((measures, body) => {
          for (const quantity of QUANTITIES) {
            measures[quantity].forEach((value, estimate) => (maps[body][quantity][estimate][cell] = value))
          }
        })
      })
  },
}

export function measureMaps(
  model: FittedModel,
  grid: Grid3,
  map: Grid2,
  bodies: MapUnit[],
  pool: ThreadPool,
  progress: Progress,
): MeasureMaps[] {
  const blankMaps = (): MeasureMaps =>
    Object.fromEntries(QUANTITIES.map((quantity) => [quantity, range(3).map(() => blankRaster(map))])) as MeasureMaps
  const maps = bodies.map(blankMaps)
  const sounded = bodies.every(({ lithologies }) => lithologies.length === 0) ? strataOnly(model) : model
  fillRows(mapMeasures, { model: sounded, grid, map, bodies, maps }, map, pool, progress)
  return maps
}

/** Several bodies, between the same depths. */
interface ChanceSurvey {
  depths: Depths
  sought: Omit<ChanceQuery, 'depths'>[]
}

export const mapChances: Task<ChanceSurvey & { model: FittedModel; map: Grid2; maps: Float32Array[] }, void> = {
  name: 'analysis/chances',
  prepare({ model, map, sought, depths: [from, to], maps }) {
    const [predictor, floorAt] = [new Predictor(model), coverageFloor(model.coverage)]
    const members = sought.map(({ body }) => membersOf(body, model.classes))
    const count = Math.min(MOST_DEPTHS, Math.ceil((to - from) / model.step))
    const depths = range(count).map((at) => to - ((at + 0.5) * (to - from)) / count)
    return (row) =>
      visitRow(model, map, row, (x, y, cell) => {
        const ground = predictor.ground(x, y)
        if (ground - depths[0] < floorAt(x, y)) return
        const levels = depths.map((depth) => ground - depth)
        const { joint } = predictor.column(x, y, levels, ground)
        sought.forEach(({ bedThickness }, body) => {
          const chances = depths.map((_, at) => {
            let chance = 0
            for (const rock of members[body]) chance += joint[at * model.classes.length + rock]
            return chance
          })
          maps[body][cell] = chanceOfAny(chances, to - from, bedThickness)
        })
      })
  },
}

/** The model's own chances, not yet corrected. */
export function chanceMaps(
  model: FittedModel,
  map: Grid2,
  survey: ChanceSurvey,
  pool: ThreadPool,
  progress: Progress,
): Float32Array[] {
  const maps = survey.sought.map(() => blankRaster(map))
  fillRows(mapChances, { model, map, ...survey, maps }, map, pool, progress)
  return maps
}
