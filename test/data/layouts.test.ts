import { expect, test } from 'vitest'
import { readDelimited } from '../../src/formats/tables/delimited.ts'
import { guessLayout } from '../../src/formats/tables/layout.ts'
import { findTable } from '../../src/formats/tables/table.ts'
import { COLLARS, dataSite } from './site.ts'

/** The kind, then the field of each column in order: `-` for none and `+` for a property. */
function guessed(text: string) {
  const table = findTable(readDelimited('table.csv', text.replaceAll(' / ', '\n')))
  const layout = guessLayout(table, [])
  const fieldOf = (at: number) =>
    Object.entries(layout!.columns).find(([, column]) => column === at)?.[0] ??
    (layout!.properties.includes(at) ? '+' : '-')
  return layout && [layout.kind, ...table.columns.map((_, at) => fieldOf(at))].join(' ')
}

test.each([
  ['BHID,XCOLLAR,YCOLLAR,ZCOLLAR,LENGTH / A,1,2,3,4 / B,5,6,7,8', 'collars hole_id x y z -'],
  ['Bohrung;Rechtswert;Hochwert;Ansatzhöhe;Endteufe / A;1;2;3;4', 'collars hole_id x y z -'],
  ['NITG-nr,X-coordinaat (m),Y-coordinaat (m),Maaiveldhoogte (m NAP) / A,1,2,3', 'collars hole_id x y z'],
  ['Nazwa otworu;X;Y;Rzędna terenu [m n.p.m.] / A;1;2;3', 'collars hole_id x y z'],
  ['Furo,UTM E,UTM N,Cota (m),Latitude,Longitude / A,1,2,3,4,5', 'collars hole_id x y z - -'],
  ['Well Name,Lat,Long,KB (ft),GL (ft),TD / A,1,2,3,4,5', 'collars hole_id latitude longitude z ground -'],
  ['ID,x_coord,y_coord,Surface Elevation,Top,Bottom / A,1,2,3,4,5 / B,2,3,4,5,6', 'collars hole_id x y z - -'],
  ['HoleID,MGA_East,MGA_North,RL,Dip,Azimuth,Max_Depth / A,1,2,3,-60,90,9', 'collars hole_id x y z dip azimuth -'],
  ['钻孔编号,X坐标,Y坐标,孔口标高 / A,1,2,3', 'collars hole_id x y z'],
  ['Скважина;От;До;Литология / A;0;1;Глина', 'intervals hole_id from to lithology'],
  ['Sondeo,Desde,Hasta,Litología,Formación / A,0,1,a,b', 'intervals hole_id from to lithology stratum'],
  ['Bohrung;Tiefe von;Tiefe bis;Bodenart;Stratigraphie / A;0;1;a;b', 'intervals hole_id from to lithology stratum'],
  ['Otwór;Głębokość od;Głębokość do;Litologia / A;0;1;ił', 'intervals hole_id from to lithology'],
  ['Hole,Top m OD,Base m OD,Unit / A,9,8,Till', 'intervals hole_id top_level base_level stratum'],
  ['DHID,mFrom,mTo,Lith1,Lith2,Comments / A,0,1,a,b,c', 'intervals hole_id from to lithology - -'],
  [
    'Location ID,Depth Top,Depth Base,Geology Code,Legend Code,Description / A,0,1,a,201,c',
    'intervals hole_id from to stratum legend description',
  ],
  ['Hole,Layer,Top (m AOD),Base (m AOD),USCS / A,1,9,8,CL', 'intervals hole_id - top_level base_level lithology'],
  ['holeid,sample_id,from,to,Au_ppm,Y / A,S1,0,1,0.5,3', 'samples hole_id - from to + +'],
  ['Borehole,Depth (m),N,w (%) / A,1,12,20', 'samples hole_id depth + +'],
  ['Hole,Depth,Parameter,Result / A,1,pH,7', 'samples hole_id depth property value'],
  ['BHID,AT,AZ,DIP / A,0,10,80', 'surveys hole_id depth azimuth dip'],
  ['UWI,MD,INC,AZI,TVD,North,East / A,0,0,0,0,0,0 / A,9,1,5,9,1,1', 'surveys hole_id depth inclination azimuth - - -'],
  ['Well,Surface,X,Y,Z,MD / A,Top,1,2,-3,4 / A,Base,1,2,-5,6', 'picks hole_id horizon x y z -'],
  ['X,Y,Z,formation / 1,2,3,a', 'picks x y z horizon'],
  ['X,Y,Z,name / 1,2,3,a / 4,5,6,a / 7,8,9,a', 'picks x y z horizon'],
  ['X Y Z id / 1 2 3 1 / 4 5 6 2', 'picks x y z hole_id'],
  ['x,y,depth / 1,2,300', 'picks x y subsea'],
  ['Well,Marker,Top MD,TVDSS / A,a,1,2', 'tops hole_id horizon depth -'],
  ['Well,Formation,Elevation / A,a,1', 'tops hole_id horizon top_level'],
  ['Hole,Water strike (m) / A,1', 'water hole_id water_depth'],
  ['1.5 2.5 3.5 Top / 2 3 4 Top', 'picks x y z horizon'],
  ['A,1,2,3 / B,4,5,6', 'collars hole_id x y z'],
  ['Nom,X,Y,Z_lidar,Longueur / A,1,2,3,4', 'collars hole_id x y z -'],
  ['id,easting,northing,gl_m_od,rockhead_m_od / A,1,2,3,4', 'collars hole_id x y z -'],
  ['Bezeichnung;Rechtswert;Hochwert;Ansatzhoehe_mNHN / A;1;2;3', 'collars hole_id x y z'],
  ['Number,North,East,Height / 7,1,2,3 / 8,4,5,6', 'collars hole_id y x z'],
  ['Hole,x,y,z,Unit / A,1,2,3,m / B,4,5,6,m', 'collars hole_id x y z -'],
  ['LOCID,BEGDEPTH,ENDDEPTH,ASTMCODE / A,0,1,SM', 'intervals hole_id from to lithology'],
  ['Well,unitTopDepth,unitBottomDepth,Formation / A,0,1,a', 'intervals hole_id from to stratum'],
  ['BHID,FROM,TO,LITHO_DESC / A,0,1,Tuff', 'intervals hole_id from to lithology'],
  ['Furo,X,Y,Cota boca,Prof inicial,Prof final,Litotipo / A,1,2,3,0,1,a', 'flat hole_id x y z from to lithology'],
  ['nr,x,y,surface,end,top,bottom,lith / A,1,2,3,-4,0,1,K', 'flat hole_id x y z - from to lithology'],
  ['API,Formation,Top,Base / 1,a,5, / 1,b,9, / 1,c,12,15', 'tops hole_id horizon depth -'],
  ['feature_name,X,Y,Z,val / a,1,2,3,0', 'picks horizon x y z -'],
  ['# has id, x, y, z, top, base, rock / id,x,y,z / A,1,2,3', 'collars hole_id x y z'],
  ['Well,X,Y,Elevation,TD,Formation / A,1,2,3,9,a / B,4,5,6,9,a', 'collars hole_id x y z - -'],
  ['WELL_ID,EAST83,NORTH83,TOP_DEPTH,END_DEPTH,MAT1 / 1,2,3,0,1,a', 'flat hole_id x y from to lithology'],
  ['X,Y,Z,Lithology / 1,2,5,a / 1,2,4,b', 'flat x y top_level lithology'],
  ['X,Y,Z,dip,azimuth,polarity,formation / 1,2,3,0,0,1,a', 'dips x y z dip azimuth polarity stratum'],
  ['Invoice,Amount,Paid / A,1,yes', undefined],
])('%s', (text, layout) => {
  expect(guessed(text)).toBe(layout)
})

