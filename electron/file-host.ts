import { readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import type * as Electron from 'electron'
import type { Host } from '../src/server/project-registry.ts'
import { writeWhole } from '../src/exporting/whole-files.ts'

const RECENT_KEPT = 12
const filters: Electron.FileFilter[] = [{ name: 'Lithoscope project', extensions: ['litho'] }]

export function isProjectFile(path: string): boolean {
  return extname(path).toLowerCase() === '.litho'
}

/** The system's file dialogs, and the list of recent projects. */
export function fileHost(
  { app, dialog }: Pick<typeof Electron, 'app' | 'dialog'>,
  window: Electron.BrowserWindow,
): Host {
  const list = join(app.getPath('userData'), 'recent-projects.txt')
  // The list is a convenience: the app works without one that it can read or write.
  function recent(): string[] {
    try {
      return readFileSync(list, 'utf8').split('\n').filter(isProjectFile)
    } catch {
      return []
    }
  }
  /** Beside the last project. */
  const suggested = (name: string): string =>
    join(recent().length > 0 ? join(recent()[0], '..') : app.getPath('documents'), name)
  return {
    recent,
    async chooseNew(name) {
      const options = { title: 'New project', defaultPath: suggested(`${name}.litho`), filters }
      const { canceled, filePath } = await dialog.showSaveDialog(window, options)
      if (canceled) return undefined
      return isProjectFile(filePath) ? filePath : `${filePath}.litho`
    },
    async chooseExisting() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: suggested(''),
        filters,
        properties: ['openFile'],
      })
      return filePaths.at(0)
    },
    async chooseExport(name) {
      const options: Electron.SaveDialogOptions = {
        defaultPath: suggested(name),
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      }
      const { canceled, filePath } = await dialog.showSaveDialog(window, options)
      return canceled ? undefined : filePath
    },
    opened(path) {
      app.addRecentDocument(path)
      const paths = [...new Set([path, ...recent()])].slice(0, RECENT_KEPT)
      try {
        writeWhole([{ name: list, content: [paths.join('\n')] }], true)
      } catch (error) {
        console.error(error)
      }
    },
  }
}
