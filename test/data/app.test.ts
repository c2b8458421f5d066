import { readFileSync, renameSync } from 'node:fs'
import { expect, test } from 'vitest'
import { insertRows } from '../../src/project/data-tables.ts'
import { openApp } from '../support/browser.ts'
import { scratchFile } from '../support/scratch.ts'
import { COLLARS, dataSite } from './site.ts'

test('files are previewed, corrected and imported, then checked and edited from the keyboard', async () => {
  const site = await dataSite()
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  const dialog = page.getByRole('dialog')
  await app.menu('File', /Import/)
  await dialog
    .locator('input[type=file]')
    .setInputFiles([
      scratchFile('log.csv', 'Hole;From;To;R\nA;0;2;Clay\nA;1;5;clay\nB;0;x;Sand\nB;0;4;<b>Sand</b>\n'),
      scratchFile('photo.jpg', Uint8Array.of(255, 216, 255, 0, 0, 1, 2)),
      scratchFile('holes.csv', 'Hole;x;y;z\nA;1000;2000;1,250\nB;1100;2000;2\n'),
    ])
  await dialog.getByRole('button', { name: 'Decimal mark: comma' }).click()
  await dialog.getByText('Line 4: "To" is "x", which is not a number.').waitFor()
  await dialog.getByRole('button', { name: /Use of R$/ }).click()
  await page.getByRole('option', { name: 'Lithology' }).click()
  await dialog.getByText(/Some labels look alike/).waitFor()
  expect(await app.axe()).toEqual([])
  const rejected = await app.download(() => dialog.getByRole('button', { name: 'Save rejected rows' }).click())
  expect(readFileSync(rejected.path, 'utf8')).toContain('log.csv,,4,')
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByText('Imported: 2 holes and 3 other records added, 1 rejected, 1 table passed over.').waitFor()
  expect(site.rows('collars')).toEqual(['A|1000|2000|1.25', 'B|1100|2000|2'])

  await app.menu('Data', 'Check the data')
  await page.getByRole('button', { name: 'A: 1 to 5 overlaps 0 to 2.' }).click()
  const grid = page.getByRole('grid', { name: 'Intervals' })
  await grid.getByRole('row', { selected: true, name: /A 1 5/ }).waitFor()
  await grid.focus()
  for (const key of ['ArrowRight', '2', 'Enter']) await page.keyboard.press(key)
  await grid.getByRole('row', { name: /A 2 5/ }).waitFor()
  await page.keyboard.press('Shift+Delete')
  await grid.getByText('<b>Sand</b>').waitFor({ state: 'detached' })
  await app.settle()
  await page.keyboard.press('ControlOrMeta+z')
  await grid.getByText('<b>Sand</b>').click()
  await page.getByRole('button', { name: 'Add row' }).click()
  await dialog.getByLabel('to', { exact: true }).fill('6')
  await page.keyboard.press('Enter')
  await grid.getByRole('row', { selected: true, name: /B 4 6/ }).waitFor()
  expect(await app.axe()).toEqual([])

  await app.menu('Data', 'Merge and rename labels')
  await page.getByRole('button', { name: 'Merge into Clay' }).click()
  await page.getByRole('checkbox', { name: 'clay', exact: true }).waitFor({ state: 'detached' })
  expect(site.rows('intervals')).toEqual(['A|0|2||Clay', 'A|2|5||Clay', 'B|0|4||<b>Sand</b>', 'B|4|6'])
  expect([...(await app.axe()), ...app.problems]).toEqual([])
})

test('a table too long for a browser to lay out scrolls to its end, sorts, filters and follows the selection', async () => {
  const site = await dataSite({ 'c.csv': COLLARS })
  const count = 250_000
  const rows = Array.from({ length: count }, (_, at) => ({ holeId: at < count - 10 ? 'A' : 'B', from: at, to: at + 1 }))
  site.open((project) => project.write(() => insertRows(project, 'intervals', rows)))
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  await page.getByRole('tab', { name: 'Tables' }).click()
  await page.getByRole('grid', { name: 'Holes' }).getByText('1100').click()
  await page.getByRole('button', { name: 'Holes Table' }).click()
  await page.getByRole('option', { name: 'Intervals' }).click()
  const grid = page.getByRole('grid', { name: 'Intervals' })
  await grid.getByRole('row', { selected: true, name: `B ${count - 10}` }).waitFor()
  await page.locator('.grid').evaluate((box) => box.scrollTo(0, box.scrollHeight))
  const last = await grid.getByRole('row', { name: `B ${count - 1} ${count}` }).boundingBox()
  const box = await page.locator('.grid').boundingBox()
  expect(last!.y + last!.height).toBeLessThanOrEqual(box!.y + box!.height)
  expect(await grid.getByRole('row').count()).toBeLessThan(40)

  await grid.getByLabel('Filter from').fill('7..9')
  await page.getByText('3 matching rows').waitFor()
  await grid.getByRole('button', { name: 'to', exact: true }).dblclick()
  await expect
    .poll(() => grid.locator('td:nth-child(2)').allTextContents(), { timeout: 60_000 })
    .toEqual(['9', '8', '7'])
  expect(app.problems).toEqual([])
})

