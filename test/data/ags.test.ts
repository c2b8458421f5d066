import { expect, test } from 'vitest'
import { lithologyOfCode } from '../../src/boreholes/legend-codes.ts'
import { dataSite } from './site.ts'

const AGS4 = `"GROUP","ABBR"
"HEADING","ABBR_HDNG","ABBR_CODE","ABBR_DESC"
"DATA","GEOL_LEG","BC","Boulder CLAY"

"GROUP","GEOL"
"HEADING","LOCA_ID","GEOL_BASE","GEOL_TOP","GEOL_DESC","GEOL_LEG","GEOL_GEOL","GEOL_GEO2"
"UNIT","","m","m","","","",""
"DATA","BH1","1.50","0.00","Soft, brown
with 6" cobbles","BC","Till","C"
"DATA","BH1","4.00","1.50","Dense","404","Till","S"
"DATA","BH1","6.00","4.00","Weak grey MUDSTONE with coal","","","M"
"DATA","BH1","7.00","6.00"

"GROUP","LOCA"
"HEADING","LOCA_ID","LOCA_NATE","LOCA_NATN","LOCA_GL"
"DATA","BH1","1000","2000","Null"
"DATA","BH2","","",""

"GROUP","WSTG"
"HEADING","LOCA_ID","WSTG_DPTH"
"DATA","BH1","2.2"

"GROUP","TRIT"
"HEADING","LOCA_ID","SAMP_TOP","SPEC_DPTH","TRIT_CU"
"UNIT","","m","m","kN/m2"
"DATA","BH1","1.00","0.05","45"
`

const AGS3 = `"**HOLE"
"*HOLE_ID","*HOLE_NATE","*HOLE_NATN","*HOLE_LOCX",
"*HOLE_LOCY","*HOLE_GL","*?HOLE_ORNT","*HOLE_INCL"
"<UNITS>","m","m","m",
"m","m","deg","deg"
"R1","","","10","20","5","90","45"
"R2","","","30","20","6","0","0"

"**GEOL"
"*HOLE_ID","*GEOL_TOP","*GEOL_BASE","*GEOL_DESC","*GEOL_LEG","*GEOL_GEOL"
"R1","0","2","Strong SAND","",""
"<CONT>","","","STONE","803","CM"

"**ISPT"
"*HOLE_ID","*ISPT_TOP","*ISPT_NVAL"
"R1","1.2","17"
`

test('AGS4 gives holes, strata, descriptions, water strikes and results', async () => {
  const { rows, report } = await dataSite({ 'site.ags': AGS4 })
  expect(rows('intervals')).toEqual([
    'BH1|0|1.5|Till|Clay|Soft, brown with 6" cobbles|BC',
    'BH1|1.5|4|Till|Sand|Dense|404',
    'BH1|4|6||Mudstone|Weak grey MUDSTONE with coal||description',
    'BH1|6|7',
  ])
  expect([...rows('collars'), ...rows('water_strikes'), ...rows('samples')]).toEqual([
    'BH1|1000|2000',
    'BH1|2.2',
    'BH1|1|Undrained strength (kPa)|45',
  ])
  expect(report.tables[1]).toMatchObject({
    sheet: 'LOCA',
    rejections: [{ line: 17, reason: '"LOCA_NATE" has no value' }],
  })
})

test('AGS3 gives the same, with its local grid and its inclined holes', async () => {
  const { rows } = await dataSite({ 'site.txt': AGS3 })
  expect((['collars', 'surveys', 'intervals', 'samples'] as const).flatMap(rows)).toEqual([
    'R1|10|20|5',
    'R2|30|20|6',
    'R1|0|90|45',
    'R1|0|2|CM|Sandstone|Strong SANDSTONE|803',
    'R1|1.2|SPT N|17',
  ])
})

test('another heading can give the lithology', async () => {
  expect((await dataSite({ 'site.ags': AGS4 }, { map: ['lithology=GEOL_GEO2'] })).rows('intervals')[1]).toBe(
    'BH1|1.5|4|Till|S|Dense',
  )
})

test('the legend codes can be edited, and the edit outlasts a revised file', async () => {
  const site = await dataSite({ 'site.ags': AGS4 })
  await site.call('edit', { table: 'legend-codes', where: { code: '404' }, set: { lithology: 'Gravelly sand' } })
  expect(site.rows('intervals')[1]).toContain('|Gravelly sand|')
  expect((await site.add({ 'site.ags': AGS4 })).changes.filter(({ added, changed }) => added + changed > 0)).toEqual([])
})

test('a code that two files use for different things keeps both meanings', async () => {
  const site = await dataSite({ 'a.ags': AGS4 })
  await site.add({ 'b.ags': AGS4.replace('Boulder CLAY', 'Black COAL') }, { prefix: 'b' })
  expect(site.rows('legend_codes')).toEqual(['404||Sand', 'BC (Black COAL)|Black COAL|Coal', 'BC|Boulder CLAY|Clay'])
})

test.each([
  ['220', null, 'Clay'],
  ['220', 'Undefined', 'Clay'],
  ['104', null, 'Made ground'],
  ['803', 'Silty SAND with gravel', 'Sand'],
  ['X', 'MADE GROUND: sandy CLAY', 'Made ground'],
  ['X', 'Sandy gravel with cobbles', 'Gravel'],
  ['221', 'SILT/CLAY', null],
  ['996', 'No recovery', null],
  ['X', 'Old workings', 'Old workings'],
  ['ZZ', null, 'ZZ'],
])('legend code %s, %s, is %s', (code, description, lithology) => {
  expect(lithologyOfCode(code, description)).toBe(lithology)
})

test.each(
  Object.entries<(text: string) => string>({
    'spaces after the commas': (text) => text.replaceAll('","', '", "'),
    'a comma at the end of each line': (text) => text.replace(/"$/gm, '",'),
    'no quotes on numbers and blanks': (text) => text.replace(/(?<=,)"([\d.]*)"(?=,)/g, '$1'),
    'the padding of a spreadsheet': (text) =>
      text.replace(/(?<=^|,)"([\w*?.]*)"(?=,|$)/gm, '$1').replace(/^((GROUP,|\*\*)\w+|)$/gm, '$1,,,'),
    'CRLF, blank lines and an end-of-file mark': (text) => `${text.replaceAll('\n', '\r\n\r\n')}\x1a`,
  }),
)('AGS with %s reads as a clean file does', async (_name, rewrite) => {
  for (const text of [AGS4, AGS3]) {
    const [clean, rewritten] = [await dataSite({ 'a.ags': text }), await dataSite({ 'a.ags': rewrite(text) })]
    for (const table of ['collars', 'intervals', 'samples'] as const)
      expect(rewritten.rows(table)).toEqual(clean.rows(table))
  }
})
