import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { createCanvas, loadImage } from '@napi-rs/canvas'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { toGround } from '../../src/drawing/map/frame.ts'
import { placeLabels } from '../../src/drawing/map/labels.ts'
import { paginateReport, type Block } from '../../src/drawing/paper/report.ts'
import { textWidth, wrapText } from '../../src/drawing/text.ts'
import { scratchFile, scratchProject } from '../support/scratch.ts'

const ODD = '<b>=1+1&"Łódź"'
let site: Awaited<ReturnType<typeof scratchProject>>

/** Holes 400 by 300 apart at seven-digit coordinates, each with 8 of red rock over 12 of blue. */
async function layeredSite(units: 'm' | 'ft') {
  const made = await scratchProject()
  const holes = [0, 1, 2, 3].map((at) => [`H${at}`, 5_400_000 + 400 * (at % 2), 6_200_000 + 300 * (at >> 1), 50])
  const logs = holes.flatMap(([id]) => [`${id},0,8,Red`, `${id},8,20,"${ODD.replaceAll('"', '""')}"`])
  const files = Object.entries({ collars: ['hole_id,x,y,z', ...holes], logs: ['hole_id,from,to,stratum', ...logs] })
  await made.call('import', {
    files: files.map(([name, rows]) => ({ name: `${name}.csv`, bytes: Buffer.from(rows.join('\n')) })),
    units,
  })
  await made.call('set-legend', { kind: 'stratum', name: 'Red', colour: '#ff0000' })
  await made.call('add-section', { name: 'A', holes: ['H0', 'H1'] })
  return made
}

beforeAll(async () => {
  site = await layeredSite('m')
  await site.call('model', { cell: [10, 10, 1], trees: 10 })
})

const PIXELS_A_MILLIMETRE = 5

/** In millimetres, the size of the page and of the box around the pixels of one colour above the key. */
async function measure(file: string, [red, green, blue]: number[]) {
  if (file.endsWith('.pdf'))
    execFileSync('pdftoppm', ['-r', String(25.4 * PIXELS_A_MILLIMETRE), '-singlefile', '-png', file, file])
  const image = await loadImage(readFileSync(file.endsWith('.pdf') ? `${file}.png` : file))
  const pen = createCanvas(image.width, image.height).getContext('2d')
  pen.drawImage(image, 0, 0)
  const { data } = pen.getImageData(0, 0, image.width, Math.floor(0.78 * image.height))
  const [columns, rows] = [new Map<number, number>(), new Map<number, number>()]
  for (let at = 0; at < data.length / 4; at++) {
    if (Math.abs(data[4 * at] - red) + Math.abs(data[4 * at + 1] - green) + Math.abs(data[4 * at + 2] - blue) > 6)
      continue
    for (const [seen, place] of [
      [columns, at % image.width],
      [rows, Math.floor(at / image.width)],
    ] as const)
      seen.set(place, (seen.get(place) ?? 0) + 1)
  }
  const span = (seen: Map<number, number>) => {
    const solid = [...seen].filter(([, count]) => count > 3).map(([place]) => place)
    return (Math.max(...solid) - Math.min(...solid) + 1) / PIXELS_A_MILLIMETRE
  }
  return {
    page: [image.width, image.height].map((pixels) => Math.round(pixels / PIXELS_A_MILLIMETRE)),
    width: span(columns),
    height: span(rows),
  }
}

const textOf = (pdf: string) => execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ')
const RED = [255, 0, 0]

test.each([
  ['pdf', 'm', 4000],
  ['png', 'm', 2500],
  ['pdf', 'ft', 1000],
] as const)('a map in %s, in %s, measures true at 1:%i', async (format, units, scale) => {
  const own = units === 'm' ? site : await layeredSite(units)
  const file = scratchFile(`map.${format}`)
  await own.call('print-map', { file, scale, layer: ['collars'], dpi: 25.4 * PIXELS_A_MILLIMETRE })
  const holes = await own.call('layer', { layer: 'collars' })
  const { colour } = (holes as { style: { colouring: { colour: string } } }).style.colouring
  const { page, width, height } = await measure(
    file,
    [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)),
  )
  const millimetresAUnit = ((units === 'm' ? 1 : 0.3048) * 1000) / scale
  expect(page).toEqual([420, 297])
  // Each span takes in the width of a dot, which the difference cancels.
  expect(Math.abs(width - height - 100 * millimetresAUnit)).toBeLessThan(0.5)
  expect(Math.abs(width - 400 * millimetresAUnit)).toBeLessThan(2)
})

