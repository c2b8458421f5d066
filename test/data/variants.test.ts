import { readFileSync, truncateSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { lithoscope, scratchFile } from '../support/scratch.ts'
import { COLLARS, dataSite, workbook } from './site.ts'

const CLEAN = 'hole_id,from,to,lithology\n007,0,1.25,Grès\n007,1.25,1204.5,Clay\n'
const ROWS = ['007|0|1.25||Grès', '007|1.25|1204.5||Clay']
const commas = CLEAN.replaceAll(',', ';').replaceAll('.', ',')

test.each(
  Object.entries({
    tabs: CLEAN.replaceAll(',', '\t'),
    'white space': CLEAN.replaceAll(',', '   '),
    'columns lined up under spaced headers': CLEAN.replaceAll(',', '   ').replace('hole_id', 'Hole ID'),
    'accents as separate marks': CLEAN.normalize('NFD'),
    'white space and decimal commas': commas.replaceAll(';', ' '),
    'decimal commas and thousands': commas.replace('1204', '1.204'),
    'quoted thousands': CLEAN.replace('1204.5', '"1,204.5"'),
    'capitals and stray spaces': CLEAN.replace(/^.*/, 'Hole ID,FROM (m),To [m],LITHOLOGY').replaceAll(',', ' , '),
    'titles, units and empty rows': `Site 12, phase 2\n\n${CLEAN.replace('\n', '\n,m,m,\n,,,\n')}\n\n`,
    "Excel's separator line": `sep=;\n${commas}`,
    'a byte-order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
    'Windows accents': Buffer.from(
      `Reconnaissance géotechnique de la première tranche: résultats des forages réalisés près de la rivière\n${CLEAN}`,
      'latin1',
    ),
    'UTF-16': Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le'),
    'a repeated header and a total': `${CLEAN}hole_id,from,to,lithology\nTotal,1.25,1205.75,\n`,
    'the ID only on its first row': CLEAN.replace('007,1.25', ',1.25'),
    'only the bases': 'Boring,Depth,Soil type\n007,1.25,Grès\n007,1204.5,Clay\n',
    thicknesses: 'Sondage,De,Épaisseur,Lithologie\n007,0,1.25,Grès\n007,1.25,1203.25,Clay\n',
    'negative depths': CLEAN.replace(/,(?=1)/g, ',-'),
  }),
)('%s give the same rows as a clean file', async (_name, content) => {
  expect((await dataSite({ 'log.csv': content })).rows('intervals')).toEqual(ROWS)
})

test('another code page is read when it is named', async () => {
  const bytes = Buffer.from('hole_id,from,to,lithology\nA,0,1,i\xb3\n', 'latin1')
  expect((await dataSite({ 'a.csv': bytes }, { encoding: 'windows-1250' })).rows('intervals')).toEqual(['A|0|1||ił'])
  await expect(dataSite({ 'a.csv': bytes }, { encoding: 'polish' })).rejects.toThrow('There is no encoding "polish"')
})

test('each bad row is rejected with its line and reason, and a stray quote takes no others with it', async () => {
  const text =
    'hole_id,from,to,lithology\nA,0,1,"Clay\nwith flints"\nA,one,2,Sand\nA,3,2,Sand\n,7,8,Sand\nA,4,5,Sand,wet\nA,5,6,"Peat\nA,6,7,Silt\nA,6,7,Silt\n'
  const { report, rows } = await dataSite({ 'log.csv': text })
  expect(report.tables).toMatchObject([{ file: 'log.csv', kind: 'intervals', read: 8, imported: 3, rejected: 5 }])
  expect(report.tables[0].rejections.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
    '4 "from" is "one", which is not a number',
    '5 its base, 2, is above its top, 3',
    '6 "hole_id" is blank',
    expect.stringMatching(/^7 it has 5 values for 4 columns/),
    '10 it repeats line 9',
  ])
  expect(rows('intervals')).toEqual(['A|0|1||Clay with flints', 'A|5|6||"Peat', 'A|6|7||Silt'])
})

test('1,234 is settled by the other numbers, or by the user', async () => {
  const picks = (z: string) => ({ 'p.csv': `x;y;z\n1000;2000;${z}\n` })
  await expect(dataSite(picks('1,234'))).rejects.toThrow(
    /line 2, "1,234" in "z" may be 1234 or 1\.234.*--decimal point.*--decimal comma/,
  )
  expect((await dataSite(picks('1,234'), { decimal: 'point' })).rows('picks')).toEqual(['1000|2000|1234|p'])
  expect((await dataSite(picks('1,234\n1500;2000;7,5'))).rows('picks')[0]).toBe('1000|2000|1.234|p')
  expect((await dataSite(picks('1.234\n1500;2000;7,5'))).rows('picks')[0]).toBe('1000|2000|1234|p')
})

