import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { afterAll, expect, test, vi } from 'vitest'
import { startDesktop } from '../../electron/desktop.ts'
import { fromBinary, toBinary } from '../../src/common/binary.ts'
import { lithoscope, scratchFile } from '../support/scratch.ts'
import { fakeElectron } from './fake-electron.ts'

const project = scratchFile('R&D.litho')
lithoscope('example', project, '--holes', '20')
const launch = { folder: join(import.meta.dirname, '../../dist/node'), argv: ['lithoscope'], platform: 'linux' }
const recentList = scratchFile('recent-projects.txt')
const { electron, page, seen, becomeReady } = fakeElectron(dirname(recentList))
const event = (more = {}) => ({ preventDefault: vi.fn(), senderFrame: { url: 'lithoscope://app/' }, ...more })

const started = startDesktop(electron, launch)
electron.app.emit('open-file', event(), project)
becomeReady()
await started
const [firstPage] = seen.urls

afterAll(async () => {
  electron.app.emit('will-quit', event())
  await vi.waitUntil(() => electron.app.exit.mock.calls.length > 0, 30_000)
})

async function post(route: string, body?: unknown, query = new URL(firstPage).search) {
  const url = `lithoscope://app/${route}${query}`
  const response = await seen.handler(new Request(url, { method: 'POST', body: toBinary(body) }))
  return fromBinary(new Uint8Array(await response.arrayBuffer()))
}

test('a project named before the app is ready opens in the window', async () => {
  const response = await seen.handler(new Request(firstPage))
  expect(await response.text()).toContain('<div id="root">')
  expect(response.headers.get('Content-Security-Policy')).toContain("default-src 'none'")
  expect((await post('session')).result.project.name).toBe('R&D')
  expect(electron.app.addRecentDocument).toHaveBeenCalledWith(project)
})

test('the window is sandboxed, and can go nowhere else', () => {
  expect(seen.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect([seen.options.webPreferences.preload, seen.options.icon].filter((path) => !existsSync(path))).toEqual([])
  expect(seen.onWindowOpen()).toEqual({ action: 'deny' })
  expect(seen.isPermitted(page, 'geolocation')).toBe(false)
  const stopped = ['lithoscope://app/?project=1', 'https://elsewhere.invalid/', 'file:///notes.txt'].map((url) => {
    const navigation = event({ url })
    page.emit('will-navigate', navigation)
    return navigation.preventDefault.mock.calls.length
  })
  expect(stopped).toEqual([0, 1, 1])
})

test('the native menus carry the page’s actions and the recent projects', async () => {
  await post('session')
  const menus = [{ label: 'File', groups: [[{ id: 'import', label: 'Import…', enabled: true }]] }]
  electron.ipcMain.emit('menus', event({ senderFrame: { url: 'https://elsewhere.invalid/' } }), menus)
  expect(seen.menu).toBeNull()
  electron.ipcMain.emit('menus', event(), menus)
  const [importItem, , recent] = seen.menu[0].submenu
  importItem.click()
  expect(page.send).toHaveBeenCalledWith('action', 'import')
  expect(recent.submenu.map(({ label }) => label)).toEqual(['R&&D.litho'])
})

test('a second launch, or a dropped project, opens in the same window', async () => {
  const before = seen.urls.length
  electron.app.emit('second-instance', event(), ['lithoscope', '--flag', 'R&D.litho'], dirname(project))
  electron.app.emit('second-instance', event(), ['lithoscope'], dirname(project))
  electron.ipcMain.emit('open-dropped', event(), project)
  electron.ipcMain.emit('open-dropped', event(), '')
  expect(seen.urls.slice(before)).toEqual([firstPage, firstPage])

  const second = fakeElectron('')
  second.electron.app.requestSingleInstanceLock.mockReturnValue(false)
  await startDesktop(second.electron, launch)
  expect(second.electron.app.quit).toHaveBeenCalled()
})

test('new projects and exports go where the file dialog says', async () => {
  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' })
  expect((await post('choose-new', 'Untitled')).result).toBeUndefined()
  const filePath = scratchFile('chosen')
  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath })
  expect((await post('choose-new', 'Untitled')).result).toMatchObject({ name: 'chosen', folder: dirname(filePath) })
  const { download } = await post('call/export', { layer: 'collars', file: 'holes.csv' })
  await post(`save/${download.id}`, download.name)
  expect(readFileSync(filePath, 'utf8')).toContain('hole_id,x,y,z')
})

