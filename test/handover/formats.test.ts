import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readBack } from '../support/readers.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'
import { fileOf, ODD, onSite, planeSite, rough, X, Y } from './site.ts'

const site = await planeSite(rough)

async function exported(layer: string, extension: string, options = {}, from = site) {
  const file = scratchFile(`out.${extension}`)
  await from.call('export', { layer, file, ...options }, 1)
  return file
}

const volumesOf = (solids: object) =>
  Object.values(solids)
    .map(({ volume }) => volume)
    .sort((a, b) => a - b)

test('solids are closed in every format, hold the model’s volumes, and lie where the site does', async () => {
  const { strata } = await site.call('volumes', {}, 1)
  const files = []
  for (const extension of ['obj', 'glb', 'dxf', 'ifc', 'xml'])
    files.push(await exported('solids', extension, { tolerance: 0.2 }))
  const [obj, glb, dxf, ifc, xml] = readBack(...files)
  for (const { solids, errors = [] } of [obj, glb, dxf, ifc]) {
    expect(errors).toEqual([])
    expect(Object.values(solids).map(({ closed }) => closed)).toEqual([true, true, true])
    volumesOf(solids).forEach((volume, at) => expect(volume / volumesOf(strata)[at]).toBeCloseTo(1, 2))
  }
  expect(ifc.crs).toBe('EPSG:27700')
  expect(ifc.solids.Rock.corner).toEqual(obj.solids.Rock.corner)
  expect(Math.hypot(obj.solids.Rock.corner[0] - X, obj.solids.Rock.corner[1] - Y)).toBeLessThan(100)
  const { strata: looks } = await site.call('legend', {})
  expect(ifc.solids[ODD].colour).toBe(looks.find(({ name }) => name === ODD)!.colour)
  expect(
    ifc.solids.Rock.properties.Lithoscope_Uncertainty['Mean error of its top at holes left out (m)'],
  ).toBeGreaterThan(0.1)
  expect(ifc.holes.H3).toEqual(['Fill', ODD, 'Rock'])
  expect(xml.surfaces['Top of Fill'].corner).toEqual([...obj.solids.Fill.corner.slice(0, 2), 50])
  expect(xml.surfaces['Top of Rock'].area).toBeCloseTo(obj.solids.Fill.volume / 3, -1)
})

test('solids can be cut to a plot, and the low and high models have their surfaces at the ends of the ranges', async () => {
  const plot = { polygon: onSite(70, 70, 80, 70, 80, 80, 70, 80), levels: [30, 49] }
  const files = []
  for (const estimate of ['low', 'best', 'high']) files.push(await exported('solids', 'obj', { ...plot, estimate }))
  const found = readBack(...files).map(({ solids }) => solids)
  const file = scratchFile('levels.csv')
  await site.call('levels', { points: fileOf('at.csv', `x,y\n${X + 75},${Y + 75}`), file, of: 'Rock' }, 1)
  const [names, cells] = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.split(','))
  const tops = ['top_low', 'top', 'top_high'].map((name) => Number(cells[names.indexOf(name)]))
  expect(tops[2] - tops[0]).toBeGreaterThan(0.5)
  expect(found.map(({ Rock }) => 30 + Rock.volume / 100)).toEqual(tops.map((top) => expect.closeTo(top, 1)))
  for (const solids of found) expect(volumesOf(solids).reduce((sum, volume) => sum + volume)).toBeCloseTo(1900, 1)
})

test('a section for a slope program is closed polygons alone, which fill it', async () => {
  await site.call('add-section', { name: 'A', holes: ['H0', 'H4'] })
  const file = scratchFile('slope.dxf')
  await site.call('print-section', { section: 'A', file, outlines: true })
  const [{ errors, outlines }] = readBack(file)
  expect(errors).toEqual([])
  expect(outlines.map(({ closed }) => closed)).toEqual([true, true, true])
  expect(outlines.slice(0, 2).map(({ area }) => area)).toEqual([expect.closeTo(600, -1), expect.closeTo(1800, -3)])
})

test('a raster goes to LandXML as a surface', async () => {
  const [{ surfaces }] = readBack(await exported('top', 'xml', { of: 'Rock', spacing: 10 }))
  expect(surfaces['Top of Rock'].area).toBeGreaterThan(190 * 190)
})

/** A site with a repeated unit, a hole that stops short and one that slants. */
async function awkwardSite() {
  const made = await scratchProject()
  const logs = [
    'A,0,2,Clay',
    'A,2,4,Sand',
    'A,4,6,Clay',
    'A,6,9,Rock',
    'B,0,5,Sand',
    'B,5,12,Rock',
    '"C""; close",0,3,"X""\nclose"',
  ]
  await made.call('import', {
    crs: 'EPSG:27700',
    files: [
      fileOf('collars.csv', `hole_id,x,y,z\nA,${X},${Y},10\nB,${X + 40},${Y},11\n"C""; close",${X},${Y + 30},12`),
      fileOf('logs.csv', ['hole_id,from,to,stratum', ...logs].join('\n')),
      fileOf('surveys.csv', 'hole_id,depth,azimuth,dip\nB,0,90,-60'),
    ],
  })
  return made
}

