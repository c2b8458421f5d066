import { unzipSync } from 'fflate'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openApp } from '../support/browser.ts'
import { planeSite, rough } from './site.ts'

test('from a drawn excavation to its quantities, an IFC file and an issue', async () => {
  await using app = await openApp({ project: (await planeSite(rough)).path })
  const { page } = app
  const dialog = page.getByRole('dialog')
  await app.settle()

  await app.menu('Model', /Works and quantities/)
  await dialog.getByRole('button', { name: 'Draw an excavation' }).click()
  const map = (await page.locator('canvas').first().boundingBox())!
  for (const [right, down] of [
    [-70, -60],
    [70, -60],
    [70, 60],
    [-70, 60],
  ])
    await page.mouse.click(map.x + map.width / 2 + right, map.y + map.height / 2 + down)
  await page.keyboard.press('Enter')
  await dialog.getByText(/The ground at the points that you drew is at \d/).waitFor()
  await dialog.getByRole('textbox', { name: 'Batter' }).fill('1')
  await dialog.getByRole('button', { name: 'Add' }).click()
  await dialog.getByText('needs the level of its floor').waitFor()
  await dialog.getByRole('textbox', { name: 'Floor level' }).fill('37')
  await dialog.getByRole('button', { name: 'Add' }).click()
  await dialog.getByText('An excavation to a level of 37, with sides of 1 across to 1 up').waitFor()
  await dialog.getByRole('region', { name: 'Quantities, as a table' }).getByText('Rock').waitFor()
  await dialog.getByText(/Show where to drill/).click()
  await dialog.getByRole('region', { name: 'Holes to drill, as a table' }).waitFor()
  expect(await app.axe()).toEqual([])
  await page.keyboard.press('Escape')

  await page.keyboard.press('Control+P')
  await dialog.getByRole('textbox', { name: 'Scale', exact: true }).fill('1:2500')
  await dialog.getByRole('textbox', { name: 'Title' }).fill('Site plan')
  await dialog.getByText('Keep for the next issue').click()
  expect((await app.download(() => dialog.getByRole('button', { name: 'Save PDF' }).click())).name).toBe(
    'site-Site-plan.pdf',
  )
  await dialog.waitFor({ state: 'hidden' })
  await page.keyboard.press('Control+P')
  expect(await dialog.getByRole('textbox', { name: 'Scale', exact: true }).inputValue()).toBe('1:2500')
  await dialog.getByRole('textbox', { name: 'Scale', exact: true }).fill('large')
  await dialog.getByRole('button', { name: 'Save PDF' }).click()
  await dialog.getByRole('alert').first().waitFor()
  expect(await dialog.getByRole('textbox', { name: 'Title' }).inputValue()).toBe('Site plan')
  await page.keyboard.press('Escape')

  await page.keyboard.press('Control+E')
  await dialog.getByRole('button', { name: /Layer/ }).click()
  await page.getByRole('option', { name: /Solids/ }).click()
  await dialog.getByText('Keep for the next issue').click()
  const solids = await app.download(() => dialog.getByRole('button', { name: 'Export' }).click())
  expect(readFileSync(solids.path, 'utf8')).toContain('IFCGEOTECHNICALSTRATUM')
  await dialog.waitFor({ state: 'hidden' })

  await app.menu('File', /Issue drawings/)
  await dialog.getByRole('textbox', { name: 'Revision' }).fill('A')
  const issued = await app.download(() => dialog.getByRole('button', { name: 'Issue' }).click())
  expect(Object.keys(unzipSync(readFileSync(issued.path)))).toEqual([
    'issue.pdf',
    'Site-plan.pdf',
    'Solids-and-their-surfaces.ifc',
  ])
  expect(issued.name).toBe('site-issue.zip')
  await dialog.getByText('No earlier model was issued').waitFor()
  expect(app.problems).toEqual([])
})
