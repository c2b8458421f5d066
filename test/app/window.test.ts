import { dirname } from 'node:path'
import { expect, test } from 'vitest'
import { openApp } from '../support/browser.ts'
import { lithoscope, scratchFile } from '../support/scratch.ts'

test('without WebGL, the window says so and the rest works', async () => {
  const project = scratchFile('Quarry.litho')
  lithoscope('example', project, '--holes', '30')
  await using app = await openApp({ folder: dirname(project), theme: 'dark', webgl: false })
  const { page } = app
  const inspector = page.getByRole('complementary', { name: 'Inspector' })
  await page.getByRole('button', { name: 'Quarry' }).waitFor()
  expect(await app.axe()).toEqual([])
  await page.getByRole('button', { name: 'Quarry' }).click()
  await page.getByRole('heading', { name: 'This view needs WebGL 2' }).waitFor()

  // By keyboard alone: a command, then a hole.
  await page.keyboard.press('Control+k')
  await page.keyboard.type('view section')
  await page.locator('[role=option][data-focused]').getByText('Section', { exact: true }).waitFor()
  await page.keyboard.press('Enter')
  await page.getByRole('tab', { name: 'Section', selected: true }).waitFor()
  await page.keyboard.press('Control+k')
  await page.keyboard.type('syn')
  const found = await page.locator('[role=option][data-focused] .truncate').getByText(/^SYN/).textContent()
  await page.keyboard.press('Enter')
  await inspector.getByRole('heading', { name: found!, exact: true }).waitFor()

  // What a script changes shows when the user comes back to the window, and can be undone there.
  lithoscope('import', project, scratchFile('more.csv', 'hole_id,x,y,z\nNEW,452500,338500,50\n'))
  await page.evaluate("dispatchEvent(new Event('focus'))")
  await page.getByRole('button', { name: /^Undo \w/, disabled: false }).waitFor()
  await page.keyboard.press('Control+z')
  await page.getByRole('button', { name: /^Redo \w/, disabled: false }).waitFor()

  // The layout, the view and the theme outlast the page.
  await page.getByRole('separator', { name: 'Width of the inspector' }).press('ArrowLeft')
  await page.keyboard.press('Control+b')
  await app.menu('View', 'Switch between light and dark')
  const { width } = (await inspector.boundingBox())!
  expect(width).toBeGreaterThan(320)
  await app.menu('File', 'Close project')
  await page.getByRole('button', { name: 'Quarry' }).click()
  await page.getByRole('tab', { name: 'Section', selected: true }).waitFor()
  expect((await inspector.boundingBox())!.width).toBeCloseTo(width, -1)
  expect(await page.getByRole('complementary', { name: 'Layers and runs' }).count()).toBe(0)
  expect(await page.locator('html').getAttribute('data-theme')).toBe('light')

  // On the desktop, the page hands its menus to the system and takes their commands.
  await page.addInitScript(
    'window.desktop = { setMenus(menus) { window.menus = menus }, onAction(act) { window.act = act; return () => {} } }',
  )
  await page.reload()
  await page.getByRole('tab', { name: 'Section' }).waitFor()
  await app.settle()
  expect(await page.getByRole('navigation', { name: 'Menus' }).count()).toBe(0)
  expect(await page.evaluate('menus.flatMap(({ groups }) => groups.flat())')).toContainEqual(
    expect.objectContaining({ id: 'search', accelerator: 'CommandOrControl+K' }),
  )
  await page.evaluate("act('faults')")
  await page.getByRole('dialog', { name: 'Find faults' }).waitFor()
  expect(app.problems).toEqual([])
})

test('an edit that proves slow is listed with a way to cancel it, until it ends', async () => {
  const project = scratchFile('site.litho')
  lithoscope('example', project, '--holes', '10')
  lithoscope('add-section', project)
  await using app = await openApp({ project, webgl: false })
  const { page } = app
  const held = Promise.withResolvers<void>()
  await page.route(/call\/delete-section/, (route) => held.promise.then(() => route.continue()))
  await page.getByRole('tab', { name: 'Section' }).click()
  await page.getByRole('button', { name: 'Delete this section' }).click()
  const cancel = page.getByRole('button', { name: 'Cancel Delete section' })
  await cancel.waitFor()
  held.resolve()
  await cancel.waitFor({ state: 'detached' })
  expect(app.problems).toEqual([])
})