test('PLAXIS gets the same layers in every borehole, and no text of the user’s as a command', async () => {
  const lines = readFileSync(await exported('logs', 'log', {}, await awkwardSite()), 'utf8')
    .trim()
    .split('\r\n')
  const command =
    /^(# .*|gotosoil|soillayer 0|borehole [\d. ]+|rename Boreholes\[\d\] "\w+"|soilmat "Identification" "[^"]*" "Colour" \d+|setsoillayerlevel Boreholes\[\d\] \d -?[\d.]+|setmaterial Soillayers\[\d\]\.Soil Materials\[\d\])$/
  expect(lines.filter((line) => !command.test(line))).toEqual([])
  const wordsOf = (start: string) =>
    lines.filter((line) => line.startsWith(start)).map((line) => line.split(start === 'soilmat' ? '"' : ' '))
  const materials = wordsOf('soilmat').map((words) => words[3])
  const layers = wordsOf('setmaterial').map((words) => materials[Number(/\d/.exec(words[2]))])
  const logOf = (hole: number) => {
    const levels = wordsOf(`setsoillayerlevel Boreholes[${hole}]`).map((words) => Number(words[3]))
    expect(levels).toHaveLength(layers.length + 1)
    return layers.flatMap((unit, at) => (levels[at] > levels[at + 1] ? `${unit} ${levels[at]}` : []))
  }
  expect(logOf(0)).toEqual(['Clay 10', 'Sand 8', 'Clay 6', 'Rock 4'])
  expect(logOf(1)).toEqual(['Sand 11', 'Rock 6.67'])
})

test('virtual boreholes stand where they are asked for', async () => {
  const text = readFileSync(await exported('virtual-logs', 'log', { at: onSite(200, 0) }), 'utf8')
  expect([...text.matchAll(/setsoillayerlevel \S+ \d (\S+)/g)].slice(0, 3).map(([, level]) => Number(level))).toEqual([
    50,
    47,
    expect.closeTo(36 - rough('H4'), 2),
  ])
  const grid = readFileSync(await exported('virtual-logs', 'ags', { spacing: 100 }), 'utf8')
  expect(grid.match(/Virtual: never drilled/g)).toHaveLength(9)
})

test('an AGS file keeps the format’s rules, and reads back with its units and its slant', async () => {
  const file = await exported('logs', 'ags', {}, await awkwardSite())
  const text = readFileSync(file, 'utf8')
  expect(text.split('\r\n').filter((line) => !/^("([^"\n]|"")*"(,"([^"\n]|"")*")*)?$/.test(line))).toEqual([])
  const groups = Object.fromEntries(
    text
      .trim()
      .split('\r\n\r\n')
      .map((block) => {
        const [[, name], ...rows] = block.split('\r\n').map((line) => line.slice(1, -1).split('","'))
        expect(rows.slice(0, 4).map(([kind]) => kind)).toEqual(['HEADING', 'UNIT', 'TYPE', 'DATA'])
        expect(new Set(rows.map(({ length }) => length)).size).toBe(1)
        return [name, rows.map((row) => row.slice(1))]
      }),
  )
  const listed = (name: string, column = 0) => groups[name].slice(3).map((row) => row[column])
  for (const [, units, types] of Object.values(groups)) {
    expect(['', ...listed('UNIT')]).toEqual(expect.arrayContaining(units))
    expect(listed('TYPE')).toEqual(expect.arrayContaining(types))
  }
  expect(listed('ABBR', 1)).toEqual(expect.arrayContaining(listed('GEOL', 4)))
  expect(groups.HORN[3]).toEqual(['B', '0.00', '5.00', '90', '60'])
  const again = await scratchProject()
  await again.call('import', { files: [fileOf('again.ags', text)] })
  const { log } = await again.call('hole-log', { holeId: 'A' })
  expect(log.intervals.map(({ to, stratum }) => `${stratum} ${to}`)).toEqual(['Clay 2', 'Sand 4', 'Clay 6', 'Rock 9'])
})

test('design values reach the IFC model and the report', async () => {
  const tested = await planeSite()
  const rows = [31, 34, 30, 33, 32].map((value, at) => `H${at},20,${value}`)
  await tested.call('import', { files: [fileOf('samples.csv', ['hole_id,depth,UCS', ...rows].join('\n'))] })
  const [{ solids, errors }] = readBack(await exported('solids', 'ifc', {}, tested))
  expect(errors).toEqual([])
  expect(solids.Rock.properties.Lithoscope_DesignValues).toMatchObject({ 'UCS: characteristic mean': 30.5 })
  expect(solids.Fill.properties.Lithoscope_DesignValues).toBeUndefined()
  const file = scratchFile('report.html')
  await tested.call('report', { file }, 1)
  expect(readFileSync(file, 'utf8')).toMatch(/Design values.*UCS.*>30\.5</s)
})
