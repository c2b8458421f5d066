import fc from 'fast-check'
import { expect, test } from 'vitest'
import { combineLogs } from '../../src/boreholes/overlay.ts'
import type { LoggedInterval } from '../../src/boreholes/records.ts'
import { distinctNames } from '../../src/common/file-names.ts'
import { COLLARS, dataSite } from './site.ts'

const log = (rows: string, label = 'lithology') => `hole_id,from,to,${label}\n${rows}`

test('a revised file shows what would change, makes no duplicates, and can be undone', async () => {
  const first = { 'c.csv': COLLARS, 'l.csv': log('A,0,2,Clay\nA,2,5,Sand\nA,5,6,Peat\nB,0,3,Clay\n') }
  const site = await dataSite(first)
  const before = site.rows('intervals')
  expect((await site.add(first)).changes).toMatchObject([
    { added: 0, unchanged: 2 },
    { added: 0, unchanged: 4 },
  ])
  const revised = { 'l2.csv': log('A,0,2,Clay\nA,2,5,Gravel\n') }
  expect((await site.add(revised, { dryRun: true, removeMissing: true })).changes).toEqual([
    {
      table: 'intervals',
      added: 0,
      changed: 1,
      removed: 1,
      unchanged: 1,
      examples: ['A, 2: lithology Sand → Gravel', 'A, 5: removed'],
    },
  ])
  expect(site.rows('intervals')).toEqual(before)
  await site.add(revised, { removeMissing: true })
  expect(site.rows('intervals')).toEqual(['A|0|2||Clay', 'A|2|5||Gravel', 'B|0|3||Clay'])
  await site.call('undo', {})
  expect(site.rows('intervals')).toEqual(before)
  await site.call('undo', {})
  expect([site.rows('collars'), site.rows('intervals')]).toEqual([[], []])
})

test('strata, lithologies and a deeper part may each come in a file of their own', async () => {
  const site = await dataSite({ 's.csv': log('A,0,3,Till\nA,3,6,Chalk\n', 'stratum') })
  await site.add({ 'l.csv': log('A,0,2,Clay\nA,2,6,Marl\n') })
  await site.add({ 'l.csv': log('A,0,1,Clay\nA,1,6,Marl\n') })
  await site.add({ 'core.csv': log('A,6,9,Flint\n') })
  expect(site.rows('intervals')).toEqual(['A|0|1|Till|Clay', 'A|1|3|Till|Marl', 'A|3|6|Chalk|Marl', 'A|6|9||Flint'])
})

test('a revised file keeps the deeper part of a log that another file gave', async () => {
  const site = await dataSite({ 'soil.csv': log('A,0,2,Clay\nA,2,6,Sand\n'), 'core.csv': log('A,6,9,Flint\n') })
  await site.add({ 'soil.csv': log('A,0,6,Clay\n') })
  expect(site.rows('intervals')).toEqual(['A|0|6||Clay', 'A|6|9||Flint'])
})

test('overlaid logs keep both labels at every depth', () => {
  const logOf = (label: 'stratum' | 'lithology') =>
    fc.uniqueArray(fc.nat(20), { minLength: 1, maxLength: 6 }).map((depths) =>
      [0, ...depths.map((depth) => depth + 1).sort((a, b) => a - b)].flatMap((from, at, all): LoggedInterval[] =>
        at + 1 < all.length
          ? [
              {
                holeId: 'A',
                from,
                to: all[at + 1],
                stratum: null,
                lithology: null,
                description: null,
                legend: null,
                source: label,
                [label]: `${label}${at % 3}`,
              },
            ]
          : [],
      ),
    )
  fc.assert(
    fc.property(logOf('stratum'), logOf('lithology'), logOf('lithology'), (strata, old, revised) => {
      const combined = combineLogs(combineLogs(strata, old, ['lithology']), revised, ['lithology'])
      for (let depth = 0.5; depth < 22; depth++) {
        const at = (rows: LoggedInterval[]) => rows.filter(({ from, to }) => from < depth && depth < to)
        expect(at(combined).map(({ stratum, lithology }) => [stratum, lithology])).toEqual(
          at(strata).length + at(revised).length === 0
            ? []
            : [[at(strata)[0]?.stratum ?? null, at(revised)[0]?.lithology ?? null]],
        )
      }
    }),
  )
})

