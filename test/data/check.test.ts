import { range } from 'd3-array'
import { expect, test } from 'vitest'
import { nearDuplicates } from '../../src/boreholes/near-duplicates.ts'
import { COLLARS, dataSite } from './site.ts'

const GRID = Array.from(
  { length: 25 },
  (_, at) => `BH${at},${310_000 + 50 * (at % 5)},${670_000 + 50 * Math.floor(at / 5)},${20 + (at % 5)}\n`,
).join('')
const LOG = 'hole_id,from,to,lithology\nA,0,2,Clay\nA,2,5,clay\nB,0,1,Sandstone\nB,1,3,Sandstone\nB,3,4,Sandstnoe\n'

test('sound data has no problems', async () => {
  const site = await dataSite({
    'c.csv': `hole_id,x,y,z\n${GRID}`,
    'l.csv': 'hole_id,from,to,lithology\nBH1,2,3,Sand\nBH1,0,2,Silt\n',
  })
  expect(await site.call('check', {})).toEqual({ counts: {}, problems: [] })
})

test('check finds each kind of problem, once', async () => {
  const site = await dataSite({
    'c.csv': `hole_id,x,y,z\n${GRID}twin,310000,670000,20\nswapped,670100,310100,22\nhigh,310075,670075,220\nbare,310025,670025,\n`,
    'l.csv': 'hole_id,from,to,lithology\nBH1,0,3,Clay\nBH1,2,4,CLAY\nBH1,5,6,Clay\nBH-02,0,1,Clay\n',
    's.csv': 'hole_id,depth,N\nBH1,19,5\n',
    'v.csv': 'hole_id,depth,azimuth,dip\nBH3,0,10,60\nBH3,20,190,60\n',
    'p.csv': 'x,y,z,horizon\n310000,670000,5,Top\n310000,670000,6,Top\n',
  })
  expect((await site.call('check', {})).problems.map(({ kind, message }) => `${kind} ${message}`)).toEqual([
    'overlap BH1: 2 to 4 overlaps 0 to 3.',
    'no-collar BH-02: 1 interval, but no collar. It may be BH2.',
    expect.stringMatching(/^no-level bare/),
    expect.stringMatching(/^far-off swapped.*seem to be swapped/),
    expect.stringMatching(/^outlying-level high/),
    'duplicate-hole twin: it is in the same place as BH0.',
    expect.stringMatching(/^survey BH3: it turns/),
    'gap BH1: nothing is logged from 4 to 5.',
    expect.stringMatching(/^below-log BH1/),
    expect.stringMatching(/^repeated-pick Top/),
    'similar-labels The lithology "CLAY" may be "Clay".',
  ])
})

test('labels that differ on purpose are not proposed', () => {
  const labels = [
    'Silt',
    'Silty',
    'Sandstone',
    'Siltstone',
    'Sand A',
    'Sand B',
    'SHNNu',
    'SHNNl',
    'Unit 1.2',
    'Unit 12',
    'Dolomite',
    'Dolerite',
    'Upper Chalk',
    'Lower Chalk',
    'CL',
    'CH',
    '+',
    '-',
  ]
  expect(nearDuplicates(labels.map((label) => ({ label, count: 1 })))).toEqual([])
})

test('labels are proposed, merged and renamed, with undo', async () => {
  const site = await dataSite({ 'l.csv': LOG })
  const before = site.rows('intervals')
  const { proposals } = (await site.call('labels', { kind: 'lithology' })).lists[0]
  expect(proposals).toEqual([
    { into: 'Sandstone', labels: ['Sandstnoe'] },
    { into: 'Clay', labels: ['clay'] },
  ])
  await site.call('merge-labels', { kind: 'lithology', into: 'Till', labels: ['Clay', 'clay'] })
  await site.call('rename-label', { kind: 'lithology', label: 'Sandstnoe', name: 'Sandstone' })
  expect((await site.call('labels', { kind: 'lithology' })).lists[0].labels).toEqual([
    { label: 'Sandstone', count: 3 },
    { label: 'Till', count: 2 },
  ])
  await expect(site.call('rename-label', { kind: 'stratum', label: 'Till', name: 'x' })).rejects.toThrow(
    'There is no stratum "Till"',
  )
  await site.call('undo', {})
  await site.call('undo', {})
  expect(site.rows('intervals')).toEqual(before)
})

test('rows are changed, added and deleted, and an edit that makes no sense changes nothing', async () => {
  const site = await dataSite({ 'c.csv': COLLARS, 'l.csv': LOG })
  await site.call('edit', { table: 'collars', where: { hole_id: 'A' }, set: { hole_id: '007' } })
  await site.call('edit', { table: 'intervals', where: { hole_id: 'B' }, delete: true })
  await site.call('edit', { table: 'intervals', add: true, set: { hole_id: '007', from: '5', to: '6,5' } })
  await expect(site.call('edit', { table: 'intervals', where: { hole_id: '007' }, set: { to: '3' } })).rejects.toThrow(
    'must be deeper',
  )
  await expect(
    site.call('edit', { table: 'collars', where: { hole_id: 'B' }, set: { hole_id: '007' } }),
  ).rejects.toThrow('already a hole 007')
  await expect(site.call('edit', { table: 'collars', where: { hole_id: 'B' }, set: { x: '' } })).rejects.toThrow(
    'x cannot be blank',
  )
  await expect(site.call('edit', { table: 'collars', delete: true })).rejects.toThrow('Say which rows')
  expect(site.rows('intervals')).toEqual(['007|0|2||Clay', '007|2|5||clay', '007|5|6.5'])
})

test('a table is sorted and filtered in the database', async () => {
  const site = await dataSite({ 'l.csv': `${LOG}B,4,5,GRÈS\nB,5,6,\n` })
  const order = async (filters: [string, string][], sort?: { column: string; descending: boolean }) => [
    ...(await site.call('table-order', { table: 'intervals', filters, sort })).ids,
  ]
  expect(await order([['lithology', 'CLA']], { column: 'from', descending: true })).toEqual([2, 1])
  expect(await Promise.all(['=clay', 'grès', '=', '%'].map((typed) => order([['lithology', typed]])))).toEqual([
    [2],
    [6],
    [7],
    [],
  ])
  expect(await Promise.all(['>4', '>=4', '1..2', '0', 'x'].map((typed) => order([['from', typed]])))).toEqual([
    [7],
    [6, 7],
    [2, 4],
    [1, 3],
    [],
  ])
})

test('a mistyped level shows in the contacts, though the ground is too hilly to tell', async () => {
  const holes = range(36).map((at) => ({ x: 50 * (at % 6), y: 50 * Math.floor(at / 6), z: 40 + 7 * Math.sin(at * at) }))
  const problemsWith = async (slip: number) => {
    const collars = holes.map(({ x, y, z }, at) => `H${at},${1000 + x},${2000 + y},${z + (at === 14 ? slip : 0)}`)
    const logs = holes.map(({ x, z }, at) => `H${at},0,${z - 20 + x / 50},Clay\nH${at},${z - 20 + x / 50},50,Chalk`)
    const site = await dataSite({
      'holes.csv': `hole_id,x,y,z\n${collars.join('\n')}`,
      'logs.csv': `hole_id,from,to,stratum\n${logs.join('\n')}`,
    })
    return (await site.call('check', {})).problems
  }
  expect(await problemsWith(0)).toEqual([])
  expect(await problemsWith(10)).toMatchObject([
    { kind: 'slipped-level', message: expect.stringMatching(/^H14: it lies about 10 higher/) as string },
  ])
})
