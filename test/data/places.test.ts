import { expect, test } from 'vitest'
import { COLLARS, dataSite } from './site.ts'

const position = (line: string) =>
  line
    .split('|')
    .slice(1, 3)
    .map((text) => Math.round(Number(text)))

test('longitude and latitude are projected, in degrees or in minutes and seconds', async () => {
  const site = await dataSite({ 'c.csv': 'Hole,Lat,Long,Elev\nA,0,-3,5\nB,"0°00\'36""N",3:00:00 W,6\n' })
  expect((await site.call('site', {})).crs?.code).toBe('EPSG:32630')
  expect(site.rows('collars').map(position)).toEqual([
    [500_000, 0],
    [500_000, 1105],
  ])
})

test('degrees headed x and y are never taken as metres unasked', async () => {
  const files = { 'c.csv': 'hole_id,x,y,z\nA,-3.4012,55.9871,5\nB,-3.4055,55.9902,6\n' }
  await expect(dataSite(files)).rejects.toThrow(/look like longitude and latitude.*--crs EPSG:4326/)
  expect((await dataSite(files, { crs: 'local' })).rows('collars')[0]).toBe('A|-3.4012|55.9871|5')
  const site = await dataSite()
  await site.call('set-crs', { crs: '27700' })
  await site.add(files, { crs: 'EPSG:4326' })
  const [x, y] = position(site.rows('collars')[0])
  expect(Math.hypot(x - 312_680, y - 678_110)).toBeLessThan(100)
  await expect((await dataSite({ 'c.csv': COLLARS })).add(files, { crs: '4326' })).rejects.toThrow('local grid')
})

test('swapped axes are noticed, by the CRS or by the other data', async () => {
  const swapped = { 'c.csv': 'hole_id,x,y,z\nA,5930700,460700,5\n' }
  await expect(dataSite(swapped, { crs: 'EPSG:32631' })).rejects.toThrow(/swapped.*--axes north-east/)
  const site = await dataSite({ 'p.csv': 'x,y,z\n460000,5930000,-900\n' })
  await expect(site.add(swapped)).rejects.toThrow(/swapped.*--axes north-east/)
  await site.add(swapped, { axes: 'north-east' })
  expect(site.rows('collars')).toEqual(['A|460700|5930700|5'])
})

test('a project keeps the first units that are stated, and converts later ones', async () => {
  const site = await dataSite({ 'c.csv': COLLARS }, { units: 'm', verticalUnits: 'ft' })
  expect(await site.call('site', {})).toMatchObject({ horizontalUnit: 'm', verticalUnit: 'ft' })
  await site.add({
    'l.csv': 'Hole,From (m),To,Lith\nA,0,3.048,Clay\n',
    'm.csv': 'Hole,x_ft,y_ft,z_ft\nC,5000,10000,70\n',
  })
  expect([...site.rows('collars'), ...site.rows('intervals')]).toEqual([
    'A|1000|2000|50',
    'B|1100|2000|60',
    'C|1524|3048|70',
    'A|0|10||Clay',
  ])
})

test('feet are not mixed with lengths of no stated unit', async () => {
  const site = await dataSite({ 'c.csv': COLLARS })
  await expect(site.add({ 'l.csv': 'Hole,From (ft),To (ft),Lith\nA,0,10,Clay\n' })).rejects.toThrow(
    '"set-crs" with --vertical-units',
  )
})

test('a hole with no elevation is kept and flagged, and takes the terrain’s on request', async () => {
  const files = { 'c.csv': `${COLLARS}C,1050,2050,\nD,1900,2000,\n` }
  const site = await dataSite(files)
  expect(site.notes).toContain('2 holes have no elevation')
  await expect(site.call('levels-from-terrain', {})).rejects.toThrow('no terrain')
  await site.add(
    { 'ground.asc': 'ncols 2\nnrows 2\nxllcorner 950\nyllcorner 1950\ncellsize 100\n50 60\n50 60\n' },
    { use: 'terrain' },
  )
  expect((await site.call('check', {})).counts['no-level']).toBe(2)
  expect(await site.call('levels-from-terrain', {})).toEqual({ levelled: [{ holeId: 'C', z: 55 }], outside: ['D'] })
  await site.add(files)
  expect(site.rows('collars').slice(2)).toEqual(['C|1050|2050|55', 'D|1900|2000'])
})

test('elevations follow a corrected CRS from feet to metres, unless their unit was stated', async () => {
  const [unstated, stated] = [await dataSite(), await dataSite({ 'c.csv': 'hole_id,x,y,z (ft)\nA,1000,2000,5\n' })]
  for (const site of [unstated, stated]) for (const crs of ['32056', '32613']) await site.call('set-crs', { crs })
  expect([(await unstated.call('site', {})).verticalUnit, (await stated.call('site', {})).verticalUnit]).toEqual([
    'm',
    'ft',
  ])
})

test('check finds collars above the terrain', async () => {
  const site = await dataSite({ 'c.csv': `${COLLARS}C,1050,2000,50.5\n` })
  await site.add({
    'dtm.asc': `ncols 30\nnrows 1\nxllcorner 995\nyllcorner 1995\ncellsize 10\n${Array.from({ length: 30 }, (_, at) => 45 + at).join(' ')}\n`,
  })
  expect((await site.call('check', {})).problems.map(({ message }) => message)).toEqual([
    'A: its level, 50, is 5 above the terrain.',
    'B: its level, 60, is 5 above the terrain.',
  ])
})
