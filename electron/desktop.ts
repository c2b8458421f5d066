import { join, resolve } from 'node:path'
import type * as Electron from 'electron'
import { createWorkbench } from '../src/server/workbench.ts'
import type { NativeMenu } from './bridge.ts'
import { fileHost, isProjectFile } from './file-host.ts'
import { menuTemplate } from './menu.ts'
import { createWindow, HOME, SCHEME } from './window.ts'

type Parts = Pick<typeof Electron, 'app' | 'BrowserWindow' | 'dialog' | 'ipcMain' | 'Menu' | 'nativeTheme' | 'protocol'>

interface Launch {
  /** Of the built main script. */
  folder: string
  argv: string[]
  platform: NodeJS.Platform
}

/** Returns a way to open a project in the new window. */
function showWorkbench(electron: Parts, { folder, platform }: Launch): (path?: string) => void {
  const { app, ipcMain, Menu, protocol } = electron
  const window = createWindow(electron, folder)
  const host = fileHost(electron, window)
  const workbench = createWorkbench(host, join(folder, '../renderer'))
  protocol.handle(SCHEME, (request) => workbench.fetch(request))

  function open(path?: string): void {
    if (window.isMinimized()) window.restore()
    window.focus()
    if (path === undefined && window.webContents.getURL()) return
    void window.loadURL(HOME + (path === undefined ? '' : workbench.pageOf(path)))
  }
  const isOurs = ({ senderFrame }: Electron.IpcMainEvent): boolean => senderFrame?.url.startsWith(HOME) === true
  ipcMain.on('open-dropped', (event, path: string) => {
    if (isOurs(event) && isProjectFile(path)) open(path)
  })
  ipcMain.on('menus', (event, menus: NativeMenu[]) => {
    if (!isOurs(event)) return
    const act = (id: string): void => window.webContents.send('action', id)
    const template = menuTemplate({ menus, recent: host.recent(), isMac: platform === 'darwin', act, open })
    Menu.setApplicationMenu(Menu.buildFromTemplate(template))
  })
  app.on('window-all-closed', () => app.quit())
  app.on('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit())
  })
  return open
}

export async function startDesktop(electron: Parts, launch: Launch): Promise<void> {
  const { app, Menu, protocol } = electron
  // A project opened from the file manager goes to the window that is already there.
  if (!app.requestSingleInstanceLock()) return app.quit()
  Menu.setApplicationMenu(null)
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ])
  let first = launch.argv.findLast(isProjectFile)
  // macOS may name the file before the app is ready.
  let open = (path?: string): void => void (first = path ?? first)
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open(path)
  })
  app.on('second-instance', (_event, argv, workingFolder) => {
    const path = argv.findLast(isProjectFile)
    open(path && resolve(workingFolder, path))
  })
  await app.whenReady()
  open = showWorkbench(electron, launch)
  open(first)
}
