import { dirname } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { Random } from '../../src/common/random.ts'
import { openApp } from '../support/browser.ts'
import { lithoscope, scratchFile } from '../support/scratch.ts'

/** A gentle slope whose eastern half has dropped 15 m. */
function faultedPicks() {
  const random = new Random(1)
  const rows = Array.from({ length: 150 }, () => {
    const [x, y] = [random.between(0, 1000), random.between(0, 1000)]
    return [450_000 + x, 330_000 + y, 0.03 * y + 0.1 * random.normal() - (x > 500 ? 15 : 0), 'Coal <b>'].join()
  })
  return ['x,y,z,horizon', ...rows].join('\n')
}

test('faults: from a new project and a dropped file to a GeoPackage', async () => {
  await using app = await openApp({ folder: dirname(scratchFile('projects')) })
  const { page } = app
  const dialog = page.getByRole('dialog')
  const inspector = page.getByRole('complementary', { name: 'Inspector' })
  await page.getByRole('button', { name: 'New project' }).click()
  await dialog.getByLabel('Name').fill('Colliery')
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Start with your boreholes' }).waitFor()

  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer()
    dropped.items.add(new File([text], 'picks.csv'))
    return dropped
  }, faultedPicks())
  await page.dispatchEvent('main', 'drop', { dataTransfer })
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByRole('checkbox', { name: 'Show Picks', checked: true }).waitFor()

  await page.getByRole('button', { name: 'Find faults' }).click()
  expect(await app.axe()).toEqual([])
  await dialog.getByRole('button', { name: 'Find faults' }).click()
  await inspector.getByLabel('Name').fill('First look')
  await page.keyboard.press('Enter')
  await page.getByRole('option', { name: 'First look' }).waitFor()
  const trace = await page.getByRole('option', { name: /^Trace 1/ }).boundingBox()
  expect(trace.y + trace.height).toBeLessThan(768 / 2)
  await page.getByRole('tab', { name: 'Layers' }).click()
  await page.getByRole('checkbox', { name: 'Show Triangles', checked: true }).waitFor()
  await app.settle()
  expect(await app.axe()).toEqual([])

  await page.getByRole('row', { name: 'Triangles' }).getByText('Triangles', { exact: true }).click()
  await page.getByRole('button', { name: 'Export', exact: true }).click()
  const file = await app.download(() => dialog.getByRole('button', { name: 'Export', exact: true }).click())
  expect(file.name).toMatch(/\.gpkg$/)
  const db = new Sqlite(file.path)
  const flagged = db.prepare('SELECT (x1 + x2 + x3) / 3 FROM triangles WHERE fault').pluck().all() as number[]
  db.close()
  expect(flagged.length).toBeGreaterThan(10)
  expect(flagged.filter((x) => Math.abs(x - 450_500) < 120).length / flagged.length).toBeGreaterThan(0.7)
  expect(app.problems).toEqual([])
})

test('model: build, slice, repeat after the data changes, compare and delete', async () => {
  const project = scratchFile('site.litho')
  lithoscope('example', project, '--holes', '24')
  await using app = await openApp({ project, theme: 'dark' })
  const { page } = app
  const dialog = page.getByRole('dialog')
  const inspector = page.getByRole('complementary', { name: 'Inspector' })
  const runs = page.getByRole('listbox', { name: 'Runs' }).getByRole('option')
  async function build(trees: string) {
    await dialog.getByRole('button', { name: 'More settings' }).click()
    await dialog.getByRole('textbox', { name: 'Trees' }).fill(trees)
    await dialog.getByRole('button', { name: 'Build the model' }).click()
  }

  await page.getByRole('button', { name: 'Build model' }).click()
  for (const axis of ['dx', 'dy', 'dz']) await dialog.getByPlaceholder(axis).fill(axis === 'dz' ? '2' : '25')
  await build('6')
  await inspector.getByText('25 × 25 × 2').waitFor()

  const slice = page.getByRole('row', { name: 'Slice' })
  await app.settle()
  const atSurface = await slice.textContent()
  await page.getByRole('slider', { name: 'Slice depth' }).press('PageUp')
  await page.getByRole('slider', { name: 'Slice depth' }).press('PageUp')
  await app.settle()
  expect(await slice.textContent()).not.toBe(atSurface)
  expect(await app.axe()).toEqual([])

  lithoscope('import', project, scratchFile('more.csv', 'hole_id,x,y,z\nNEW,452100,338100,50\n'))
  await page.evaluate("dispatchEvent(new Event('focus'))")
  await runs.getByText('Out of date').waitFor()
  await inspector.getByRole('button', { name: 'Repeat' }).click()
  await build('8')
  await inspector.getByRole('heading', { name: 'Run 2' }).waitFor()
  await inspector.getByRole('button', { name: 'Compare', exact: true }).click()
  expect(await dialog.getByRole('row', { name: 'Trees' }).getByRole('cell').allTextContents()).toEqual(['8', '6'])
  expect(await app.axe()).toEqual([])
  await page.keyboard.press('Escape')

  await runs.last().click()
  await inspector.getByRole('button', { name: 'Delete this run' }).click()
  await dialog.getByRole('button', { name: 'Delete' }).click()
  await runs.getByText('Model 1').waitFor({ state: 'detached' })
  expect(await runs.count()).toBe(1)
  expect(app.problems).toEqual([])
})

test('a map of a top with a dipping fault takes the place of the triangles, and a virtual borehole is typed', async () => {
  const project = scratchFile('dipping.litho')
  lithoscope('example', project, '--holes', '24')
  lithoscope('faults', project)
  lithoscope('draw-fault', project, '--line', '452100,338000,452150,338330')
  lithoscope('change-fault', project, 'Fault 1', '--dip', '60', '--dip-direction', '100')
  lithoscope('model', project, '--no-validate')
  await using app = await openApp({ project })
  const { page } = app
  await page.getByRole('checkbox', { name: 'Show Fault polygons', checked: true }).waitFor()
  await app.menu('Model', 'Map a top')
  await page.getByRole('row', { name: 'Top' }).getByText('Top of Lower Siltstone').waitFor()
  await page.getByRole('checkbox', { name: 'Show Triangles', checked: false }).waitFor()
  expect(await page.getByRole('checkbox', { name: 'Show Fault polygons' }).count()).toBe(0)
  await app.settle()

  await app.menu('Model', 'Virtual borehole')
  await page.mouse.click(660, 400)
  await page.getByRole('textbox', { name: 'Easting' }).fill('452200')
  await page.keyboard.press('Tab')
  await page.keyboard.type('338100\n')
  await page.getByRole('heading', { name: '452200, 338100' }).waitFor()
  expect(app.problems).toEqual([])
})
