// The few parts of Electron that the desktop host calls, with its rules about what must come before "ready".
import { EventEmitter } from 'node:events'
import { vi } from 'vitest'

export function fakeElectron(userFolder: string) {
  const ready = Promise.withResolvers<void>()
  let isReady = false
  const only = (when: boolean) => {
    if (isReady !== when) throw new Error(`Called ${isReady ? 'after' : 'before'} the app was ready`)
  }
  const seen = { options: undefined, urls: [] as string[], menu: [], handler: undefined }
  const session = {
    setPermissionCheckHandler: (handler) => (seen.isPermitted = handler),
    setPermissionRequestHandler: vi.fn(),
  }
  const page = Object.assign(new EventEmitter(), {
    session,
    send: vi.fn(),
    setWindowOpenHandler: (handler) => (seen.onWindowOpen = handler),
    getURL: () => seen.urls.at(-1) ?? '',
  })
  const electron = {
    app: Object.assign(new EventEmitter(), {
      requestSingleInstanceLock: vi.fn(() => true),
      whenReady: () => ready.promise,
      getPath: () => userFolder,
      addRecentDocument: vi.fn(),
      quit: vi.fn(),
      exit: vi.fn(),
    }),
    BrowserWindow: class {
      webContents = page
      isMinimized = () => false
      focus = () => {}
      loadURL = async (url: string) => void seen.urls.push(url)
      constructor(options) {
        only(true)
        seen.options = options
      }
    },
    dialog: { showSaveDialog: vi.fn(), showOpenDialog: vi.fn(), showMessageBoxSync: vi.fn() },
    ipcMain: new EventEmitter(),
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: (menu) => (seen.menu = menu) },
    nativeTheme: { shouldUseDarkColors: false },
    protocol: {
      registerSchemesAsPrivileged: () => only(false),
      handle(_scheme, handler) {
        only(true)
        seen.handler = handler
      },
    },
  }
  function becomeReady() {
    isReady = true
    ready.resolve()
  }
  return { electron, page, seen, becomeReady }
}
