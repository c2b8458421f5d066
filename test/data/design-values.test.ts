import { range } from 'd3-array'
import { expect, test } from 'vitest'
import { fitCensored, type ValueLimits } from '../../src/geostatistics/censored.ts'
import { normalQuantile } from '../../src/geostatistics/normal.ts'
import { designValues } from '../../src/model/design-values.ts'
import { ags, dataSite, RAW_SITE } from './site.ts'

const measured = (values: number[]) => values.map((value, at) => ({ value, at, bound: null }))

test('characteristic values are those of Student’s t', () => {
  // The mean is 32 and the deviation 1.581; t is 2.132 with four degrees of freedom.
  const { characteristic, distribution, median } = designValues(measured([31, 34, 30, 33, 32]))
  expect([distribution, median.value]).toEqual(['normal', 32])
  expect(characteristic?.lowMean).toBeCloseTo(32 - (2.132 * 1.581) / Math.sqrt(5), 2)
  expect(characteristic?.lowFractile).toBeCloseTo(32 - 2.132 * 1.581 * Math.sqrt(1.2), 2)
  expect(designValues(measured([31, 34])).characteristic).toBeUndefined()
})

test('a trend is significant only where the values follow depth', () => {
  expect(designValues(measured([10, 12.5, 13.5, 16, 18.5, 20])).trend?.isSignificant).toBe(true)
  expect(designValues(measured([10, 12, 9, 11, 12, 9])).trend?.isSignificant).toBe(false)
})

test('a fit recovers the distribution that bounds cut off', () => {
  const values = range(400).map((at) => 50 + 10 * normalQuantile((at + 0.5) / 400))
  const fit = fitCensored(values.map((value): ValueLimits => (value > 50 ? [50, Infinity] : [value, value])))
  expect(fit.mean).toBeCloseTo(50, 0)
  expect(fit.deviation).toBeCloseTo(10, 0)
})

test('a median among refusals is itself a bound, and an excluded result stops counting', async () => {
  const site = await dataSite({ 'site.ags': RAW_SITE })
  const listed = async () => (await site.call('design-values', {})).values
  expect(await listed()).toMatchObject([{ unit: 'Q', count: 3, bounds: 2, median: { value: 50, bound: '>' } }])
  const result = { hole: 'A', depth: 4, property: (await listed())[0].property }
  await site.call('exclude-result', { ...result, reason: 'Blowing sand' })
  expect(await listed()).toMatchObject([{ count: 2, excluded: 1 }])
  await site.add({ 'site.ags': RAW_SITE.replace('Dense SAND', 'Very dense SAND') })
  expect(await listed()).toMatchObject([{ count: 2, excluded: 1 }])
  await site.call('include-result', result)
  expect(await listed()).toMatchObject([{ count: 3, excluded: 0 }])
})

/** Clay whose strength doubles from west to east, on rock a hundred times as strong, with a contact that slopes. */
async function testedSite() {
  const holes = range(25).map((at) => ({
    id: `H${at}`,
    x: 1000 + 20 * (at % 5),
    y: 2000 + 20 * Math.floor(at / 5),
    base: 6 + (at % 5),
  }))
  const lines = (line: (hole: (typeof holes)[number], at: number) => string) => holes.map(line).join('\n')
  const strength = ({ x, base }: (typeof holes)[number], depth: number, at: number) =>
    ((depth < base ? 20 + (x - 1000) / 4 : 3000) * (1 + 0.05 * Math.sin(7 * at + 13 * depth))).toFixed(1)
  return dataSite({
    'holes.csv': `hole_id,x,y,z\n${lines(({ id, x, y }) => `${id},${x},${y},50`)}`,
    'logs.csv': `hole_id,from,to,stratum\n${lines(({ id, base }) => `${id},0,${base},Clay\n${id},${base},20,Rock`)}`,
    'tests.csv': `hole_id,depth,strength\n${lines((hole, at) =>
      range(0.5, 20, 2)
        .map((depth) => `${hole.id},${depth},${strength(hole, depth, at)}`)
        .join('\n'),
    )}`,
  })
}

test('a property is kriged from its own unit alone, with a range and a score', async () => {
  const site = await testedSite()
  await site.call('model', {})
  const estimateAt = async (z: number) => {
    const found = await site.call('kriging', { at: [1050, 2030, z] })
    return 'rock' in found ? found.estimates[0] : undefined
  }
  const [clay, rock] = [await estimateAt(42), await estimateAt(41)]
  expect(Math.abs(clay!.value - 32.5)).toBeLessThan(2)
  expect(clay!.range![0]).toBeLessThan(32.5)
  expect(clay!.range![1]).toBeGreaterThan(32.5)
  expect(Math.abs(rock!.value - 3000)).toBeLessThan(200)
  const scored = await site.call('kriging', {})
  const score = 'units' in scored ? scored.units.find(({ unit }) => unit === 'Clay')?.score : undefined
  expect(score!.error).toBeLessThan(0.4 * score!.plainError)
  expect(score!.covered).toBeGreaterThan(0.85)
})

test('a water surface joins the readings, stays under a dry hole, and is drawn on sections with a test', async () => {
  const site = await dataSite({
    'site.ags': ags({
      LOCA: 'LOCA_ID,LOCA_NATE,LOCA_NATN,LOCA_GL\nA,1000,2000,50\nB,1050,2000,50\nC,1100,2000,50',
      GEOL: 'LOCA_ID,GEOL_TOP,GEOL_BASE,GEOL_GEOL\nA,0,12,S\nB,0,12,S\nC,0,12,S',
      ISPT: 'LOCA_ID,ISPT_TOP,ISPT_NVAL\nA,2,10\nC,4,30',
      MONG: 'LOCA_ID,MONG_ID,MONG_DIS,MONG_TRZ,MONG_BRZ\nA,1,8,4,8\nB,1,8,4,8\nC,1,8,4,8',
      MOND: 'LOCA_ID,MONG_ID,MONG_DIS,MOND_DTIM,MOND_TYPE,MOND_RDNG\nA,1,8,2024-03-01,WDEP,2\nA,1,8,2024-04-01,WDEP,3\nB,1,8,2024-03-01,WDEP,Dry\nC,1,8,2024-03-01,WDEP,5',
    }),
  })
  const { instruments } = await site.call('groundwater', {})
  expect(instruments.map(({ depths }) => [depths.highest, depths.latest])).toEqual([
    [2, 3],
    [null, null],
    [5, 5],
  ])
  const { name } = await site.call('add-section', { line: [1000, 2000, 1100, 2000] })
  const [property] = (await site.call('track-names', {})).tests
  const { water, track } = await site.call('section', { section: name, track: property })
  const levels = [0, 100, 200].map((step) => water!.paths[0][step][1])
  expect(levels[0]).toBeCloseTo(48, 0)
  expect(levels[1]).toBeLessThan(42.001)
  expect(levels[2]).toBeCloseTo(45, 0)
  expect(track).toMatchObject({ scale: [0, 30], beside: [{ holeId: 'A' }, { holeId: 'C' }] })
  expect((await site.call('section', { section: name, waterLine: 'none' })).water).toBeUndefined()
})
