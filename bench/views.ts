// How quickly the window answers, in a real browser where painting matters.
import type { Page } from 'playwright-core'
import { setTimeout as sleep } from 'node:timers/promises'
import { formatCount } from '../src/common/text.ts'
import { openApp } from '../test/support/browser.ts'
import { startServer } from '../test/support/server.ts'
import { AppClient, secondsOf } from './app-client.ts'
import { lithoscope, projectOf } from './product.ts'
import { formatSeconds, printTable } from './report.ts'
import { cellFor, exampleProject, layeredLogs } from './sites.ts'
import { pointBetween } from '../src/geometry/polyline.ts'

const ATTEMPTS = 7

async function mapShown(page: Page): Promise<void> {
  await page.locator('.map[aria-busy=false] .scale').waitFor()
  await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))')
}

/** The first attempt, and the middle one of the rest. */
async function firstAndUsual(label: string, work: (attempt: number) => Promise<unknown>): Promise<string[]> {
  const times: number[] = []
  for (let attempt = 0; attempt <= ATTEMPTS; attempt++) times.push(await secondsOf(() => work(attempt)))
  const [first, ...rest] = times
  return [label, formatSeconds(first), formatSeconds(rest.sort((a, b) => a - b)[ATTEMPTS >> 1])]
}

async function opening(): Promise<string[][]> {
  await using app = await openApp({ project: exampleProject(10_000) })
  await mapShown(app.page)
  const rows = [
    await firstAndUsual('open 10,000 holes to the map', () => app.page.reload().then(() => mapShown(app.page))),
  ]
  const client = new AppClient(app.url)
  const running = client.secondsToCancel('model', {}, 4)
  await sleep(1000)
  rows.push(
    await firstAndUsual("a hole's log, while a model is built", (attempt) =>
      client.call('hole-log', { holeId: `SYN0010${attempt}` }),
    ),
  )
  await running
  return rows
}

async function cutting(): Promise<string[][]> {
  const project = exampleProject(300)
  const { run, cells, grid } = lithoscope('model', project, '--cell', cellFor(project, 20e6), '--no-validate').result
  lithoscope('add-section', project, '--name', 'A')
  await using server = await startServer(project)
  const app = new AppClient(server.url)
  const size = `${formatCount(cells)} cells`
  const level = (attempt: number): number => grid.origin[2] + 30 + 3 * attempt
  return [
    await firstAndUsual(`a section through ${size}`, () => app.call('section', { section: 'A', cells: true })),
    await firstAndUsual('a smooth section with lithologies and ranges', () => app.call('section', { section: 'A' })),
    await firstAndUsual('the smooth block in 3D', () =>
      app.call('model-surfaces', {
        run,
        filter: { box: { low: [0, 0, 0], high: grid.size }, cutOut: false, extrapolated: false },
      }),
    ),
    await firstAndUsual(`a slice of ${size}`, (attempt) =>
      app.call('cell-layer', { layer: 'slice', level: level(attempt) }),
    ),
  ]
}

async function interpreting(): Promise<string[]> {
  const project = exampleProject(200)
  lithoscope('model', project, '--no-validate')
  const { line } = lithoscope('add-section', project, '--name', 'A').result
  await using server = await startServer(project)
  const app = new AppClient(server.url)
  const shown = { section: 'A', steered: true, colouring: 'stratum' } as const
  await app.call('section', shown)
  return await firstAndUsual('a stroke on a section of 200 holes, to its new contacts and ranges', async (attempt) => {
    await app.call('interpret', {
      kind: 'control',
      stratum: 'Red Mudstone',
      points: [...pointBetween(line[0], line[1], (attempt + 1) / 9), 30],
    })
    await app.call('section', shown)
  })
}

async function scrolling(): Promise<string[]> {
  const project = projectOf(...layeredLogs(50_000, 20, 2))
  await using app = await openApp({ project, webgl: false })
  const { page } = app
  await page.getByRole('tab', { name: 'Tables' }).click()
  await page.getByRole('button', { name: /Table/ }).first().click()
  await page.getByRole('option', { name: /Intervals/ }).click()
  await app.settle()
  const cell = page
    .locator('.grid')
    .getByRole('gridcell', { name: /^H\d+$/ })
    .first()
  return await firstAndUsual('jump within a table of a million rows', async (attempt) => {
    const before = await cell.innerText()
    await page
      .locator('.grid')
      .evaluate((grid, share) => grid.scrollTo(0, share * grid.scrollHeight), (attempt + 1) / 9)
    while ((await cell.innerText()) === before) await sleep(5)
  })
}

export async function timeViews(): Promise<void> {
  printTable('The window', [
    ['', 'First', 'Usually'],
    ...(await opening()),
    ...(await cutting()),
    await interpreting(),
    await scrolling(),
  ])
}
