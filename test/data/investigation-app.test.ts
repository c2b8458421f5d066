import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openApp } from '../support/browser.ts'
import { dataSite, RAW_SITE } from './site.ts'

test('a raw investigation is grouped into units, its results are judged, and its water is plotted', async () => {
  const site = await dataSite({ 'site.ags': RAW_SITE })
  await using app = await openApp({ project: site.path, webgl: false })
  const { page } = app
  const dialog = page.getByRole('dialog')
  await app.menu('Data', 'Unit rules')
  await page.getByRole('button', { name: 'Propose rules' }).click()
  await page.getByText('Only a preview').waitFor()
  await page.getByRole('button', { name: 'Add a rule' }).click()
  await dialog.getByLabel('Name').fill('Terrace')
  await dialog.getByLabel('Value').fill('dense sand')
  expect(await app.axe()).toEqual([])
  await dialog.getByRole('button', { name: 'Preview' }).click()
  await page.getByRole('row', { name: /Terrace.*1 interval, 4/ }).waitFor()
  expect(await app.axe()).toEqual([])
  await page.getByRole('button', { name: 'Apply' }).click()
  await page.getByText('Only a preview').waitFor({ state: 'detached' })

  await app.menu('Data', 'Design values')
  await page.getByRole('row', { name: /Terrace 2 2/ }).waitFor()
  await page.getByRole('button', { name: /A, 7/ }).click()
  await dialog.getByLabel('Reason').fill('On a boulder')
  await page.keyboard.press('Enter')
  await page.getByRole('row', { name: /Terrace 1 1/ }).waitFor()
  expect(await app.axe()).toEqual([])
  const plots = await app.download(() => page.getByRole('button', { name: /Save the plots/ }).click())
  expect(readFileSync(plots.path, 'latin1')).toMatch(/^%PDF/)

  await app.menu('Data', 'Groundwater')
  await page.getByRole('row', { name: /2\.6/ }).waitFor()
  expect(await app.axe()).toEqual([])
  await page.getByRole('radio', { name: 'Logs' }).click()
  await page.getByText('Weathering grade').first().waitFor()
  expect(await app.axe()).toEqual([])
})
