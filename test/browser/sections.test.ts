import { expect, test } from 'vitest'
import { layeredSite, X, Y } from '../sections/layered-site.ts'
import { openApp } from '../support/browser.ts'
import { fromBinary } from '../../src/common/binary.ts'

test('with no WebGL, a section is made, picked, restyled and moved', async () => {
  const { path, call } = await layeredSite()
  await using app = await openApp({ project: path, webgl: false })
  const { page } = app
  await page.getByRole('tab', { name: '3D' }).click()
  await page.getByText('This view needs WebGL').waitFor()
  await page.getByRole('tab', { name: 'Section' }).click()
  await page.getByRole('button', { name: 'Suggest a line' }).click()

  const name = page.locator('[data-name="Hole names"] [data-pick^=H2] text').first()
  await name.click()
  await page
    .getByRole('img', { name: /^Log of H2/ })
    .getByText('Sandstone', { exact: true })
    .waitFor()
  expect(await app.axe()).toEqual([])

  await page.getByRole('button', { name: 'Strata' }).click()
  await page.getByRole('button', { name: 'Change the look of Drift' }).click()
  await page.getByRole('button', { name: 'Colour #9c5870' }).click()
  await page.locator('.sheet path[fill="#9c5870"]').first().waitFor({ state: 'attached' })
  expect((await call('legend', {})).strata[0]).toMatchObject({ name: 'Drift', colour: '#9c5870' })
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })

  const before = (await name.boundingBox())!
  await page.getByRole('application').press('ArrowRight')
  await expect.poll(async () => Math.round((await name.boundingBox())!.x - before.x)).toBe(-40)
  expect(app.problems).toEqual([])
})

test('in 3D, a click finds the cell under it at seven-digit coordinates, through hidden strata too', async () => {
  const { path, call } = await layeredSite()
  await call('model', { method: 'coordinates', trees: 10, cell: [10, 10, 1], validate: false }, 1)
  await call('keep-view-state', { changes: { view: 'scene', scene: { holes: 'none' } } })
  const { origin, cell, size } = (await call('model-choices', {})).runs[0].summary.grid
  await using app = await openApp({ project: path, theme: 'dark' })
  const { page } = app
  await page.getByRole('button', { name: 'Look from' }).click()
  await page.getByRole('menuitem', { name: 'From above' }).click()
  const inspector = page.getByRole('complementary', { name: 'Inspector' })

  async function pickMiddle(stratum: string) {
    await app.settle()
    await page.locator('.stage canvas').click()
    await inspector.getByRole('definition').getByText(stratum, { exact: true }).first().waitFor()
    return (await inspector.locator('.inspected h2').innerText()).split(', ').map(Number)
  }
  const [x, y, z] = await pickMiddle('Drift')
  expect(Math.hypot(x - origin[0] - (cell[0] * size[0]) / 2, y - origin[1] - (cell[1] * size[1]) / 2)).toBeLessThan(0.5)
  expect(Math.hypot(x - X - 100, y - Y - 50)).toBeLessThan(10)
  expect(z).toBeCloseTo(50, 1)

  await page.mouse.wheel(0, -200)
  await app.settle()
  await page.locator('.stage canvas').press('ArrowRight')
  await page.getByRole('button', { name: 'Show Bedrock alone' }).click()
  const moved = await pickMiddle('Bedrock')
  expect(Math.abs(moved[0] - x)).toBeGreaterThan(2)
  expect(moved[2]).toBeCloseTo(42, 1)
  expect(await app.axe()).toEqual([])
  expect(app.problems).toEqual([])
})

test('a line drawn on the map becomes a section, whose cursor is a place on that line', async () => {
  const { path, call } = await layeredSite()
  await using app = await openApp({ project: path })
  const { page } = app
  await page.getByRole('tab', { name: 'Section' }).click()
  await page.getByRole('button', { name: 'Draw on the map' }).click()
  await page.getByText('Draw the section line').waitFor()
  await app.settle()
  await page.mouse.click(450, 400)
  await page.mouse.click(880, 400)
  await page.keyboard.press('Enter')
  await page.getByRole('application', { name: /^Section/ }).hover()
  const [{ line }] = (await call('sections', {})).sections
  expect(line[1][0] - line[0][0]).toBeGreaterThan(50)
  await page.locator('.coordinates').getByText(line[0][1].toFixed(2)).waitFor()
  expect(app.problems).toEqual([])
})

