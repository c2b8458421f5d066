import { max, mean, range } from 'd3-array'
import { describe, expect, test } from 'vitest'
import type { Point2 } from '../../src/geometry/points.ts'
import { inputsOf, type Layers } from '../answers/sites.ts'
import { drawnFaults } from '../support/faults.ts'
import { drilled, logThrough, scattered, stratumAt, surfacesOf, topOf } from './drilling.ts'

const northward = (x: number): Point2[] => [
  [x, 0],
  [x, 600],
]

describe('beds that a fault has dropped from far above the cover', () => {
  const fold = (x: number, y: number) => 5 * Math.sin(x / 90) * Math.cos(y / 110)
  const bases = (x: number, y: number): [string, number][] => {
    const level = fold(x, y) - (x > 150 ? 40 : 0)
    return [
      ['Till', 95 + Math.sin(y / 50)],
      ['Shale', 120 + level],
      ['Coal', 108 + level],
      ['Grit', 80 + level],
      ['Limestone', 0],
    ]
  }
  const places = scattered(150, 600)
  const bare = inputsOf(drilled(places, (x, y) => logThrough(100, bases(x, y), 75)))
  const faults = drawnFaults([{ line: northward(150) }], bare)
  const model = surfacesOf({ ...bare, faults })

  test('are followed as closely as any others', () => {
    const between = scattered(200, 600, 2).filter(([x]) => x > 200)
    expect(mean(between, ([x, y]) => Math.abs(topOf(model, 'Coal', x, y) - bases(x, y)[1][1]))).toBeLessThan(0.1)
  })

  test('pass through the logged contacts in every realisation, whatever its throw', () => {
    expect(faults[0].throws.at(-1)!.uncertainty).toBeGreaterThan(0.5)
    const misses = places
      .filter(([x]) => x > 150)
      .flatMap(([x, y]) =>
        model.realisations(x, y).map((beds) => beds.find(({ stratum }) => stratum === 'Grit')!.top - bases(x, y)[2][1]),
      )
    expect(max(misses, Math.abs)).toBeLessThan(0.02)
  })
})

test('every block has a number of its own, among more faults than a number has bits', () => {
  const log = logThrough(
    100,
    [
      ['Shale', 80],
      ['Grit', 0],
    ],
    40,
  )
  const bare = inputsOf(drilled(scattered(30, 600), () => log))
  const sketches = range(60).map((at) => ({
    line: northward(5 + 10 * at),
    givenThrows: new Map([['Top of Grit', 0.1]]),
  }))
  const model = surfacesOf({ ...bare, faults: drawnFaults(sketches, bare) })
  expect(new Set(range(61).map((at) => model.beds(10 * at, 300)[0].block)).size).toBe(61)
})

test('a lens in a raised block is where the holes logged it', () => {
  const logAt = (x: number, y: number): Layers => {
    const depth = x > 300 ? 10 : 30
    const lens: Layers =
      Math.hypot(x - 450, y - 300) < 110
        ? [
            [depth + 3, 'Grit', null],
            [depth + 5, 'Shale', null],
          ]
        : []
    return [[depth, 'Shale', null], ...lens, [60, 'Grit', null]]
  }
  const places = scattered(120, 600)
  const bare = inputsOf(drilled(places, logAt))
  const model = surfacesOf({ ...bare, faults: drawnFaults([{ line: northward(300), dip: 89, side: 1 }], bare) })
  const inLens = places.filter(([x, y]) => logAt(x, y).length > 2)
  expect(inLens.length).toBeGreaterThan(5)
  expect(inLens.map(([x, y]) => [91, 88.5, 86, 84].map((z) => stratumAt(model, x, y, z)).join())).toEqual(
    inLens.map(() => 'Shale,Grit,Shale,Grit'),
  )
})
