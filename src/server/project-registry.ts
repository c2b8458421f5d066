import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { dirname, parse, resolve } from 'node:path'

/** What differs between the desktop and the browser. Only a host ever names a path. */
export interface Host {
  /** The projects that the start screen offers. */
  recent(): string[]
  /** Where a new project of this name goes; nothing if the user thinks better of it. */
  chooseNew(name: string): Promise<string | undefined>
  /** These two exist only where there are file dialogs. */
  chooseExisting?(): Promise<string | undefined>
  chooseExport?(name: string): Promise<string | undefined>
  /** Where new projects go, when there is no file dialog to ask. */
  folder?: string
  opened?(path: string): void
}

export interface ProjectCard {
  id: string
  name: string
  folder: string
  /** In milliseconds since 1970; absent while there is no such file. */
  modified?: number
}

/** The projects that the host has offered. The renderer knows each by an id, and can reach no other file. */
export class ProjectRegistry {
  readonly #paths = new Map<string, string>()

  offer(given: string): ProjectCard {
    const path = resolve(given)
    const id = createHash('sha256').update(path).digest('hex').slice(0, 16)
    this.#paths.set(id, path)
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs
    return { id, name: parse(path).name, folder: dirname(path), modified }
  }

  pathOf(id = ''): string | undefined {
    return this.#paths.get(id)
  }
}