test('a section measures true both ways, is vector, and states its scales', async () => {
  const file = scratchFile('section.pdf')
  await site.call('print-section', {
    section: 'A',
    file,
    scale: 2000,
    exaggeration: 10,
    uncertainty: 'none',
    extrapolated: true,
  })
  const { width, height } = await measure(file, RED)
  expect(Math.abs(height - 40)).toBeLessThan(0.7)
  // The logs at the two ends stand astride them.
  expect(Math.abs(width - 202)).toBeLessThan(2)
  expect(textOf(file)).toContain('1:2,000 along, 1:200 vertical on A3')
  expect(execFileSync('pdffonts', [file], { encoding: 'utf8' })).toMatch(/Arimo-Regular/)
  expect(textOf(file)).toContain(ODD)
  expect(execFileSync('pdfimages', ['-list', file], { encoding: 'utf8' }).trim().split('\n')).toHaveLength(2)
  await expect(site.call('print-section', { section: 'A', file, scale: 100 })).rejects.toThrow(
    /does not fit the page at 1:100. Use 1:/,
  )
})

test('a scale may be typed as people write it, and both of a section’s are on a scale rule', async () => {
  const scaleOf = async (input: object) =>
    (await site.call('print-section', { section: 'A', file: scratchFile('section.svg'), ...input })).scale
  for (const scale of ['1:2500', '1:2,500', '1 / 2 500', '2500', '1:2.500'])
    expect(await scaleOf({ scale, verticalScale: '1:200' })).toBe('1:2,500 along, 1:200 vertical')
  await expect(scaleOf({ scale: '2:500' })).rejects.toThrow('Write a scale as 1:2500')
  await expect(scaleOf({ verticalScale: 20 })).rejects.toThrow('does not fit the page at 1:20.')
  for (const scale of [undefined, 2000, 4000, 7500])
    expect(await scaleOf({ scale })).toMatch(/, 1:(100|125|150|200|250) vertical/)
})

test('each contour’s height lies in its own line, and the sheet states their interval', async () => {
  const { call } = await scratchProject()
  const heightAt = (x: number, y: number) => 300 * Math.exp(-((x / 500) ** 2) - (y / 900) ** 2)
  const picks = Array.from({ length: 1600 }, (_, at) => [
    50 * (at % 40) - 1000 + (at % 7),
    50 * Math.floor(at / 40) - 1000,
  ])
  const rows = ['x,y,z', ...picks.map(([x, y]) => `${x + 5000},${y + 5000},${heightAt(x, y).toFixed(2)}`)]
  await call('import', { files: [{ name: 'dome.csv', bytes: Buffer.from(rows.join('\n')) }], units: 'm' })
  await call('faults', {}, 1)
  const layer = await call('layer', { layer: 'contours' })
  const frame = { centre: [5000, 5000], resolution: 2.5, width: 900, height: 900 }
  const labels = placeLabels([layer], frame, [], (text) => textWidth(text, 9))
  expect(labels.length).toBeGreaterThan(12)
  for (const { text, at } of labels) {
    const [x, y] = toGround(frame, at)
    expect(Math.abs(heightAt(x - 5000, y - 5000) - Number(text))).toBeLessThan(3)
  }
  const file = scratchFile('dome.pdf')
  await call('print-map', { file, layer: ['contours'] })
  expect(textOf(file)).toMatch(/Contours +Every 20 m/)
})

test('logs measure true, and take as many pages or files as they need', async () => {
  const file = scratchFile('logs.pdf')
  expect(await site.call('print-logs', { file, scale: 125 })).toMatchObject({ pages: 2 })
  expect(Math.abs((await measure(file, RED)).height - 64)).toBeLessThan(0.7)
  const svg = scratchFile('logs.svg')
  await site.call('print-logs', { file: svg })
  expect(readdirSync(dirname(svg))).toEqual(['logs-1.svg', 'logs-2.svg'])
  const markup = readFileSync(svg.replace('.svg', '-1.svg'), 'utf8')
  expect(markup).toContain('width="210mm" height="297mm"')
  expect(markup).not.toContain('<b>')
  await expect(site.call('print-logs', { file, hole: ['nope'] })).rejects.toThrow('no hole "nope"')
})

