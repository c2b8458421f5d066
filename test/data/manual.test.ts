import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { dataSite } from './site.ts'

test('the worked example goes from a raw file to five units', async () => {
  const site = await dataSite({ 'raw-site.ags': readFileSync('docs/examples/raw-site.ags') })
  await site.call('propose-rules', {})
  await site.call('add-rule', { sets: 'stratum', name: 'Terrace gravel', where: ['description~gravel'] })
  const { intervals } = (await site.call('hole-log', { holeId: 'BH3' })).log
  expect(intervals.map(({ stratum }) => stratum)).toEqual([
    'Fill',
    'Alluvium',
    'Terrace gravel',
    'Weathered rock',
    'Rock',
  ])
  const { values } = await site.call('design-values', {})
  expect(values.map(({ unit, bounds }) => [unit, Number(bounds) > 0])).toEqual([
    ['Alluvium', false],
    ['Terrace gravel', false],
    ['Weathered rock', true],
  ])
})
