import fc from 'fast-check'
import { expect, test } from 'vitest'
import { FEATURE_COUNT, keptTriangles, featureWriter } from '../../src/faults/published/features.ts'
import { generateSlope, TABLE_2 } from '../../src/faults/published/slopes.ts'
import { dipDirectionOf, dipOf, orientations } from '../../src/geometry/orientation.ts'
import { vectorAt } from '../../src/geometry/points.ts'
import { OUTSIDE, triangulate } from '../../src/geometry/triangulation.ts'
import { indices } from '../../src/learn/folds.ts'
import { readReference } from '../support/reference.ts'
import { scratchProject } from '../support/scratch.ts'

test("triangles, orientations and the 24 features match the authors' program", () => {
  const given = readReference('surface-picks').rows
  const [x, y, z] = [1, 2, 3].map((column) => Float64Array.from(given, (row) => row[column]))
  const mesh = triangulate(x, y)
  const lie = orientations({ x, y, z }, mesh)
  const inner = indices(mesh.count).filter((at) => !mesh.neighbours.subarray(3 * at, 3 * at + 3).includes(OUTSIDE))
  const features = new Float64Array(inner.length * FEATURE_COUNT)
  featureWriter(mesh, lie, 50)(inner, features)
  const ours = new Map(
    [...inner].map((at, row) => {
      const ids = [...mesh.corners.subarray(3 * at, 3 * at + 3)].map((pick) => given[pick][0]).sort((a, b) => a - b)
      const normal = vectorAt(lie.normals, at)
      const own = features.subarray(row * FEATURE_COUNT, (row + 1) * FEATURE_COUNT)
      return [ids.join(), [...ids, dipOf(normal), dipDirectionOf(normal), lie.collinearity[at], ...own]]
    }),
  )
  const { header, rows } = readReference('surface-features')
  expect([mesh.count, ours.size, keptTriangles(mesh, lie.collinearity).length]).toEqual([185, 172, 152])
  for (const row of rows) {
    header.forEach((name, column) => {
      const tolerance = /^dip$|direction|angle/.test(name) ? 1e-7 : 1e-11
      expect(Math.abs(ours.get(row.slice(0, 3).join())![column] - row[column]), name).toBeLessThan(tolerance)
    })
  }
})

test('every slope draws within its ranges, even through north, and is the plane that it reports', () => {
  const ranges = { ...TABLE_2, size: [2, 5], points: [20, 30], dipDirection: [350, 15] } satisfies typeof TABLE_2
  const largestRelief = 10 * Math.tan((2 * Math.PI) / 180)
  fc.assert(
    fc.property(fc.nat(), fc.nat(999), (seed, index) => {
      const { parameters: drawn, picks, dropped } = generateSlope(ranges, seed, index)
      const within = (value: number, [low, high]: number[]) => expect(Math.min(high, Math.max(low, value))).toBe(value)
      within(drawn.size, ranges.size)
      within(picks.x.length, ranges.points)
      within(drawn.dip, ranges.dip)
      within((drawn.dipDirection + 10) % 360, [0, 25])
      within(drawn.throw / largestRelief, ranges.throw)
      const [dip, direction] = [drawn.dip, drawn.dipDirection].map((degrees) => (degrees * Math.PI) / 180)
      picks.z.forEach((z, at) => {
        const downDip = picks.x[at] * Math.sin(direction) + picks.y[at] * Math.cos(direction)
        within((z + downDip * Math.tan(dip) + drawn.throw * dropped[at]) / drawn.relief, ranges.noise)
      })
    }),
  )
})

test("train-svm reproduces the paper's counts and score, and lists its slopes", async () => {
  const site = await scratchProject()
  const result = await site.call('train-svm', {})
  expect(Math.abs(result.triangles / 185_980 - 1)).toBeLessThan(0.03)
  expect(Math.abs(result.kept / 145_297 - 1)).toBeLessThan(0.03)
  expect(Math.abs(result.faultTriangles / 12_411 - 1)).toBeLessThan(0.06)
  expect([result.trainRows, result.testRows]).toEqual([
    Math.floor(1.5 * result.faultTriangles),
    Math.ceil(result.faultTriangles / 2),
  ])
  expect(result.f1).toBeGreaterThanOrEqual(0.94)
  expect(result.natural.support / result.natural.confusion.flat().reduce((a, b) => a + b)).toBeCloseTo(
    12_411 / 145_297,
    2,
  )
  expect(await site.call('layer', { layer: 'slopes' })).toMatchObject({ count: 1000 })
})

test('a grid search tries the whole grid and fits its winner, the same on any number of threads', async () => {
  const site = await scratchProject()
  const [one, three] = [
    await site.call('train-svm', { surfaces: 40, gridSearch: true }, 1),
    await site.call('train-svm', { surfaces: 40, gridSearch: true }, 3),
  ]
  expect(one.search).toHaveLength(30)
  expect(one.search![0]).toMatchObject(one.settings)
  expect([three.search, three.confusion]).toEqual([one.search, one.confusion])
})

test('ranges that cannot work are refused by name', async () => {
  const site = await scratchProject()
  await expect(site.call('train-svm', { dip: [3, 1] })).rejects.toThrow('Dip: the first number must not exceed')
  await expect(site.call('train-svm', { surfaces: 1, points: [10, 10] })).rejects.toThrow('too few triangles')
  await expect(site.call('train-svm', { surfaces: 20_000, points: [500, 500] })).rejects.toThrow(
    'limit is 2,000,000 picks',
  )
})