test('a section for CAD is in true distances and levels', async () => {
  const file = scratchFile('section.dxf')
  await site.call('print-section', { section: 'A', file, extrapolated: true })
  const info = execFileSync('ogrinfo', ['-so', '-al', '-where', "Layer = 'Red'", file], { encoding: 'utf8' })
  expect(
    /Extent: (.*)/
      .exec(info)![1]
      .match(/[\d.]+/g)!
      .map(Number),
  ).toEqual([0, 42, 400, 50])
})

test('the report has its chapters, says when a result is stale, and keeps text as text', async () => {
  await site.call('rename-label', { kind: 'stratum', label: 'Red', name: 'Pink' })
  const [pdf, html] = [scratchFile('report.pdf'), scratchFile('report.html')]
  for (const file of [pdf, html]) await site.call('report', { file, title: '<script>x</script>' })
  await site.call('undo', {})
  for (const words of [
    '<script>x</script>',
    'Data',
    '3D model',
    'method surfaces',
    'Validation by borehole',
    'Out of date',
    'Limits',
  ]) {
    expect(textOf(pdf)).toContain(words)
  }
  expect(readFileSync(html, 'utf8')).not.toMatch(/<script|<b>|(src|href)="(?!data:)/)
})

test('wrapping loses no word and overruns no line', () => {
  const words = fc.array(fc.stringMatching(/^[a-zA-Z]{1,12}$/), { minLength: 1, maxLength: 60 })
  fc.assert(
    fc.property(words, fc.integer({ min: 130, max: 600 }), (given, width) => {
      const lines = wrapText(given.join(' '), width, 10)
      expect(lines.join(' ')).toBe(given.join(' '))
      for (const line of lines) expect(textWidth(line, 10)).toBeLessThanOrEqual(width)
    }),
  )
})

test('nothing in a report falls below the foot of its page', () => {
  const block = fc.oneof(
    fc.constant<Block>({ kind: 'heading', level: 2, text: 'Heading' }),
    fc.nat(60).map((count): Block => ({ kind: 'table', rows: Array.from({ length: count + 2 }, () => ['a', 'b']) })),
    fc.nat(860).map((height): Block => ({ kind: 'figure', caption: 'c', drawing: { width: 9, height, marks: [] } })),
  )
  fc.assert(
    fc.property(fc.array(block, { minLength: 8, maxLength: 20 }), (blocks) => {
      for (const { marks, height } of paginateReport({ title: 't', blocks })) {
        const feet = marks.flatMap((strip) =>
          strip.kind === 'group' ? strip.marks.map((mark) => strip.offset![1] + ('at' in mark ? mark.at[1] : 0)) : [],
        )
        expect(Math.max(...feet)).toBeLessThan(height - 64)
      }
    }),
  )
})

test('a sheet of the model says what it shows, and that it is an untested prediction', async () => {
  const { call } = await layeredSite('m')
  await call('model', { method: 'coordinates', trees: 5, cell: [50, 50, 2], validate: false }, 1)
  const file = scratchFile('slice.pdf')
  await call('print-map', { file, layer: ['slice'], show: 'entropy' })
  const printed = textOf(file)
  expect(printed).toContain('Relative entropy at 0 m below ground')
  expect(printed).toContain('predicted. Its accuracy has not been tested.')
})

test('a map of a top is not called a fault map because a search found nothing', async () => {
  const unfaulted = await scratchProject()
  const rows = Array.from({ length: 25 }, (_, at) => {
    const [x, y] = [100 * (at % 5) + 7 * (at % 3), 100 * Math.floor(at / 5) + 9 * (at % 4)]
    return [0, 1].map((bed) => `H${at},${x},${y},50,${10 * bed},${10 * bed + 10},${['Soil', 'Rock'][bed]}`).join('\n')
  })
  const bytes = Buffer.from(['hole_id,x,y,z,from,to,stratum', ...rows].join('\n'))
  await unfaulted.call('import', { files: [{ name: 'logs.csv', bytes }] })
  await unfaulted.call('faults', {})
  await unfaulted.call('model', { validate: false, trees: 5 })
  const titles = async (layer: string[]) =>
    JSON.stringify(await unfaulted.call('preview-sheet', { map: { layer, of: 'Soil' } }))
  expect(await titles(['traces', 'holes'])).toContain('Fault map')
  expect(await titles(['traces', 'thickness'])).not.toContain('Fault map')
})
