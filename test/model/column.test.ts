import { range } from 'd3-array'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { countBelow, counterBelow } from '../../src/model/column.ts'
import { fromField } from '../../src/model/surfaces/pile.ts'

test('levels below a level are counted exactly, however they are spaced', () => {
  const random = new Random(1)
  for (const count of range(12)) {
    const even = Float64Array.from(range(count), (row) => 0.1 * row - 0.3)
    for (const levels of [even, even.map(() => Math.round(random.normal() * 3)).sort()]) {
      const asked = [...levels, -Infinity, Infinity, ...range(30).map(() => 2 * random.normal())]
      const counts = asked.map((level) => levels.filter((each) => each < level).length)
      expect(asked.map((level) => countBelow(levels, level))).toEqual(counts)
      expect(asked.map(counterBelow(levels))).toEqual(counts)
    }
  }
})

test('a thickness comes back from its asinh scale, and levels off past the largest', () => {
  const random = new Random(2)
  const scale = { softness: 0.5, largest: 12 }
  for (const value of range(500).map(() => 24 * random.next() - 12))
    expect(Math.asinh(fromField(value, scale) / scale.softness)).toBeCloseTo(value, 12)
  expect(fromField(13, scale) / (0.5 * (Math.sinh(12) + Math.cosh(12) / 2))).toBeCloseTo(1, 12)
})
