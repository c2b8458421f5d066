import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { behaviourIndex } from '../../src/boreholes/cone-tests.ts'
import { principalMaterial, tagsOf } from '../../src/boreholes/descriptions.ts'
import { lithologyOfCode } from '../../src/boreholes/legend-codes.ts'
import { positionAt } from '../../src/boreholes/path.ts'
import { readHoles } from '../../src/project/boreholes.ts'
import { selectCurves } from '../../src/project/curves.ts'
import { converted } from '../gis/site.ts'
import { scratchFile } from '../support/scratch.ts'
import { ags, COLLARS, dataSite } from './site.ts'

const LOCA = 'LOCA_ID,LOCA_NATE,LOCA_NATN,LOCA_GL\nA,451000,338000,50'

test('every AGS group is kept, and other logs stand beside the geology', async () => {
  const groups = {
    LOCA,
    WETH: 'LOCA_ID,WETH_TOP,WETH_BASE,WETH_WETH\nA,0,4,V\nA,4,9,II',
    CORE: 'LOCA_ID,CORE_TOP,CORE_BASE,CORE_RQD\nA,4,6,80',
    ERES: 'LOCA_ID,ERES_NAME\nA,Lead',
  }
  const site = await dataSite({ 'a.ags': ags(groups) })
  await site.add({
    'a.ags': ags({ WETH: 'LOCA_ID,WETH_TOP,WETH_BASE,WETH_WETH\nA,3,5,IV', ERES: 'LOCA_ID,ERES_NAME\nB,Zinc' }),
  })
  expect(site.rows('other_logs')).toEqual([
    'A|0|3|Weathering grade|V',
    'A|3|5|Weathering grade|IV',
    'A|4|6|RQD (%)|80',
    'A|5|9|Weathering grade|II',
  ])
  expect(await site.call('layer', { layer: 'ags-group', name: 'ERES' })).toMatchObject({
    columns: [{ values: ['B', 'A'] }, { name: 'ERES_NAME', values: ['Zinc', 'Lead'] }],
  })
  expect((await dataSite({ 'lab.ags': ags({ ERES: groups.ERES }) })).rows('ags_groups')).toEqual(['lab.ags|ERES'])
})

test('weathering in a table of its own, or in a column of the log, is another log', async () => {
  const { rows } = await dataSite({
    'w.csv': 'Hole,From,To,Weathering\nA,0,3,HW\n',
    'l.csv': 'Hole,From,To,Lith,RQD\nB,0,5,Tuff,"7,5"\n',
  })
  expect([rows('intervals'), rows('other_logs')]).toEqual([['B|0|5||Tuff'], ['A|0|3|Weathering|HW', 'B|0|5|RQD|7.5']])
})

test('each row of HORN is a straight section', async () => {
  const site = await dataSite({
    'a.ags': ags({ LOCA, HORN: 'LOCA_ID,HORN_TOP,HORN_BASE,HORN_ORNT,HORN_INCL\nA,0,50,90,90\nA,50,100,90,60' }),
  })
  const [{ path }] = site.open(readHoles)
  expect([positionAt(path, 50), positionAt(path, 100)]).toEqual(
    [
      [451000, 338000, 0],
      [451025, 338000, -43.3],
    ].map((point) => point.map((value) => expect.closeTo(value, 1))),
  )
})

test('the grid that an AGS file names is adopted, converted from, or queried', async () => {
  const holes = (rows: string) => ({ 'a.ags': ags({ LOCA: `LOCA_ID,LOCA_NATE,LOCA_NATN,LOCA_GREF\n${rows}` }) })
  const site = await dataSite(holes('A,715830,734697,ITM\nB,315904,234671,OSI'))
  expect((await site.call('site', {})).crs?.code).toBe('EPSG:2157')
  const [, x, y] = site.rows('collars')[1].split('|').map(Number)
  expect(Math.hypot(x - 715_830, y - 734_697)).toBeLessThan(3)
  await expect(site.add(holes('C,715900,734700,OSGB'))).rejects.toThrow(/says that it is in.*--crs EPSG:2157/)
  const local = await dataSite({ 'c.csv': COLLARS })
  await local.add(holes('C,1200,2000,OSGB'))
  expect(local.rows('collars')[2]).toBe('C|1200|2000')
})

test('joined and unknown legend codes do not become lithologies named by their number', () => {
  expect(['201+401', '998', '17'].map((code) => lithologyOfCode(code, null))).toEqual(['Clay', null, null])
})