test('a table that is not understood stops the import, and says how to go on', async () => {
  const files = { 'c.csv': COLLARS, 'l.csv': 'Kod,P1,P2,R\nA,0,1,Clay\nA,1,2,Sand\n' }
  const site = await dataSite()
  await expect(site.add(files)).rejects.toThrow(/l\.csv: .*Kod, P1, P2, R.*--as/)
  await expect(site.add(files, { map: ['from=Q'] })).rejects.toThrow('No table has a column "Q"')
  expect(site.rows('collars')).toEqual([])
  await site.add(files, { map: ['from=p1', 'to=P2', 'lithology=R'] })
  expect(site.rows('intervals')).toEqual(['A|0|1||Clay', 'A|1|2||Sand'])
})

test('of several columns of IDs, the pair that joins is taken', async () => {
  const { rows, notes } = await dataSite({
    'logs.csv': 'Permit,Top,Base,Lith\nP-1,0,1,Clay\np-1,1,2,Sand\n',
    'wells.csv': 'Well name,Permit,x,y,z\nSmith 1,P-1,1000,2000,5\nJones 2,P-2,1100,2000,6\n',
  })
  expect([rows('collars')[0], ...rows('intervals')]).toEqual(['P-1|1000|2000|5', 'P-1|0|1||Clay', 'P-1|1|2||Sand'])
  expect(notes).toContain('"Permit" was taken as the hole ID')
})

test('a file with no header is easting first and says so, unless told otherwise', async () => {
  const files = { 'Top Chalk.txt': '5600000 450000 12 1\n5600100 450050 14 2\n' }
  const site = await dataSite(files)
  expect([site.rows('picks')[0], site.notes]).toEqual([
    '5600000|450000|12|Top Chalk',
    expect.stringContaining('easting first'),
  ])
  expect((await dataSite(files, { axes: 'north-east' })).rows('picks')[0]).toBe('450000|5600000|12|Top Chalk')
})

