// Volumes and fine maps ask the model in fewer places than they speak for.
import { cross, max, range, sort, sum } from 'd3-array'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import type { Grid2 } from '../../src/geometry/grid.ts'
import { pairsOf } from '../../src/geometry/points.ts'
import { mainUnits } from '../../src/model/answers/map-units.ts'
import { startMaps, rasterOf } from '../../src/model/answers/maps.ts'
import { measure, rangeAround } from '../../src/model/answers/measures.ts'
import { volumePatches } from '../../src/model/answers/volume-patches.ts'
import { measureVolumes } from '../../src/model/answers/volumes.ts'
import { oneThread } from '../../src/parallel/thread-pool.ts'
import { WorkerPool } from '../../src/threads/worker-pool.ts'
import { drilled, logThrough, scattered, surfacesOf } from '../model/drilling.ts'
import { inputsOf, type Layers } from './sites.ts'

const layers = (...beds: [number, string][]): Layers => beds.map(([to, stratum]) => [to, stratum, null])

test('a small body that one hole of a large site logs has its volume, and a range', () => {
  const places = [
    ...scattered(30, 6000),
    [3000, 3000],
    ...range(6).map((at) => [3000 + 15 * Math.cos(at), 3000 + 15 * Math.sin(at)]),
  ]
  const logAt = (_x: number, _y: number, hole: number) =>
    hole === 30 ? layers([2, 'Peat'], [9, 'Clay'], [20, 'Rock']) : layers([9, 'Clay'], [20, 'Rock'])
  const model = surfacesOf(inputsOf(drilled(places, logAt)))
  const square = [0, 0, 6000, 0, 6000, 6000, 0, 6000]
  const columns = volumePatches([[pairsOf(square)]], model.model).map((patch) => ({ ...patch, low: 80, high: 100 }))
  const work = { pool: oneThread, progress: noProgress }
  const { units } = measureVolumes(model.model, columns, mainUnits(model.model.classes), work)
  const around = range(2970.1, 3030, 0.2)
  const peatAt = (x: number, y: number) =>
    sum(model.beds(x, y), ({ stratum, top, base }) => (stratum === 'Peat' ? top - base : 0))
  expect(units[0].volume / (0.04 * sum(cross(around, around, peatAt)))).toBeCloseTo(1, 1)
  expect(units[0].high).toBeGreaterThan(units[0].volume)
  expect(sum(units, ({ volume }) => volume) / (20 * 6000 ** 2)).toBeCloseTo(1, 6)
})

test('a map far finer than the holes are apart is within 2 cm of the model, and blank where that has none', () => {
  const bases = (x: number, y: number): [string, number][] => [
    ['Sand', 99 + 3 * Math.sin(x / 60) * Math.cos(y / 80)],
    ['Rock', 0],
  ]
  const model = surfacesOf(inputsOf(drilled(scattered(60, 400), (x, y) => logThrough(100, bases(x, y), 20))))
  const units = mainUnits(model.model.classes).slice(0, 1)
  const question = { kind: 'measures', units, quantities: ['top', 'base'], ranges: false, extrapolated: true } as const
  const rasters = startMaps(
    model.model,
    { origin: [0, 0], cell: [1, 1], size: [400, 390] },
    question,
    oneThread,
  )(noProgress)
  const cells = range(0, 400 * 390, 37).map((cell) => ({
    base: rasters[rasterOf(question, 0, 'base')][cell],
    exact: measure(model, (cell % 400) + 0.5, Math.floor(cell / 400) + 0.5, units, { ranges: false })[0],
  }))
  expect(max(cells, ({ base, exact }) => Math.abs(base - exact.base[1]))).toBeLessThan(0.02)
  expect(cells.filter(({ base, exact }) => Number.isNaN(base) === exact.isMet)).toEqual([])
})

test('a range of a hundred values lies between the fifth and sixth from each end, whatever is blank among them', () => {
  fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 100, maxLength: 100 }), fc.nat(100), (values, blank) => {
      const sorted = sort(values)
      const [low, , high] = rangeAround(sorted[50], values.toSpliced(blank, 0, NaN))
      expect(low).toBeCloseTo((sorted[4] + sorted[5]) / 2, 3)
      expect(high).toBeCloseTo((sorted[94] + sorted[95]) / 2, 3)
    }),
  )
})

test('a fine map shows the dimple at a hole that differs from its twin', () => {
  const places = [...scattered(40, 400), [201.5, 200.5], [204.5, 200.5]]
  const logAt = (x: number) =>
    logThrough(
      100,
      [
        ['Sand', x === 201.5 ? 89 : 90],
        ['Rock', 0],
      ],
      20,
    )
  const { model } = surfacesOf(inputsOf(drilled(places, logAt)))
  const units = mainUnits(model.classes).slice(1)
  const question = { kind: 'measures', units, quantities: ['top'], ranges: false, extrapolated: true } as const
  const map: Grid2 = { origin: [0, 0], cell: [1, 1], size: [400, 400] }
  const [tops] = startMaps(model, map, question, oneThread)(noProgress)
  expect([201, 204].map((column) => tops[200 * 400 + column])).toEqual([expect.closeTo(89, 1), expect.closeTo(90, 1)])
})

test('threads that keep a model from one map to the next take up another when it comes', () => {
  const pool = new WorkerPool(2)
  const models = [90, 80].map(
    (level) =>
      surfacesOf(
        inputsOf(
          drilled(scattered(30, 400), () =>
            logThrough(
              100,
              [
                ['Sand', level],
                ['Rock', 0],
              ],
              30,
            ),
          ),
        ),
      ).model,
  )
  const map: Grid2 = { origin: [0, 0], cell: [2, 2], size: [200, 200] }
  const levels = [0, 0, 0, 1, 1, 0].map((at) => {
    const units = mainUnits(models[at].classes).slice(1)
    const question = { kind: 'measures', units, quantities: ['top'], ranges: false, extrapolated: true } as const
    return [...new Set(startMaps(models[at], map, question, pool)(noProgress)[0].map(Math.round))]
  })
  pool.close()
  expect(levels).toEqual([[90], [90], [90], [80], [80], [90]])
})
