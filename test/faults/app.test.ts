import { expect, test } from 'vitest'
import { insertRecords } from '../../src/project/boreholes.ts'
import { openApp } from '../support/browser.ts'
import { EAST, NORTH, pickedSite, slope } from './sites.ts'

test('traces are reviewed, edited and compared in the app', { timeout: 300_000 }, async () => {
  const site = await pickedSite({ '<b>Top</b>': (x, y) => slope(x, y) - (x > 250 ? 12 : 0) - (x > 750 ? 9 : 0) })
  const typo = { horizon: '<b>Top</b>', x: EAST + 500, y: NORTH + 800, z: 30, holeId: 'Typo' }
  site.open((project) => project.edit('add a pick', () => insertRecords(project, { picks: [typo] })))
  await using app = await openApp({ project: site.path, theme: 'dark' })
  const { page } = app
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const heading = (name: string) => page.getByRole('heading', { name, exact: true })
  const names = async () => (await site.faults()).map(({ name }) => name)
  async function clickMap(right: number, down: number) {
    await app.settle()
    const box = (await page.locator('.map').boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 }
    await page.mouse.click(box.x + box.width / 2 + right, box.y + box.height / 2 + down)
  }

  await page.getByRole('tab', { name: 'Faults' }).click()
  await button('Data changed: find again').click()
  await page.getByRole('option', { name: /Typo/ }).click()
  await button('Exclude').click()
  await button('Restore').waitFor()

  await clickMap(0, 30)
  await page.getByText(/not flagged at a threshold/).waitFor()

  await page.getByRole('option', { name: /Trace 1/ }).click()
  await page.getByRole('img', { name: /The picks across the step/ }).waitFor()
  expect(await app.axe()).toEqual([])
  await page.keyboard.press('r')
  await button('Reconsider').waitFor()
  await page.keyboard.press('n')
  await heading('Trace 2').waitFor()
  await button('Accept').click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Ran')
  await button('Split').click()
  await page.getByText('Where should Ran be split?').waitFor()
  await button('Cancel').click()
  await heading('Ran').waitFor()
  await page.getByRole('textbox', { name: /Throw on/ }).fill('7')
  await page.keyboard.press('Enter')
  await expect
    .poll(site.faults, { timeout: 20_000 })
    .toMatchObject([{ name: 'Ran', throw: 7, downthrown: expect.closeTo(90, -1.3) }])
  expect(await app.axe()).toEqual([])

  await page.getByRole('textbox', { name: /Dip towards the E/ }).fill('70')
  await page.keyboard.press('Enter')
  await expect.poll(site.faults, { timeout: 20_000 }).toMatchObject([{ dip: 70, sense: 'normal' }])
  await app.menu('Edit', /Undo change Ran/)

  await page.getByRole('option', { name: /Ran/ }).click()
  const [{ line }] = await site.faults()
  const { width, height } = (await page.locator('.map').boundingBox())!
  const beside = ((line[0][0] - EAST - 500) / 1000) * 0.8 * Math.min(width, height)
  await button('Split').click()
  await clickMap(beside, 0)
  await expect.poll(names, { timeout: 20_000 }).toEqual(['Ran', 'Fault 1'])
  await app.menu('Edit', /Undo split Ran/)
  await expect.poll(names, { timeout: 20_000 }).toEqual(['Ran'])

  await app.menu('Faults', 'Draw a fault')
  await clickMap(0, -100)
  await clickMap(80, 0)
  await page.keyboard.press('Control+z')
  await clickMap(0, 100)
  await button('Done').click()
  await heading('Fault 1').waitFor()
  const { length: drawn, line: points } = (await site.faults())[1]
  expect(points).toHaveLength(2)
  await button('Reshape').click()
  await page.locator('.handles circle:not(.middle)').last().hover()
  await page.mouse.down()
  await page.locator('.map').hover()
  await page.mouse.up()
  await button('Done').click()
  await expect.poll(async () => (await site.faults())[1].length / drawn, { timeout: 20_000 }).toBeCloseTo(0.5, 1)

  await page.getByRole('option', { name: /Ran/ }).click()
  await button('Join').click()
  await clickMap(0, -50)
  await page.getByText(/Fault 1 runs alongside Ran/).waitFor()
  expect(await names()).toEqual(['Ran', 'Fault 1'])

  await page.getByRole('slider', { name: /Flag from/ }).press('End')
  await expect.poll(async () => (await site.call('interpretation', {})).threshold, { timeout: 20_000 }).toBe(0.95)
  await button('Use the method’s own threshold').click()
  await expect.poll(async () => (await site.call('interpretation', {})).isThresholdSet, { timeout: 20_000 }).toBe(false)

  await page.getByRole('tab', { name: 'Structure' }).click()
  await page.getByText(/^2° towards (359|000|001)°$/).waitFor()
  await page.getByRole('img', { name: 'K-means on a stereonet' }).waitFor()
  await button('Compare runs…').click()
  await page.getByRole('img', { name: 'What the second run flags' }).waitFor()
  expect(await app.axe()).toEqual([])
  expect(app.problems).toEqual([])
})