test.each([
  ['the collar', 'Hole,x,y,z,from,to,lith\nA,10,20,50,2,6,Sand\nA,10,20,50,0,2,Clay\n'],
  ['each middle', 'Hole,x,y,z,from,to,lith\nA,10,20,46,2,6,Sand\nA,10,20,49,0,2,Clay\n'],
  ['each top and base', 'Hole,x,y,Top elev,Base elev,lith\nA,10,20,48,44,Sand\nA,10,20,50,48,Clay\n'],
  ['each top and base, headed as depths', 'Hole,x,y,Top,Base,lith\nA,10,20,48,44,Sand\nA,10,20,50,48,Clay\n'],
])('a flat table with the elevation of %s gives the same hole', async (_name, text) => {
  const { rows } = await dataSite({ 'flat.csv': text })
  expect([...rows('collars'), ...rows('intervals')]).toEqual(['A|10|20|50', 'A|0|2||Clay', 'A|2|6||Sand'])
})

test('elevations under a heading of depth are noticed', async () => {
  const log = (rows: string) => ({ 'l.csv': `hole_id,from,to,lithology\n${rows}`, 'c.csv': COLLARS })
  expect((await dataSite(log('A,50,48,Clay\nA,48,44,Sand\n'))).rows('intervals')).toEqual([
    'A|0|2||Clay',
    'A|2|6||Sand',
  ])
  await expect(dataSite(log('A,2,0,Clay\nA,6,2,Sand\n'))).rejects.toThrow(/tops are greater than the bases.*--depths/)
  const samples = { 'c.csv': COLLARS, 's.csv': 'hole_id,depth,N\nA,49,1\nA,47,2\nA,45,3\nB,58,4\nB,55,5\n' }
  await expect(dataSite(samples)).rejects.toThrow(/--depths elevations.*--depths down/)
  expect((await dataSite(samples, { depths: 'elevations' })).rows('samples')[0]).toBe('A|1|N|1')
})

test.each([
  ['hole_id,depth,azimuth,dip\nA,0,90,-30\nB,0,0,-90\nB,9,0,5\n', 'B|9|0|-5'],
  ['hole_id,depth,azimuth,dip\nA,0,90,30\nB,0,0,90\nB,9,0,-5\n', 'B|9|0|-5'],
  ['Well,MD,Azi,Incl\nA,0,90,60\nB,0,0,0\nC,0,0,0\nB,9,0,95\n', 'B|9|0|-5'],
])('dips of either sign, or from the vertical, put a top in the same place', async (surveys, rising) => {
  const { rows } = await dataSite({ 't.csv': 'Well,Formation,MD\nA,Chalk,20\n', 's.csv': surveys, 'c.csv': COLLARS })
  expect(rows('surveys')).toContain(rising)
  expect(rows('picks')).toEqual(['1017.320508|2000|40|Chalk|A'])
})

test('tops come by depth, by elevation or in a column each, and follow their collar', async () => {
  const site = await dataSite({
    'c.csv': COLLARS,
    'd.csv': 'Well,Top,MD\nA,Chalk,20\nZ,Chalk,5\n',
    'e.csv': 'Well,Formation,Elevation\nA,Gault,-7\n',
  })
  expect(site.report.tables[1].rejections).toEqual([{ line: 3, reason: 'hole Z has no collar' }])
  await site.add({ 'w.csv': 'Well,Chalk,Gault\nB,10,\n' }, { as: 'tops' })
  await site.call('edit', { table: 'collars', where: { hole_id: 'A' }, set: { x: '1005', z: '51' } })
  expect(site.rows('picks')).toEqual(['1005|2000|-7|Gault|A', '1005|2000|31|Chalk|A', '1100|2000|50|Chalk|B'])
})

test('the numbers in a log become properties on request', async () => {
  const files = { 'l.csv': 'hole_id,from,to,lithology,Fe,Page\nA,0,2,Ore,58,1\nA,2,3,Ore,,1\n' }
  expect((await dataSite(files)).rows('samples')).toEqual([])
  const { rows, report } = await dataSite(files, { property: ['Fe'] })
  expect([rows('samples'), report.tables[0].imported]).toEqual([['A|1|Fe|58'], 2])
})

test('a name of several words stays whole in text parted by spaces', async () => {
  const rows = '0 0 5 Top Chalk\n50 0 4 Top Gault Clay\n0 50 6 Top Chalk\n50 50 3 Top Gault Clay\n'
  for (const text of [rows, `x y z horizon\n${rows}`]) {
    expect((await dataSite({ 'p.txt': text })).rows('picks')).toEqual([
      '0|0|5|Top Chalk',
      '0|50|6|Top Chalk',
      '50|0|4|Top Gault Clay',
      '50|50|3|Top Gault Clay',
    ])
  }
})

test('a second table of codes does not displace the lithology, whichever comes first', async () => {
  const { rows } = await dataSite({
    'alteration.csv': 'Hole,From,To,Code\nA,0,3,Ser\n',
    'log.csv': 'Hole,From,To,Lithology\nA,0,5,Tuff\n',
  })
  expect([rows('intervals'), rows('other_logs')]).toEqual([['A|0|5||Tuff'], ['A|0|3|Code|Ser']])
})
