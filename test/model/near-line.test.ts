import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nearLineFinder } from '../../src/geometry/near-line.ts'
import { nearestOnLine } from '../../src/geometry/polyline.ts'

test('the points found near a line are those that measuring to all would give', () => {
  const place = fc.integer({ min: -100, max: 100 })
  const points = fc.array(fc.tuple(place, place, place), { maxLength: 200, size: 'max' })
  const lines = fc.array(fc.tuple(place, place), { minLength: 2, maxLength: 4 })
  fc.assert(
    fc.property(points, lines, fc.integer({ min: 1, max: 20 }), (all, line, wanted) => {
      const distanceOf = (point: number[]) => Math.abs(nearestOnLine(line, point).offset)
      const nearest = all.toSorted((a, b) => distanceOf(a) - distanceOf(b)).slice(0, wanted)
      expect(nearLineFinder(all, wanted)(line)).toEqual(nearest)
    }),
    { seed: 1 },
  )
})