async function saveAs(filePath: string, command: string, input: object) {
  electron.dialog.showSaveDialog.mockResolvedValue({ canceled: filePath === '', filePath })
  const job = (await post(`start/${command}`, input)).result
  let state
  do state = await post(`watch/${job}`)
  while (state.state === 'running')
  return post(`save/${state.download.id}`, state.download.name)
}

test('a sheet is saved through the dialog, which suggests the project’s name and folder', async () => {
  const file = scratchFile('sheet.pdf', 'an older sheet')
  expect(await saveAs(file, 'print-map', { file: 'map.pdf', title: 'Plan' })).toEqual({ state: 'done', result: file })
  expect(electron.dialog.showSaveDialog.mock.lastCall[1].defaultPath).toBe(join(dirname(project), 'R&D-map.pdf'))
  expect(execFileSync('pdftotext', [file, '-'], { encoding: 'utf8' })).toContain('Plan')
  expect(await saveAs('', 'print-map', { file: 'map.pdf' })).toEqual({ state: 'cancelled' })
})

test('a save replaces neither a project nor a GeoPackage that another program has open', async () => {
  const before = readFileSync(project)
  const refused = await saveAs(project, 'export', { layer: 'collars', file: 'holes.csv' })
  expect(refused.note.code).toBe('is-a-project')
  expect(readFileSync(project).equals(before)).toBe(true)

  const held = scratchFile('held.gpkg')
  const other = new Sqlite(held)
  other.exec('PRAGMA journal_mode = WAL; CREATE TABLE theirs (id); INSERT INTO theirs VALUES (7)')
  expect((await saveAs(held, 'export', { layer: 'collars', file: 'holes.gpkg' })).note.code).toBe('file-in-use')
  other.close()
  expect(new Sqlite(held).prepare('SELECT id FROM theirs').pluck().all()).toEqual([7])
})

test('a project chosen in the dialog opens, and heads the recent ones', async () => {
  const chosen = scratchFile('Other.litho')
  lithoscope('new', chosen)
  electron.dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] })
  expect((await post('choose-existing')).result).toBeUndefined()
  electron.dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [chosen] })
  const query = `?project=${(await post('choose-existing')).result.id}`
  expect((await post('session', undefined, query)).result.project.name).toBe('Other')
  expect((await post('call/overview', {}, query)).result.has.collars).toBe(false)
  expect(readFileSync(recentList, 'utf8').split('\n')).toEqual([chosen, project])
})

test.skipIf(process.platform === 'win32')('a recent project that is out of reach is passed over', async () => {
  const looped = scratchFile('looped.litho')
  symlinkSync(looped, looped)
  writeFileSync(recentList, [looped, join(project, 'under-a-file.litho'), project].join('\n'))
  expect((await post('session')).result.recent.map(({ name }) => name)).toEqual(['R&D'])
})

test('a call that the page abandons while it waits is never run', async () => {
  const calls = [0, 1, 2, 3].map((call) =>
    post('call/layer', { layer: 'collars' }, `${new URL(firstPage).search}&call=${call}`),
  )
  await post('abandon/3')
  expect((await Promise.all(calls)).map(({ state }) => state)).toEqual(['done', 'done', 'done', 'cancelled'])
})

test('a read can be cancelled, and the next is still answered', async () => {
  const asked = (call) => post('call/cell-layer', { layer: 'collars' }, `${new URL(firstPage).search}&call=${call}`)
  const calls = [asked('first'), asked('second')]
  expect((await post('progress/second')).result).toEqual({ fraction: 0 })
  await post('cancel/second')
  expect((await Promise.all([...calls, asked('third')])).map(({ state }) => state)).toEqual([
    'done',
    'cancelled',
    'done',
  ])
})

test('closing on a running job asks first', () => {
  const closed = [0, 1].map((button) => {
    const unload = event()
    electron.dialog.showMessageBoxSync.mockReturnValue(button)
    page.emit('will-prevent-unload', unload)
    return unload.preventDefault.mock.calls.length
  })
  expect(closed).toEqual([0, 1])
})