test('typing, pasting and deleting reach the rows that the user sees, however the table is sorted or scrolled', async () => {
  const holes = Array.from({ length: 80 }, (_, at) => `H${10 + at},${1000 + at},2000,${at}`)
  const site = await dataSite({ 'c.csv': ['hole_id,x,y,z', ...holes].join('\n') })
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  const grid = page.getByRole('grid', { name: 'Holes' })
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
    await app.settle()
  }
  await page.getByRole('tab', { name: 'Tables' }).click()
  await grid.getByRole('button', { name: 'x', exact: true }).click()
  await grid.getByLabel('Filter y').fill('2000')
  await page.getByText('80 matching rows').waitFor()
  await grid.getByText('1000', { exact: true }).click()
  await press('9', '9', '9', '9', 'Tab')
  await press('7', 'Enter')
  await press('8')
  await page.locator('.grid').evaluate((box) => box.scrollTo(0, box.scrollHeight))
  await app.settle()
  await press('5', 'Enter')
  expect(site.rows('collars').slice(0, 3)).toEqual(['H10|9999|7|0', 'H11|1001|85|1', 'H12|1002|2000|2'])

  await grid.getByText('9999').click()
  await press('Shift+ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c', 'ArrowDown', 'ArrowLeft', 'ControlOrMeta+v')
  expect(site.rows('collars').slice(2, 5)).toEqual(['H12|9999|7|2', 'H13|1001|85|3', 'H14|1004|2000|4'])
  await press('ControlOrMeta+z')
  expect(site.rows('collars').slice(2, 4)).toEqual(['H12|1002|2000|2', 'H13|1003|2000|3'])

  await page.getByRole('button', { name: 'Delete row' }).dblclick({ delay: 120 })
  await app.settle()
  expect(
    site
      .rows('collars')
      .map((row) => row.split('|')[0])
      .slice(0, 4),
  ).toEqual(['H10', 'H11', 'H13', 'H14'])
  expect(app.problems).toEqual([])
})

test('files of one name are both kept, a file can be removed, a typed CRS counts, and a failure loses nothing', async () => {
  const site = await dataSite()
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  const dialog = page.getByRole('dialog')
  const choose = (name: string, text: string) =>
    dialog.locator('input[type=file]').last().setInputFiles(scratchFile(name, text))
  await app.menu('File', /Import/)
  await choose('collars.csv', 'hole_id,x,y,z\nA,500000,6200000,5\n')
  await choose('collars.csv', 'hole_id,x,y,z\nB,500100,6200000,6\n')
  await choose('wrong.csv', 'hole_id,x,y,z\nC,500200,6200000,7\n')
  await dialog.getByRole('button', { name: 'Remove wrong.csv' }).click()
  await dialog.getByRole('button', { name: 'Coordinates and units' }).click()
  await dialog.getByLabel('Find a CRS').fill('EPSG:32630')
  await page.keyboard.press('Enter')
  await app.settle()

  const press = () => dialog.getByRole('button', { name: 'Import', exact: true }).click()
  renameSync(site.path, `${site.path}.away`)
  await press()
  await dialog.getByRole('alert').first().waitFor()
  await app.settle()
  renameSync(`${site.path}.away`, site.path)
  await dialog.getByRole('button', { name: 'Try again' }).click()
  await press()
  await page.getByText('Imported: 2 holes added.').waitFor()
  expect([site.rows('collars'), (await site.call('site', {})).crs?.code]).toEqual([
    ['A|500000|6200000|5', 'B|500100|6200000|6'],
    'EPSG:32630',
  ])
})

test('a deletion that failed can be tried again', async () => {
  const site = await dataSite({ 'c.csv': 'Hole,x,y,z\nA,1000,2000,1\nB,1100,2000,2' })
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  await page.getByRole('tab', { name: 'Tables' }).click()
  await page.getByRole('grid').getByText('1100').waitFor()
  await page.route('**/call/edit?*', (route) => route.abort(), { times: 1 })
  const remove = page.getByRole('button', { name: 'Delete row' })
  await remove.click()
  await page.getByRole('alert').waitFor()
  await remove.click()
  await page.getByText('Deleted 1 row.').waitFor()
  expect(site.rows('collars')).toEqual(['B|1100|2000|2'])
})
