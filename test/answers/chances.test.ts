import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import type { RasterLayer } from '../../src/layers/layer.ts'
import { insertRecords } from '../../src/project/boreholes.ts'
import { corrected, fitCorrection, outcomesOf } from '../../src/model/answers/chances.ts'
import { scratchProject } from '../support/scratch.ts'
import { flatSite, type Layers } from './sites.ts'

test('a correction finds how the stated chances are wrong', () => {
  const within = (min: number, max: number) => fc.double({ min, max, noNaN: true })
  fc.assert(
    fc.property(within(-2, 2), within(0.3, 1.5), (shift, slope) => {
      const random = new Random(1)
      const truth = (chance: number) => corrected(chance, { shift, slope, holes: 0 })
      const outcomes = Array.from({ length: 4000 }, () => random.next()).map((chance) => ({
        chance,
        met: random.next() < truth(chance),
        weight: 1,
      }))
      const fit = fitCorrection(outcomes)
      for (const chance of [0.1, 0.5, 0.9]) expect(Math.abs(corrected(chance, fit) - truth(chance))).toBeLessThan(0.05)
    }),
    { numRuns: 10, seed: 1 },
  )
  expect(corrected(0.3, fitCorrection([]))).toBeCloseTo(0.3)
})

test('a hole is judged only where it logs a lithology between the depths', () => {
  const classes = ['Peat', 'Clay'].map((lithology) => ({ stratum: 'A', lithology }))
  const beds = [
    { from: 0, to: 1, ...classes[0] },
    { from: 1, to: 2, stratum: 'A', lithology: null },
    { from: 2, to: 3, ...classes[1] },
  ]
  const holes = [{ beds, spacing: 1, share: 1, chances: Uint8Array.of(255, 0, 255, 0, 51, 204) }]
  const unit = { name: 'Peat', strata: [], lithologies: ['Peat'] }
  const between = (...depths: [number, number]) =>
    outcomesOf({ classes, holes }, { unit, depths, bedThickness: Infinity })
  expect(between(0, 2)).toEqual([{ chance: 1, met: true, weight: 0.5 }])
  expect(between(1, 5)).toEqual([{ chance: expect.closeTo(0.2), met: false, weight: 0.25 }])
  expect(between(3, 5)).toEqual([])
})

test('validation brings the map of a scattered bed to the share of holes that meet it', async () => {
  const random = new Random(2)
  // Every hole has one thin peat, at a depth that no neighbour can tell.
  const records = flatSite(10, (): Layers => {
    const top = 0.5 + Math.floor(18 * random.next()) / 2
    return [
      [top, null, 'Clay'],
      [top + 0.5, null, 'Peat'],
      [12, null, 'Clay'],
    ]
  })
  const site = await scratchProject()
  site.open((project) => project.write(() => insertRecords(project, records)))
  const mapped = async (validate: boolean) => {
    await site.call('model', { trees: 20, cell: [20, 20, 0.5], validate }, 1)
    const { values, style } = (await site.call(
      'layer',
      { layer: 'probability', of: 'Peat', depths: [0, 10], spacing: 7 },
      1,
    )) as RasterLayer
    const known = values.filter(Number.isFinite).sort()
    return { middle: known[known.length >> 1], key: JSON.stringify(style) }
  }
  const [before, after] = [await mapped(false), await mapped(true)]
  expect(before.middle).toBeLessThan(0.8)
  expect(before.key).toContain('a rough guide only')
  expect(after.middle).toBeGreaterThan(0.9)
  expect(after.key).not.toContain('rough')
})