test('two tests with their own numbers are no repeats, and refusals are bounds', async () => {
  const { rows } = await dataSite({
    'a.ags': ags({
      IVAN: 'LOCA_ID,IVAN_DPTH,IVAN_TESN,IVAN_IVAN\nA,1,1,40\nA,1,2,40',
      ISPT: `LOCA_ID,ISPT_TOP,ISPT_SEAT,ISPT_MAIN,ISPT_NVAL,ISPT_REP
A,2,,12,,
A,3,,,,100bls/170mm
A,4,25,50,50,N=50 (25 for 90mm/50 for 120mm)
A,5,50,,,
A,6,,55,55,N=55`,
    }),
    's.csv': 'Hole,Depth,SPT\nB,1,50/75mm\nB,2,R\nB,3,50+\nB,4,9\n',
  })
  expect(rows('samples')).toEqual([
    ...Array(2).fill('A|1|Vane strength (kPa)|40'),
    ...['2|SPT N|12', '3|SPT N|100|>', '4|SPT N|50|>', '5|SPT N|50|>', '6|SPT N|55'].map((row) => `A|${row}`),
    ...['1|SPT|50|>', '2|SPT|50|>', '3|SPT|50|>', '4|SPT|9'].map((row) => `B|${row}`),
  ])
})

test.each([
  ['Firm brown sandy CLAY with occasional cobbles of SANDSTONE. (GLACIAL TILL)', 'Clay', 'Glacial Till'],
  ['Stiff fissured CLAY [LONDON CLAY]', 'Clay', 'London Clay'],
  ['Dense SAND and GRAVEL (Possible River Terrace Deposits)', 'Sand', 'River Terrace Deposits'],
  ['MADE GROUND: grey sandy GRAVEL', 'Made ground', 'Made Ground'],
  ['Pink (2.5YR8/4) GRANITE. (Recovered as sandy GRAVEL)', 'Granite', undefined],
  ["Boulder clay (Driller's description)", 'Clay', undefined],
  ['Completely decomposed GRANITE. (Stiff, sandy SILT)', 'Silt', undefined],
  ['Dark grey gravelly clay. Gravel is brick.', 'Made ground', undefined],
  ['gry sst w/ sh', 'Sandstone', undefined],
  ['SAND & CLAY', 'Sand', undefined],
  ['mudstone, coal bands', 'Mudstone', undefined],
  ['No recovery', null, undefined],
])('%s', (description, material, tag) => {
  expect([principalMaterial(description), tagsOf(description)[0]]).toEqual([material, tag])
})

test('a derived lithology is marked, and gives way to one that is logged', async () => {
  const site = await dataSite({ 'd.csv': 'Hole,From,To,Description\nA,0,2,Soft grey silty CLAY\n' })
  expect(site.rows('intervals')).toEqual(['A|0|2||Clay|Soft grey silty CLAY||description'])
  await site.add({ 'l.csv': 'Hole,From,To,Lithology\nA,0,2,CL\n' })
  await site.add({ 'd.csv': 'Hole,From,To,Description\nA,0,2,Soft grey SILT\n' })
  expect(site.rows('intervals')).toEqual(['A|0|2||CL|Soft grey SILT'])
})

const CONE = `#GEFID= 1, 1, 0
#COLUMNINFO= 1, kPa, friction, 3
#COLUMNINFO= 2, m, length, 1
#COLUMNINFO= 3, MPa, cone, 2
#COLUMNVOID= 1, -1
#PROCEDURECODE= GEF-CPT-Report, 1, 0, 0
#TESTID= S1
#XYID= 31000, 140000, 455000
#ZID= 31000, -1.5
#EOH=
${Array.from({ length: 401 }, (_, at) => `${at === 0 ? -1 : at < 200 ? 18 : 90} ${-at / 50} ${at < 200 && at !== 99 ? 0.2 + Math.floor(at / 50) / 20 : 12}`).join('\n')}`

test('a GEF cone test gives its collar, its CRS, its curves and a log', async () => {
  const site = await dataSite({ 's1.gef': CONE })
  expect([site.rows('collars'), (await site.call('site', {})).crs?.code]).toEqual([
    ['S1|140000|455000|-1.5'],
    'EPSG:28992',
  ])
  expect(site.open(selectCurves).map(({ property, depths, values }) => [property, depths.length, values[0]])).toEqual([
    ['Cone resistance (MPa)', 401, 0.2],
    ['Sleeve friction (MPa)', 400, 0.018],
  ])
  // Under next to no stress, the top of the clay behaves as a silt. The one hard reading makes no bed.
  expect(site.rows('intervals')).toEqual(
    ['0.4|4||Clay', '0|0.4||Clayey silt', '4|8||Sand'].map((bed) => `S1|${bed}|||cone test`),
  )
  expect((await site.add({ 's1.gef': CONE })).changes.filter(({ added, changed }) => added + changed > 0)).toEqual([])
})

test('at one atmosphere the behaviour index is the distance on Robertson’s chart', () => {
  // A normalised resistance of 100 and a friction ratio of 1%.
  expect(behaviourIndex(10_150, 100, 150, 100)).toBeCloseTo(Math.hypot(3.47 - 2, 1.22), 6)
})

