import fc from 'fast-check'
import { expect, test } from 'vitest'
import { noProgress } from '../../src/common/progress.ts'
import { Random } from '../../src/common/random.ts'
import type { Point3 } from '../../src/geometry/points.ts'
import type { Voxels } from '../../src/layers/voxels.ts'
import { takeCensus } from '../../src/model/analysis/census.ts'
import { orderEvents } from '../../src/model/analysis/events.ts'
import { voxelsOf } from '../drawing/random-voxels.ts'

function painted(size: Point3, strata: string[], classAt: (i: number, j: number, k: number) => number): Voxels {
  const { voxels } = voxelsOf(size, (i, j, k) => {
    const rock = classAt(i, j, k)
    return { rock, entropy: 64 * rock, probability: 0, extrapolated: 0 }
  })
  const classes = strata.map((stratum) => ({ stratum, lithology: null }))
  return { ...voxels, grid: { origin: [0, 0, 0], cell: [5, 3, 2], size }, classes }
}

test('the census agrees with a count of every face, across the edges of tiles', () => {
  const side = fc.integer({ min: 2, max: 70 })
  fc.assert(
    fc.property(side, side, fc.nat(), (width, length, seed) => {
      const random = new Random(seed)
      const cells = Array.from({ length: width }, () => Array.from({ length }, () => [1, 2, random.below(3)]))
      let [area, count] = [0, 0]
      cells.forEach((slab, i) =>
        slab.forEach((column, j) =>
          column.forEach((rock, k) => {
            const touches = (other?: number) => Number(rock * (other ?? 0) === 2)
            area += 6 * touches(cells[i + 1]?.[j][k]) + 10 * touches(slab[j + 1]?.[k]) + 15 * touches(column[k + 1])
            count += Number(rock === 2)
          }),
        ),
      )
      const census = takeCensus(
        painted([width, length, 3], ['A', 'B'], (i, j, k) => cells[i][j][k]),
        1,
        noProgress,
      )
      expect(census.touches).toMatchObject([{ first: 0, second: 1, area }])
      expect(census.classes[1]).toMatchObject({ cells: count, entropy: count / 2 })
    }),
    { numRuns: 12 },
  )
})

test('strata that never touch share a time, and faults and intrusions take their places', () => {
  const strata = ['Fill', 'Peat', 'Dyke', 'Upper', 'Lower']
  const columns = [
    [5, 4, 4, 1],
    [5, 3, 4, 4],
    [5, 4, 4, 2],
  ]
  const census = takeCensus(
    painted([3, 1, 4], strata, (i, _, k) => columns[i][k]),
    1,
    noProgress,
  )
  const order = ['Unseen', ...strata].map((stratum) => ({ stratum, intrusion: stratum === 'Dyke' }))
  const events = orderEvents(order, census, [{ name: 'F1', youngestStratum: 'Upper' }])
  expect(events.map(({ name, stage, follows }) => [name, stage, follows.map((older) => events[older].name)])).toEqual([
    ['Fill', 4, ['F1']],
    ['Peat', 4, ['F1']],
    ['Dyke', 2, ['Lower']],
    ['Upper', 2, ['Lower']],
    ['Lower', 1, []],
    ['F1', 3, ['Upper']],
  ])
})
