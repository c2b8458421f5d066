// Goes through the window's clicks on a worked site of 1,000 holes, and times each as the page itself sees it.
import { max, median } from 'd3-array'
import type { Browser, Locator, Page } from 'playwright-core'
import { openApp } from '../test/support/browser.ts'
import { lithoscope } from './product.ts'
import { printTable } from './report.ts'
import { scratchFile } from './scratch.ts'
import { SEED } from './sites.ts'

const [HOLES, PROMPT_MS] = [1000, 100]

/** In milliseconds from the press. */
interface Timing {
  /** To the next frame. */
  answer: number
  /** To the end of the last call. */
  done: number
  /** To the first sight of a button that cancels. */
  cancel?: number
}

/** Runs in the page. */
function watchClicks(): void {
  let [pressed, timing] = [0, { answer: 0, done: 0 } as Timing]
  const begin = ({ timeStamp }: Event): void => {
    pressed = timeStamp
    timing = Object.assign(window, { timing: { answer: 0, done: 0 } }).timing
  }
  addEventListener('pointerdown', begin, true)
  addEventListener('pointerup', () => requestAnimationFrame(() => (timing.answer = performance.now() - pressed)), true)
  new PerformanceObserver((seen) => {
    for (const { name, startTime, duration } of seen.getEntries()) {
      if (startTime > pressed && /\/(call|watch)\/(?!keep-view-state)/.test(name))
        timing.done = startTime + duration - pressed
    }
  }).observe({ type: 'resource' })
  new MutationObserver(() => {
    if (document.querySelector('.job button')) timing.cancel ??= performance.now() - pressed
  }).observe(document.body, { childList: true, subtree: true })
}

interface TraceEvent {
  name: string
  tid: number
  /** Processor time, in microseconds. */
  tdur?: number
  args: { name?: string }
}

/** The processor time of the page's longest task. It leaves out waits for WebGL, which is emulated here. */
async function longestTask(page: Page, work: () => Promise<void>): Promise<number> {
  const browser = page.context().browser() as Browser
  await browser.startTracing(page, { categories: ['-*', 'disabled-by-default-devtools.timeline'] })
  await work()
  const events = (JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] }).traceEvents
  const threads = new Set(events.flatMap(({ args, tid }) => (args.name === 'CrRendererMain' ? tid : [])))
  return (max(events, ({ name, tid, tdur }) => (name === 'RunTask' && threads.has(tid) ? tdur : 0)) ?? 0) / 1000
}

type Click = [label: string, target: Locator]

function clicksOn(page: Page): Click[] {
  const named =
    (role: Parameters<Page['getByRole']>[0]) =>
    (name: string): Click => [`${role} ${name}`, page.getByRole(role, { name: new RegExp(`^${name}`) }).last()]
  const [tab, button, option, item, radio] = (['tab', 'button', 'option', 'menuitem', 'radio'] as const).map(named)
  const menu = (name: string, entry: string): Click[] => [
    [`menu ${name}`, page.getByRole('navigation', { name: 'Menus' }).getByRole('button', { name })],
    item(entry),
  ]
  const list = (label: string, entry: string): Click[] => [
    [`list ${label}`, page.getByRole('button', { name: new RegExp(` ${label}$`) }).first()],
    option(entry),
  ]
  const tick = (name: string): Click => [
    `tick ${name}`,
    page.locator('label', { has: page.getByRole('checkbox', { name }) }).first(),
  ]
  const inView = (view: string): Click => [`a point of the ${view}`, page.locator('#view')]
  const close = button('Close')
  return [
    [inView('map'), button('Zoom in'), button('Zoom to the whole site'), ...menu('Faults', 'Classified triangles')],
    [tick('Show Works'), ...list('Faults on', 'Top of Grey Limestone'), tab('Faults'), option('Fault 1')],
    [tick('Erosional contact'), button('Undo'), tab('Interpretation'), tab('Layers'), option('Model 2')],
    [...menu('Model', 'Map a top'), ...list('Estimate', 'Width'), ...menu('Faults', 'Structure contours')],
    [...menu('Faults', 'Smallest detectable'), button('Add a layer'), item('Slice')],
    [tab('3D'), inView('block'), button('Clear the selection'), radio('Cut out'), radio('All holes'), radio('Slices')],
    [radio('Fences'), radio('Block'), radio('Cells'), ...list('Colour', 'Lithology'), radio('Smooth')],
    [tab('Section'), radio('Fade'), radio('Panel'), radio('Range'), inView('section')],
    [tab('Logs'), radio('Units'), button('Propose rules'), radio('Design values'), radio('Groundwater')],
    [tab('Tables'), ...list('Table', 'Intervals'), ...menu('Data', 'Check the data'), ...menu('Data', 'Merge')],
    [tab('Structure'), tab('Analysis'), tab('Report'), tab('Map'), button('Search'), option('Stratigraphic'), close],
    [...menu('Model', 'Works and'), close, ...menu('File', 'Print'), radio('Section'), radio('Logs'), close],
    [button('Export'), close, button('Import'), close, button('Find faults'), close, button('Build model'), close],
  ].flat()
}

export async function timeClicks(): Promise<void> {
  const project = scratchFile('worked.litho')
  lithoscope('example', project, '--holes', HOLES, '--seed', SEED, '--results')
  await using app = await openApp({ project })
  const { page } = app
  await app.settle()
  await page.evaluate(watchClicks)
  const timed: (Timing & { label: string; task: number })[] = []
  for (const [label, target] of clicksOn(page)) {
    await target.waitFor()
    const task = await longestTask(page, () => target.click().then(app.settle))
    timed.push({ label, task, ...(await page.evaluate<Timing>('timing')) })
  }
  const ms = (time?: number): string => (time ? time.toFixed(0) : '')
  const slow = timed.filter(({ answer, task, done }) => Math.max(answer, task, done) > PROMPT_MS)
  const summary = (label: string, of: typeof median): string[] => [
    label,
    ...(['answer', 'task', 'done', 'cancel'] as const).map((part) => ms(of(timed, (timing) => timing[part]))),
  ]
  printTable(`${timed.length} clicks at ${HOLES} holes, in ms: those of which anything took over ${PROMPT_MS}`, [
    ['', 'First frame', 'Longest task, CPU', 'Loaded', 'Cancel shown'],
    ...slow.map(({ label, answer, task, done, cancel }) => [label, ...[answer, task, done, cancel].map(ms)]),
    summary('median of all', median),
    summary('worst', max),
  ])
}
