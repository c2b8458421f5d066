import { globSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../common/notes.ts'
import type { Host } from './project-registry.ts'

/** What Windows, the strictest system, refuses in a file's name. */
const UNFIT = /[<>:"/\\|?*\p{Cc}]|^\./u

/** A browser has no dialog that gives a path, so it keeps to the projects of one folder. */
export function folderHost(folder: string): Host {
  return {
    folder,
    // Unlike a listing, it does not fail on a folder that is missing or out of reach.
    recent: () => globSync('*.[lL][iI][tT][hH][oO]', { cwd: folder }).map((name) => join(folder, name)),
    async chooseNew(name) {
      if (UNFIT.test(name))
        throw new UserError('bad-name', 'A project’s name cannot start with a dot or hold < > : " / \\ | ? *')
      mkdirSync(folder, { recursive: true })
      return join(folder, `${name}.litho`)
    },
  }
}