test('cone readings from AGS and from a table come to one name and unit', async () => {
  const site = await dataSite({
    'a.ags': ags({ SCPT: 'LOCA_ID,SCPT_DPTH,SCPT_RES,SCPT_FRES\nA,1,2,0.03' }),
    'b.csv': 'CPT ID,Depth (m),qc (MPa),fs (kPa)\nB,1,2,30\n',
  })
  expect(site.open(selectCurves).map(({ holeId, values }) => `${holeId} ${values[0]}`)).toEqual([
    'A 2',
    'A 0.03',
    'B 2',
    'B 0.03',
  ])
  await expect(site.add({ 'c.csv': 'Hole,Depth,qc,fs\nC,1,2,30\n' })).rejects.toThrow('"qc" states no unit')
})

test('LAS is read wrapped, in feet and by its UWI, and a second run adds to the first', async () => {
  const las = (rows: string, version = '2.0') => ({
    'w.las': `# A log\n~V\nVERS. ${version} :\nWRAP. YES :\n~W\nNULL. -999.25 :\nWELL. Smith 1 : WELL\nUWI . A :\n~C\nDEPT.F :\nGR .GAPI : gamma\nRHOB.G/C3 :\n~A\n${rows}`,
  })
  const site = await dataSite({ 'c.csv': COLLARS }, { units: 'm' })
  await site.add(las('10\n45 -999.25\n20\n60 2.2\n'))
  await site.add(las('30\n70 2.3\n'))
  const file = scratchFile('samples.csv')
  await site.call('export', { layer: 'samples', file })
  expect(readFileSync(file, 'utf8').trim().split(/\r?\n/)).toEqual([
    'hole_id,depth,GR,RHOB',
    'A,3.048,45,',
    'A,6.096,60,2.2',
    'A,9.144,70,2.3',
  ])
  await expect(site.add(las('', '3.0'))).rejects.toThrow('LAS 3')
})

test('a layer of points gives collars where it names holes, or on request', async () => {
  const points = (name: string) =>
    converted('p.gpkg', `WKT,${name},level\nPOINT(312000 679000),A,5\n`, '-a_srs', 'EPSG:27700')
  const [named, vague] = [await dataSite(), await dataSite()]
  expect((await named.call('import', { files: points('hole_id') })).layers).toEqual([])
  expect((await vague.call('import', { files: points('name') })).layers).toHaveLength(1)
  expect(vague.rows('collars')).toEqual([])
  await vague.call('import', { files: points('name'), as: 'collars' })
  expect([...named.rows('collars'), ...vague.rows('collars')]).toEqual(Array(2).fill('A|312000|679000|5'))
})

test.each([
  ['named', 'Hole,Depth,Type,Azimuth,Dip\nA,10,Joint,120,45\n'],
  ['pointing every way', 'Hole,Depth,Azimuth,Dip\nA,10,120,45\nA,12,300,70\nA,15,40,20\nA,16,200,55\n'],
])('structures that are %s bend no hole, unless the user says so', async (_how, text) => {
  const site = await dataSite({ 't.csv': text })
  expect([site.rows('surveys'), site.notes]).toEqual([[], expect.stringContaining('--as surveys')])
  expect((await dataSite({ 't.csv': text }, { as: 'surveys' })).rows('surveys')).toContain('A|10|120|45')
})

test('a counter is no stratum, and zeros are no elevation beside real ones', async () => {
  const { rows } = await dataSite({
    'c.csv': 'hole_id,x,y,level,height\nA,10,20,0,41\nB,90,20,0,43\n',
    'l.csv': 'hole_id,strat_id,from,to,lith\nA,1,0,1,Fill\nA,2,1,4,Clay\nB,1,0,3,Clay\n',
  })
  expect([rows('collars')[0], rows('intervals')[2]]).toEqual(['A|10|20|41', 'B|0|3||Clay'])
})

test.each([
  ['windows-1251', ['глина', 'песок']],
  ['windows-1250', ['ił', 'żwir', 'piasek średni']],
])('%s is detected, and the report shows labels read with it', async (encoding, labels) => {
  const letters = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte))
  const text = `hole_id;from;to;lithology\n${labels.map((label, at) => `A;${at};${at + 1};${label}\n`).join('')}`
  const { rows, notes } = await dataSite({ 'l.csv': Uint8Array.from(text, (letter) => letters.indexOf(letter)) })
  expect(rows('intervals').map((row) => row.split('|')[4])).toEqual(labels)
  expect(notes).toContain(`read as ${encoding}, which gives "${labels[0]}"`)
})