test('a form that fails keeps its values, and a dragged contact steers the model in one step of undo', async () => {
  const { path, call } = await layeredSite()
  await call('add-section', { line: [X, Y + 25, X + 200, Y + 25], buffer: 1 })
  await call('keep-view-state', { changes: { view: 'section' } })
  await using app = await openApp({ project: path, webgl: false })
  const { page } = app
  const dialog = page.getByRole('dialog')
  await page.getByRole('button', { name: 'Build model' }).click()
  await dialog.getByLabel('Cell size dx').fill('20')
  await dialog.getByRole('button', { name: 'Build the model' }).click()
  await dialog.getByText('Needs a number in each place.', { exact: true }).waitFor()
  expect(await dialog.getByLabel('Cell size dx').inputValue()).toBe('20')
  for (const axis of ['dy', 'dz']) await dialog.getByLabel(`Cell size ${axis}`).fill('5')
  await dialog.getByRole('button', { name: 'Build the model' }).click()
  await page.getByText(/^Model 1 is ready/).waitFor()

  await page.getByRole('button', { name: 'Interpret on this section' }).click()
  await app.settle()
  const { x, y, width, height } = (await page.locator('.sheet [data-name=Contacts] path').first().boundingBox())!
  await page.mouse.move(x + 0.37 * width, y + height / 2)
  await page.mouse.down()
  await page.mouse.move(x + 0.37 * width, y + 40, { steps: 3 })
  await page.mouse.up()
  await page.getByRole('option', { name: /^Model 2/ }).waitFor()
  const [piece, ...others] = (await call('list-interpretation', {})).pieces
  expect([piece.stratum, piece.paths[0][0][1], others]).toEqual(['Bedrock', Y + 25, []])
  expect(piece.paths[0][0][2]).toBeLessThan(41)
  await page.getByRole('button', { name: 'Control 1 (Bedrock)' }).click()
  expect(await app.axe()).toEqual([])

  await page.keyboard.press('ControlOrMeta+z')
  await page.getByRole('option', { name: /^Model 2/ }).waitFor({ state: 'detached' })
  expect(await page.locator('.inspected').count()).toBe(0)
  expect(app.problems).toEqual([])
})

test('in 3D, a click on a smooth surface finds the point on it', async () => {
  const { path, call } = await layeredSite()
  await call('model', { cell: [50, 50, 5], validate: false }, 1)
  const scene = { holes: 'none', hidden: { stratum: ['Drift'], lithology: [] } }
  await call('keep-view-state', { changes: { view: 'scene', scene } })
  await using app = await openApp({ project: path })
  await app.page.locator('.stage canvas').waitFor()
  await app.settle()
  await app.page.locator('.stage canvas').click()
  const [, , z] = (await app.page.locator('.inspected h2').innerText()).split(', ').map(Number)
  expect(z).toBeCloseTo(42, 0)
  await app.page.getByRole('definition').getByText('Bedrock', { exact: true }).waitFor()
  expect(app.problems).toEqual([])
})

test('an edit fetches again what read the table that it changed, and nothing else', async () => {
  const { path, call } = await layeredSite()
  await call('add-section', { name: 'A', line: [X, Y, X + 200, Y], buffer: 1 })
  await call('keep-view-state', { changes: { view: 'section' } })
  await using app = await openApp({ project: path, webgl: false })
  const { page } = app
  const drawn = page.locator('[data-name=Logs] [data-pick]')
  await drawn.first().waitFor()
  await app.settle()
  const asked: string[] = []
  page.on('request', (request) => {
    const name = /call\/([\w-]+)/.exec(request.url())?.[1]
    if (name) asked.push(name === 'layer' ? fromBinary(request.postDataBuffer()!).layer : name)
  })
  await page.getByLabel('Buffer').fill('60')
  await page.keyboard.press('Tab')
  await expect.poll(() => drawn.count(), { timeout: 30_000 }).toBe(10)
  await app.settle()
  expect(asked).toContain('section')
  expect(asked.filter((name) => ['collars', 'legend', 'runs'].includes(name))).toEqual([])

  // By now the section's logs come from a cache, which reads no table.
  await call('edit', { table: 'collars', where: { hole_id: 'H00' }, delete: true })
  await page.evaluate("dispatchEvent(new Event('focus'))")
  await expect.poll(() => drawn.count(), { timeout: 30_000 }).toBe(9)
  expect(asked).toContain('collars')
})

test('no two controls of a toolbar overlap in a narrow window', async () => {
  const { path, call } = await layeredSite()
  await call('model', { cell: [50, 50, 5], validate: false }, 1)
  await call('add-section', {})
  await call('keep-view-state', { changes: { view: 'section' } })
  await using app = await openApp({ project: path })
  await app.page.setViewportSize({ width: 1100, height: 700 })
  for (const name of ['Section', '3D', 'Tables']) {
    await app.page.getByRole('tab', { name }).click()
    await app.page.locator('.toolbar').first().waitFor()
    await app.settle()
    const controls = await app.page.locator('.toolbar :is(button, input):visible').all()
    const boxes = (await Promise.all(controls.map((control) => control.boundingBox()))).filter(
      (box) => box!.width > 2 && box!.height > 20,
    )
    const overlap = (a, b) =>
      a.x < b.x + b.width - 1 && b.x < a.x + a.width - 1 && a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1
    expect(
      boxes.filter((box, at) => boxes.slice(0, at).some((other) => overlap(box, other))),
      name,
    ).toEqual([])
  }
})
