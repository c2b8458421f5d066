import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openApp } from '../support/browser.ts'
import { lithoscope, scratchFile } from '../support/scratch.ts'

test('section to print: draw a line, see the section, save the sheet and the report', async () => {
  const project = scratchFile('site.litho')
  lithoscope('example', project, '--holes', '24')
  lithoscope('model', project, '--trees', '10')
  await using app = await openApp({ project })
  const { page } = app
  const dialog = page.getByRole('dialog')
  await app.settle()

  await page
    .getByRole('toolbar', { name: 'Map tools' })
    .getByRole('button', { name: /section/i })
    .click()
  await page.mouse.click(480, 300)
  await page.mouse.click(840, 520)
  await page.keyboard.press('Enter')
  await page.getByRole('tab', { name: 'Section', selected: true }).waitFor()

  await page.keyboard.press('Control+P')
  await dialog.getByRole('textbox', { name: 'Scale', exact: true }).fill('1:5000')
  await dialog.getByRole('textbox', { name: 'Title' }).fill('Across the <valley>')
  await dialog.getByRole('img', { name: 'The first page' }).getByText('Across the <valley>').waitFor()
  expect(await app.axe()).toEqual([])
  const sheet = await app.download(() => dialog.getByRole('button', { name: 'Save PDF' }).click())
  const printed = execFileSync('pdftotext', [sheet.path, '-'], { encoding: 'utf8' })
  for (const words of ['Across the <valley>', '1:5,000 along', 'EPSG:27700', 'Synthetic', 'Red Mudstone'])
    expect(printed).toContain(words)

  await page.getByRole('tab', { name: 'Report' }).click()
  await page.getByRole('heading', { name: 'Validation by borehole' }).waitFor()
  expect(await app.axe()).toEqual([])
  const report = await app.download(() => page.getByRole('button', { name: 'Save HTML' }).click())
  expect(readFileSync(report.path, 'utf8')).toContain('Section A')
  expect(app.problems).toEqual([])
})