test('a revised file of picks replaces its own picks on request, and no others', async () => {
  const picks = (rows: string) => `x,y,z,horizon\n${rows.replaceAll('\n', ',Top\n')}`
  const site = await dataSite({ 'north.csv': picks('0,500,1\n100,500,2\n200,500,3\n') })
  await site.add({ 'south.csv': picks('0,0,4\n') })
  const revised = { 'north v2.csv': picks('0,500,1\n100,500,2.5\n210,500,3\n') }
  const { tables } = await site.add(revised)
  expect(site.rows('picks')).toContain('200|500|3|Top')
  expect(tables[0].notes).toMatchObject([{ code: 'rows-kept', fixes: [{ input: { removeMissing: true } }] }])
  await site.call('undo', {})
  await site.add(revised, { removeMissing: true })
  expect(site.rows('picks')).toEqual(['0|0|4|Top', '0|500|1|Top', '100|500|2.5|Top', '210|500|3|Top'])
})

test('later results add to the samples of a hole', async () => {
  const site = await dataSite({ 'a.csv': 'hole_id,depth,N\nA,1,5\nA,2,6\n' })
  await site.add({ 'b.csv': 'hole_id,depth,N\nA,2,7\nA,3,8\n' })
  expect(site.rows('samples')).toEqual(['A|1|N|5', 'A|2|N|7', 'A|3|N|8'])
})

test('another investigation’s BH1 does not replace ours', async () => {
  const site = await dataSite({ 'c.csv': COLLARS, 'l.csv': log('A,0,2,Clay\n') })
  const other = { 'c.csv': 'hole_id,x,y,z\nA,1800,2600,70\n', 'l.csv': log('A,0,9,Sand\n') }
  await expect(site.add(other)).rejects.toThrow(/hole A lies 1000 from.*--prefix.*--replace/)
  await site.add(other, { prefix: '2021-' })
  expect(site.rows('intervals')).toEqual(['2021-A|0|9||Sand', 'A|0|2||Clay'])
  await site.add(other, { replace: true })
  expect(site.rows('collars')).toContain('A|1800|2600|70')
})

test('a revised file keeps the names that the user has given, until that is undone', async () => {
  const files = { 'l.csv': 'hole_id,from,to,lithology\nA,0,1,CL\nA,1,2,cl\n', 'p.csv': 'x,y,z,horizon\n10,20,3,TC\n' }
  const site = await dataSite(files)
  await site.call('merge-labels', { kind: 'lithology', into: 'CL', labels: ['cl'] })
  await site.call('rename-label', { kind: 'lithology', label: 'CL', name: 'Clay' })
  await site.call('rename-label', { kind: 'horizon', label: 'TC', name: 'Top Chalk' })
  await site.add(files)
  expect([...site.rows('intervals'), ...site.rows('picks')]).toEqual([
    'A|0|1||Clay',
    'A|1|2||Clay',
    '10|20|3|Top Chalk',
  ])
  await site.call('undo', {})
  await site.add(files)
  expect(site.rows('picks')).toEqual(['10|20|3|TC'])
})

test('a file that gives part of a log or a survey leaves the rest', async () => {
  const survey = (rows: string) => `hole_id,depth,azimuth,dip\n${rows}`
  const site = await dataSite({
    'l.csv': log('A,0,2,Clay\nA,2,6,Sand\nA,6,9,Peat\n'),
    's.csv': survey('A,0,10,60\nA,50,12,61\n'),
  })
  const { tables } = await site.add({ 'l.csv': log('A,2,3,Silt\nA,6,x,Peat\n'), 's.csv': survey('A,0,11,60\n') })
  expect([...site.rows('intervals'), ...site.rows('surveys')]).toEqual([
    'A|0|2||Clay',
    'A|2|3||Silt',
    'A|3|6||Sand',
    'A|6|9||Peat',
    'A|0|11|60',
    'A|50|12|61',
  ])
  expect(tables.map(({ notes }) => notes.at(-1)!.code)).toEqual(['rows-kept', 'rows-kept'])
})

test('files of one name in two folders are told apart', () => {
  expect(distinctNames(['/a/p1/c.csv', '/a/p2/c.csv', '/a/p1/l.csv', 'x/1/s.shp', 'y/1/s.shp', 'x/1/s.prj'])).toEqual([
    'p1/c.csv',
    'p2/c.csv',
    'l.csv',
    'x/1/s.shp',
    'y/1/s.shp',
    'x/1/s.prj',
  ])
  expect(distinctNames(['c.csv', 'c.csv'])).toEqual(['c.csv', 'c (2).csv'])
})
