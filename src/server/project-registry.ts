import { createHash } from 'node:crypto'
import { stat } from 'node:fs/promises'
import { dirname, parse, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

/** A share that has gone can take a minute to say so. */
const PATIENCE_MS = 1500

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
  /** In milliseconds since 1970; absent while the file cannot be reached. */
  modified?: number
}

/** The projects that the host has offered. The renderer knows each by an id, and can reach no other file. */
export class ProjectRegistry {
  readonly #paths = new Map<string, string>()

  offer(given: string): ProjectCard {
    const path = resolve(given)
    const id = createHash('sha256').update(path).digest('hex').slice(0, 16)
    this.#paths.set(id, path)
    return { id, name: parse(path).name, folder: dirname(path) }
  }

  /** Those that can be reached now, newest first. */
  async offerReachable(paths: string[]): Promise<ProjectCard[]> {
    const late = sleep(PATIENCE_MS, undefined, { ref: false })
    const found = await Promise.all(paths.map((path) => Promise.race([stat(path).catch(() => undefined), late])))
    return paths
      .flatMap((path, at) => (found[at] ? [{ ...this.offer(path), modified: found[at].mtimeMs }] : []))
      .sort((a, b) => b.modified - a.modified)
  }

  pathOf(id = ''): string | undefined {
    return this.#paths.get(id)
  }
}
