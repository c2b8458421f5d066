// Drives the built app in a real browser. It needs no test runner, so the benchmark can use it too.
import axe from 'axe-core'
import { chromium, type Page } from 'playwright-core'
import { chromiumPath } from './chromium.ts'
import { startServer } from './server.ts'

interface AppOptions {
  /** Without one, the start screen of `folder`. */
  project?: string
  folder?: string
  theme?: 'light' | 'dark'
  webgl?: boolean
}

async function seriousAxeFindings(page: Page) {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })")
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`))
}

/** Use it as `await using app = await openApp(…)`, which closes the browser and the server. */
export async function openApp({ project, folder, theme = 'light', webgl = true }: AppOptions) {
  await using opened = new AsyncDisposableStack()
  const { url } = opened.use(await startServer(...(project ? [project] : []), ...(folder ? ['--folder', folder] : [])))
  const args = [webgl ? '--enable-unsafe-swiftshader' : '--disable-3d-apis']
  const browser = opened.use(await chromium.launch({ executablePath: chromiumPath(), args }))
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, colorScheme: theme })
  page.setDefaultTimeout(90_000)

  /** Console errors and requests to anywhere else. A test ends by expecting none. */
  const problems: string[] = []
  // Calls alone: a request by the map's worker never ends if the map is closed meanwhile.
  const pending = new Set()
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  page.on('pageerror', (error) => problems.push(error.stack ?? error.message))
  page.on('request', (request) => {
    if (request.method() === 'POST') pending.add(request)
    if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(new URL(url).origin)) {
      problems.push(`Outside request: ${request.url()}`)
    }
  })
  page
    .on('requestfinished', (request) => pending.delete(request))
    .on('requestfailed', (request) => pending.delete(request))
  await page.goto(url)

  /** Waits until nothing has been loading for a few frames. */
  async function settle() {
    for (let quiet = 0; quiet < 4;) {
      await page.evaluate('new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 50))')
      quiet = pending.size > 0 || (await page.locator('.loading, [aria-busy=true]').count()) > 0 ? 0 : quiet + 1
    }
  }

  const held = opened.move()
  return {
    page,
    url,
    problems,
    settle,
    axe: () => seriousAxeFindings(page),
    async screenshot(path: string) {
      await settle()
      await page.screenshot({ path })
    },
    /** Chooses an item of a menu in the top bar. */
    async menu(menu: string, item: string | RegExp) {
      await page.getByRole('navigation', { name: 'Menus' }).getByRole('button', { name: menu }).click()
      await page.getByRole('menuitem', { name: item }).click()
    },
    /** The file that `action` makes the app deliver. */
    async download(action: () => Promise<unknown>) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()])
      return { name: download.suggestedFilename(), path: await download.path() }
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  }
}