test.each([
  ['a.xls', 'x', 'an old Excel workbook'],
  ['a.xml', '<?xml version="1.0"?><Diggs xmlns="x">', 'DIGGS'],
  ['a.las', 'LASF', 'a lidar point cloud'],
])('%s is refused by name', async (name, text, format) => {
  await expect(dataSite({ [name]: text })).rejects.toThrow(`${name} is ${format}, which cannot be read`)
})

test('AGS gives strikes with their rises, response zones and dated readings', async () => {
  const { rows } = await dataSite({
    'a.ags': ags({
      WSTG: 'LOCA_ID,WSTG_DPTH\nA,5',
      WSTD: 'LOCA_ID,WSTG_DPTH,WSTD_NMIN,WSTD_POST\nA,5.0,20,3.5\nA,5.0,5,4.5',
      MONG: 'LOCA_ID,MONG_ID,MONG_DIS,MONG_TRZ,MONG_BRZ\nA,P1,8,6,9',
      MOND: 'LOCA_ID,MONG_ID,MONG_DIS,MOND_DTIM,MOND_TYPE,MOND_RDNG\nA,P1,8.00,2024-03-01T09:30:00,WDEP,-0.2\nA,P1,8,2024-04-01,WDEP,DRY\nA,P1,8,2024-04-01,TGM,12',
    }),
  })
  expect([...rows('water_strikes'), ...rows('piezometers'), ...rows('water_readings')]).toEqual([
    'A|5|3.5',
    'A|P1 at 8|6|9',
    'A|P1 at 8|2024-03-01T09:30|-0.2',
    'A|P1 at 8|2024-04-01',
  ])
})

test('a water level and the order of a date are settled by the values, or by the user', async () => {
  const site = await dataSite({ 'c.csv': 'hole_id,x,y,z\nA,0,0,120\nB,50,0,8\n' })
  const readings = (rows: string) => ({ 'w.csv': `Hole,Date,Water level\n${rows}\n` })
  await site.add(readings('A,01/02/2024,117.5\nA,13/02/2024,118'))
  expect(site.rows('water_readings')).toEqual(['A||2024-02-01|2.5', 'A||2024-02-13|2'])
  await site.add(readings('A,45366.5,119'))
  expect(site.rows('water_readings')[2]).toBe('A||2024-03-15T12:00|1')
  await expect(site.add(readings('A,01/03/2024,2'))).rejects.toThrow('--dates day-first')
  await expect(site.add(readings('B,2024-03-01,2'))).rejects.toThrow('may hold depths or elevations')
})

test('response zones are depths by the same rules as logs, and a strike outlasts a rise in words', async () => {
  const site = await dataSite({ 'c.csv': COLLARS, 's.csv': 'hole_id,water_strike,rose_to\nA,2.5,no rise\nB,3,1' })
  expect(site.rows('water_strikes')).toEqual(['A|2.5', 'B|3|1'])
  const zones = (rows: string) => ({ 'z.csv': `hole_id,zone_top,zone_base\n${rows}` })
  await expect(site.add(zones('A,-5,-2'))).rejects.toThrow('above the collar')
  await site.add(zones('A,48,45\nB,57,50'), { depths: 'elevations' })
  expect(site.rows('piezometers')).toEqual(['A||2|5', 'B||3|10'])
})

test('interpretation is never switched on by a word that is not understood, nor placed above its collar', async () => {
  const site = await dataSite({ 'c.csv': COLLARS })
  const rows = ['A,1,FALSCH', 'A,2,N', 'A,3,VRAI', 'A,4,', 'A,5,perhaps', 'A,-6,yes'].map((row) => `${row},10,90`)
  const { tables } = await site.add({ 'd.csv': `hole_id,depth,enabled,dip,strike\n${rows.join('\n')}` })
  expect(tables[0].rejections.map(({ line }) => line)).toEqual([6, 7])
  const { pieces } = await site.call('list-interpretation', {})
  expect(pieces.map(({ enabled }) => enabled)).toEqual([false, false, true, true])
})

test('a pasted name with a no-break space or a loose accent is the imported one', async () => {
  const pasted = 'Argile\u00a0e\u0301'
  const site = await dataSite({
    'c.csv': COLLARS,
    'i.csv': 'hole_id,from,to,stratum\nA,0,1,Argile é\nA,1,2,X\nA,2,3,Y',
  })
  await site.call('edit', { table: 'intervals', where: { stratum: 'X' }, set: { stratum: pasted } })
  await site.call('add-rule', { sets: 'stratum', name: pasted, where: ['stratum=Y'] })
  expect(site.rows('units')).toEqual(['A|0|3|Argile é'])
  const file = { name: 'r.json', bytes: Buffer.from('{"unit":"m","rules":[{"sets":"stratum","when":[]}]}') }
  await expect(site.call('load-rules', { file })).rejects.toThrow('rules.0.name')
})
