import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import type { Point2 } from '../../src/geometry/points.ts'
import { spansAt } from '../../src/geometry/rings.ts'
import { meshVolume } from '../../src/geometry/triangle-mesh.ts'
import { unitOutlines } from '../../src/model/solids/outlines.ts'
import { profileOf, thicknessOf, type ProfileAt } from '../../src/model/solids/profile.ts'
import { buildSolids } from '../../src/model/solids/solids.ts'
import { faultyEdges } from './closed.ts'

const [X, Y, BASE] = [452_000, 6_200_000, -40]
const ring = (...xy: number[]) => xy.flatMap((x, at): Point2[] => (at % 2 ? [] : [[X + x, Y + xy[at + 1]]]))
const SQUARE = [ring(0, 0, 300, 0, 300, 300, 0, 300)]
const NOTCHED = [ring(0, 0, 300, 10, 290, 300, 160, 90, 5, 280), ring(30, 30, 60, 30, 50, 70)]

/** Later spans overwrite earlier ones, and the ground cuts them all. */
function site(spansAt: (x: number, y: number) => [unit: number, top: number, base: number][]): ProfileAt {
  return (east, north) => {
    const [x, y] = [east - X, north - Y]
    const ground = 20 + 3 * Math.sin(x / 50) * Math.cos(y / 70)
    const spans = spansAt(x, y)
    const tops = [ground, ...spans.flatMap(([, ...ends]) => ends).filter((z) => z < ground && z > BASE)]
    const beds = tops
      .sort((a, b) => b - a)
      .map((top) => ({ top, unit: spans.findLast(([, high, low]) => high >= top && low < top)?.[0] ?? 0 }))
    return profileOf(beds, BASE)
  }
}

const beds = (shift: number, roof = Infinity, floor = -Infinity) =>
  [Infinity, 10, 9.7, -5].map((top, unit): [number, number, number] => [unit, Math.min(top + shift, roof), floor])

const SITES = {
  'beds that crop out and pinch out': site((x, y) => [
    [1, x / 6 - 10, -99],
    [2, x / 6 - 10 - Math.max(0, 4 * Math.sin(y / 30)), -99],
  ]),
  'a lens across a contact': site((x, y) => {
    const half = 4 * Math.sqrt(1 - ((x - 150) / 60) ** 2 - ((y - 60) / 35) ** 2) || 0
    return [
      [1, (x - 150) / 5, -99],
      [2, half, -half],
    ]
  }),
  'a vertical dyke': site((x, y) => [...beds(0), [4, Math.abs(x - 0.3 * y - 100) < 12 ? 99 : -99, -99]]),
  'a vertical fault': site((x, y) => beds(x + 0.4 * y > 170 ? -8 : 0)),
  'a thrust that dies out': site((x, y) => [...beds(0), ...beds(Math.max(0, 20 - y / 10), Infinity, 0.6 * (150 - x))]),
}

test.each(Object.entries(SITES))('the solids of %s are closed, and hold the true volumes', (_name, profileAt) => {
  for (const rings of [SQUARE, NOTCHED]) {
    const { solids } = buildSolids({ rings, holes: [[X + 100, Y + 50]], profileAt }, noProgress)
    const truth = solids.map(() => 0)
    for (let y = Y + 0.5; y < Y + 300; y++) {
      for (const [west, east] of spansAt(rings, y)) {
        const steps = Math.ceil(east - west)
        for (let step = 0.5; step < steps; step++) {
          const profile = profileAt(west + (step * (east - west)) / steps, y)
          solids.forEach(({ unit }, at) => (truth[at] += (thicknessOf(profile, unit) * (east - west)) / steps))
        }
      }
    }
    expect(solids.map(({ mesh }) => faultyEdges(mesh))).toEqual(solids.map(() => 0))
    solids.forEach(({ mesh }, at) => expect(Math.abs(meshVolume(mesh) / truth[at] - 1)).toBeLessThan(0.01))
  }
})

test('the outlines of any profiles fill the section, with no gap or overlap', () => {
  const bed = fc.record({ unit: fc.nat(3), top: fc.integer({ min: -39, max: 20 }) })
  const profile = fc
    .array(bed, { maxLength: 6 })
    .chain((list) =>
      fc.nat(3).map((unit) => profileOf([{ unit, top: 20 }, ...list.sort((a, b) => b.top - a.top)], BASE)),
    )
  fc.assert(
    fc.property(fc.array(profile, { minLength: 2, maxLength: 5 }), (profiles) => {
      const outlines = unitOutlines(100, (along) => profiles[Math.floor(along / 3) % profiles.length], 1)
      const rings = [...outlines.values()]
      for (const level of [-35.37, -10.11, 0.53, 19.21]) {
        const spans = rings.flatMap((own) => spansAt(own, level)).sort((a, b) => a[0] - b[0] || a[1] - b[1])
        expect([...spans.map(([west]) => west), 100]).toEqual([0, ...spans.map(([, east]) => expect.closeTo(east, 6))])
      }
    }),
  )
})
