import { expect, test } from 'vitest'
import { dataSite } from './site.ts'

test.each([
  ['thicknesses alone', 'Hole,x,y,z,Thickness,Soil\nA,10,20,50,2,Clay\nA,10,20,50,4,Sand\n'],
  ['a span in one cell', 'Hole,x,y,z,Depth (m),Soil\nA,10,20,50,0-2,Clay\nA,10,20,50,2.0 – 6.0,Sand\n'],
  [
    'a position in one cell',
    'Hole,from,to,Soil,geometry\nA,0,2,Clay,POINT Z (10 20 50)\nA,2,6,Sand,POINT Z (10 20 50)\n',
  ],
  ['bases, with the hole named once', 'Hole,x,y,z,Depth,Soil\nA,10,20,50,2,Clay\n,,,,6,Sand\n'],
  [
    'a file that uses its ID again',
    'Hole,x,y,z,from,to,Soil\nA,10,20,50,0,2,Clay\nA,10,20,50,2,6,Sand\nA,900,20,70,0,3,Peat\n',
  ],
  ['points down the hole', 'Hole,x,y,z,Soil\nA,10,20,44,End\nA,10,20,50,Clay\nA,10,20,48,Sand\n'],
])('a log given by %s is the same log', async (_name, text) => {
  const { rows } = await dataSite({ 'log.csv': text })
  expect([...rows('collars'), ...rows('intervals')]).toEqual(['A|10|20|50', 'A|0|2||Clay', 'A|2|6||Sand'])
})

test('thicknesses may repeat, and none is stacked below one that is unknown', async () => {
  const { rows, report } = await dataSite({ 'l.csv': 'Hole,Thickness,Soil\nA,1,Clay\nA,1,Clay\nA,,Peat\nA,2,Sand\n' })
  expect(rows('intervals')).toEqual(['A|0|1||Clay', 'A|1|2||Clay'])
  expect(report.tables[0].rejections.map(({ line }) => line)).toEqual([4, 5])
})

test.each([
  '# Tops\nVERSION 2\nBEGIN HEADER\nX\nY\nZ\nSurface Name\nEND HEADER\n10 20 -5 "Top Chalk"\n30 20 deep "Top Chalk"\n50 20 -6 Gault\n',
  'Tops\n4\nX\nY\nElevation\nHorizon\n10 20 -5 Chalk\n\n\n30 20 deep Chalk\n50 20 -6 Gault\n',
])('names listed one to a line are the header', async (text) => {
  const { rows, report } = await dataSite({ 'tops.txt': text })
  expect(rows('picks')).toEqual([expect.stringMatching(/^10\|20\|-5\|(Top )?Chalk$/), '50|20|-6|Gault'])
  expect(report.tables[0].rejections.map(({ line }) => line)).toEqual([10])
})

test('several levels at each position are not taken for one horizon', async () => {
  const files = { 'p.csv': 'x,y,z,K\n10,20,5,a\n10,20,1,b\n90,20,6,a\n90,20,2,b\n' }
  await expect(dataSite(files)).rejects.toThrow('--map horizon=HEADER')
  expect((await dataSite(files, { map: ['horizon=K'] })).rows('picks')).toContain('90|20|2|b')
})

test('NA is a blank among words, and a label among codes', async () => {
  const { rows } = await dataSite({ 'l.csv': 'hole_id,from,to,stratum,lithology\nA,0,1,NA,Silty sand\nA,1,2,BX,NA\n' })
  expect(rows('intervals')).toEqual(['A|0|1|NA|Silty sand', 'A|1|2|BX'])
})

test.each([
  ['Hole,x,y,z,altitude\nA,10,20,-900,100\n', '--map z=altitude'],
  ['ID,x,y,Elevation,Depth,Formation\nA,10,20,100,5,Chalk\n', '--as tops'],
  ['Hole,Depth,N,Soil\nA,1,12,SM\n', '--as intervals'],
  ['Hole,x,y,Hgt\nA,10,20,100\n', '--map z=HEADER'],
  ['Well,x,y,KB,Top A,Top B\nA,10,20,100,5,9\n', '--as tops'],
  ['Hole,x,y,z,P,Q\nA,10,20,100,0,1\nA,10,20,100,1,2\n', '--as flat'],
])('a table that could be read another way names the option', async (text, option) => {
  expect((await dataSite({ 't.csv': text })).notes).toContain(option)
})

test('the padding of a fixed-width export is no part of an ID', async () => {
  const { rows } = await dataSite({ 'c.csv': 'hole_id,x,y,z\nA\0,10,20,5\n' }, { encoding: 'utf-8' })
  expect(rows('collars')).toEqual(['A|10|20|5'])
})

test('0, 0 is no position on a national grid, and a real one on a local grid', async () => {
  const holes = async (x: number) =>
    (await dataSite({ 'c.csv': `hole_id,x,y,z\nA,0,0,5\nB,${x},20,5\n` })).rows('collars')
  expect([await holes(400_000), await holes(40)]).toEqual([['B|400000|20|5'], ['A|0|0|5', 'B|40|20|5']])
})

test('the bearing of a trial pit does not make it a horizontal hole', async () => {
  const { rows, notes } = await dataSite({
    'a.ags':
      '"GROUP","LOCA"\n"HEADING","LOCA_ID","LOCA_NATE","LOCA_NATN","LOCA_ORNT","LOCA_INCL"\n"DATA","TP1","10","20","45","0"\n',
  })
  expect([rows('surveys'), notes]).toEqual([[], expect.stringContaining('taken as vertical')])
})

test('X is queried where surveyors use it for the northing and either way round is possible', async () => {
  const { notes } = await dataSite({ 'c.csv': 'Otwór,X,Y,Z\nA,486000,537000,5\n' }, { crs: 'EPSG:2180' })
  expect(notes).toContain('often the northing')
})