test('-9999 is no elevation, except among elevations like it', async () => {
  const files = { 'c.csv': `${COLLARS}C,1200,2000,-9999\n` }
  const site = await dataSite(files)
  expect(site.rows('collars')[2]).toBe('C|1200|2000')
  expect(site.notes).toMatch(/-9999 in "z" was taken as no value.*--no-data none/)
  expect((await dataSite(files, { noData: 'none' })).rows('collars')[2]).toBe('C|1200|2000|-9999')
  expect((await dataSite({ 'p.csv': 'x,y,z\n0,0,-990\n50,0,-999\n0,50,-995\n' })).rows('picks')).toHaveLength(3)
})

test('a result below a limit is a bound, unless the user says what to take', async () => {
  const files = { 's.csv': 'hole_id,depth,Cu\nA,1,<0.5\nA,2,3\n' }
  const site = await dataSite(files)
  expect(site.rows('samples')).toEqual(['A|1|Cu|0.5|<', 'A|2|Cu|3'])
  expect((await dataSite(files, { belowLimit: 'skip' })).rows('samples')).toEqual(['A|2|Cu|3'])
  expect((await dataSite(files, { belowLimit: 'half' })).rows('samples')).toEqual(['A|1|Cu|0.25', 'A|2|Cu|3'])
})

test('a workbook gives every sheet that is a table, and passes over its notes', async () => {
  const book = workbook({
    Notes: [['Logged in May']],
    Log: [
      [null, 'Drill log'],
      [],
      ['Hole', 'Depth (m)', null, 'Rock'],
      [null, 'From', 'To'],
      [7, 0, 1.234, 3],
      [7, 1.234, '2,5', 'Tuff'],
      [7, 3, 'x', 'Tuff'],
    ],
    Holes: [
      ['Hole', 'East', 'North', 'RL'],
      ['7', 1000, 2000, 0.1 + 0.2],
    ],
  })
  const { rows, report } = await dataSite({ 'site.xlsx': book })
  expect([rows('collars'), rows('intervals')]).toEqual([['7|1000|2000|0.3'], ['7|0|1.234||3', '7|1.234|2.5||Tuff']])
  expect(report).toMatchObject({
    skipped: [{ sheet: 'Notes' }],
    tables: [{ sheet: 'Log', rejections: [{ line: 7 }] }, {}],
  })
  expect((await dataSite({ 'site.xlsx': book }, { sheet: ['holes'] })).rows('intervals')).toEqual([])
  await expect(dataSite({ 'site.xlsx': book }, { sheet: ['Assays'] })).rejects.toThrow(
    'The sheets are: Notes, Log, Holes.',
  )
  await expect(dataSite({ 'site.xlsx': book.slice(0, 200) })).rejects.toThrow('site.xlsx is damaged')
})

test('input past a limit is refused, naming the limit', async () => {
  const site = await dataSite()
  const huge = scratchFile('huge.csv', '')
  truncateSync(huge, 2 ** 33)
  expect(lithoscope('import', site.path, huge).stderr).toContain('the limit for such a file is 256 MB')
  await expect(site.add({ 'long.csv': '1,2,3\n'.repeat(2_000_100) })).rejects.toThrow('limit of 2,000,000 rows')
  const book = Buffer.from(workbook({ Log: [['a']] }))
  const entry = book.lastIndexOf('PK\x01\x02', undefined, 'latin1')
  book.writeUInt16LE(0, entry + 10)
  book.writeUInt32LE(2 ** 31 - 1, entry + 24)
  await expect(site.add({ 'bomb.xlsx': book })).rejects.toThrow('unpacks to more than the limit')
  const parts = unzipSync(workbook({ Log: [['a']] }))
  const sheet = 'xl/worksheets/sheet0.xml'
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replace('r="1"', 'r="999999"').replace('A1', 'XFD999999'))
  await expect(site.add({ 'stray.xlsx': zipSync(parts) })).rejects.toThrow('limit of 30,000,000 cells')
})

test('labels that look like code stay text, and our own export reads back', async () => {
  const site = await dataSite({
    'c.csv': COLLARS,
    'l.csv': 'hole_id,from,to,stratum,lithology\nA,0,1,__proto__,=1+1\n',
    's.csv': 'hole_id,depth,__proto__,constructor\nA,1,>2,3\n',
  })
  const copy = await dataSite()
  for (const layer of ['collars', 'intervals', 'samples'] as const) {
    const file = scratchFile(`${layer}.csv`)
    await site.call('export', { layer, file })
    await copy.add({ [`${layer}.csv`]: readFileSync(file) })
    expect(copy.rows(layer)).toEqual(site.rows(layer))
  }
  expect(copy.rows('intervals')).toEqual(['A|0|1|__proto__|=1+1'])
})
