import { join } from 'node:path'
import type * as Electron from 'electron'

export const SCHEME = 'lithoscope'
export const HOME = `${SCHEME}://app/`

type Parts = Pick<typeof Electron, 'BrowserWindow' | 'dialog' | 'nativeTheme'>

/** A window that can show nothing but the workbench, as Electron's security checklist asks. */
export function createWindow({ BrowserWindow, dialog, nativeTheme }: Parts, folder: string): Electron.BrowserWindow {
  const window = new BrowserWindow({
    width: 1366,
    height: 768,
    minWidth: 960,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c2024' : '#f5f5f3',
    icon: join(folder, '../../resources/icon.png'),
    webPreferences: {
      preload: join(folder, '../preload/preload.cjs'),
      // Not app.enableSandbox(): it strips the --no-sandbox without which an AppImage cannot start on Ubuntu 24.04.
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would download its dictionaries.
      spellcheck: false,
    },
  })
  const page = window.webContents
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  page.on('will-navigate', (event) => {
    if (!event.url.startsWith(HOME)) event.preventDefault()
  })
  page.session.setPermissionCheckHandler((_page, permission) => permission === 'clipboard-sanitized-write')
  page.session.setPermissionRequestHandler((_page, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  )
  // The page objects to being closed while a job runs. Preventing this event overrules it.
  page.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: 'A job is still running.',
      detail: 'If you close the project now, the job stops and its result is lost. Everything else is saved.',
      buttons: ['Keep working', 'Stop and close'],
      defaultId: 0,
      cancelId: 0,
    })
    if (choice === 1) event.preventDefault()
  })
  return window
}
